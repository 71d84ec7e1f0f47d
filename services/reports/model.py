"""Fragments, and the periods that reports cover."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from chinese.calendars import Span, period
from storage.identity import Chat


class Kind(StrEnum):
    DONE = "done"
    PROBLEM = "problem"
    PLAN = "plan"


KINDS = {Kind.DONE: "完成", Kind.PROBLEM: "问题", Kind.PLAN: "计划"}


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"

    def around(self, day: date) -> Span:
        return period(day, self.value)


@dataclass(frozen=True, slots=True)
class Note:
    """A plan belongs to the report of the `day` on which it was made, and is `due` on the days it names."""

    kind: Kind
    text: str
    day: date
    due: tuple[date, date] | None = None


class Fragment(NamedTuple):
    id: int
    chat: Chat
    member_id: str
    member_name: str
    number: int
    """Counts one member's fragments in one chat, and does not shift when another is deleted."""
    note: Note
