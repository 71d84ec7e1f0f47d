"""What a reminder is to say: the words around the trigger, less those that only do the asking."""

import re

from chinese import fold
from chinese.patterns import lazy_pattern
from function_calls.features.reminders.readings.kinds import is_offset
from function_calls.features.reminders.readings.sentence import TAKEN, Sentence
from function_calls.features.reminders.readings.triggers import ALARM, DONT_FORGET, MAKE, PLACING, Asking

_WORRY = r"我?(?:怕|担心)我?(?:会|到时候?)?忘[了记]{0,2}|我?记性不好|(?:刚才?|差点)?忘了说了?|(?:要是|万一)我忘了|免得我?忘[了记]{1,2}"
_ASIDE = "好的?|好吧|行|ok|不对|没事|算了|是这样的?|这样吧?|还有|另外|对了"
_OPENER = r"那就?|还有|另外|然后|要不然?|顺便|如果(?:可以|方便)的话|\d{1,2}[.、)](?!\d)"
_POLITE = (
    rf"{_WORRY}|(?<![^, \0])(?:{_ASIDE})(?=[, ])|(?<![^, ])(?:{_OPENER})(?= ?\0)"
    rf"|{DONT_FORGET}|记[得着](?:点儿?)?|到时候?|到点|准时|按时|务必|一定要?|麻烦你?|(?<![申邀])请(?![假客])你?|帮忙"
    r"|[帮给替为]我(?![爸妈们])|记一?下(?=\0)|(?<![^, ])(?:记录?(?:一?下)?|备忘录?|待办)(?=[:,])"
    r"|能不能|可不可以|可以|能否|发[个条]?(?:消息|信息)(?=$|\0)"
    r"|(?:我?(?:想让|想请|需要|要|希望))?你(?!们)|我(?:想|得|需要)?(?=\0)"
)
_FILLER = (
    r"(?:[\0 ]|[都就再也请要能各把先还前给了]|分别|之前|以前|一直|定时|倒计时|重复|然后|顺便"
    r"|用?闹[钟铃]|响铃|当天|那天|到了|一到|到)*+"
)
_OCCASION = "[上下]班|放学|下课|起床|出门|吃完[早午晚]?饭"
_UPON = rf"(?:的时候|[之以]?[前后]|时|(?<![^\0,])(?:{_OCCASION})了?)[\0 ]*+$"
_OF_MYSELF = "^我(?:[在去先想有要得怕睡眯躺\ue000]|[老总]是|$)"

_LEADING = (
    r"(?:(?:一下|一声|记得|别忘[了记]|不要忘[了记]{1,2}|关于|有关|让我|(?:标题|内容)[为是]"
    r"|备注[为是]?|说(?=[,:])|是(?![不否]|时候)|的(?![士确]))[,: ]*)*+"
)
_TRAILING = (
    rf"(?:,? ?(?:这件事情?|这个?事儿?|的事情?|时间[是在为]?(?<=,时间.)|(?<=[日期间])[是在]|(?<![目好真别吃喝用穿])的|(?<![干拉])[啦嘛])"
    rf"|[, ](?:{DONT_FORGET}|{_WORRY}|时间)|,?然后)+$"
)
_QUOTED = lazy_pattern(r"[“「『\"]([^“”「」『』\"]+)[”」』\"]")


def take_noun_phrase(sentence: Sentence, asking: Asking, *, is_noun: bool) -> None:
    """Claim the words around 闹钟 or 提醒 that only say that one is to be made."""
    if made := sentence.search(rf"(?:{MAKE})" + ("" if is_noun else r"(?=[\0 ]*+$)"), end=asking.start):
        sentence.take(*made.span())
    if not is_noun:
        return
    sentence.take_all(
        rf"(?:^|(?<=[, ]))[为给把](?!我)|的?(?:新的?|重复)?(?:{ALARM}|提醒)|的?(?:新的?)?$",
        sentence.start,
        asking.start,
    )
    placing = f"{PLACING}(?:一下)?|设置[在到为成]|时间是|仅?在"
    if tail := sentence.at(asking.end, rf"(?:{ALARM}|提醒|响铃|响(?!了))?,?(?:{placing})?"):
        sentence.take(*tail.span())


def take_padding(sentence: Sentence, asking: Asking, *, is_noun: bool) -> bool:
    """Claim the padding. False if what is left before the trigger makes it no plain request."""
    start = asking.start
    is_fenced = sentence.search(rf"(?:{DONT_FORGET}|记得|到时候?)要?$", end=start)  # 明天有雨记得提醒我带伞
    if sentence.search("能|可以", end=start) and (
        particle := sentence.search(r"[吗么嘛]\??$|\?$", asking.end)
    ):
        sentence.take(*particle.span())
    sentence.take_all(_POLITE, sentence.start, start + 1)
    clause = 1 + max(
        sentence.start - 1, *(sentence.shape.rfind(mark, sentence.start, start) for mark in ",。;!\n")
    )
    own = sentence.shape[clause:start]
    if re.fullmatch(_FILLER, own):
        sentence.take(clause, start)
        return True
    if is_noun or hangs_on_an_event(sentence, asking):
        return True
    if _has_a_subject(sentence, asking, own):
        return False
    runs_on = sentence.rest(asking.end, sentence.end) and not is_fenced and not own.endswith((" ", TAKEN))
    if runs_on or TAKEN not in sentence.shape[sentence.start : start]:
        return False
    if filler := sentence.search(r"(?<![\0 就再请也])[\0 就再请也]*+$", clause, start):
        sentence.take(*filler.span())
    return True


def _has_a_subject(sentence: Sentence, asking: Asking, clause: str) -> bool:
    """猫每天5点把我叫醒 and 多邻国天天提醒我 say who reminds. 锅里炖着肉半小时后叫我 says why."""
    opening = clause.lstrip().partition(TAKEN)[0]
    waits = any(map(is_offset, sentence.utterance.times))
    if not opening or (clause.endswith(TAKEN) and (waits or re.search(_OF_MYSELF, opening))):
        return False
    is_habit = re.search("(?:每天|天天)$", sentence.utterance.folded[: asking.start])
    return asking.trigger.wakes or asking.trigger.needs_person or bool(is_habit)


def hangs_on_an_event(sentence: Sentence, asking: Asking) -> bool:
    """下班前提醒我: only the member knows the hour."""
    return bool(sentence.search(_UPON, end=asking.start))


def content_around(sentence: Sentence, asking: Asking) -> tuple[str, str]:
    """The content before the trigger, and after it."""
    head = re.sub("^我(?=[要有得去想])", "", sentence.rest(sentence.start, asking.start))
    return _tidy(head), between(sentence, asking.end, sentence.end)


def between(sentence: Sentence, start: int, end: int) -> str:
    return _tidy(sentence.rest(start, end))


def _tidy(content: str) -> str:
    folded = fold(content)
    start = lead.end() if (lead := re.match(_LEADING, folded)) else 0
    trail = re.search(_TRAILING, folded[start:][-20:])
    content = content[start : len(content) - len(trail[0] if trail else "")].strip()
    return quoted[1] if (quoted := _QUOTED.fullmatch(content)) else content
