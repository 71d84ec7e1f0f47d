"""Stores hours of leave and of approved overtime. Whether they are allowed is decided elsewhere."""

from datetime import date
from typing import Literal, NamedTuple

from sqlalchemy import delete, select

from storage.database import Database
from storage.identity import Chat
from storage.tables.attendance import AttendanceStretchRow as Row

Purpose = Literal["leave", "overtime"]


class Stretch(NamedTuple):
    purpose: Purpose
    minutes: int
    start: int | None = None
    """Minutes after the midnight that begins the working day, so 1500 is 01:00 on the next. None if unsaid."""
    kind: str = ""
    """Of leave: 事假, 病假 and so on."""
    note: str = ""
    unpaid: int = 0
    """The minutes of it that fall in the shift's break. They are judged, and not stored."""

    @property
    def seconds(self) -> int:
        return 60 * (self.minutes - self.unpaid)

    def overlaps(self, other: "Stretch") -> bool:
        if self.start is None or other.start is None:
            return self.start == other.start
        return self.start < other.start + other.minutes and other.start < self.start + self.minutes


_STORED = Stretch._fields[:-1]
_COLUMNS = [getattr(Row, name) for name in _STORED]


class Stretches:
    def __init__(self, database: Database) -> None:
        self._database = database

    def between(
        self, chat: Chat, first: date, last: date, member_id: str | None = None
    ) -> dict[str, dict[str, list[Stretch]]]:
        """By member, and then by ISO day."""
        query = select(Row.member_id, Row.day, *_COLUMNS).where(
            Row.chat == chat, Row.day.between(str(first), str(last))
        )
        if member_id is not None:
            query = query.where(Row.member_id == member_id)
        found: dict[str, dict[str, list[Stretch]]] = {}
        for key, day, *fields in self._database.rows(query.order_by(Row.day, Row.id)):
            found.setdefault(key, {}).setdefault(day, []).append(Stretch(*fields))
        return found

    def on(self, chat: Chat, member_id: str, day: date) -> list[Stretch]:
        return self.between(chat, day, day, member_id).get(member_id, {}).get(str(day), [])

    def add(self, chat: Chat, member_id: str, day: date, stretch: Stretch) -> list[Stretch]:
        """It replaces those of its purpose that it overlaps, so nothing counts twice. Says which they were."""
        place = {"chat": chat, "member_id": member_id, "day": str(day)}
        with self._database.write() as session:
            replaced = []
            query = select(Row).filter_by(**place, purpose=stretch.purpose).order_by(Row.id)
            for row in session.scalars(query).all():
                old = Stretch(*(getattr(row, name) for name in _STORED))
                if old.overlaps(stretch):
                    replaced.append(old)
                    session.delete(row)
            session.add(Row(**place, **{name: getattr(stretch, name) for name in _STORED}))
            session.flush()
            return replaced

    def remove(self, chat: Chat, member_id: str, day: date, purpose: Purpose) -> list[Stretch]:
        """All of the day's that have this purpose. Says which they were."""
        with self._database.write() as session:
            removed = [one for one in self.on(chat, member_id, day) if one.purpose == purpose]
            session.execute(
                delete(Row).filter_by(chat=chat, member_id=member_id, day=str(day), purpose=purpose)
            )
            return removed
