"""A shift's hours, and what a member is to do on one day."""

from datetime import time
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

DAY_MINUTES = 24 * 60

Source = Literal["date", "weekday", "usual", "group"]


def minute_of(clock: time) -> int:
    return clock.hour * 60 + clock.minute


def minutes_from(start: time, end: time) -> int:
    """To the next time that the clock shows `end`."""
    return (minute_of(end) - minute_of(start)) % DAY_MINUTES or DAY_MINUTES


class Shift(BaseModel):
    """It belongs to the day on which it starts, and may end on the next."""

    model_config = ConfigDict(frozen=True)

    name: str = ""
    """Empty for hours that were given to a member without a name."""
    start: time
    end: time
    break_start: time | None = None
    """None where the unpaid break has only a length."""
    break_minutes: int = 0

    @property
    def minutes(self) -> int:
        """With the break."""
        return minutes_from(self.start, self.end)


class Plan(NamedTuple):
    """A shift or a rest. Its times are minutes after the midnight that begins the day."""

    works: bool
    source: Source = "group"
    shift: Shift | None = None
    """None for a rest, and where the group has not set both of its hours."""
    start: int | None = None
    end: int | None = None
    break_start: int | None = None
    break_minutes: int = 0

    @classmethod
    def of(cls, shift: Shift, source: Source, *, days_later: int = 0) -> "Plan":
        start = minute_of(shift.start) + days_later * DAY_MINUTES
        pause = None if shift.break_start is None else start + minutes_from(shift.start, shift.break_start)
        return cls(True, source, shift, start, start + shift.minutes, pause, shift.break_minutes)

    @property
    def is_own(self) -> bool:
        """Whether it was given to the member, and is not just the group's."""
        return self.source != "group"
