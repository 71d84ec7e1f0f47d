"""Whom a reminder is for."""

import re

from chinese import fold
from function_calls.features.reminders.readings.sentence import Sentence
from function_calls.people import EVERYONE_WORDS, PRONOUNS, SELF_WORDS
from function_calls.understanding.utterance import MENTION, TIME

_KIN = (
    "(?:孩子|孩儿|娃)[他她][爸妈爹娘]|老伴儿?|老头子|老太婆|爸爸|妈妈|老爸|老妈|爸妈|父亲|母亲|老公|老婆|媳妇|丈夫|妻子|爱人|对象|男朋友|女朋友|儿子|女儿|闺女|孩子|爷爷|奶奶|外公|外婆|姥姥|姥爷"
    "|哥哥|姐姐|弟弟|妹妹|叔叔|阿姨|舅舅|姑姑|婆婆|公公|岳父|岳母|孙子|孙女|室友|老板|领导"
)
_SHORT_KIN = "爸|妈|哥|姐|弟|妹|爹|娘|爷|奶(?![茶粉瓶油酪])"
# Surnames that seldom begin an ordinary word, so that 提醒张三 names someone and 提醒周报 does not.
_SURNAMES = "王李张刘陈杨赵吴孙朱胡郭林罗郑梁宋唐韩冯邓曹彭肖袁蔡潘蒋杜魏苏吕姚卢钟崔谭陆范廖贾邹熊孟秦邱侯薛闫段雷徐沈"
_ALL_SURNAMES = (
    _SURNAMES
    + "周黄马何高谢许曾田董于余叶程丁任姜金石夏付方白江尹史龙陶贺顾毛郝龚邵万钱严武戴莫孔向汤明红丽芳强军美"
)
_TITLES = "总|经理|主任|老师|师傅|医生|会计|律师|工|哥|姐|叔|姨"
VERBS = "交开去吃喝做写发看买拿取带打记要把给到来回还提准参上下报签填改关收接送订查更跟和在别早按完处整确联缴付续洗起睡出见量泡散跑练遛"

_ABOUT_THEM = (
    r"(?!的|[夫们妹弟]|家长会|住院|生病|(?<=老板|领导)要|[要给送寄交][的来]"
    r"|过?生日|忌日|[\ue000]++(?:过?生日|要来|到)|[来到]了|放学|下课|[找等约]我|要?交学费)"
)
"""提醒我妈妈的生日 is for me."""
_NAMED = (
    rf"{MENTION}|@[^\s,。@]{{1,20}}(?=[\s,])|@(?:所有人|全体成员|all|{_KIN}|{_SHORT_KIN}|[老小][{_ALL_SURNAMES}])"
    rf"|{'|'.join(EVERYONE_WORDS)}"
    rf"|(?:我(?:的|家)?)?(?>{_KIN}|{_SHORT_KIN}){_ABOUT_THEM}"
    rf"|{'|'.join(SELF_WORDS)}|{'|'.join(PRONOUNS)}"
)
_GUESSED = (
    rf"[老小阿][{_ALL_SURNAMES}]|[{_ALL_SURNAMES}](?:{_TITLES})(?![结作资])"
    rf"|[{_SURNAMES}][^{VERBS}\W\d\ue000]{{1,2}}(?=[{VERBS}\W\d\ue000]|$)"
)
_CROWD = r"(?<=\0)人|(?:各位|全体|所有)(?:同事|同学|家长|老师|员工)们?|(?:同事|同学|家长|家人|小伙伴)们"
_COUPLES = "爷爷奶奶|爸爸妈妈|外公外婆|姥姥姥爷|姥爷姥姥|老爸老妈|我爸我妈|公公婆婆|岳父岳母"
_MOST_NAMES = 50
_BOTH = "两个人|俩人?|都"
_AND = r" ?(?:和|跟|与|还有|以及|、|,)? ?"
PERSON = rf"(?:{_NAMED}|{_GUESSED})"


