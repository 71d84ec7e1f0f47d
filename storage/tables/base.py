"""The declarative base, and the columns for times, chats and members."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any, ClassVar

from sqlalchemy import (
    JSON,
    BigInteger,
    ColumnElement,
    DateTime,
    Dialect,
    Integer,
    MetaData,
    SQLColumnExpression,
    Text,
    TypeDecorator,
    false,
    or_,
    true,
    type_coerce,
)
from sqlalchemy.orm import DeclarativeBase

from storage.identity import Chat, Member

Json = dict[str, Any]

# SQLite counts up only in a column that is spelled INTEGER, which is 64 bits there anyway.
BIG_INTEGER = BigInteger().with_variant(Integer(), "sqlite")


class UtcTime(TypeDecorator[datetime]):
    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class ChatKey(TypeDecorator[Chat]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Chat | None, dialect: Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Chat | None:
        return None if value is None else Chat.parse(value)


def on_accounts(chat: SQLColumnExpression[Chat], accounts: Collection[str] | None) -> ColumnElement[bool]:
    """Whether the chat is on one of these accounts. None stands for all."""
    if accounts is None:
        return true()
    key = type_coerce(chat, Text)
    return or_(false(), *(key.startswith(f"{account}:", autoescape=True) for account in accounts))


class MemberKey(TypeDecorator[Member]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Member | None, dialect: Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Member | None:
        return None if value is None else Member.parse(value)


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={"ix": "ix_%(table_name)s_%(column_0_N_name)s", "pk": "pk_%(table_name)s"}
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        int: BIG_INTEGER,
        str: Text,
        datetime: UtcTime,
        Chat: ChatKey,
        Member: MemberKey,
        Json: JSON(none_as_null=True),
        list[Json]: JSON,
    }
