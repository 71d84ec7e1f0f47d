"""Notes which rows a piece of work changes, so that they can be put back."""

import hashlib
import json
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Column, ColumnElement, Connection, Date, LargeBinary, Table, event, select, tuple_
from sqlalchemy.exc import IntegrityError

from storage.database import Database
from storage.identity import Chat, Member
from storage.tables.base import Base, ChatKey, Json, MemberKey, UtcTime
from storage.tables.queues import Delivery

MAX_ROWS = 2000
"""Work that changes more is not noted, since putting it back would hold up reminders."""

_PASSING = {"inbox", "topics", "token_use", "chat_lines", "attendance_presence"}
"""These tables follow the conversation, which cannot be taken back."""
_STRUCK_OUT: dict[str, Json] = {
    "reminders": {"state": "cancelled", "next_at": None},
    "ledger_entries": {"hidden": True},
    "records": {"data": None},
}
"""A new row of these tables is struck out and not deleted, so that its number is not given out again."""
_PARSERS: dict[type, Any] = {
    UtcTime: datetime.fromisoformat,
    Date: date.fromisoformat,
    ChatKey: Chat.parse,
    MemberKey: Member.parse,
}

Key = tuple[Any, ...]


class Change(BaseModel):
    table: str
    key: Key
    before: Json | None = None
    """The columns that changed, as they were. None for a new row."""
    after: str | None = None
    """A digest of the row as it was left. None if it was deleted."""


class ChangedSince(Exception):
    pass


@dataclass
class _Notes:
    before: dict[tuple[Table, Key], Json | None] = field(default_factory=dict)
    inserted: dict[tuple[Table, Key], Json] = field(default_factory=dict)
    """New rows that are known from their insert, and so need not be read back."""
    is_whole: bool = True


class _ThreadState(threading.local):
    notes: _Notes | None = None


