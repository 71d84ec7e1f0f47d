"""The numbered items of light features and plugins."""

from datetime import datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from storage.identity import Chat, Member
from storage.tables.base import Base, Json


class RecordRow(Base):
    __tablename__ = "records"
    __table_args__ = (
        Index(None, "chat", "feature", "kind", "number", unique=True),
        Index(None, "member"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    chat: Mapped[Chat]
    feature: Mapped[str]
    kind: Mapped[str]
    """The name of the model that `data` holds."""
    number: Mapped[int]
    member: Mapped[Member]
    member_name: Mapped[str]
    data: Mapped[Json | None]
    """Empty once removed. The row stays for a while, so that an old number cannot hit a new item."""
    created_at: Mapped[datetime]
    changed_at: Mapped[datetime]
