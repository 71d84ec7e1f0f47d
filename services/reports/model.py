"""Fragments, and the periods that reports cover."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from storage.identity import Chat


class Kind(StrEnum):
    DONE = "done"
    PROBLEM = "problem"
    PLAN = "plan"


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"

    def around(self, day: date) -> tuple[date, date]:
        """The first and the last day. A week runs from Monday to Sunday."""
        if self is Period.WEEK:
            monday = day - timedelta(days=day.weekday())
            return monday, monday + timedelta(days=6)
        if self is Period.MONTH:
            return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
        return day, day


@dataclass(frozen=True, slots=True)
class Note:
    """A plan belongs to the report of the `day` on which it was made, and is `due` on the days it names."""

    kind: Kind
    text: str
    day: date
    due: tuple[date, date] | None = None


@dataclass(frozen=True, slots=True)
class Fragment:
    id: int
    chat: Chat
    member_id: str
    member_name: str
    number: int
    """Counts one member's fragments in one chat, and does not shift when another is deleted."""
    note: Note
