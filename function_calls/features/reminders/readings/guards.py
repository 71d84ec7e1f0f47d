"""Sentences that have a trigger in them and still ask for no reminder, or for more than one can tell."""

import re
from dataclasses import dataclass

from chinese import Repeat
from function_calls.features.reminders.readings.kinds import has_hour
from function_calls.features.reminders.readings.sentence import Sentence
from function_calls.features.reminders.readings.targets import PERSON
from function_calls.features.reminders.readings.triggers import ALARM, DONT_FORGET, Asking
from function_calls.understanding.utterance import TIME, TIME_MARK

# Before the trigger.
_NOT_NEGATIONS = (
    f"{DONT_FORGET}|能不能|可不可以|如果(?:可以|方便)的话|(?:要是|万一)我忘了|刚才?忘了说"
    f"|我(?:[总老]是?|经常|怕){TIME_MARK}*+忘[了记]?(?=.*{TIME_MARK})"
)
_NEGATED = (
    r"(?:不用|不要|不必|不需|无需|无须|不想|不许|不准|不会|不该|不是|用不着|没|甭|勿"
    rf"|(?<![分特个区告])别|停止|忘了|(?<![多至])少)(?![忘记])|(?<!要)不[再设定订]?{TIME_MARK}*$"
)
_WONDERING = r"为什么|为啥|怎么|如何|咋|是不是|有没有|是否|谁|什么|啥|哪|几[点个条]|多少"
_SUPPOSING = r"如果|要是|假如|假设|万一|除非|比如|例如|比方"
_REPORTING = r"谢谢|感谢|多亏|幸亏|还好|经你|(?:(?<!忘了)说[了过]|要我)\ue000*+$|的话$|(?<!忘了)说[,: \"“]*$|[“「『‘][^”」』’]*$|^[\"']"
_NARRATING = (
    r"^ ?(?:他|她|有人|手机|系统)"
    r"|上次|刚才|曾经|每次|[总老都]是|经常|一般|通常|已经|居然|竟然|差点|温馨|友情"
)
_REPROACHING = rf"倒是|应该|[早就本]该|说好|(?<![想要])[让叫]你|你又|才$|^ ?写(?:一?[个段份])|都{TIME}了"
_EITHER = f"{TIME_MARK}或者?{TIME_MARK}"
_MANAGING = (
    "取消|删|撤销|关[掉闭停了]|移除|去[掉除]|清[除空]|查[看询一]|检查|列出|看看|看一?下|显示|告诉我"
    "|改[到成为]|修改|暂停|恢复|跳过|[设定][置过好]?[的了过]"
)
_SOMEONE = rf"(?:{PERSON}|老师|同事|朋友|医生|公司|学校)"
_ADVERBS = rf"[{TIME_MARK} ]*+(?:会|要|得|来|都|又|还|就|总|让[你我]?)?[{TIME_MARK} ]*+"
_BYGONE = "昨|前天|上个?(?:周|星期|礼拜|月)|去年"
_LONG_AGO = f"{_BYGONE}|[真挺很好可]?(?:清楚?|牢)|以前|有一?[次回]|小时候|那[天年次时会]|当[年时初]|从前|上次|你说|永远"

