"""What one member's day comes to. docs/attendance.md gives the rules in words."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from services.attendance.holidays import legal_holidays
from services.attendance.records import Record
from services.attendance.shifts import Plan
from services.attendance.stretches import Stretch

DayKind = Literal["workday", "rest_day", "holiday"]
Doubt = Literal["", "one_punch", "worked_on_leave", "unpunched_overtime"]
Period = tuple[int, int]
"""From one Unix minute to another."""

_HANDOVER = 60
"""Punches may differ by this many minutes from a half of leave, or from overtime, with no doubt raised."""


class Line(NamedTuple):
    day: date
    record: Record
    is_workday: bool
    """By the member's own plan."""
    late_minutes: int = 0
    early_minutes: int = 0
    lacks_in: bool = False
    lacks_out: bool = False
    plan: Plan = Plan(works=False)
    seconds: int = 0
    """Worked, less the break and any hours of leave or overtime between the punches."""
    stretches: Sequence[Stretch] = ()
    """The day's leave in hours and its overtime."""
    doubt: Doubt = ""
    """Why the hours should be checked before they are paid, though no punch is lacking."""

    @property
    def absent(self) -> bool:
        """A whole day with no punch and no excuse, which is more than a missed punch."""
        return (self.lacks_in or self.lacks_out) and not (self.record.punched or self.record.excused)

    @property
    def day_kind(self) -> DayKind:
        if self.day in legal_holidays(self.day.year):
            return "holiday"
        return "workday" if self.is_workday else "rest_day"

    @property
    def overtime_seconds(self) -> int:
        return sum(one.seconds for one in self.stretches if one.purpose == "overtime")

    @property
    def leave_seconds(self) -> int:
        """Of leave in hours. Halves and whole days are in the record."""
        return sum(one.seconds for one in self.stretches if one.purpose == "leave")


def judge(
    day: date, record: Record, plan: Plan, stretches: Sequence[Stretch], grace: int, due: tuple[bool, bool]
) -> Line:
    """`due` says whether the punch in, and the punch out, should have been made by now."""
    start, end, pause = _hours(day, record.zone, plan.start, plan.end, plan.break_start, plan.break_minutes)
    came = None if record.in_at is None else record.in_at // 60
    left = None if record.out_at is None else record.out_at // 60
    late = 0 if start is None or came is None or record.morning else max(came - start, 0)
    early = 0 if end is None or left is None or record.afternoon else max(end - left, 0)
    lacks_in = due[0] and start is not None and came is None and not record.morning
    lacks_out = due[1] and end is not None and left is None and not record.afternoon
    unpaid, loose_leave, loose_overtime = pause, 0, 0
    if stretches:
        leave, loose_leave = _placed(day, record.zone, stretches, "leave")
        overtime, loose_overtime = _placed(day, record.zone, stretches, "overtime")
        unpaid = (*pause, *leave, *overtime)
        excused = [*leave, *pause] if leave else []
        late -= _covered((start, start + late), excused) if start else 0
        early -= _covered((end - early, end), excused) if end else 0
        late, loose_leave = _offset(late, loose_leave)
        early, loose_leave = _offset(early, loose_leave)
        if start and end and _covered((start, end), excused) + loose_leave >= end - start:
            lacks_in = lacks_out = False
        stretches = [_without_break(one, plan) for one in stretches]
    minutes = 0
    if came is not None and left is not None:
        minutes = left - came - loose_leave - (_covered((came, left), unpaid) if unpaid else 0)
        if loose_overtime:
            minutes -= min(loose_overtime, _beyond_plan((came, left), start, end))
        if plan.break_minutes and not pause and start and end and 2 * minutes > end - start:
            minutes -= plan.break_minutes
    late = late if late > grace else 0
    doubt: Doubt = ""
    if came is None or left is None:
        if due[1] and record.punched and not (lacks_in or lacks_out) and (end or not plan.works):
            doubt = "one_punch"
    elif record.excused and start and end and _worked_on_leave(record, (came, left), (start, end), pause):
        doubt = "worked_on_leave"
    elif stretches and _unpunched_overtime(overtime, loose_overtime, (came, left), start, end) > _HANDOVER:
        doubt = "unpunched_overtime"
    seconds = 60 * max(minutes, 0)
    return Line(day, record, plan.works, late, early, lacks_in, lacks_out, plan, seconds, stretches, doubt)


def _unpunched_overtime(
    periods: Sequence[Period], loose: int, punched: Period, start: int | None, end: int | None
) -> int:
    timed = sum(last - first for first, last in periods) - _covered(punched, periods)
    return timed + max(loose - _beyond_plan(punched, start, end), 0)


def _worked_on_leave(record: Record, punched: Period, shift: Period, pause: Sequence[Period]) -> bool:
    """The halves meet at the break, or else in the middle of the shift."""
    (start, end), middle = shift, sum(shift) // 2
    noon, afternoon = pause[0] if pause else (middle, middle)
    halves = ((record.morning, (start, noon)), (record.afternoon, (afternoon, end)))
    return _covered(punched, [half for excuse, half in halves if excuse == "leave"]) > _HANDOVER


def unix_minute(day: date, minute: int, zone: str) -> int:
    """When the wall clock is this many minutes past the midnight that begins the day."""
    return int((datetime.combine(day, time(), ZoneInfo(zone)) + timedelta(minutes=minute)).timestamp()) // 60


@lru_cache(maxsize=1024)
def _hours(
    day: date, zone: str, start: int | None, end: int | None, pause: int | None, pause_minutes: int
) -> tuple[int | None, int | None, tuple[Period, ...]]:
    first, last, rest = (None if at is None else unix_minute(day, at, zone) for at in (start, end, pause))
    return first, last, () if rest is None else ((rest, rest + pause_minutes),)


def _placed(day: date, zone: str, stretches: Sequence[Stretch], purpose: str) -> tuple[list[Period], int]:
    """Those with clock times, and the minutes of those with only a length."""
    periods, loose = [], 0
    for stretch in (one for one in stretches if one.purpose == purpose):
        if stretch.start is None:
            loose += stretch.minutes
        else:
            start = unix_minute(day, stretch.start, zone)
            periods.append((start, start + stretch.minutes))
    return periods, loose


def _covered(whole: Period, parts: Iterable[Period]) -> int:
    """The minutes of `whole` that lie in any of the parts."""
    (reached, last), minutes = whole, 0
    for start, end in sorted(parts):
        start, end = max(start, reached), min(end, last)
        if start < end:
            minutes, reached = minutes + end - start, end
    return minutes


def _offset(lapse: int, leave: int) -> tuple[int, int]:
    """What is left of each, once leave has made up for the lapse."""
    return max(lapse - leave, 0), max(leave - lapse, 0)


def _beyond_plan(punched: Period, start: int | None, end: int | None) -> int:
    came, left = punched
    return left - came - (_covered(punched, [(start or came, end or left)]) if start or end else 0)


def _without_break(stretch: Stretch, plan: Plan) -> Stretch:
    if stretch.purpose != "leave" or stretch.start is None or plan.break_start is None:
        return stretch
    pause = (plan.break_start, plan.break_start + plan.break_minutes)
    return stretch._replace(unpaid=_covered((stretch.start, stretch.start + stretch.minutes), [pause]))
