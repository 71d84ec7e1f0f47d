"""Pulls back the times that a clock wrote while it ran ahead."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import delete, func, inspect, select, update

from storage.database import Database
from storage.tables.base import on_accounts
from storage.tables.chatlog import ChatLineRow
from storage.tables.chats import TokenUseRow, TopicRow
from storage.tables.queues import OutboxRow, RequestRow
from storage.tables.records import RecordRow
from storage.tables.reminders import MarkRow

_CHUNK = 200
_STAMPS: tuple[tuple[Any, ...], ...] = (
    (TopicRow, "raised_at", "open_until"),
    (OutboxRow, "queued_at"),
    (OutboxRow, "settled_at"),
    (ChatLineRow, "at"),
    (MarkRow, "at"),
    (RecordRow, "created_at"),
    (RecordRow, "changed_at"),
    (RequestRow, "received_at"),
    (RequestRow, "finished_at"),
)
"""A column that says when something happened, and so can never lie ahead, and those that move with it."""


def last_answered(database: Database, accounts: Collection[str] | None, after: datetime) -> datetime | None:
    """When the latest request was finished, if that is after the given time. It reads an index."""
    query = select(func.max(RequestRow.finished_at)).where(RequestRow.finished_at > after)
    latest: datetime | None = database.rows(query.where(on_accounts(RequestRow.chat, accounts)))[0][0]
    return latest


def rewind_stamps(
    database: Database, clock: Callable[[], datetime], step: timedelta, accounts: Collection[str] | None
) -> None:
    """Each keeps its age, so a question that was just asked stays open and an old one does not."""
    for table, name, *tied in _STAMPS:
        key, columns = inspect(table).primary_key, [getattr(table, each) for each in (name, *tied)]
        ahead = select(*key, *columns).where(columns[0] > clock(), on_accounts(table.chat, accounts))
        found = database.rows(ahead)
        for start in range(0, len(found), _CHUNK):
            with database.transaction():
                now = clock()
                for row in found[start : start + _CHUNK]:
                    stamps = dict(zip(columns, row[len(key) :], strict=True))
                    back = max(step, stamps[columns[0]] - now)
                    # A row that has been stamped again since it was read is right already.
                    same = (column == value for column, value in zip((*key, *columns), row, strict=True))
                    earlier = {column: stamp - back for column, stamp in stamps.items()}
                    database.execute(update(table).where(*same).values(earlier))
    # The day is a local one, which may be a day ahead of UTC's.
    unborn = TokenUseRow.day > (clock() + timedelta(days=1)).date().isoformat()
    database.execute(delete(TokenUseRow).where(unborn, on_accounts(TokenUseRow.chat, accounts)))