# After it.
_GOOD_WISHES = "开心|快乐|想我|爱我|初心|点赞|加油|微笑|自己的|咱们是|我们是"
_ANOTHER_REQUEST = (
    r"(?:[,;。]|顺便|另外|然后|并且)[再也还]?[请你]?(?:帮我(?!提醒|[设定订]|记[得着])|给我(?![爸妈儿女老]|[设定订发个])"
    r"|告诉我|查一?下|查查|搜一?下|记一?笔|记账|取消.{0,6}提醒|把.{0,8}提醒)"
    r"|(?:顺便|另外|[,;。])[^,]{0,12}(?:怎么样|多少度|什么新闻)"
)
_ANOTHER_REMINDER = (
    rf"(?:[,;。]|然后|另外|{TIME_MARK})[再也还有要记得 ]{{0,4}}(?:提醒(?:我|一下|大家|@)|[叫喊]我)"
    rf"|再[设定订加来][^,]{{0,12}}(?:{ALARM}|提醒)|[,;。](?:就|但是?)?(?:不用|不要|不必|别)(?:提醒|叫|喊)"
)
_BY_NUMBER = r" ?#?\d{1,3}(?!\d)号? ?(?:不[要用必]|别|先|[改挪换删]|取消|暂停|恢复|推迟|提前|是)"
"""提醒1不要改到4点 is about a reminder that exists."""
_RETRACTED = r"(?:[, ]算了|(?:[, ]|算了)不用了|就不[用必]了|就算了|就免了|[, ]开玩笑的?|[, ]逗你的|当我没说)$"
_COMMENT = (
    r"响?的(?:时候|话|人|那|只|不?是|,|$)|也[不没听]|都没有?用|我没|一句|那人|想起来"
    r"|[过了](?:[, ]|$|[我你吗么没好很几得]|.次)|[你您]|别人|得[太很真]"
    r"|(?:太.{1,2}了|[真好很]?烦(?:死了|人)?|[也都]?没有?用|错了|晚了|也来不及了|不就[行好]了|干[嘛吗])(?:,|$)"
)
_GRUMBLING = (
    r"(?:真[累烦好棒准]|真准时|真贴心|太[难累烦]了|我就.|.的是[^,]{1,4})$|简直|烦不烦|是不可能"
    r"|(?:你|结果|却|可是|但是?)[也都并还]?没有?(?:叫|喊|提醒|响)"
)
_LOOKUP = "天气|气温|新闻|时间|结果|答案|总结"
_TO_FIND_OUT = "问|看|确认|查|想想|打听|核对|记下|考虑|决定"
_NOT_QUESTIONS = (
    r"(?:什么|啥|哪儿?里?)[都也]|(?:不管|无论)[^,]{0,8}|[买吃带喝]点(?:什么|啥)|《[^《》]{0,30}》"
)
_QUESTION = r"什么|干啥|做啥|几点|哪[个些天里儿]|是不是|有没有|怎么|咋|多少[天钱]|多久|\?.{0,4}确定"
_TAG_QUESTION = r"(?:[是对]吧|对不对|[是对]吗|了没有?|了吗)[?。!]*$"


@dataclass(frozen=True, slots=True)
class _Sides:
    """The sentence around its trigger."""

    sentence: Sentence
    asking: Asking
    head: str
    clause: str
    """The part of the head that is in the trigger's own clause."""
    tail: str


def is_talk(sentence: Sentence, asking: Asking) -> bool:
    head = re.sub(_NOT_NEGATIONS, "", sentence.shape[sentence.start : asking.start])
    sides = _Sides(sentence, asking, head, _last_clause(head), sentence.shape[asking.end : sentence.end])
    guards = (_is_negation, _is_question, _is_story, _is_memory, _is_complaint, _asks_for_more)
    return any(guard(sides) for guard in guards)


def _is_negation(s: _Sides) -> bool:
    split_up = re.match(r"不[, ]+[用要必]", s.head)
    return bool(re.search(_NEGATED, s.clause) or split_up or re.search(_RETRACTED, s.tail))


def _is_question(s: _Sides) -> bool:
    u = s.sentence.utterance
    if re.search(f"{_WONDERING}|{_SUPPOSING}|{_EITHER}", s.head):
        return True
    if re.search(_TO_FIND_OUT, s.tail):  # 提醒我问他来不来: the question is the content.
        return False
    if re.search(_QUESTION, re.sub(_NOT_QUESTIONS, "", s.tail)):
        return True
    if s.sentence.end != u.end:
        return False
    is_coaxing = s.tail.endswith("嘛") and not re.search("[会是]", s.clause)
    is_polite = s.sentence.search("能|可以", end=s.asking.start)
    return bool(re.search(_TAG_QUESTION, u.folded[-8:]) or (u.asks and not is_polite and not is_coaxing))


