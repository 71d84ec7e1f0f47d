"""Reads words such as 今天上午 or 最近两小时 as a stretch of the past."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from chinese import Day, DayRange, Instant, Workdays, fold, parse_time
from chinese.patterns import lazy_pattern

JUST_NOW = "刚才|刚刚|方才"
_ONWARDS = lazy_pattern(r"\A从|(?:以来|以后|之后|开始|到现在|至今)\Z")
_PARTS_OF_DAY = {
    "凌晨|半夜": (0, 6),
    "早|晨|上午": (0, 12),
    "中午": (11, 14),
    "下午": (12, 18),
    "傍晚": (17, 20),
    "晚|夜": (18, 30),
}
"""Hours from midnight. An evening's talk runs on into the small hours."""


@dataclass(frozen=True, slots=True)
class Period:
    """From `start` up to but not including `end`. `label` is what to call it."""

    label: str
    start: datetime
    end: datetime

    @classmethod
    def since(cls, label: str, start: datetime, now: datetime) -> "Period":
        # Platforms count in whole seconds, so a message may bear the same time as the request.
        return cls(label, start, now + timedelta(seconds=1))


def read_period(words: str, now: datetime, workdays: Workdays) -> Period | None:
    if re.fullmatch(JUST_NOW, fold(words)):
        return Period.since("最近1小时", now - timedelta(hours=1), now)

    def midnight(day: date) -> datetime:
        return datetime.combine(day, time.min, now.tzinfo)

    bare, onwards = _ONWARDS.subn("", fold(words))
    match parse_time(bare, now, "past", workdays=workdays):
        case Day(day=first):
            start, end = midnight(first), midnight(first) + timedelta(days=1)
        case DayRange(first=first, last=last):
            start, end = midnight(first), midnight(last) + timedelta(days=1)
        case Instant(at=at, is_offset=True) if at <= now or bare.endswith("内"):
            return Period.since(words, now - abs(now - at), now)
        case Instant(at=at, until=datetime() as until):
            start, end = at, until
        case Instant(at=at, hour_said=False, day_said=day_said):
            hours = next((hours for part, hours in _PARTS_OF_DAY.items() if re.search(part, bare)), (0, 24))
            start, end = (midnight(at.date() if day_said else now.date()) + timedelta(hours=h) for h in hours)
            if start > now and not day_said:
                start, end = start - timedelta(days=1), end - timedelta(days=1)
        case Instant(at=at):
            start, end = at, at + timedelta(hours=1)
        case _:
            return None
    return Period.since(words, start, now) if onwards else Period(words, start, end)
