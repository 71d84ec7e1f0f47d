"""A year's public holidays, each with the weekend days that are worked to make up for it."""

import re
from datetime import date
from functools import cache
from typing import NamedTuple

from chinese.calendars import DAY, Span
from chinese.festivals import DAYS_OFF, FESTIVALS
from chinese.workdays import Workdays

_FURTHEST_MAKE_UP = DAY * 21


class Break(NamedTuple):
    names: tuple[str, ...]
    """Two, where 中秋 runs into 国庆."""
    span: Span
    worked: tuple[date, ...]


def breaks(year: int, workdays: Workdays) -> list[Break]:
    """In order. A year whose holidays are not published has none."""
    names: dict[Span, list[str]] = {}
    for name in DAYS_OFF if workdays.knows(year) else ():
        if (day := FESTIVALS[name](year)) and (span := workdays.holiday_around(day)):
            names.setdefault(span, []).append(name)
    worked: dict[Span, list[date]] = {span: [] for span in names}
    for day in Span(date(year, 1, 1) - _FURTHEST_MAKE_UP, date(year, 12, 31)).days if names else ():
        if day.weekday() >= 5 and workdays.is_workday(day):
            # The nearest holiday is not always the one that is paid for, so it serves only for an operator's days.
            paid_for = _swaps(year).get(day, day)
            span = min(names, key=lambda span: max(span.first - paid_for, paid_for - span.last))
            if max(span.first - day, day - span.last) <= _FURTHEST_MAKE_UP:
                worked[span].append(day)
    return [Break(tuple(names[span]), span, tuple(worked[span])) for span in sorted(names)]


@cache
def _swaps(year: int) -> dict[date, date]:
    """From each weekend day that is worked to the day off that it pays for."""
    import holidays

    calendar = holidays.country_holidays("CN", years=year, language="zh_CN")
    return {
        date.fromisoformat(worked): day
        for day, name in calendar.items()
        for worked in re.findall(r"\d{4}-\d\d-\d\d", name)
    }
