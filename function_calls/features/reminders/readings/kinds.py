"""How much a time says: a day, an hour, both, or nothing exact."""

from chinese import Day, DayRange, Instant, Repeat, TimeExpression, TimeValue, Unclear, fold


def has_hour(time: TimeExpression) -> bool:
    return isinstance(time.value, Instant | Repeat) and not is_day_only(time.value)


def is_offset(time: TimeExpression) -> bool:
    return isinstance(time.value, Instant) and time.value.is_offset


def names_a_day(time: TimeExpression) -> bool:
    return not isinstance(time.value, Instant) or time.value.day_said


def is_meant_as_a_time(time: TimeExpression) -> bool:
    """一会儿叫我 is a request, and 改天叫我 is small talk."""
    return not is_vague(time) or fold(time.text[:1]) in "一等待过晚"


def is_vague(time: TimeExpression) -> bool:
    return time.value == Unclear("vague")


def is_day_only(value: TimeValue | None) -> bool:
    match value:
        case Instant(hour_said=said, is_offset=False) | Repeat(time_said=said, step_seconds=None):
            return not said
    return isinstance(value, Day | DayRange)


def is_clock_only(value: TimeValue | None) -> bool:
    return isinstance(value, Instant) and not value.day_said and not value.is_offset
