"""The rules that a chat sets for its own working day."""

from collections.abc import Mapping
from datetime import date, datetime, time, tzinfo
from typing import Any, Literal

from chinese import Workdays
from chinese.calendars import DAY
from services.attendance.shifts import DAY_MINUTES, Plan, Shift, minute_of
from services.preferences import Preference

Week = Literal["statutory", "six_days", "alternating"]

_SATURDAY = 5


class Policy(Preference):
    """Clock times are in the zone that `Attendance.zone` gives."""

    section = "attendance"

    start: time | None = None
    end: time | None = None
    break_start: time | None = None
    break_minutes: int = 0
    grace_minutes: int = 0
    turnover: time = time(5)
    week: Week = "statutory"
    long_week: date = date(2024, 1, 1)
    """For alternating weeks: the Monday of any week whose Saturday is worked."""
    makeup_days: int = 7
    makeup_quota: int = 5
    overhears: bool = False
    roster_fixed: bool = False
    own_zones: bool = False
    """Whether each member keeps the hours in the zone that they have set for themselves."""
    dated: dict[date, dict[str, Any]] = {}
    """The fields that change from each day on. Those above hold before any of them."""

    def on(self, day: date) -> "Policy":
        """The rules as they are on this day."""
        fields: dict[str, Any] = dict(self) | {"dated": {}}
        for since in sorted(self.dated):
            if since <= day:
                fields |= self.dated[since]
        return Policy.model_validate(fields)

    def changed(self, changes: Mapping[str, Any], since: date | None, today: date) -> dict[str, Any]:
        """The fields to store. A change replaces those made from its day until today; undated, all of them."""
        first, last = (since, max(since, today)) if since else (date.min, date.max)
        dated = {
            day: {
                name: value
                for name, value in fields.items()
                if not (name in changes and first <= day <= last)
            }
            for day, fields in self.dated.items()
        }
        if since:
            checked = Policy.model_validate(changes).model_dump(mode="json", include=set(changes))
            dated[since] = dated.get(since, {}) | checked
        return {
            **({} if since else changes),
            "dated": {day: fields for day, fields in dated.items() if fields},
        }

    @property
    def follows_shifts(self) -> bool:
        """Whether the hours run across the turnover, which then cannot tell one day from the next."""
        if self.start is None or self.end is None:
            return False
        return self._minute(self.end) <= self._minute(self.start)

    @property
    def hours(self) -> Plan:
        """The plan of a workday, for a member who has none of their own."""
        if self.start is None or self.end is None:
            start, end = (None if clock is None else self._minute(clock) for clock in (self.start, self.end))
            return Plan(works=True, start=start, end=end)
        shift = Shift(
            start=self.start, end=self.end, break_start=self.break_start, break_minutes=self.break_minutes
        )
        return Plan.of(shift, "group", days_later=self.start < self.turnover and not self.follows_shifts)

    def _minute(self, clock: time) -> int:
        return minute_of(clock) + DAY_MINUTES * (clock < self.turnover)

    def day_of(self, local: datetime) -> date:
        return local.date() - DAY if local.time() < self.turnover else local.date()

    def moment(self, day: date, clock: time, zone: tzinfo) -> datetime:
        """When the clock shows this time during a working day."""
        return datetime.combine(day + DAY if clock < self.turnover else day, clock, zone)

    def is_workday(self, day: date, workdays: Workdays) -> bool:
        if workdays.is_workday(day):
            return True
        if self.week == "statutory" or day.weekday() != _SATURDAY or day in workdays.overrides:
            return False
        if self.week == "alternating" and (day - self.long_week).days // 7 % 2:
            return False
        # A Saturday beside a free Friday or Monday is part of a public holiday.
        return workdays.is_workday(day - DAY) and workdays.is_workday(day + 2 * DAY)
