"""A spoken request about time, as its speaker would have typed it: no fillers, homophones or dialect."""

import re
from functools import cache

_DIGIT = r"[\d一二两三四五六七八九十]"
_HOUR = rf"{_DIGIT}{{1,3}}[点:：]"
_CALL = "提醒|叫|喊"
_A_TIME = rf"{_DIGIT}|[今明后每]|大后|[早晚][上晨]|[上中下]午|[下这]个?[周礼星月]|周|星期|礼拜|半个?[小钟]"
_HUM = "(?:那个|就是|[啊呀呢嘛])"

_HOMOPHONES = {
    "提心(?=我|大家)|tixing|remind ?(?=我)": "提醒",
    "(?<=提醒)(?:窝(?!窝)|wo(?![a-z]))": "我",
    "教(?=我起床)": "叫",
    "闹[中种终](?!取)": "闹钟",
    "取销": "取消",
    f"名(?=天(?:{_A_TIME}|{_CALL}))": "明",
    f"(?<={_DIGIT})[电店典](?=[半钟]?(?:{_CALL}))": "点",
    f"(?<=[天日][上中下])五(?={_HOUR})": "午",
    f"(?<=点)[办伴](?={_CALL})": "半",
    f"(?<={_DIGIT}分)[种中](?=[后候]|[以之]后|{_CALL})": "钟",
    r"(?<=[\d个半]小)[事是](?=后|[以之]后)": "时",
    f"(?<=分钟|小时)候(?={_CALL})": "后",
    rf"((?:[天日号]|周.)[012]?\d)[.;；]?([0-5]\d)(?={_CALL})": r"\1:\2",
}
_DIALECT = {
    "给([^，,。给]{1,12})提个醒儿?": r"提醒\1",
    "提个醒儿?|提醒提醒": "提醒",
    "(?:招呼|吱|知会)(?=我一[声下])|(?:call|ping) ?(?=我)|叫叫(?=我)|喊喊(?=我)": "叫",
    "(?<=[点半分]再)[叫喊](?=一[次遍])": "提醒",
    "(?<=[叫喊])上(?=我[和跟])": "",
    "(?<=我)讲(?=一[声下])": "说",
    "(?<=[我醒等])一哈(?!哈)": "一下",
    "等哈儿?(?=再|提醒|叫|喊)": "等下",
    "(?<=提醒)[咱俺](?=[爸妈爹娘爷奶哥姐])|(?<=提醒)我我(?![爸妈们的])": "我",
    f"(?<=[天个儿])早起(?={_HOUR}|{_CALL})": "早上",
    f"明朝(?={_HOUR})": "明天",
    f"(?<=[今明])黑(?={_HOUR}|{_CALL})": "晚",
    "赶(?=明儿)": "",
    f"快到?(?={_HOUR}半?的?时候)": "",
}
# Every way of taking a word back becomes 不对, which `corrections` reads.
_SECOND_THOUGHTS = {
    f"[啊哦噢呃哎](?:不是|不对?)(?=[，, ]*是?(?:{_A_TIME}))": "不对",
    f"(?<=天)呃(?=大?[今明后]天)|(?<=[点半])呃(?={_HOUR})": "不对",
    f"{_DIGIT}{{1,3}}个?(?:分钟|小时)不对?[，, ]*是?(?={_DIGIT}{{1,3}}个?(?:分钟|小时)|半个?小时)": "",
    "提醒[^，,。不]{1,5}[，, ]*不对[，, ]*是?(?=提醒)": "",
    r"(?<=提醒) ?\d{1,3}[，, ]*不对[，, ]*是?(?=\d{1,3}$)": "",
}
_FILLERS = {
    "[嗯呃]+(?![嗯呃呐哪逆])[，, ]?": "",
    "^(?:(?:哎[呀哟]|叮咛|我跟你[说讲]|然后|就是说?|这个|那个|那啥|那什么)[啊呀呢]?[，, ]?){1,4}"
    f"(?=[今明后每把你]|不对|提醒我|{_HOUR}|[早晚]上|[上中下]午)": "",
    f"(?<=[天点半午上晨后号钟分候日一二三四五六]){_HUM}{{1,3}}[，, ]?(?={_A_TIME}|你?(?:{_CALL}))": "",
    rf"((?:{_CALL})我(?:一下)?){_HUM}{{1,3}}(?![子人月时事])(?=\w)": r"\1",
    "那个(?=那个|把)|(?<=把)那个(?=.{1,12}那个)": "",
}
_SIGN_OFF = (
    "(?:[，, 啊呀哈]*(?:[行好中成]不|中不中|成不成|好伐|要得不?|(?:听[到见]|记住|知道|晓得)了?(?:没有?|[吗不])"
    "|谢谢你[了啦]|(?<=[啊呀哈])别忘了|我?怕我?忘了|(?:要?不然|省得|免得)我?[又会就]?忘了)){1,2}[啊呀哈。！!？?]*$"
)
_LONGEST_SIGN_OFF = 24


def as_typed(text: str) -> str:
    for pattern, replacement in _replacements():
        text = pattern.sub(replacement, text)
    # In 提醒我问他知道了吗 the last words are what to ask.
    if re.search("提醒|[叫喊]我|闹钟", text) and "问" not in text:
        return text[:-_LONGEST_SIGN_OFF] + re.sub(_SIGN_OFF, "", text[-_LONGEST_SIGN_OFF:])
    return text


@cache
def _replacements() -> list[tuple[re.Pattern[str], str]]:
    table = _HOMOPHONES | _DIALECT | _SECOND_THOUGHTS | _FILLERS
    return [(re.compile(pattern), replacement) for pattern, replacement in table.items()]
