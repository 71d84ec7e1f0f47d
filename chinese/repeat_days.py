"""The days on which a repeat fires."""

from collections.abc import Iterator
from datetime import MAXYEAR, date
from typing import TYPE_CHECKING

from chinese.calendars import Span, lunar_month, lunar_months, nth_of, period, periods_between, shift
from chinese.festivals import FESTIVALS
from chinese.workdays import Workdays

if TYPE_CHECKING:
    from chinese.repeat import Repeat

# A schedule that selects nothing in this many periods never will. A fifth Sunday of February takes 40 years.
_PATIENCE = {"day": 400, "week": 60, "month": 120, "year": 45}


def firing_days(repeat: "Repeat", since: date, workdays: Workdays) -> Iterator[date]:
    """In order, from `since` to the repeat's last day."""
    by_lunar_year = repeat.lunar or repeat.festival is not None
    unit = "year" if by_lunar_year else repeat.unit
    # The last months of a lunar year lie in the next solar year.
    first = period(shift(since, -1, "year") if by_lunar_year else since, unit).first
    skipped = -periods_between(repeat.anchor.date(), first, unit) % repeat.every if repeat.anchor else 0
    for index in range(_PATIENCE[unit]):
        try:
            span = period(shift(first, skipped + index * repeat.every, unit), unit)
        except (ValueError, OverflowError):
            return
        if span.last.year >= MAXYEAR - 1:
            return
        for day in _days_in(repeat, span, workdays):
            if repeat.until and day > repeat.until:
                return
            if day >= since:
                yield day


def _days_in(repeat: "Repeat", span: Span, workdays: Workdays) -> list[date]:
    year = span.first.year
    if repeat.festival:
        day = FESTIVALS[repeat.festival](year)
        return [day] if day else []
    if repeat.lunar:
        parts = [lunar_month(year, month) for month in sorted(repeat.months)] or [*lunar_months(year)]
    else:
        parts = [period(date(year, month, 1), "month") for month in sorted(repeat.months)] or [span]
    return [day for part in parts if part for day in _select(repeat, part.days, workdays)]


def _select(repeat: "Repeat", days: list[date], workdays: Workdays) -> list[date]:
    if repeat.monthdays:
        chosen = (nth_of(days, min(number, len(days))) for number in repeat.monthdays)
        days = sorted({day for day in chosen if day})
    if repeat.weekdays:
        days = [day for day in days if day.weekday() in repeat.weekdays]
    if repeat.only:
        days = [day for day in days if workdays.is_workday(day) == (repeat.only == "workdays")]
    if repeat.nth:
        day = nth_of(days, repeat.nth)
        return [day] if day else []
    return days
