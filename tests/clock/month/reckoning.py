"""What May 2026 should come to, worked out minute by minute from what happened. It imports nothing of the bot's.

A time is the minutes since the midnight that starts its working day, and a stretch is a set of such minutes.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

DAYS = [date(2026, 5, day) for day in range(1, 32)]
LEGAL_HOLIDAYS = DAYS[:2]
DAYS_OFF = DAYS[:5]
WORKING_SATURDAY = date(2026, 5, 9)
REST = "休"


class Hours(NamedTuple):
    start: int
    end: int
    pause: range | int = 0
    """The unpaid break: its minutes, or only how many."""

    @property
    def paused(self):
        return set(self.pause) if isinstance(self.pause, range) else set()


class Leave(NamedTuple):
    kind: str
    part: range | str = "全天"
    """Its minutes, or else 全天, 上午 or 下午."""


def in_force(changes, day):
    """`changes` are pairs of a first day and a value, in the order in which they were said."""
    return next((value for first, value in reversed(changes) if first <= day), None)


def is_workday(day):
    return day == WORKING_SATURDAY or (day.weekday() < 5 and day not in DAYS_OFF)


@dataclass
class Member:
    name: str
    last_day: date = DAYS[-1]
    usual: list = field(default_factory=list)
    by_weekday: dict = field(default_factory=lambda: defaultdict(list))
    by_date: dict = field(default_factory=dict)
    came: dict = field(default_factory=dict)
    went: dict = field(default_factory=dict)
    makeups: int = 0
    leave: dict = field(default_factory=dict)
    overtime: dict = field(default_factory=dict)
    """Like `leave` and `makeups`, it holds only what was approved and not withdrawn."""


@dataclass
class Shop:
    hours: list = field(default_factory=list)
    grace: list = field(default_factory=list)
    shifts: dict = field(default_factory=lambda: defaultdict(list))

    def shift_of(self, member, day):
        """A shift's name, `REST`, or None for the group's own hours."""
        planned = member.by_date.get(day) or in_force(member.by_weekday[day.weekday()], day)
        return planned or (in_force(member.usual, day) if is_workday(day) else REST)

    def plan(self, member, day):
        shift = self.shift_of(member, day)
        return None if shift == REST else in_force(self.shifts[shift] if shift else self.hours, day)

    def month(self, member):
        return sum((self.day(member, day) for day in DAYS), Counter(makeups=member.makeups))

    def day(self, member, day):
        if day > member.last_day:
            return Counter()
        plan, leave = self.plan(member, day), member.leave.get(day)
        came, went = member.came.get(day), member.went.get(day)
        overtime = set(member.overtime.get(day, ()))
        away = set(leave.part) if leave and isinstance(leave.part, range) else set()
        sort = "holiday" if day in LEGAL_HOLIDAYS else "workday" if plan else "rest"
        figures = Counter({f"overtime_{sort}": len(overtime), "present": int((came, went) != (None, None))})
        if None not in (came, went):
            figures["worked"] = _worked(set(range(came, went)) - away - overtime, plan)
        if plan is None:
            return figures
        figures["due"] = 1
        owes_in = not (leave and leave.part in ("全天", "上午"))
        owes_out = not (leave and leave.part in ("全天", "下午"))
        excused = away | plan.paused if away else set()
        if leave:
            figures[leave.kind, "minutes"] = len(away - plan.paused)
            figures[leave.kind, "days"] = (2 - owes_in - owes_out) / 2
        if (owes_in and came is None) or (owes_out and went is None):
            figures["absent" if owes_in and owes_out and not figures["present"] else "missed"] = 1
        late = len(set(range(plan.start, came)) - excused) if owes_in and came is not None else 0
        early = len(set(range(went, plan.end)) - excused) if owes_out and went is not None else 0
        if late > (in_force(self.grace, day) or 0):
            figures.update(late=1, late_minutes=late)
        if early:
            figures.update(early=1, early_minutes=early)
        return figures


def _worked(minutes, plan):
    if plan is None:
        return len(minutes)
    if plan.paused:
        return len(minutes - plan.paused)
    return len(minutes) - plan.pause * (2 * len(minutes) > plan.end - plan.start)
