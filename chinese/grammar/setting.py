"""What an expression is read against."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime

from chinese.repeat import Repeat
from chinese.values import Day, DayRange, Instant, Prefer, Unclear
from chinese.workdays import Workdays

TimeValue = Instant | Day | DayRange | Unclear | Repeat


@dataclass(frozen=True, slots=True)
class Setting:
    now: datetime
    prefer: Prefer
    workdays: Workdays
    # The words around the expression, the most telling first.
    surroundings: tuple[str, ...] = ()

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def wall(self) -> datetime:
        return self.now.replace(tzinfo=None)


class NoSuchTimeError(ValueError):
    """The words are a time, but no calendar or clock has it."""


class VagueTimeError(Exception):
    """The words are a time, but only the speaker knows which."""


# The meaning of a whole expression.
Reading = Callable[[Setting], TimeValue]
