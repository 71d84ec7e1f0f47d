"""What the rest of the program asks of clock-in."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import Any, Literal
from zoneinfo import ZoneInfo

from chinese import Workdays
from chinese.calendars import DAY, Span
from services.attendance.approvals import Request, waiting_askers
from services.attendance.boundary import Boundary
from services.attendance.judging import Line
from services.attendance.log import Log
from services.attendance.members import Enrolled, Members
from services.attendance.plans import Plans, Schedule
from services.attendance.policy import Policy
from services.attendance.presence import Presence
from services.attendance.records import Records
from services.attendance.sheet import Sheet
from services.attendance.shifts import Plan
from services.attendance.stretches import Stretches
from services.attendance.terms import Terms
from services.clock import Clock
from services.directory import Directory
from services.preferences import Preferences
from services.records import Record
from services.records import Records as Shelf
from storage.database import Database
from storage.identity import OPERATOR, Chat, Roster, fallback_name

RosterChange = Literal["set", "add", "remove", "reset"]


class Attendance:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        preferences: Preferences,
        directory: Directory,
        workdays: Workdays,
    ) -> None:
        terms = Terms(database)
        self._presence = Presence(database)
        self.records = Records(database, clock)
        self.members = Members(database, terms, self._presence)
        self.plans = Plans(terms, self.today)
        self.stretches = Stretches(database)
        self.log = Log(database, clock)
        self._database = database
        self._clock = clock
        self._preferences = preferences
        self._directory = directory
        self._workdays = workdays

    def today(self, chat: Chat) -> date:
        """The group's working day, in the default zone."""
        now = self._clock().astimezone(self._directory.default_zone)
        return self.policy(chat, now.date()).day_of(now)

    def zone(self, chat: Chat, member_id: str) -> ZoneInfo:
        """In a group with hours or shifts, a member's own zone counts only if an admin allows it."""
        own, shared = self._directory.zone(chat.member(member_id)), self._directory.default_zone
        if own.key == shared.key or not chat.is_group or (policy := self.policy(chat)).own_zones:
            return own
        today = self.today(chat)
        is_timed = policy.start or policy.end or self.schedule(chat, today - DAY, today + DAY).planned
        return shared if is_timed else own

    def policy(self, chat: Chat, day: date | None = None) -> Policy:
        """The rules of that day, or of today."""
        stored = self._preferences.get(chat, Policy)
        return stored.on(day or self.today(chat)) if stored.dated else stored

    def set_policy(self, chat: Chat, since: date | None = None, **changes: Any) -> Policy:
        """From that day on. Without one, for every day."""
        with self._database.transaction():
            stored = self._preferences.get(chat, Policy)
            self._preferences.update(chat, Policy, **stored.changed(changes, since, self.today(chat)))
            return self.policy(chat, since)

    def is_workday(self, chat: Chat, day: date) -> bool:
        """For the group. A member's own is `plan(...).works`."""
        return self.policy(chat, day).is_workday(day, self._workdays)

    def schedule(self, chat: Chat, first: date, last: date, member_id: str | None = None) -> Schedule:
        """The plans of these days, for everyone or for one member."""
        terms = self.plans.between(chat, first, last, member_id)
        return Schedule(self._preferences.get(chat, Policy), self._workdays, terms)

    def plan(self, chat: Chat, member_id: str, day: date) -> Plan:
        return self.schedule(chat, day, day, member_id).plan(member_id, day)

    def boundary(self, chat: Chat, member_id: str, around: date) -> Boundary:
        """It knows the moments from the day before `around` to the day after."""
        first, last = around - 2 * DAY, around + 2 * DAY
        records = {record.day: record for record in self.records.between(chat, first, last, member_id)}
        return Boundary(self.schedule(chat, first, last, member_id), member_id, records)

    def day_of(self, chat: Chat, member_id: str, local: datetime) -> date:
        """The member's own working day at this moment."""
        return self.boundary(chat, member_id, local.date()).day_of(local)

    def worked(self, chat: Chat, member_id: str, first: date, last: date) -> timedelta:
        """Only a day with both punches counts."""
        lines = self._sheet(chat, first, last, first, member_id, {}).lines(member_id)
        return timedelta(seconds=sum(line.seconds for line in lines))

    def roster(self, chat: Chat, day: date = date.max) -> dict[str, str]:
        """Those who should punch on `day`, or today: id to name. It may ask the platform."""
        return self.roster_among(chat, self.call_roll(chat), day)

    def roster_among(self, chat: Chat, group: Roster | None, day: date = date.max) -> dict[str, str]:
        """The same after a write, with the group as it was fetched before."""
        day = self.today(chat) if day == date.max else day
        sheet = self._sheet(chat, day, day, day, None, self._enrolled(chat, group))
        here = group.names if group and group.names and day >= self.today(chat) else sheet.members
        return {key: sheet.members[key].name for key in sheet.expected if key in here}

    def newcomers(self, chat: Chat, day: date) -> dict[str, str]:
        """Those in the group who will join the roster with their first punch. It may ask the platform."""
        group, known = self._directory.roster(chat), self.members.of(chat)
        if group is None or self.policy(chat, day).roster_fixed:
            return {}
        settled = {key for key, one in known.items() if one.since or one.listed(str(day)) is not None}
        return {key: name or fallback_name(key) for key, name in group.names.items() if key not in settled}

    def change_roster(self, chat: Chat, change: RosterChange, names: Mapping[str, str], since: date) -> None:
        listed, through = change != "remove", max(since, self.today(chat))
        with self._database.transaction():
            if change in ("set", "reset"):
                others = [
                    key for key, one in self.members.of(chat).items() if one.listings and key not in names
                ]
                self.members.set_listed(chat, others, None, since, through)
                self.set_policy(chat, since, roster_fixed=change == "set")
            if change == "set":  # Their shifts would keep them on it.
                planned = self.schedule(chat, since, date.max).planned
                self.members.set_listed(chat, set(planned) - set(names), False, since, through)
            self.members.note(chat, names, since=since if listed else None)
            self.members.set_listed(chat, names, listed, since, through)

    def call_roll(self, chat: Chat, speaker: str | None = None) -> Roster | None:
        """Ask the platform who is in the group, and note it. Call it before the first write of a unit."""
        group = self._directory.roster(chat)
        if group and group.names and not self._database.writing:  # When it cannot say, nobody has left.
            with self._database.apart():
                self._presence.note(chat, {*group.names, speaker or ""}, self.today(chat))
        return group

    def notice(self, chat: Chat, member_id: str) -> None:
        """The day's first punch calls the roll, so that it is known how long a leaver stayed."""
        if chat.is_group and not self._presence.was_seen(chat, member_id, self.today(chat)):
            self.call_roll(chat, member_id)

    def names(self, sheet: Sheet) -> dict[str, str]:
        """Those who were expected on any day of the sheet, and then whoever else is on it."""
        known = sheet.members
        keys = (*sheet.expected, *sheet.recorded)
        return {key: known[key].name if key in known else fallback_name(key) for key in keys}

    def sheet(self, chat: Chat, first: date, last: date, today: date, member_id: str | None = None) -> Sheet:
        """No punch is missing until its day is over, that is, before `today`. It may ask the platform."""
        members = self._enrolled(chat, self.call_roll(chat), member_id)
        return self._sheet(chat, first, last, today, member_id, members)

    def line(self, chat: Chat, member_id: str, day: date) -> Line:
        """One day as it stands, with nothing counted as missing."""
        return self._sheet(chat, day, day, day, member_id, {}).line(member_id, day)

    def waiting(self, chat: Chat, first: date, last: date) -> list[tuple[str, str]]:
        """The id and name behind each request for these days that is in no figure yet."""
        return waiting_askers(self._database, chat, first, last)

    def requests(self, chat: Chat) -> list[Record[Request]]:
        """Those that wait, and each member's latest that were settled."""
        return Shelf(
            self._database, self._clock, Request, "clock", chat, chat.member(OPERATOR), "", False
        ).all()

    def streaks(self, chat: Chat, member_id: str, today: date) -> tuple[int, int]:
        """The current run of days with a punch, and the best. Only an unexcused past workday ends one."""
        records = {record.day: record for record in self.records.between(chat, date.min, today, member_id)}
        first, current, best = date.fromisoformat(min(records, default=today.isoformat())), 0, 0
        schedule = self.schedule(chat, first, today, member_id)
        for day in Span(first, today).days:
            record = records.get(day.isoformat())
            if record and record.punched:
                current += 1
                best = max(best, current)
            elif record is None and day < today and schedule.plan(member_id, day).works:
                current = 0
        return current, best

    def _enrolled(
        self, chat: Chat, group: Roster | None, member_id: str | None = None
    ) -> dict[str, Enrolled]:
        """Under the names that the group shows now."""
        shown = group.names if group else {}
        members = self.members.of(chat, member_id)
        return {key: one._replace(name=shown.get(key) or one.name) for key, one in members.items()}

    def _sheet(
        self,
        chat: Chat,
        first: date,
        last: date,
        today: date,
        member_id: str | None,
        members: Mapping[str, Enrolled],
    ) -> Sheet:
        return Sheet(
            self.schedule(chat, first, last, member_id),
            Span(first, last).days,
            today,
            self.records.between(chat, first, last, member_id),
            self.stretches.between(chat, first, last, member_id),
            members,
            lambda key: self._clock().astimezone(self.zone(chat, key)),
        )
