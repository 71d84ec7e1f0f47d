"""China's statutory working days, 调休 included."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property
from hashlib import sha256

from chinese.calendars import DAY, Span


@dataclass(frozen=True)
class Workdays:
    """`overrides` says, for any day, whether it is worked, whatever the statute says."""

    overrides: Mapping[date, bool] = field(default_factory=dict, hash=False)

    def is_workday(self, day: date) -> bool:
        if day in self.overrides:
            return self.overrides[day]
        days_off, weekends_worked = _statute(day.year)
        return day in weekends_worked or (day.weekday() < 5 and day not in days_off)

    def nearest(self, day: date, direction: int) -> date:
        """The day itself if it is worked, or else the first workday after it (1) or before it (-1)."""
        while not self.is_workday(day):
            day += DAY * direction
        return day

    def holiday_around(self, day: date) -> Span | None:
        """The run of days off that holds `day`, unless it is an ordinary weekend."""
        run = Span(self.nearest(day, -1) + DAY, self.nearest(day, 1) - DAY)
        return run if any(each.weekday() < 5 or each in _statute(each.year)[0] for each in run.days) else None

    def knows(self, year: int) -> bool:
        """Whether the year's 调休 is published, or the operator has entered a worked weekend for it."""
        entered = (day for day, worked in self.overrides.items() if worked and day.weekday() >= 5)
        return bool(_statute(year)[1]) or any(day.year == year for day in entered)

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever an answer of `is_workday` may have."""
        from importlib.metadata import version

        facts = repr((version("holidays"), sorted(self.overrides.items())))
        return sha256(facts.encode("utf-8")).hexdigest()[:16]


@cache
def _statute(year: int) -> tuple[frozenset[date], frozenset[date]]:
    import holidays

    # A New Year's holiday can be made up for in the December before it.
    calendar = holidays.country_holidays("CN", years=(year, year + 1))
    return frozenset(calendar), frozenset(day for day in calendar.weekend_workdays if day.year == year)


STATUTORY = Workdays()
