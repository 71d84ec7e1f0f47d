"""Which days some words mean in a plan, which looks ahead."""

import re
from datetime import date, datetime, timedelta

from chinese import parse_time
from chinese.calendars import Span, period
from chinese.workdays import Workdays
from function_calls.arguments import days_of

WEEK = "(?:周|星期|礼拜)"
WEEKDAY = "[一二三四五六日天]"
WHICH_WEEK = "(?:(?<![看查瞅问说]一)(?:下下|下)|[这本上])个?"
_WEEKS_AHEAD = {"下下": 2, "下": 1, "上": -1}
_NUMBERS = {sign: at for signs in ("一二三四五六日", "1234567") for at, sign in enumerate(signs)} | {"天": 6}
_HALF_A_YEAR = timedelta(days=183)


def weekdays_in(words: str) -> list[int]:
    """Of 周一三五 or 周五到周一, counted from 0."""
    found: list[int] = []
    for through, sign in re.findall(rf"([到至~-])?{WEEK}?({WEEKDAY}|[1-7])", words):
        last = _NUMBERS[sign]
        steps = (last - found[-1]) % 7 if through and found else 1
        found += [(last - back) % 7 for back in reversed(range(steps))]
    return found


def monday_of(which: str, today: date) -> date:
    return period(today, "week").first + timedelta(weeks=_WEEKS_AHEAD.get(which.removesuffix("个"), 0))


def in_order(weekdays: list[int], earliest: date) -> list[date]:
    """The first on or after `earliest`, and each of the others within the week that follows it."""
    first = earliest + timedelta((weekdays[0] - earliest.weekday()) % 7)
    return sorted({first + timedelta((weekday - first.weekday()) % 7) for weekday in weekdays})


def span_of(words: str, now: datetime, workdays: Workdays) -> Span | None:
    """Ahead, unless that is next year's turn of a date which has just passed."""
    ahead, ago = (
        (value := parse_time(words, now, prefer, workdays=workdays)) and days_of(value)
        for prefer in ("future", "past")
    )
    is_recent = ago and now.date() - ago.first < _HALF_A_YEAR / 3
    return (ago if ahead and is_recent and ahead.first - now.date() > _HALF_A_YEAR else ahead) or None
