"""Finds the times in a text and says what they mean."""

from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from functools import lru_cache
from typing import cast

from chinese.grammar.doubts import with_doubt
from chinese.grammar.sentences import LENGTHS, TIMES
from chinese.grammar.setting import Reading, Setting, TimeValue, VagueTimeError
from chinese.patterns import lazy_pattern
from chinese.repeat import Repeat
from chinese.text import fold
from chinese.values import Duration, Instant, Prefer, Unclear
from chinese.wording import say_full_date
from chinese.workdays import STATUTORY, Workdays

_CLAUSE_END = lazy_pattern(r"[,;。!?\n]")
_LISTED = lazy_pattern(r" *(?:[、和跟与及或]|或者|以及|还有) *")
_LONGEST_TIME = 500
_PADDING = " \t\r\n,.。!?;"


@dataclass(frozen=True)
class TimeExpression:
    text: str
    span: tuple[int, int]
    value: TimeValue


def find_times(
    text: str, now: datetime, prefer: Prefer = "future", *, workdays: Workdays = STATUTORY, context: str = ""
) -> list[TimeExpression]:
    """Every time expression, in order. Words such as 起床, beside one or in `context`, settle a bare hour."""
    folded = fold(text)
    matches = list(TIMES.matches(folded))
    context = fold(context) if matches else ""
    found: list[TimeExpression] = []
    for index, (start, end, reading) in enumerate(matches):
        behind = folded[matches[index - 1][1] if index else 0 : start]
        ahead = folded[end : matches[index + 1][0] if index + 1 < len(matches) else None]
        # A clause beyond the expression's own belongs to it only if no other time can claim it.
        surroundings = (
            ahead if index + 1 == len(matches) else _CLAUSE_END.split(ahead)[0],
            behind if index == 0 else _CLAUSE_END.split(behind)[-1],
            context,
        )
        setting = Setting(now, prefer, workdays, surroundings)
        value = _read(reading, folded[start:end], setting)
        if found and _LISTED.fullmatch(behind):
            value = _continuing(found[-1].value, value, folded[start:end], setting)
        found.append(TimeExpression(text[start:end], (start, end), value))
    return found


def parse_time(
    text: str, now: datetime, prefer: Prefer = "future", *, workdays: Workdays = STATUTORY, context: str = ""
) -> TimeValue | None:
    """The meaning of a text that is one time and nothing else."""
    return _parse(fold(text).strip(_PADDING), Setting(now, prefer, workdays, (fold(context),)))


def find_durations(text: str) -> list[Duration]:
    """Bare lengths, such as 半小时 or 三天. A month counts as 30 days and a year as 365."""
    return [Duration((start, end), length.roughly) for start, end, length in LENGTHS.matches(fold(text))]


def whole_minutes(text: str) -> int | None:
    """The length that a text gives, if it says nothing else. Part of a minute counts as one."""
    found = [each.length for each in find_durations(text) if each.span == (0, len(text))]
    return -(-found[0] // timedelta(minutes=1)) if found else None


def _parse(words: str, setting: Setting) -> TimeValue | None:
    reading = _whole(words) if len(words) <= _LONGEST_TIME else None
    return reading and _read(reading, words, setting)


@lru_cache(maxsize=256)
def _whole(words: str) -> Reading | None:
    """A request's time is read when it is put together, and again when its call is checked."""
    for start, end, reading in TIMES.matches(words):
        return cast(Reading, reading) if end == len(words) and words[:start] in ("", "在", "于") else None
    return None


def _read(reading: Reading, words: str, setting: Setting) -> TimeValue:
    try:
        return with_doubt(reading(setting), words, setting)
    except VagueTimeError:
        return Unclear("vague")
    except (ValueError, OverflowError):
        # The calendar has the last word on 2月30号, 每月32号 and a year beyond its end.
        return Unclear("impossible")


def _continuing(previous: TimeValue, value: TimeValue, words: str, setting: Setting) -> TimeValue:
    """In 明天9点和下午3点, the second time is tomorrow's too; in 每周一8点和周三7点, it repeats too."""
    if isinstance(previous, Repeat) and isinstance(value, Instant) and value.day_said:
        return _parse(f"每{words}", setting) or value
    if (
        isinstance(previous, Instant)
        and isinstance(value, Instant)
        and previous.day_said
        and not value.day_said
    ):
        # Read from the previous time on, a bare hour takes the reading that follows it.
        since = previous.at if previous.at.time() != time.min else setting.now
        joined = _parse(
            say_full_date(previous.at.date()) + words, replace(setting, now=since, prefer="future")
        )
        return joined or value
    return value
