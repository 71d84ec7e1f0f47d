"""What is remembered about chats and members."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from storage.identity import Chat
from storage.tables.base import Base, Json


class PreferenceRow(Base):
    __tablename__ = "preferences"

    section: Mapped[str] = mapped_column(primary_key=True)
    owner: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[Json]


class TopicRow(Base):
    """Something that the bot has just asked or told a member, and that they may follow up on."""

    __tablename__ = "topics"

    chat: Mapped[Chat] = mapped_column(primary_key=True)
    member_id: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    data: Mapped[Json]
    raised_at: Mapped[datetime]
    open_until: Mapped[datetime]


class TokenUseRow(Base):
    __tablename__ = "token_use"

    chat: Mapped[Chat] = mapped_column(primary_key=True)
    day: Mapped[str] = mapped_column(primary_key=True)
    tokens: Mapped[int]