def read_targets(sentence: Sentence, position: int, *, summons: bool = False) -> tuple[list[str], int]:
    """The people listed from `position` on, and where the list ends. A verb such as 叫 `summons` them."""
    names: list[str] = []
    start = gap.end() if (gap := sentence.at(position, r"\0*+ ?(?:,(?=我[^们的]))?")) else position
    if crowd := sentence.at(start, _CROWD):
        return ["大家"], crowd.end()
    if pair := sentence.at(start, "[我咱]们?俩"):
        return ["我", "他"], pair.end()
    while len(names) <= _MOST_NAMES and (end := _person_ends(sentence, start)):
        name = sentence.utterance.text[start:end]
        is_joined = sentence.shape[position:start].strip(" ,") or name.startswith("@")
        if names and not is_joined and not re.fullmatch(_COUPLES, fold(names[-1][-2:] + name)):
            break
        follows_me = names and fold(names[-1]) in SELF_WORDS
        if follows_me and not _joins_as_target(sentence, position, (start, end), summons=summons):
            break
        names.append(name)
        position = both.end() if len(names) > 1 and (both := sentence.at(end, _BOTH)) else end
        joint = sentence.at(position, _AND)
        start = joint.end() if joint else position
    return names, position


def _joins_as_target(sentence: Sentence, position: int, name: tuple[int, int], *, summons: bool) -> bool:
    """叫我和老王开会 calls both. 提醒我和老王开会 is about a meeting with him, unless he is mentioned."""
    joint = sentence.shape[position : name[0]].strip()
    if sentence.at(name[1], " ?(?:说|讲|聊|商量|确认|道歉|的)"):
        return False
    if joint in ("、", "还有", "以及") or (joint and sentence.at(name[1], _BOTH)):
        return True
    return (joint in ("和", "与") and sentence.shape[name[0]] == "@") or (
        summons and joint in ("和", "与", "跟")
    )


def _person_ends(sentence: Sentence, start: int) -> int | None:
    named = sentence.at(start, _NAMED)
    if named and re.fullmatch(rf"{MENTION}|{'|'.join(SELF_WORDS)}", named[0]):
        return named.end()
    at_sign = sentence.folded[start : start + 1] == "@"
    known = [
        start + at_sign + len(name)
        for name in map(fold, sentence.utterance.known_names())
        if name
        and (len(name) > 1 or at_sign)
        and sentence.folded.startswith(name, start + at_sign, sentence.end)
    ]
    guessed = named or (None if known else sentence.at(start, _GUESSED))
    return max([*known, guessed.end() if guessed else 0]) or None


def loose_mentions(sentence: Sentence) -> list[str]:
    """Those mentioned before or after the request, as in @李四 记得明天交周报. They are claimed."""
    names = [f"@{mention.name}" for mention, span in sentence.utterance.mentions if span is None]
    for pattern in (rf"^(?:{MENTION}[ ,、]*+)+", rf"(?<=[ ,。\0])(?:{MENTION}[ ,、]*+){{1,{_MOST_NAMES}}}$"):
        if match := re.search(pattern, sentence.shape[sentence.start : sentence.end]):
            start, end = sentence.start + match.start(), sentence.start + match.end()
            names += [
                f"@{m.name}" for m, span in sentence.utterance.mentions if span and start <= span[0] < end
            ]
            sentence.take(start, end)
    return names


def addressed(sentence: Sentence, trigger: int) -> list[str]:
    """The 爸 of 爸明天七点记得吃药: people spoken to before the trigger. They are claimed."""
    opening = sentence.at(sentence.start, rf"(?:{TIME},?)?")
    assert opening is not None
    names, end = read_targets(sentence, opening.end())
    # One speaks to 爸, and about 我爸 or 他.
    if not names or any(name[0] in "我俺自本他她@" for name in names):
        return []
    if not re.fullmatch(rf"(?:[,: 啊呀]|你们?|{TIME}|一定|千万|要|可|都)*+", sentence.shape[end:trigger]):
        return []
    sentence.take(opening.end(), end)
    return names


def antecedent(sentence: Sentence, trigger: int) -> list[str]:
    """The 老王 of 老王明天交报价，提醒他, if nobody else is named. He is claimed."""
    opening = sentence.at(sentence.start, rf"(?:{TIME},?)?[让叫]?")
    assert opening is not None
    names, end = read_targets(sentence, opening.end())
    if not names or {*names} & {*SELF_WORDS, *PRONOUNS} or sentence.search(PERSON, end, trigger):
        return []
    sentence.take(opening.end() - (opening[0][-1:] in ("让", "叫")), end)
    return names
