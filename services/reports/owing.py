"""Who owes a group a report."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from chinese.calendars import Span
from services.attendance.service import Attendance
from services.directory import Directory
from services.reports.store import Fragments
from storage.identity import Chat

_STILL_AN_AUTHOR = timedelta(days=31)


@dataclass(frozen=True)
class Owing:
    fragments: Fragments
    attendance: Attendance
    directory: Directory

    def missing(self, chat: Chat, days: Span) -> dict[str, str]:
        """The team is the clock-in roster, or else all of a small group, and whoever has written of late.

        A member who is on leave, or rests by their own plan, throughout owes no report.
        """
        team = self.attendance.roster(chat) or self.directory.small_group_members(chat) or {}
        recent = self.fragments.authors(chat, days.first - _STILL_AN_AUTHOR, days.last)
        if (roster := self.directory.roster(chat)) and roster.names:
            recent = {key: roster.names[key] for key in recent if key in roster.names}
        written = self.fragments.authors(chat, *days)
        records = self.attendance.records.between(chat, *days)
        leave = Counter(r.member_id for r in records if r.morning == r.afternoon == "leave")
        schedule, is_worked = self.attendance.schedule(chat, *days), self.workdays(chat, days) > 0

        def is_away(key: str) -> bool:
            due = sum(schedule.plan(key, day).works for day in days.days)
            return (is_worked or key in leave) and leave[key] >= due

        return {key: name for key, name in (recent | team).items() if key not in written and not is_away(key)}

    def workdays(self, chat: Chat, days: Span) -> int:
        return sum(self.attendance.is_workday(chat, day) for day in days.days)
