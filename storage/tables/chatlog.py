"""What members said in the groups that keep their history."""

from datetime import datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from storage.identity import Chat
from storage.tables.base import Base


class ChatLineRow(Base):
    __tablename__ = "chat_lines"
    __table_args__ = (
        Index(None, "chat", "at"),
        Index(None, "chat", "message_id", unique=True),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    chat: Mapped[Chat]
    message_id: Mapped[str]
    at: Mapped[datetime]
    member_id: Mapped[str]
    member_name: Mapped[str]
    text: Mapped[str]
    """Empty once recalled. The row stays, so that a redelivery cannot bring the words back."""
