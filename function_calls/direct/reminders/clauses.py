"""Several requests in one message."""

import re

from chinese import Instant, TimeExpression
from function_calls.direct.reminders.kinds import has_hour
from function_calls.direct.reminders.options import insisting_span
from function_calls.direct.reminders.sentence import PUNCTUATION
from function_calls.direct.reminders.triggers import ALARM
from function_calls.normalize import TIME, TIME_MARK, Utterance

_FIRST = re.compile(f"提醒|[叫喊]我|{ALARM}")
_AND = "(?:然后|还有|另外|并且|接着|顺便)"
_ADVERBS = "(?:再|也|还要|记得|别忘了|请| ){0,3}"
_CUT = re.compile(
    # After a pause, a new time and a new verb, in either order.
    rf"(?:(?<![,;。\n ])[,;。\n ]++(?:\d{{1,2}}[.、)] ?)?{_AND}?|{_AND}),?再?"
    rf"(?={TIME}{_ADVERBS}(?:提醒|叫|喊)|{_ADVERBS}提醒(?:我|大家){TIME}|[设定订]一?个{TIME}的?(?:{ALARM}))"
    # Dictation leaves the pause out, and then it takes a whole 提醒我.
    rf"|(?<=[^\W我和跟及])(?={TIME}(?:{_ADVERBS}(?:提醒|叫|喊)我|再(?:提醒|叫|喊)))"
)
# A time after one of these is what to tell or to book, and before one of those it is the reason.
_TAKES_A_TIME = "告诉|通知|[说问约订定让叫]|提醒|确认|准备|[到至在从是为成于和跟或把的看买抢赶]$"
_IS_A_REASON = (
    "[的要有就得是前到才会再也还、和]|[之以]前|左右|截止|开始|结束|出发|起飞|发车|[开关]门|[上下]班|放学|一?[次片粒颗]"
    "|[我他她]|必须|不|.*(?:提醒|提前|[叫喊催]|别迟到|[了呢]$)"
)
_SHORTEST_ERRAND = 2


def split_requests(u: Utterance) -> list[tuple[int, int]]:
    """Cut only where a new time and a new 提醒 begin, as in 8点提醒我吃药，9点提醒我开会."""
    first, first_time = _FIRST.search(u.shape, u.start, u.end), u.shape.find(TIME_MARK, u.start)
    if first is None or first_time < 0:
        return [(u.start, u.end)]
    insisting = insisting_span(u)
    spans, start = [], u.start
    for cut in _CUT.finditer(u.shape, max(first.end(), first_time + 1), u.end):
        if cut.end() > start and cut.end() not in insisting:
            spans.append((start, cut.start()))
            start = cut.end()
    return [*spans, (start, u.end)]


def further_errands(u: Utterance, start: int, end: int) -> list[TimeExpression]:
    """The hours at which one 提醒 goes on to another thing to do: the 9点 of 8点提醒我吃药，9点开会."""
    times = u.times_in(start, end)
    verb = re.compile("(?:提醒|叫|喊)(?:我|大家)?").search(u.shape, start, end) if len(times) > 1 else None
    if verb is None:
        return []
    # After 早上提醒我带电脑, 下午开会 is the reason. After 提醒我早上买菜 it is one more thing.
    is_a_list = verb.end() <= times[0].span[0]
    timed = [time for time in times if has_hour(time) or (is_a_list and isinstance(time.value, Instant))]
    if times[0] not in timed:
        return []
    found: list[TimeExpression] = []
    opened = max(verb.end(), times[0].span[1])
    for time, stop in zip(times[1:], [*(time.span[0] for time in times[2:]), end], strict=True):
        if time.span[0] < opened:
            continue
        previous = u.shape[opened : time.span[0]].replace("一下", "").strip(PUNCTUATION)
        errand = u.shape[time.span[1] : stop].strip(PUNCTUATION)
        is_apart = u.shape[time.span[0] - 1] in PUNCTUATION
        if (
            time in timed
            and min(len(previous), len(errand)) >= _SHORTEST_ERRAND
            and not re.search("告诉|通知" if is_apart else _TAKES_A_TIME, previous)
            and not re.match(_IS_A_REASON, errand)
        ):
            found.append(time)
        opened = time.span[1]
    return found
