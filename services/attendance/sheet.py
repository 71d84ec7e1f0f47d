"""The one calculation that the chat, the dashboard and the export read. Nothing judged is stored."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from services.attendance.boundary import REACH, Boundary, minute_in
from services.attendance.judging import DayKind, Line, judge
from services.attendance.members import Enrolled
from services.attendance.plans import Schedule
from services.attendance.records import Record
from services.attendance.shifts import Plan
from services.attendance.stretches import Stretch

_NOT_DUE, _DUE = (False, False), (True, True)


@dataclass(slots=True)
class Totals:
    days: int = 0
    seconds: int = 0
    """Worked, less breaks, leave and overtime."""
    late: int = 0
    early: int = 0
    lacking: int = 0
    """Days on which a punch is missing, whole days absent among them."""
    made_up: int = 0
    leave_days: float = 0
    away_days: float = 0
    absent: int = 0
    shifts: int = 0
    """Days on which the member had a shift of their own."""
    late_minutes: int = 0
    early_minutes: int = 0
    overtime: dict[DayKind, int] = field(default_factory=dict)
    """Seconds."""
    leave_days_by_kind: dict[str, float] = field(default_factory=dict)
    """The kind is empty where none was said."""
    leave_seconds_by_kind: dict[str, int] = field(default_factory=dict)
    """Leave in hours, which is not among the days."""

    @property
    def missed(self) -> int:
        """Days that lack a punch, and are not whole days absent."""
        return self.lacking - self.absent

    @property
    def overtime_seconds(self) -> int:
        return sum(self.overtime.values())

    @property
    def leave_seconds(self) -> int:
        return sum(self.leave_seconds_by_kind.values())

    @classmethod
    def of(cls, lines: Iterable[Line]) -> "Totals":
        totals = cls()
        for line in lines:
            _, record, _, late, early, lacks_in, lacks_out, plan, seconds, stretches, _ = line
            totals.days += record.punched
            totals.shifts += plan.works and plan.is_own
            totals.seconds += seconds
            if late or early:
                totals.late += late > 0
                totals.early += early > 0
                totals.late_minutes += late
                totals.early_minutes += early
            if lacks_in or lacks_out:
                totals.lacking += 1
                totals.absent += line.absent
            totals.made_up += (record.in_mark == "made_up") + (record.out_mark == "made_up")
            if stretches or record.morning or record.afternoon:
                totals._add_leave_and_overtime(line)
        return totals

    def _add_leave_and_overtime(self, line: Line) -> None:
        record, days, hours = line.record, self.leave_days_by_kind, self.leave_seconds_by_kind
        for excuse, kind in (
            (record.morning, record.morning_kind),
            (record.afternoon, record.afternoon_kind),
        ):
            if excuse == "leave":
                self.leave_days += 0.5
                days[kind] = days.get(kind, 0) + 0.5
            elif excuse:
                self.away_days += 0.5
        for stretch in line.stretches:
            if stretch.purpose == "leave":
                hours[stretch.kind] = hours.get(stretch.kind, 0) + stretch.seconds
            else:
                self.overtime[line.day_kind] = self.overtime.get(line.day_kind, 0) + stretch.seconds


class Sheet:
    """Some days of one chat."""

    def __init__(
        self,
        schedule: Schedule,
        days: Iterable[date],
        today: date,
        records: Iterable[Record],
        stretches: Mapping[str, Mapping[str, Sequence[Stretch]]],
        members: Mapping[str, Enrolled],
        now_for: Callable[[str], datetime],
    ) -> None:
        self.schedule = schedule
        self.members = members
        self._days = [(day, day.isoformat(), schedule.policy(day)) for day in days]
        self._today = today
        self._stretches = stretches
        self._now_for = now_for
        self.reader: str | None = None
        """If set, the only member whose kinds of leave are shown."""
        self._records: dict[str, dict[str, Record]] = {}
        for record in records:
            self._records.setdefault(record.member_id, {})[record.day] = record

    @property
    def recorded(self) -> list[str]:
        """The members who have anything on these days."""
        return list(dict.fromkeys([*self._records, *self._stretches]))

    @property
    def expected(self) -> list[str]:
        """The members who were on the roster on any of these days."""
        return [key for key in self.members if any(self.expects(key, day) for day, _, _ in self._days)]

    def expects(self, member_id: str, day: date) -> bool:
        """Whether the member is on the roster that day, be it a workday or not."""
        member, plan = self.members.get(member_id), self.schedule.plan(member_id, day)
        fixed = self.schedule.policy(day).roster_fixed
        return member is not None and member.is_expected(day.isoformat(), fixed, plan.is_own)

    def boundary(self, member_id: str) -> Boundary:
        """It knows the moments of the sheet's days, but for the first and the last."""
        return Boundary(self.schedule, member_id, self._records.get(member_id, {}))

    def line(self, member_id: str, day: date) -> Line:
        """Also for a day that holds nothing."""
        plan = self.schedule.plan(member_id, day)
        blank = Line(day, Record(member_id, day.isoformat()), plan.works, plan=plan)
        return next((line for line in self.lines(member_id) if line.day == day), blank)

    def lines(self, member_id: str) -> Iterator[Line]:
        """The days that hold something, and those that should."""
        records, hours = self._records.get(member_id, {}), self._stretches.get(member_id, {})
        member = self.members.get(member_id)
        if self.reader not in (None, member_id):
            records = {key: record.without_kinds() for key, record in records.items()}
            hours = {key: [one._replace(kind="") for one in some] for key, some in hours.items()}
        for day, key, policy in self._days:
            plan, record, stretches = self.schedule.plan(member_id, day), records.get(key), hours.get(key, ())
            holds_something, due = record is not None or bool(stretches), _NOT_DUE
            if not (holds_something or plan.works):
                continue
            record = record or Record(member_id, key)
            lacks_a_punch = record.in_at is None or record.out_at is None
            is_timed = plan.is_own or policy.start is not None or policy.end is not None
            if (
                lacks_a_punch
                and is_timed
                and member
                and member.is_expected(key, policy.roster_fixed, plan.is_own)
            ):
                due = self._due(day, record, plan, policy.follows_shifts)
            line = judge(day, record, plan, stretches, policy.grace_minutes, due)
            if holds_something or line.lacks_in or line.lacks_out:
                yield line

    def _due(self, day: date, record: Record, plan: Plan, follows_shifts: bool) -> tuple[bool, bool]:
        """Last night's shift may still be running, or waiting for its punch out."""
        if day >= self._today:
            return _NOT_DUE
        if plan.end is None or (self._today - day).days > 1 or not (plan.is_own or follows_shifts):
            return _DUE
        since_end = minute_in(day, self._now_for(record.member_id)) - plan.end
        return since_end >= 0, since_end >= (REACH if record.punched else 0)
