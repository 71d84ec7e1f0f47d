"""Numbered, typed items, for features that need no table of their own. This is part of the plugin API."""

import json
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from pydantic import BaseModel
from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from services.clock import Clock
from storage.database import Database
from storage.identity import Chat, Member
from storage.tables.base import Json
from storage.tables.records import RecordRow

MAX_ITEMS = 500
"""For each member in each feature, over all chats."""
MAX_LENGTH = 8000
"""Characters of one item as JSON."""
MEMBERS = "members"
"""An item's field of this name maps member ids to anything. A member who erases their data is taken out of it."""

Item = TypeVar("Item", bound=BaseModel)

_STANDS = RecordRow.data.is_not(None)


class RecordError(Exception):
    """The text tells the member why nothing was done."""


@dataclass(frozen=True)
class Record(Generic[Item]):
    number: int
    """What members call it. It counts up within the chat."""
    item: Item
    member: Member
    """Who added it."""
    member_name: str
    created_at: datetime


@dataclass(frozen=True)
class Records(Generic[Item]):
    """One feature's items of one model in one chat, as one member reaches them."""

    _database: Database
    _clock: Clock
    _model: type[Item]
    _feature: str
    _chat: Chat
    _member: Member
    _member_name: str
    _may_write: bool

    def add(self, item: Item) -> Record[Item]:
        data, now = self._data(item), self._clock()
        theirs = select(func.count()).where(RecordRow.member == self._member, _STANDS)
        with self._writing() as session:
            if (session.scalar(theirs.where(RecordRow.feature == self._feature)) or 0) >= MAX_ITEMS:
                raise RecordError(f"每人最多存 {MAX_ITEMS} 条，这条没有存。请先删掉一些。")
            highest = session.scalar(select(func.max(RecordRow.number)).filter_by(**self._shelf)) or 0
            row = RecordRow(**self._shelf, number=highest + 1, data=data, created_at=now, changed_at=now)
            row.member, row.member_name = self._member, self._member_name
            session.add(row)
            return self._record(row)

    def mine(self) -> list[Record[Item]]:
        return self._select(RecordRow.member == self._member)

    def all(self) -> list[Record[Item]]:
        return self._select()

    def get(self, number: int) -> Record[Item] | None:
        return next(iter(self._select(_numbered(number))), None)

    def replace(self, number: int, item: Item) -> Record[Item]:
        """It keeps its number, and the member who added it."""
        with self._writing() as session:
            row = self._row(session, number)
            row.data, row.changed_at = self._data(item), self._clock()
            return self._record(row)

    def remove(self, number: int) -> Record[Item]:
        with self._writing() as session:
            row = self._row(session, number)
            removed = self._record(row)
            row.data, row.changed_at = None, self._clock()
            return removed

    @property
    def _shelf(self) -> Json:
        return {"chat": self._chat, "feature": self._feature, "kind": self._model.__name__}

    def _writing(self) -> AbstractContextManager[Session]:
        if not self._may_write:
            raise RuntimeError("a function that changes records must declare `writes`")
        return self._database.write()

    def _select(self, *conditions: ColumnElement[bool]) -> list[Record[Item]]:
        query = select(RecordRow).filter_by(**self._shelf).where(_STANDS, *conditions)
        # What a writing function has read must still hold when it writes.
        with self._database.write() if self._may_write else self._database.read() as session:
            return [self._record(row) for row in session.scalars(query.order_by(RecordRow.number))]

    def _row(self, session: Session, number: int) -> RecordRow:
        row = session.scalar(select(RecordRow).filter_by(**self._shelf).where(_STANDS, _numbered(number)))
        if row is None:
            raise RecordError(f"没有第 {number} 条，什么都没有改。")
        return row

    def _data(self, item: Item) -> Json:
        text = item.model_dump_json(by_alias=True, round_trip=True)
        if len(text) > MAX_LENGTH:
            raise RecordError("内容太长了，没有存。")
        data: Json = json.loads(text)
        return data

    def _record(self, row: RecordRow) -> Record[Item]:
        """Writes end here too, so an item that could not be read back is never committed."""
        item = self._model.model_validate_json(json.dumps(row.data))
        return Record(row.number, item, row.member, row.member_name, row.created_at)


def _numbered(number: int) -> ColumnElement[bool]:
    """A member may name a number that no column could hold."""
    return RecordRow.number == (number if 0 < number < 2**63 else 0)
