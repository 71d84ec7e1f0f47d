"""Work fragments, from which reports are built."""

from datetime import date, datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from storage.identity import Chat
from storage.tables.base import Base


class FragmentRow(Base):
    __tablename__ = "fragments"
    __table_args__ = (
        Index(None, "chat", "day"),
        Index(None, "chat", "member_id", "number", unique=True),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    chat: Mapped[Chat]
    member_id: Mapped[str]
    member_name: Mapped[str]
    number: Mapped[int]
    kind: Mapped[str]
    text: Mapped[str]
    day: Mapped[date]
    """The day whose report it belongs to."""
    due_first: Mapped[date | None]
    due_last: Mapped[date | None]
    """The days that a plan is for, if they were said."""
    changed_at: Mapped[datetime]
