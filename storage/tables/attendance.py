"""Clock-in: each member's working days in each chat, and what they are judged by."""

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
    morning_kind: Mapped[str] = mapped_column(server_default="")
    """Of leave: 事假, 病假 and so on."""
    afternoon_kind: Mapped[str] = mapped_column(server_default="")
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
    """Whether an admin put the member on the roster or took them off it, before any dated term; empty if neither."""


class AttendanceTermRow(Base):
    """Something that holds from a day on, until a later row of the same topic and member."""

    __tablename__ = "attendance_terms"

    chat: Mapped[Chat] = mapped_column(primary_key=True)
    topic: Mapped[str] = mapped_column(primary_key=True)
    since: Mapped[str] = mapped_column(primary_key=True)
    member_id: Mapped[str] = mapped_column(primary_key=True)
    """Empty for what belongs to the whole chat."""
    value: Mapped[str]
    """Empty where nothing holds any longer."""


class AttendanceStretchRow(Base):
    """Some hours of leave, or of approved overtime."""

    __tablename__ = "attendance_stretches"
    __table_args__ = (Index(None, "chat", "day"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    chat: Mapped[Chat]
    day: Mapped[str]
    member_id: Mapped[str]
    purpose: Mapped[str]
    kind: Mapped[str]
    note: Mapped[str]
    start: Mapped[int | None]
    """Minutes after the midnight that begins the day; empty if only a length was said."""
    minutes: Mapped[int]


class AttendanceLogRow(Base):
    """A change to a member's day, and who made it."""

    __tablename__ = "attendance_log"
    __table_args__ = (Index(None, "chat", "day"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    chat: Mapped[Chat]
    day: Mapped[str]
    member_id: Mapped[str]
    action: Mapped[str]
    detail: Mapped[str]
    by_id: Mapped[str]
    by_name: Mapped[str]
    at: Mapped[datetime]


class AttendancePresenceRow(Base):
    """When the platform listed a member in the group."""

    __tablename__ = "attendance_presence"

    chat: Mapped[Chat] = mapped_column(primary_key=True)
    member_id: Mapped[str] = mapped_column(primary_key=True)
    seen: Mapped[str]
    """The last such day; empty while they are gone."""
    gaps: Mapped[Json | None]
    """The first day of each time away, to the day on which they were back."""
