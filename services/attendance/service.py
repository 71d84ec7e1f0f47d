"""What the rest of the program asks of clock-in."""

from datetime import date, timedelta
from typing import Any

from chinese import Workdays
from chinese.calendars import Span
from services.attendance.members import Enrolled, Members
from services.attendance.policy import Policy
from services.attendance.records import Records
from services.attendance.sheet import Line, Sheet
from services.clock import Clock
from services.directory import Directory
from services.preferences import Preferences
from storage.database import Database
from storage.identity import Chat, Roster, fallback_name


class Attendance:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        preferences: Preferences,
        directory: Directory,
        workdays: Workdays,
    ) -> None:
        self.records = Records(database, clock)
        self.members = Members(database)
        self._preferences = preferences
        self._directory = directory
        self._workdays = workdays

    def policy(self, chat: Chat) -> Policy:
        return self._preferences.get(chat, Policy)

    def set_policy(self, chat: Chat, **changes: Any) -> Policy:
        return self._preferences.update(chat, Policy, **changes)

    def is_workday(self, chat: Chat, day: date) -> bool:
        return self.policy(chat).is_workday(day, self._workdays)

    def worked(self, chat: Chat, member_id: str, first: date, last: date) -> timedelta:
        """Only a day with both punches counts."""
        return timedelta(seconds=sum(r.seconds for r in self.records.between(chat, first, last, member_id)))

    def roster(self, chat: Chat, day: date = date.max) -> dict[str, str]:
        """Those who should punch, or should have by `day`: id to name. It may ask the platform."""
        return self.roster_among(chat, self._directory.roster(chat), day)

    def roster_among(self, chat: Chat, group: Roster | None, day: date = date.max) -> dict[str, str]:
        """The same after a write, with the group as it was fetched before."""
        expected = self._expected(chat, group)
        return {key: one.name for key, one in expected.items() if one.since <= day.isoformat()}

    def names(self, chat: Chat, sheet: Sheet, last: date) -> dict[str, str]:
        """The roster, and then whoever else is on the sheet. It may ask the platform."""
        roster, known = self.roster(chat, last), self.members.of(chat)
        others = (key for key in sheet.recorded if key not in roster)
        return roster | {key: known[key].name if key in known else fallback_name(key) for key in others}

    def sheet(self, chat: Chat, first: date, last: date, today: date, member_id: str | None = None) -> Sheet:
        """No punch is missing until its day is over, that is, before `today`. It may ask the platform."""
        since = {key: one.since for key, one in self._expected(chat, self._directory.roster(chat)).items()}
        records = self.records.between(chat, first, last, member_id)
        return Sheet(self.policy(chat), self._workdays, Span(first, last).days, today, records, since)

    def line(self, chat: Chat, member_id: str, day: date) -> Line:
        """One day as it stands, with nothing counted as missing."""
        record = self.records.on(chat, member_id, day)
        return next(Sheet(self.policy(chat), self._workdays, [day], day, [record], {}).lines(member_id))

    def streaks(self, chat: Chat, member_id: str, today: date) -> tuple[int, int]:
        """The current run of days with a punch, and the best. Only an unexcused past workday ends one."""
        records = {record.day: record for record in self.records.between(chat, date.min, today, member_id)}
        policy, current, best = self.policy(chat), 0, 0
        for day in Span(date.fromisoformat(min(records, default=today.isoformat())), today).days:
            record = records.get(day.isoformat())
            if record and record.punched:
                current += 1
                best = max(best, current)
            elif record is None and day < today and policy.is_workday(day, self._workdays):
                current = 0
        return current, best

    def _expected(self, chat: Chat, group: Roster | None) -> dict[str, Enrolled]:
        fixed = self.policy(chat).roster_fixed
        expected = {key: one for key, one in self.members.of(chat).items() if one.is_expected(fixed)}
        if not group or not group.names:  # When the platform cannot say, nobody has left.
            return expected
        return {
            key: one._replace(name=group.names[key] or one.name)
            for key, one in expected.items()
            if key in group.names
        }
