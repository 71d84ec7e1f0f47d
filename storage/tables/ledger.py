"""Ledgers. Each belongs to a chat: a member's own to their private chat, and a shared one to its group."""

from datetime import datetime

from sqlalchemy import Index, or_, select
from sqlalchemy.orm import Mapped, mapped_column

from storage.identity import Chat
from storage.tables.base import Base, Json


class BatchRow(Base):
    """One import."""

    __tablename__ = "ledger_batches"
    __table_args__ = (Index(None, "book"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    book: Mapped[Chat]
    file_name: Mapped[str]
    started_at: Mapped[datetime]
    published: Mapped[bool]
    """Until it is set, the batch's rows do not count."""
    report: Mapped[Json | None]


class EntryRow(Base):
    __tablename__ = "ledger_entries"
    __table_args__ = (
        Index(None, "book", "day"),
        Index(None, "book", "number"),
        Index(None, "batch_id"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    book: Mapped[Chat]
    number: Mapped[int]
    """What members call it. It counts up within the book."""
    at: Mapped[datetime]
    day: Mapped[str]
    """The local date in ISO form, which totals go by."""
    type: Mapped[str]
    fen: Mapped[int]
    """Negative only for a refund or a reimbursement, which is an expense."""
    summary: Mapped[str]
    """The merchant, or what was typed. Entries are classified by it."""
    detail: Mapped[str]
    category: Mapped[str | None]
    category_source: Mapped[str | None]
    member_id: Mapped[str]
    member_name: Mapped[str]
    shares: Mapped[Json | None]
    """For a split bill: member id to name and fen."""
    kind: Mapped[str | None]
    """What it is beyond its type, such as a loan or a refund."""
    party: Mapped[str | None]
    """The other side of a loan, or who paid an expense, where that is no member of the chat."""
    project: Mapped[str | None]
    """The trip or project that it belongs to."""
    parent: Mapped[int | None]
    """The number of the purchase that a refund or a reimbursement lowers."""
    batch_id: Mapped[int | None]
    import_key: Mapped[str | None]
    imported: Mapped[Json | None]
    """What else the export said of it, such as its own `category` and `status`."""
    hidden: Mapped[bool]
    """Deleted, or merged into a typed entry. It is kept so that an import does not bring it back."""
    created_at: Mapped[datetime]


COUNTED = ~EntryRow.hidden & or_(
    EntryRow.batch_id.is_(None), EntryRow.batch_id.in_(select(BatchRow.id).where(BatchRow.published))
)
"""The condition for entries that members see."""
