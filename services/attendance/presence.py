"""Notices who has left a group, and who is back. Platforms tell neither when it happened."""

from collections.abc import Collection
from datetime import date

from sqlalchemy import func, select

from chinese.calendars import DAY
from storage.database import Database
from storage.identity import Chat
from storage.tables.attendance import AttendanceDayRow as Day
from storage.tables.attendance import AttendanceMemberRow as Enrolment
from storage.tables.attendance import AttendancePresenceRow as Row

Gaps = dict[str, str]
"""The first ISO day of each time away, to the day on which the member was back; empty if they are not."""


class Presence:
    def __init__(self, database: Database) -> None:
        self._database = database

    def gaps(self, chat: Chat) -> dict[str, Gaps]:
        query = select(Row.member_id, Row.gaps).where(Row.chat == chat, Row.gaps.is_not(None))
        return dict(self._database.rows(query))

    def was_seen(self, chat: Chat, member_id: str, day: date) -> bool:
        query = select(Row.seen).filter_by(chat=chat, member_id=member_id, seen=str(day))
        return bool(self._database.rows(query))

    def note(self, chat: Chat, present: Collection[str], today: date) -> None:
        """A leaver is away from the last day on which they were seen, or else the day after their last punch."""
        query = (
            select(Enrolment.member_id, Row.seen, Row.gaps)
            .outerjoin(Row, (Row.chat == Enrolment.chat) & (Row.member_id == Enrolment.member_id))
            .where(Enrolment.chat == chat)
        )
        changed = []
        for key, seen, gaps in self._database.rows(query):
            row = {"chat": chat, "member_id": key}
            if key in present and (seen or "") < str(today):
                closed = gaps and {first: back or str(today) for first, back in gaps.items()}
                changed.append(row | {"seen": str(today), "gaps": closed})
            elif key not in present and seen != "":
                first = max(seen or "", str(self._after_last_punch(chat, key)))
                changed.append(row | {"seen": "", "gaps": (gaps or {}) | {first: ""}})
        if changed:
            self._database.upsert(Row, changed)

    def _after_last_punch(self, chat: Chat, member_id: str) -> date:
        query = select(func.max(Day.day)).filter_by(chat=chat, member_id=member_id)
        [(last,)] = self._database.rows(query.where(Day.in_at.is_not(None) | Day.out_at.is_not(None)))
        return date.fromisoformat(last) + DAY if last else date.min
