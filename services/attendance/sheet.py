"""Judges stored days by a chat's rules. Nothing judged is stored, so new rules apply to past days too."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from chinese import Workdays
from services.attendance.policy import Policy
from services.attendance.records import Record


class Line(NamedTuple):
    day: date
    record: Record
    is_workday: bool
    late_minutes: int = 0
    early_minutes: int = 0
    lacks_in: bool = False
    lacks_out: bool = False


@dataclass(slots=True)
class Totals:
    days: int = 0
    seconds: int = 0
    late: int = 0
    early: int = 0
    lacking: int = 0
    """Days on which a punch is missing."""
    made_up: int = 0
    leave_days: float = 0
    away_days: float = 0

    @classmethod
    def of(cls, lines: Iterable[Line]) -> "Totals":
        totals = cls()
        for _, record, _, late, early, lacks_in, lacks_out in lines:
            totals.days += record.punched
            totals.seconds += record.seconds
            totals.late += late > 0
            totals.early += early > 0
            totals.lacking += lacks_in or lacks_out
            totals.made_up += (record.in_mark == "made_up") + (record.out_mark == "made_up")
            for excuse in (record.morning, record.afternoon):
                if excuse == "leave":
                    totals.leave_days += 0.5
                elif excuse:
                    totals.away_days += 0.5
        return totals


class Sheet:
    """Some days of one chat."""

    def __init__(
        self,
        policy: Policy,
        workdays: Workdays,
        days: Iterable[date],
        today: date,
        records: Iterable[Record],
        expected_since: Mapping[str, str],
    ) -> None:
        self._policy = policy
        self._days = [(day, day.isoformat(), policy.is_workday(day, workdays), day < today) for day in days]
        self._expected_since = expected_since
        self._hours: dict[tuple[date, str], tuple[int | None, int | None]] = {}
        self._records: dict[str, dict[str, Record]] = {}
        for record in records:
            self._records.setdefault(record.member_id, {})[record.day] = record

    @property
    def recorded(self) -> list[str]:
        """The members who have anything on these days."""
        return list(self._records)

    def lines(self, member_id: str) -> Iterator[Line]:
        """The days that hold something, and those that should."""
        records, since = self._records.get(member_id, {}), self._expected_since.get(member_id)
        wants_in, wants_out = self._policy.start is not None, self._policy.end is not None
        for day, key, is_workday, is_over in self._days:
            due = is_workday and is_over and since is not None and key >= since
            record = records.get(key)
            if record is None:
                if due and (wants_in or wants_out):
                    yield Line(day, Record(member_id, key), True, 0, 0, wants_in, wants_out)
            elif is_workday:
                late, early = self._minutes_off(day, record)
                lacks_in = due and wants_in and record.owes("in")
                yield Line(day, record, True, late, early, lacks_in, due and wants_out and record.owes("out"))
            else:
                yield Line(day, record, False)

    def _minutes_off(self, day: date, record: Record) -> tuple[int, int]:
        hours = self._hours.get((day, record.zone))
        if hours is None:
            start, end = (self._minute(day, at, record.zone) for at in (self._policy.start, self._policy.end))
            hours = self._hours[day, record.zone] = (start, end)
        start, end = hours
        late = 0 if start is None or record.in_at is None or record.morning else record.in_at // 60 - start
        early = 0 if end is None or record.out_at is None or record.afternoon else end - record.out_at // 60
        return (late if late > self._policy.grace_minutes else 0), max(early, 0)

    def _minute(self, day: date, clock: time | None, zone: str) -> int | None:
        if clock is None:
            return None
        return int(self._policy.moment(day, clock, ZoneInfo(zone)).timestamp()) // 60