class Changes:
    """It listens to the statements themselves, so a service has nothing to do for its writes to be noted."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._thread = _ThreadState()
        event.listen(database.engine, "before_execute", self._before)
        event.listen(database.engine, "after_execute", self._after)

    @contextmanager
    def noting(self, *, wanted: bool) -> Iterator[list[Change]]:
        """The list is filled on leaving. It stays empty if not every change could be noted."""
        changes: list[Change] = []
        notes = self._thread.notes = _Notes(is_whole=wanted)
        try:
            yield changes
            self._database.flush()
        finally:
            self._thread.notes = None
        if notes.is_whole:
            unknown = [place for place in notes.before if place not in notes.inserted]
            rows = notes.inserted | self._read(unknown)
            for (table, key), old in notes.before.items():
                if (new := rows.get((table, key))) != old:
                    kept = old and {name: was for name, was in old.items() if not new or new[name] != was}
                    changes.append(Change(table=table.name, key=key, before=kept, after=_digest(new)))

    def put_back(self, changes: Sequence[Change]) -> None:
        """All of them, or `ChangedSince` if any row is no longer as it was left."""
        places = [(Base.metadata.tables[change.table], change.key) for change in changes]
        with self._database.transaction():
            rows = self._read(places)
            if any(_digest(rows.get(place)) != c.after for place, c in zip(places, changes, strict=True)):
                raise ChangedSince
            try:
                for (table, key), change in zip(places, changes, strict=True):
                    self._put_back(table, key, change)
            except IntegrityError:  # A newer row has taken its number.
                raise ChangedSince from None

    def _put_back(self, table: Table, key: Key, change: Change) -> None:
        old = _STRUCK_OUT.get(table.name) if change.before is None else change.before
        values = {name: _parsed(table.c[name], value) for name, value in (old or {}).items()}
        if table.name == "outbox" and values["state"] == Delivery.SENDING:  # That attempt is long over.
            values["state"] = Delivery.QUEUED
        if old is None:
            self._database.execute(table.delete().where(_among(table, [key])))
        elif change.after is None:
            self._database.execute(table.insert(), values)
        else:
            self._database.execute(table.update().where(_among(table, [key])).values(values))

    def _read(self, places: Sequence[tuple[Table, Key]]) -> dict[tuple[Table, Key], Json]:
        found = {}
        for table in {table for table, _ in places}:
            keys = [key for other, key in places if other is table]
            query = select(*_noted(table)).where(_among(table, keys))
            for row in self._database.rows(query):
                found[table, _key(table, row._mapping)] = _plain(table, row._mapping)
        return found

    def _watched(self, statement: Any) -> tuple[_Notes, Table] | None:
        notes = self._thread.notes
        if notes is None or not notes.is_whole or not getattr(statement, "is_dml", False):
            return None
        name = statement.table.name
        # A message that is queued will be sent. One that is withdrawn can be queued again.
        if name in _PASSING or (name == "outbox" and not statement.is_update):
            return None
        return notes, Base.metadata.tables[name]

    def _before(self, connection: Connection, statement: Any, many: list[Json], one: Json, _: object) -> None:
        if (watched := self._watched(statement)) is None:
            return
        notes, table = watched
        for parameters in many or [one]:
            keys: list[Key] = []
            if not statement.is_insert:
                condition = statement.whereclause
            elif all(column.name in parameters for column in table.primary_key):
                keys = [_key(table, parameters)]
                condition = _among(table, keys)
            else:
                continue
            query = select(*_noted(table)).limit(MAX_ROWS + 1)
            found = connection.execute(query if condition is None else query.where(condition), parameters)
            rows = {_key(table, row): _plain(table, row) for row in found.mappings()}
            for key in (*rows, *keys):
                notes.before.setdefault((table, key), rows.get(key))
                notes.inserted.pop((table, key), None)
        notes.is_whole = len(notes.before) <= MAX_ROWS

    def _after(
        self, connection: Connection, statement: Any, many: list[Json], one: Json, _: object, result: Any
    ) -> None:
        if (watched := self._watched(statement)) is None or not statement.is_insert:
            return
        notes, table = watched
        if (counter := table.autoincrement_column) is None or counter.name in (many or [one])[0]:
            return
        for parameters, (row_id,) in zip(many or [one], result.inserted_primary_key_rows, strict=True):
            notes.is_whole &= row_id is not None  # A bulk insert does not tell its ids.
            notes.before[table, (row_id,)] = None
            notes.inserted[table, (row_id,)] = _plain(table, parameters | {counter.name: row_id})


def _noted(table: Table) -> list[Column[Any]]:
    """A file's bytes stay out of the journal."""
    return [column for column in table.columns if not isinstance(column.type, LargeBinary)]


def _plain(table: Table, row: Mapping[Any, Any]) -> Json:
    return {column.name: _as_json(row.get(column.name)) for column in _noted(table)}


def _key(table: Table, row: Mapping[Any, Any]) -> Key:
    return tuple(_as_json(row[column.name]) for column in table.primary_key)


def _as_json(value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat()
    return str(value) if isinstance(value, date | Chat | Member) else value


def _parsed(column: Column[Any], value: object) -> object:
    parse = _PARSERS.get(type(column.type))
    return parse(value) if parse and value is not None else value


def _among(table: Table, keys: Sequence[Key]) -> ColumnElement[bool]:
    columns = list(table.primary_key)
    typed = [tuple(map(_parsed, columns, key)) for key in keys]
    # The condition on each column lets SQLite use the index, which it does not for a list of tuples.
    narrowed: ColumnElement[bool] = tuple_(*columns).in_(typed)
    for at, column in enumerate(columns):
        narrowed &= column.in_({key[at] for key in typed})
    return narrowed


def _digest(row: Json | None) -> str | None:
    if row is None:
        return None
    text = json.dumps(row | {"changed_at": None}, sort_keys=True)
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()
