"""What came in, and what is going out."""

from datetime import datetime
from enum import IntEnum, StrEnum

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from storage.identity import Chat, Member
from storage.tables.base import Base, Json


class Route(StrEnum):
    """How a request was answered."""

    DIRECT = "direct"
    MODEL = "llm"
    SCHEDULE = "schedule"
    UNANSWERED = "unanswered"
    """Refused, failed or not understood. It stays out of the chat history."""


class RequestRow(Base):
    """An addressed message. Once finished it is also the request's trace, and a turn of chat history."""

    __tablename__ = "inbox"
    __table_args__ = (
        Index(None, "chat", "message_id", unique=True),
        Index(None, "chat", "sender", "id"),
        Index(None, "finished_at"),
        {"sqlite_autoincrement": True},  # A request id in an old log must never name a newer request.
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    chat: Mapped[Chat]
    message_id: Mapped[str]
    sender: Mapped[Member]
    message: Mapped[Json]
    received_at: Mapped[datetime]
    attempts: Mapped[int]
    calls: Mapped[list[Json]]
    """The calls that were decided on, each with its result once it has run."""
    finished_at: Mapped[datetime | None]
    route: Mapped[str | None]
    reply: Mapped[str | None]
    steps: Mapped[list[Json]]


class Priority(IntEnum):
    PUSH = 0
    REPLY = 1


class Delivery(StrEnum):
    QUEUED = "queued"
    SENDING = "sending"
    SENT = "sent"
    HELD = "held"
    UNKNOWN = "unknown"
    FAILED = "failed"
    REFUSED = "refused"
    WITHDRAWN = "withdrawn"
    KEPT = "kept"
    """A file that will not be sent, or not again. The member was told where to get it."""


class OutboxRow(Base):
    __tablename__ = "outbox"
    __table_args__ = (
        Index(None, "account", "state", "priority", "id"),
        Index(None, "chat", "state", "priority", "id"),
        Index(None, "reminder_id"),
        Index(None, "request_id"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    account: Mapped[str]
    chat: Mapped[Chat]
    text: Mapped[str]
    at_list: Mapped[str]
    addressee: Mapped[str]
    """Whom it is for, by name, for when it shares a message with texts for others."""
    merge: Mapped[str | None]
    """Rows that wait in one chat with the same value here go as one message."""
    priority: Mapped[int]
    request_id: Mapped[int | None]
    reminder_id: Mapped[int | None]
    due_at: Mapped[datetime | None]
    zone: Mapped[str | None]
    """The zone in which to word `due_at`, if the push turns out late."""
    queued_at: Mapped[datetime]
    state: Mapped[str]
    key: Mapped[str | None]
    """Names the message in which this row last left."""
    failures: Mapped[int]
    unknowns: Mapped[int]
    settled_at: Mapped[datetime | None]
    detail: Mapped[str]
    file_name: Mapped[str | None]
    """With one, the row is a file, and has no text."""
    file_optional: Mapped[bool | None]
    file_content: Mapped[bytes | None] = mapped_column(deferred=True)
    """Dropped on delivery. It is the last column, so that SQLite reads the others without passing it."""
