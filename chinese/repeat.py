"""A repeating schedule: which days, and when on each of them."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, NaiveDatetime, model_validator

from chinese.calendars import DAY, on_wall_clock
from chinese.festivals import FESTIVALS
from chinese.repeat_days import firing_days
from chinese.repeat_wording import describe
from chinese.values import Doubt
from chinese.workdays import STATUTORY, Workdays

Quiet = tuple[time, time] | None

DEFAULT_QUIET = (time(23), time(7))
DEFAULT_TIME = time(9)
SHORTEST_STEP = 60


class Repeat(BaseModel):
    """Holds wall-clock values and no zone. It is stored as JSON, so a field keeps its meaning for ever."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    # Which days: in every `every`th `unit`, those that the fields below select.
    unit: Literal["day", "week", "month", "year"] = "day"
    every: int = Field(default=1, ge=1)
    months: tuple[Annotated[int, Field(ge=1, le=12)], ...] = ()
    # -1 is the last day, and so is a day that the month lacks.
    monthdays: tuple[Annotated[int, Field(ge=-28, le=31)], ...] = ()
    # Monday is 0.
    weekdays: tuple[Annotated[int, Field(ge=0, le=6)], ...] = ()
    only: Literal["workdays", "days_off"] | None = None
    # Keeps one of the selected days in each week or month; -1 is the last.
    nth: int | None = None
    lunar: bool = False
    festival: str | None = None

    # When: at `times`, or every `step_seconds`, counted from the window's start or else from the anchor.
    times: tuple[time, ...] = (DEFAULT_TIME,)
    # These fall in the night after each selected day, as in 每周五晚上12点.
    overnight: tuple[time, ...] = ()
    time_said: bool = False
    step_seconds: int | None = Field(default=None, ge=SHORTEST_STEP)
    window: tuple[time, time] | None = None
    # For 每个整点 and 每小时的15分; the anchor lies on this minute.
    minute: int | None = Field(default=None, ge=0, le=59)

    # Steps are counted from the anchor, and nothing fires before it.
    anchor: NaiveDatetime | None = None
    anchor_said: bool = False
    until: date | None = None
    # Whoever fires the schedule counts; `next_after` does not.
    count: int | None = Field(default=None, ge=1)
    doubt: Doubt | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.anchor is None and (self.every > 1 or (self.step_seconds and not self.window)):
            raise ValueError("a schedule that counts steps needs an anchor")
        if self.festival is not None and self.festival not in FESTIVALS:
            raise ValueError(f"unknown festival {self.festival}")
        return self

    @property
    def steps_days(self) -> bool:
        """Whether it skips days or weeks, so that the words alone do not tell the dates."""
        return self.every > 1 and self.unit in ("day", "week")

    @property
    def rests_when_quiet(self) -> bool:
        return self.step_seconds is not None and self.step_seconds < DAY.total_seconds() and not self.window

    def describe(self) -> str:
        """Chinese that `parse_time` reads back as this schedule."""
        return describe(self)

    def next_after(
        self, moment: datetime, *, workdays: Workdays = STATUTORY, quiet: Quiet = DEFAULT_QUIET
    ) -> datetime | None:
        """The first firing strictly after `moment`, in its zone, or None if there are no more."""
        wall = moment.replace(tzinfo=None)
        start = max(wall, self.anchor) if self.anchor else wall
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
            yield from (firing for firing in firings if firing >= start)
            return
        if self.window:
            origin, end = (datetime.combine(day, clock) for clock in self.window)
            start, end = max(start, origin), end if end > origin else end + DAY
        else:
            origin, end = self.anchor or start, datetime.combine(day, time.max)
            start = max(start, datetime.combine(day, time.min))
        step = timedelta(seconds=self.step_seconds)
        firing = start + (origin - start) % step
        while firing <= end:
            if not _is_quiet(firing.time(), quiet) or (self.anchor_said and firing == self.anchor):
                yield firing
            firing += step


def _is_quiet(clock: time, quiet: Quiet) -> bool:
    if quiet is None:
        return False
    start, end = quiet
    return start <= clock < end if start <= end else clock >= start or clock < end
