"""The days on which a repeat fires."""

from collections.abc import Iterator
from datetime import MAXYEAR, date

from chinese.calendars import DAY, Span, lunar_month, lunar_months, nth_of, period, periods_between, shift
from chinese.festivals import FESTIVALS
from chinese.repeat_fields import RepeatFields
from chinese.workdays import Workdays

# A schedule that selects nothing in this many periods never will. A fifth Sunday of February takes 40 years.
_PATIENCE = {"day": 400, "week": 60, "month": 120, "year": 45}
_FURTHEST_MOVE = DAY * 14


def firing_days(repeat: RepeatFields, since: date, workdays: Workdays) -> Iterator[date]:
    """In order, from `since` to the repeat's last day."""
    by_lunar_year = repeat.lunar or repeat.festival is not None
    unit = "year" if by_lunar_year else repeat.unit
    earliest = since - _FURTHEST_MOVE if repeat.moves else since
    # The last months of a lunar year lie in the next solar year.
    first = period(shift(earliest, -1, "year") if by_lunar_year else earliest, unit).first
    skipped = -periods_between(repeat.anchor.date(), first, unit) % repeat.every if repeat.anchor else 0
    for index in range(_PATIENCE[unit]):
        try:
            span = period(shift(first, skipped + index * repeat.every, unit), unit)
        except (ValueError, OverflowError):
            return
        if span.last.year >= MAXYEAR - 1:
            return
        for day in sorted({_moved(repeat, day, workdays) for day in _days_in(repeat, span, workdays)}):
            if repeat.until and day > repeat.until:
                return
            is_left_out = any(start <= day <= end for start, end in repeat.not_dates)
            if day >= since and not is_left_out and day.weekday() not in repeat.not_weekdays:
                yield day


def _moved(repeat: RepeatFields, day: date, workdays: Workdays) -> date:
    if not repeat.moves or (repeat.moves_for == "weekends" and day.weekday() < 5):
        return day
    # Whoever chose Saturdays does not count an ordinary one as a holiday.
    if repeat.moves_for == "holidays" and repeat.weekdays and not workdays.holiday_around(day):
        return day
    return workdays.nearest(day, -1 if repeat.moves == "earlier" else 1)


def _days_in(repeat: RepeatFields, span: Span, workdays: Workdays) -> list[date]:
    year = span.first.year
    if repeat.festival:
        day = FESTIVALS[repeat.festival](year)
        return [day] if day else []
    if repeat.lunar:
        parts = [lunar_month(year, month) for month in sorted(repeat.months)] or [*lunar_months(year)]
    else:
        parts = [period(date(year, month, 1), "month") for month in sorted(repeat.months)] or [span]
    return [day for part in parts if part for day in _select(repeat, part.days, workdays)]


def _select(repeat: RepeatFields, days: list[date], workdays: Workdays) -> list[date]:
    if repeat.monthdays:
        chosen = (nth_of(days, min(number, len(days))) for number in repeat.monthdays)
        days = sorted({day for day in chosen if day})
    if repeat.weekdays:
        days = [day for day in days if day.weekday() in repeat.weekdays]
    if repeat.endings:
        days = [day for day in days if day.day % 10 in repeat.endings]
    if repeat.only:
        days = [day for day in days if workdays.is_workday(day) == (repeat.only == "workdays")]
    if repeat.nth:
        day = nth_of(days, repeat.nth)
        return [day] if day else []
    return days
