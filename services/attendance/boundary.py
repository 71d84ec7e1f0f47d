"""Which working day a moment belongs to for one member, and which punch is meant there."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta

from chinese.calendars import DAY
from services.attendance.plans import Schedule
from services.attendance.records import Kind, Record
from services.attendance.shifts import DAY_MINUTES, minute_of

REACH = 6 * 60
"""A shift claims the punches from this many minutes before its start to as many after its end."""
_LAST_HOUR = 60
_LONGEST_UNPLANNED = timedelta(hours=16)


def minute_in(day: date, local: datetime) -> int:
    """On the wall clock, since the midnight that begins the day."""
    return (local.date() - day).days * DAY_MINUTES + minute_of(local.time())


class Boundary:
    """One member's plans and punches, over the few days around those that are asked about."""

    def __init__(self, schedule: Schedule, member_id: str, records: Mapping[str, Record]) -> None:
        self._schedule = schedule
        self._member_id = member_id
        self._records = records

    def day_of(self, local: datetime, kind: Kind | None = None) -> date:
        """The day of a punch of this kind, or of a bare one."""
        return self.place(local, kind)[0]

    def place(self, local: datetime, kind: Kind | None = None) -> tuple[date, Kind | None]:
        """The day, and the kind of punch if it was said or a shift tells it."""
        date_now = local.date()
        by_turnover = self._schedule.policy(date_now).day_of(local)
        days = (date_now - DAY, date_now, date_now + DAY)
        if not any(map(self._follows_shift, days)):
            return by_turnover, kind
        if claims := [claim for day in days if (claim := self._claim(day, local, kind))]:
            return min(claims)[1:]
        if kind != "in" and self._is_still_at_work(date_now - DAY, local, kind):
            return date_now - DAY, "out"
        return by_turnover, kind

    def moment(self, day: date, clock: time, local: datetime) -> datetime:
        """When the clock shows this time during the member's working day. `local` gives the zone."""
        plan = self._schedule.plan(self._member_id, day)
        assert local.tzinfo is not None
        if plan.start is None or plan.end is None or not self._follows_shift(day):
            return self._schedule.policy(day).moment(day, clock, local.tzinfo)
        middle = (plan.start + plan.end) / 2
        options = (datetime.combine(day + DAY * offset, clock, local.tzinfo) for offset in (0, 1, -1))
        return min(options, key=lambda at: abs(minute_in(day, at) - middle))

    def distance(self, day: date, kind: Kind, local: datetime) -> int:
        """Minutes from the time at which such a punch is usually made."""
        plan, hours = self._schedule.plan(self._member_id, day), self._schedule.policy(day).hours
        usual = (plan.start, hours.start, 9 * 60) if kind == "in" else (plan.end, hours.end, 18 * 60)
        return abs(minute_in(day, local) - next(minute for minute in usual if minute is not None))

    def _follows_shift(self, day: date) -> bool:
        return self._schedule.plan(self._member_id, day).is_own or self._schedule.policy(day).follows_shifts

    def _record(self, day: date) -> Record:
        return self._records.get(str(day)) or Record(self._member_id, str(day))

    def _claim(self, day: date, local: datetime, kind: Kind | None) -> tuple[int, date, Kind] | None:
        """How far the punch is from where this day's shift would have it. The nearest claim wins."""
        plan, record, now = (
            self._schedule.plan(self._member_id, day),
            self._record(day),
            minute_in(day, local),
        )
        if plan.start is None or plan.end is None or not plan.start - REACH <= now <= plan.end + REACH:
            return None
        if kind is None:
            kind = "out" if record.punched or now >= plan.end - _LAST_HOUR else "in"
        if kind == "in":
            return (abs(now - plan.start), day, kind) if now < plan.end else None
        has_moved_on = record.out_at is not None and self._record(day + DAY).punched
        if has_moved_on or (not record.punched and now <= plan.start):
            return None
        # Where two shifts meet, the open one is closed first, and then the next is begun.
        lean = -_LAST_HOUR if record.punched and record.out_at is None else 1
        return abs(now - plan.end) + lean, day, kind

    def _is_still_at_work(self, day: date, local: datetime, kind: Kind | None) -> bool:
        """Long after a shift has ended, or through the night of a rest day."""
        record = self._record(day)
        came = record.at("in")
        if came is None or record.out_at is not None or self._record(day + DAY).punched:
            return False
        is_meant = kind == "out" or not self._schedule.plan(self._member_id, day).works
        return is_meant and local - came <= _LONGEST_UNPLANNED
