"""Reminders, the ones that are waiting for an answer, and what became of each firing."""

from datetime import datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from storage.identity import Chat, Member
from storage.tables.base import Base, Json


class ReminderRow(Base):
    __tablename__ = "reminders"
    __table_args__ = (
        Index(None, "next_at"),
        Index(None, "chat", "number"),
        Index(None, "creator", "number"),
        Index(None, "creator", "state"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    chat: Mapped[Chat]
    number: Mapped[int]
    creator: Mapped[Member]
    creator_name: Mapped[str]
    targets: Mapped[Json]
    """Member id to name."""
    content: Mapped[str]
    schedule: Mapped[Json]
    zone: Mapped[str]
    insistence: Mapped[Json | None]
    call: Mapped[Json | None]
    """A function to run at each firing, in place of sending `content`."""
    state: Mapped[str]
    next_at: Mapped[datetime | None]
    """Set exactly while the reminder is active."""
    settled_until: Mapped[datetime]
    """Every firing up to here has been queued or skipped."""
    fired: Mapped[int]
    changed_at: Mapped[datetime]


class NagRow(Base):
    __tablename__ = "nags"
    __table_args__ = (Index(None, "next_at"),)

    reminder_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    waiting: Mapped[Json]
    """Who has not answered yet: member id to name."""
    repeats: Mapped[int]
    every_s: Mapped[int]
    next_at: Mapped[datetime | None]
    """Empty until the latest call has really been sent."""


class MarkRow(Base):
    """Something that happened to one firing of a reminder: it rang, or a member answered it."""

    __tablename__ = "marks"
    __table_args__ = (Index(None, "reminder_id", "due_at"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    chat: Mapped[Chat]
    reminder_id: Mapped[int]
    due_at: Mapped[datetime]
    kind: Mapped[str]
    whose: Mapped[str]
    """Whom an answer is for, or whose turn it was."""
    member_id: Mapped[str]
    """Who answered."""
    member_name: Mapped[str]
    at: Mapped[datetime]
