"""What the steps of an erasure share."""

from collections.abc import Iterator
from typing import TypeVar

from sqlalchemy import ColumnElement, Text, func, select
from sqlalchemy.orm import InstrumentedAttribute

from storage.database import Database
from storage.identity import Chat
from storage.tables.chatlog import ChatLineRow
from storage.tables.queues import OutboxRow, RequestRow
from storage.tables.records import RecordRow
from storage.tables.reminders import ReminderRow

_CHUNK = 200
Row = TypeVar("Row", ChatLineRow, OutboxRow, RecordRow, RequestRow, ReminderRow)


def in_account(chat: InstrumentedAttribute[Chat], account: str) -> ColumnElement[bool]:
    """The same member id is someone else in another account. SQLite's LIKE would ignore case."""
    return func.substr(chat, 1, len(account) + 1, type_=Text) == f"{account}:"


def id_chunks(
    database: Database, table: type[Row], *conditions: ColumnElement[bool]
) -> Iterator[ColumnElement[bool]]:
    """Conditions that each select a few of the matching rows, so that no reminder waits for a transaction."""
    query, last = select(table.id).where(*conditions).order_by(table.id).limit(_CHUNK), 0
    while ids := [row.id for row in database.rows(query.where(table.id > last))]:
        yield table.id.in_(ids)
        last = ids[-1]
