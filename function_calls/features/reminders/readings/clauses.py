"""Several requests in one message."""

import re

from chinese.patterns import lazy_pattern
from function_calls.features.reminders.readings.options import insisting_span
from function_calls.features.reminders.readings.targets import PERSON
from function_calls.features.reminders.readings.triggers import ALARM
from function_calls.understanding.utterance import TIME, TIME_MARK, Utterance

_FIRST = lazy_pattern(f"提醒|[叫喊]我|{ALARM}")
_AND = "(?:然后|还有|另外|并且|接着|顺便)"
_ADVERBS = "(?:再|也|还要|记得|别忘了|请| ){0,3}"
_CUT = (
    # After a pause, a new time and a new verb, in either order.
    rf"(?:(?<![,;。\n ])[,;。\n ]++(?:\d{{1,2}}[.、)] ?)?{_AND}?|{_AND}),?再?"
    rf"(?={TIME}{_ADVERBS}(?:提醒|叫|喊)|{_ADVERBS}提醒(?:我|大家){TIME}|[设定订]一?个{TIME}的?(?:{ALARM}))"
    # Dictation leaves the pause out, and then it takes a whole 提醒我.
    rf"|(?<=[^\W我和跟及])(?={TIME}(?:{_ADVERBS}(?:提醒|叫|喊)我|再(?:提醒|叫|喊)"
    rf"|提醒{PERSON}|[叫喊]{PERSON}起床))"
)


def split_requests(u: Utterance) -> list[tuple[int, int]]:
    """Cut only where a new time and a new 提醒 begin, as in 8点提醒我吃药，9点提醒我开会."""
    first, first_time = _FIRST.search(u.shape, u.start, u.end), u.shape.find(TIME_MARK, u.start)
    if first is None or len(u.times) < 2:
        return [(u.start, u.end)]
    insisting = insisting_span(u)
    spans, start = [], u.start
    for cut in re.compile(_CUT).finditer(u.shape, max(first.end(), first_time + 1), u.end):
        if cut.end() > start and cut.end() not in insisting:
            spans.append((start, cut.start()))
            start = cut.end()
    return [*spans, (start, u.end)]
