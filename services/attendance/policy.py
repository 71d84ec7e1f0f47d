"""The rules that a chat sets for its own working day."""

from datetime import date, datetime, time, timedelta, tzinfo
from typing import Literal

from chinese import Workdays
from services.preferences import Preference

Week = Literal["statutory", "six_days", "alternating"]

_DAY = timedelta(days=1)
_SATURDAY = 5


class Policy(Preference):
    """Clock times are each member's local ones."""

    section = "attendance"

    start: time | None = None
    end: time | None = None
    grace_minutes: int = 0
    turnover: time = time(5)
    week: Week = "statutory"
    long_week: date = date(2024, 1, 1)
    """For alternating weeks: the Monday of any week whose Saturday is worked."""
    makeup_days: int = 7
    makeup_quota: int = 5
    overhears: bool = False
    roster_fixed: bool = False

    def day_of(self, local: datetime) -> date:
        return local.date() - _DAY if local.time() < self.turnover else local.date()

    def moment(self, day: date, clock: time, zone: tzinfo) -> datetime:
        """When the clock shows this time during a working day."""
        return datetime.combine(day + _DAY if clock < self.turnover else day, clock, zone)

    def is_workday(self, day: date, workdays: Workdays) -> bool:
        if workdays.is_workday(day):
            return True
        if self.week == "statutory" or day.weekday() != _SATURDAY or day in workdays.overrides:
            return False
        if self.week == "alternating" and (day - self.long_week).days // 7 % 2:
            return False
        # A Saturday beside a free Friday or Monday is part of a public holiday.
        return workdays.is_workday(day - _DAY) and workdays.is_workday(day + 2 * _DAY)
