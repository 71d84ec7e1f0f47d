"""A repeating schedule, and its firings."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from chinese.calendars import DAY, on_wall_clock
from chinese.repeat_days import firing_days
from chinese.repeat_fields import RepeatFields
from chinese.repeat_wording import describe
from chinese.workdays import STATUTORY, Workdays

Hours = tuple[time, time]
Quiet = Hours | None

DEFAULT_QUIET = (time(23), time(7))


class Repeat(RepeatFields):
    def describe(self) -> str:
        """Chinese that `parse_time` reads back as this schedule."""
        return describe(self)

    def next_after(
        self, moment: datetime, *, workdays: Workdays = STATUTORY, quiet: Quiet = DEFAULT_QUIET
    ) -> datetime | None:
        """The first firing strictly after `moment`, in its zone, or None if there are no more."""
        wall = moment.replace(tzinfo=None)
        # A holiday may move the first firing ahead of an anchor that only counts the periods.
        start = max(wall, self.anchor) if self.anchor and (self.anchor_said or not self.moves) else wall
        # Yesterday's firings may run past midnight.
        for day in firing_days(self, start.date() - DAY, workdays):
            for candidate in self._firings_on(day, start, quiet if self.rests_when_quiet else None):
                firing = on_wall_clock(candidate, moment.tzinfo)
                # Datetimes of one zone compare by the wall clock, which repeats an hour each autumn.
                if firing.timestamp() > moment.timestamp():
                    return firing
        return None

    def _firings_on(self, day: date, start: datetime, quiet: Quiet) -> Iterator[datetime]:
        """The day's wall-clock firings from `start` on, in order."""
        if self.step_seconds is None:
            firings = [datetime.combine(day, clock) for clock in sorted(self.times)]
            firings += [datetime.combine(day + DAY, clock) for clock in sorted(self.overnight)]
            for firing in firings:
                if firing >= start and not any(is_within(firing.time(), gap) for gap in self.not_hours):
                    yield firing
            return
        if self.window:
            origin, end = (datetime.combine(day, clock) for clock in self.window)
            start, end = max(start, origin), end if end > origin else end + DAY
        else:
            origin, end = self.anchor or start, datetime.combine(day, time.max)
            start = max(start, datetime.combine(day, time.min))
        step = timedelta(seconds=self.step_seconds)
        firing = start + (origin - start) % step
        gaps = (*self.not_hours, quiet) if quiet else self.not_hours
        while firing <= end:
            gap = next((gap for gap in gaps if is_within(firing.time(), gap)), None)
            if gap is None or (self.anchor_said and firing == self.anchor and gap is quiet):
                yield firing
                firing += step
            else:
                firing += (datetime.combine(firing.date(), gap[1]) - firing) % DAY
                firing += (origin - firing) % step


def is_within(clock: time, hours: Hours) -> bool:
    start, end = hours
    return start <= clock < end if start <= end else clock >= start or clock < end
