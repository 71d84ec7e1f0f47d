"""Every change to a member's day other than a punch of their own, with who made it and when."""

from datetime import date, datetime
from typing import Literal, NamedTuple

from sqlalchemy import select

from services.clock import Clock
from storage.database import Database
from storage.identity import Chat
from storage.tables.attendance import AttendanceLogRow as Row

Action = Literal["made_up", "corrected", "undone", "excused", "overtime", "withdrawn", "approved", "rejected"]


class Correction(NamedTuple):
    day: date
    member_id: str
    action: Action
    detail: str
    """In words, such as 上班 09:00，原来是 09:20. It names nobody, and gives no reason for leave."""
    by_id: str
    """Empty once its maker has erased their data."""
    by_name: str
    at: datetime


class Log:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def add(
        self, chat: Chat, member_id: str, day: date, action: Action, detail: str, by: tuple[str, str]
    ) -> None:
        """`by` is the id and name of whoever made the change."""
        entry = Correction(day, member_id, action, detail, *by, self._clock())
        with self._database.write() as session:
            session.add(Row(chat=chat, **entry._asdict() | {"day": str(day)}))
            session.flush()

    def between(self, chat: Chat, first: date, last: date, member_id: str | None = None) -> list[Correction]:
        """Those that changed these days, in the order in which they were made."""
        query = select(*(getattr(Row, name) for name in Correction._fields)).where(
            Row.chat == chat, Row.day.between(str(first), str(last))
        )
        if member_id is not None:
            query = query.where(Row.member_id == member_id)
        rows = self._database.rows(query.order_by(Row.id))
        return [Correction(date.fromisoformat(day), *rest) for day, *rest in rows]
