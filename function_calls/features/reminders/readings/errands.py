"""Several things to do under one 提醒: 8点提醒我吃药，9点开会."""

import re

from chinese import Instant, Repeat, TimeExpression
from function_calls.features.reminders.readings.kinds import has_hour
from function_calls.features.reminders.readings.sentence import PUNCTUATION, TAKEN, Sentence
from function_calls.features.reminders.readings.targets import PERSON, VERBS

# A time after one of these is what to tell or to book.
_TELLS = "告诉|通知"
_TAKES_A_TIME = f"{_TELLS}|[说问约订定让叫]|提醒|确认|准备|[到至在从是为成于和跟或把的看买抢赶]$"
_AN_ERRAND = f"[{VERBS}]."
_A_REASON = (
    "[要到还和跟别]|开[始售球抢门]|出发|起飞|发车|关门|[上下][班课]"
    "|.*(?:提醒|提前|[叫喊催]|别迟到|要用|[了呢]$)"
)


def further_errands(sentence: Sentence) -> list[TimeExpression]:
    """The times that open a further errand. Any other later time is part of the content."""
    times = sentence.free_times()
    verb = sentence.search("(?:提醒|叫|喊)(?:我|大家)?") if len(times) > 1 else None
    if verb is None:
        return []
    # After 早上提醒我带电脑, a loose 下午开会 is the reason. After 提醒我早上买菜 it is one more thing.
    is_a_list = verb.end() <= times[0].span[0]
    timed = [time for time in times if has_hour(time) or (is_a_list and isinstance(time.value, Instant))]
    found: list[TimeExpression] = []
    opened = max(verb.end(), times[0].span[1])
    for time, stop in zip(times[1:], [*(time.span[0] for time in times[2:]), sentence.end], strict=True):
        if time.span[0] < opened:
            continue
        previous = re.sub(f"^(?:一下)?{PERSON}?", "", _words(sentence, opened, time.span[0]))
        errand = _words(sentence, time.span[1], stop)
        is_apart = sentence.shape[time.span[0] - 1] in PUNCTUATION
        if (
            len(previous) > 1
            and not re.search(_TELLS if is_apart else _TAKES_A_TIME, previous)
            and re.match(_AN_ERRAND, errand)
            and not re.match(_A_REASON, errand)
            # Days make a list only if their errands are alike: 10号交水费15号交电费.
            and ((isinstance(times[0].value, Instant | Repeat) and time in timed) or previous[0] == errand[0])
        ):
            found.append(time)
        opened = time.span[1]
    return found


def _words(sentence: Sentence, start: int, end: int) -> str:
    return sentence.shape[start:end].strip(PUNCTUATION + TAKEN)
