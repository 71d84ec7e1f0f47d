"""Clock-in: one row for each member's working day in each chat."""

from datetime import datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from storage.identity import Chat
from storage.tables.base import Base, Json


class AttendanceDayRow(Base):
    __tablename__ = "attendance_days"
    __table_args__ = (Index(None, "chat", "member_id", "day"),)

    chat: Mapped[Chat] = mapped_column(primary_key=True)
    day: Mapped[str] = mapped_column(primary_key=True)
    """The working day as an ISO date. It may end after midnight."""
    member_id: Mapped[str] = mapped_column(primary_key=True)
    zone: Mapped[str]
    in_at: Mapped[int | None]
    """Unix seconds, which a month's table reads by the ten thousand."""
    out_at: Mapped[int | None]
    in_mark: Mapped[str]
    """Empty for a punch made at its own time."""
    out_mark: Mapped[str]
    morning: Mapped[str]
    """What excuses this half of the day, if anything."""
    afternoon: Mapped[str]
    note: Mapped[str]
    earlier: Mapped[list[Json]]
    """The punches that each change replaced, oldest first, for undoing."""
    changed_at: Mapped[datetime]


class AttendanceMemberRow(Base):
    __tablename__ = "attendance_members"

    chat: Mapped[Chat] = mapped_column(primary_key=True)
    member_id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    since: Mapped[str]
    """The first day on which the member was expected, as an ISO date; empty if there is none yet."""
    listed: Mapped[bool | None]
    """Whether an admin put the member on the roster or took them off it; empty if neither."""
