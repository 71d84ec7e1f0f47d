"""Arithmetic on the solar and lunar calendars, and on wall clocks."""

from calendar import monthrange
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import Any, Literal, NamedTuple

Unit = Literal["day", "week", "month", "quarter", "year"]

DAY = timedelta(days=1)
TICK = timedelta(microseconds=1)
"""The least step of a datetime. A tick before a moment, "after" includes that moment."""
LUNAR_MONTH_NAMES = ("正", "二", "三", "四", "五", "六", "七", "八", "九", "十", "冬", "腊")
LUNAR_DAY_NAMES = (
    *(f"初{digit}" for digit in "一二三四五六七八九十"),
    *(f"十{digit}" for digit in "一二三四五六七八九"),
    "二十",
    *(f"廿{digit}" for digit in "一二三四五六七八九"),
    "三十",
)

_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}


class Span(NamedTuple):
    """A run of days, both ends included."""

    first: date
    last: date

    @property
    def days(self) -> list[date]:
        return [self.first + DAY * index for index in range((self.last - self.first).days + 1)]


def shift(day: date, count: int, unit: Unit) -> date:
    """Moves by whole units. A day that the month lacks becomes its last."""
    if unit in ("day", "week"):
        return day + DAY * (count * 7 if unit == "week" else count)
    year, month = divmod(day.year * 12 + day.month - 1 + count * _MONTHS_IN[unit], 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def period(day: date, unit: Unit) -> Span:
    """The week, month, quarter or year that holds `day`. Weeks start on Monday."""
    if unit == "day":
        return Span(day, day)
    if unit == "week":
        first = day - DAY * day.weekday()
    else:
        first = date(day.year, day.month - (day.month - 1) % _MONTHS_IN[unit], 1)
    return Span(first, shift(first, 1, unit) - DAY)


def periods_between(earlier: date, later: date, unit: Unit) -> int:
    start, end = period(earlier, unit).first, period(later, unit).first
    if unit in ("day", "week"):
        return (end - start).days // (7 if unit == "week" else 1)
    return ((end.year - start.year) * 12 + end.month - start.month) // _MONTHS_IN[unit]


def nth_of(days: Sequence[date], nth: int) -> date | None:
    """Counts from 1, or back from -1."""
    return days[nth - 1 if nth > 0 else nth] if 0 < abs(nth) <= len(days) else None


def on_wall_clock(wall: datetime, zone: tzinfo | None) -> datetime:
    """The first moment at which the zone's clocks show `wall`, or the end of the gap that skips it."""
    moment = wall.replace(tzinfo=zone, fold=0)
    while moment.astimezone(UTC).astimezone(zone).replace(tzinfo=None) != moment.replace(tzinfo=None):
        moment = moment.replace(second=0) + timedelta(minutes=1)
    return moment


@lru_cache(maxsize=512)
def lunar_month(year: int, month: int, leap: bool = False) -> Span | None:
    from tyme4py.lunar import LunarMonth, LunarYear

    if not 1 <= month <= 12 or (leap and LunarYear.from_year(year).get_leap_month() != month):
        return None
    found = LunarMonth.from_ym(year, -month if leap else month)
    first = _to_date(found.get_first_julian_day())
    return Span(first, first + DAY * (found.get_day_count() - 1))


def lunar_day(year: int, month: int, day: int, leap: bool = False) -> date | None:
    """A missing 三十 falls on 廿九."""
    span = lunar_month(year, month, leap)
    return min(span.first + DAY * (day - 1), span.last) if span and 1 <= day <= 30 else None


def lunar_months(year: int) -> list[Span]:
    """All twelve or thirteen, in order."""
    spans = (lunar_month(year, month, leap) for month in range(1, 13) for leap in (False, True))
    return [span for span in spans if span]


@lru_cache(maxsize=256)
def solar_term(year: int, name: str) -> date:
    from tyme4py.solar import SolarTerm

    # The library's year of terms opens with the 冬至 of the December before.
    return _to_date(SolarTerm.from_name(year + (name == "冬至"), name).get_julian_day())


def _to_date(julian_day: Any) -> date:
    solar = julian_day.get_solar_day()
    return date(solar.get_year(), solar.get_month(), solar.get_day())
