"""Deletes what is finished and old, so that disk use levels off."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, func, inspect, select, tuple_

from storage.database import Database
from storage.outbox import GOES_AGAIN
from storage.tables.base import Base
from storage.tables.chats import TokenUseRow, TopicRow
from storage.tables.queues import Delivery, OutboxRow, Priority, RequestRow
from storage.tables.records import RecordRow
from storage.tables.reminders import MarkRow, NagRow, ReminderRow

WAITING = OutboxRow.state.in_([Delivery.QUEUED, Delivery.SENDING, Delivery.HELD]) | GOES_AGAIN
MARKS_KEPT = timedelta(days=100)
"""At least this long. The last completion of a reminder that goes on is kept for as long as it does."""
_CHUNK = 500
_GRACE = timedelta(days=30)
"""How much longer a reply or a notice is kept if it never left. A push waits for ever."""


def prune(database: Database, before: datetime) -> None:
    ended = ReminderRow.state.in_(["done", "cancelled"])
    delete_in_chunks(database, RequestRow, RequestRow.finished_at < before)
    delete_in_chunks(database, OutboxRow, ~WAITING & (OutboxRow.settled_at < before))
    last_done = select(func.max(MarkRow.id)).join(ReminderRow, ReminderRow.id == MarkRow.reminder_id)
    last_done = last_done.where(MarkRow.kind == "done", ~ended).group_by(MarkRow.reminder_id).correlate(None)
    delete_in_chunks(database, MarkRow, (MarkRow.at < before - MARKS_KEPT) & MarkRow.id.not_in(last_done))
    answered = (
        select(MarkRow.id).where(MarkRow.reminder_id == ReminderRow.id, MarkRow.kind != "rang").exists()
    )
    delete_in_chunks(
        database,
        ReminderRow,
        ReminderRow.next_at.is_(None) & ended & (ReminderRow.changed_at < before) & ~answered,
    )
    delete_in_chunks(database, MarkRow, MarkRow.reminder_id.not_in(select(ReminderRow.id)))
    stale = (OutboxRow.priority == Priority.REPLY) & (OutboxRow.queued_at < before - _GRACE)
    delete_in_chunks(database, OutboxRow, stale & OutboxRow.reminder_id.is_(None))
    delete_in_chunks(database, NagRow, NagRow.reminder_id.not_in(select(ReminderRow.id)))
    delete_in_chunks(database, RecordRow, RecordRow.data.is_(None) & (RecordRow.changed_at < before))
    delete_in_chunks(database, TopicRow, TopicRow.open_until < before)
    delete_in_chunks(database, TokenUseRow, TokenUseRow.day < before.date().isoformat())


def delete_in_chunks(database: Database, table: type[Base], condition: ColumnElement[bool]) -> int:
    """In short transactions, so that no reminder waits for it."""
    key, total = inspect(table).primary_key, 0
    statement = delete(table).where(tuple_(*key).in_(select(*key).where(condition).limit(_CHUNK)))
    while True:
        deleted = database.execute(statement).rowcount
        total += deleted
        if deleted < _CHUNK:
            return total