def _is_story(s: _Sides) -> bool:
    """Someone else does the reminding, or did."""
    if re.search(_REPORTING, s.head) or re.search(_NARRATING, s.clause):
        return True
    for_me = s.asking.who[:1] == ["我"]
    if s.asking.trigger.takes_people and re.fullmatch(rf"[{TIME_MARK} ]*+{_SOMEONE}{_ADVERBS}", s.clause):
        is_addressed = s.clause.lstrip(TIME_MARK + " ").startswith("@")
        return not (re.fullmatch(f"我{_ADVERBS}", s.clause) if for_me else is_addressed)
    spelled_out = _last_clause(s.sentence.folded[s.sentence.start : s.asking.start])
    if s.asking.trigger.needs_person and re.search("(?:开始|起)$", spelled_out):
        return True  # 明天开始叫我张总
    has_an_hour = any(map(has_hour, s.sentence.utterance.times))
    if s.asking.who == ["自己"] and (s.clause.startswith("我") or not has_an_hour):
        return True  # 提醒自己要努力
    if not s.asking.who and re.search("[那这]个$", s.clause):  # 早上那个提醒吓我一跳
        return True
    return bool(re.search(_BYGONE, spelled_out) and re.search("[了过的]$|来着|,", s.tail))


def _is_memory(s: _Sides) -> bool:
    """我记得明天开会, and 别忘了你是谁."""
    after = s.sentence.folded[s.asking.end : s.sentence.end]
    return s.asking.trigger.may_recall and bool(
        re.search(rf"(?:^ ?|{TIME_MARK})(?:我|你?还|我[还只]|永远)$", s.clause)
        or re.match(_LONG_AGO, after)
        or re.search("(?:让我|你也)$", s.clause)
        or re.search(f"{_GOOD_WISHES}|所以|从[没来]", after)
        or re.match(f"{TIME}(?:是|的事)|(?:好像|应该)?是|[^,]{{0,6}}的时候{TIME}|我们", s.tail)
        or re.match(r"\w{1,3}[年月天]前|每年", after)
        or re.match(_BYGONE, s.sentence.folded[s.sentence.start : s.asking.start])
        or (re.match("[我他她]", after) and TIME_MARK not in s.head + s.tail)
    )


def _is_complaint(s: _Sides) -> bool:
    if re.search(_REPROACHING, s.clause) or re.match(_COMMENT, s.tail) or re.search(_GRUMBLING, s.tail):
        return True
    an_aside = s.asking.who[:1] != ["我"] and s.tail.startswith(",我")  # 提醒大家一下，我明天请假
    return TIME_MARK not in s.head and (an_aside or s.tail.startswith("的"))


def _asks_for_more(s: _Sides) -> bool:
    """Half of a request must not be done as if it were all."""
    has_a_repeat = any(isinstance(time.value, Repeat) for time in s.sentence.utterance.times)
    own = s.clause.split("记得")[-1]  # 去看看奶奶记得提醒我
    return bool(
        re.search(_MANAGING, own)
        or re.search(_ANOTHER_REQUEST, "," + s.head)
        or re.search(_ANOTHER_REQUEST, s.tail)
        or (re.match(rf"以后[^\0,每{TIME_MARK}]{{2}}", s.head) and not has_a_repeat)  # It amends a repeat.
        or (not s.asking.who and re.match(_BY_NUMBER, s.tail))
        or (s.asking.who and re.search(_ANOTHER_REMINDER, s.tail))
        or (s.asking.trigger.is_noun and re.search(ALARM, s.tail[2:]))
        or (s.asking.trigger.needs_hour and re.search(_LOOKUP, s.tail))
    )


def _last_clause(words: str) -> str:
    return re.split("[,。;!\n]", words)[-1]
