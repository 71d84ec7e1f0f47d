"""Small settings that chats and members make for themselves."""

import threading
from collections.abc import Collection
from typing import Any, ClassVar, TypeVar, cast

from pydantic import BaseModel, ConfigDict
from sqlalchemy import bindparam, delete, select

from storage.database import Database
from storage.identity import Chat, Member
from storage.prepared import Prepared
from storage.tables.chats import PreferenceRow

MAX_CACHED = 20_000
DAEMON = "daemon"
"""The owner of what belongs to no chat or member."""

_VALUE = Prepared(
    select(PreferenceRow.value).filter_by(section=bindparam("section"), owner=bindparam("owner"))
)

Owner = Chat | Member | str


class Preference(BaseModel):
    """A feature subclasses this, with a default for every field."""

    model_config = ConfigDict(defer_build=True, frozen=True)

    section: ClassVar[str]
    """The name under which it is stored, for ever."""


P = TypeVar("P", bound=Preference)


class Preferences:
    """Cached, because every message in every group asks."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: dict[tuple[str, Owner], Preference] = {}
        self._changes = 0
        self._lock = threading.Lock()

    def get(self, owner: Owner, kind: type[P]) -> P:
        # An open transaction must see its own writes, and must not leak them to other threads.
        cacheable = not self._database.writing
        if cacheable and (cached := self._cache.get((kind.section, owner))) is not None:
            return cast(P, cached)
        changes = self._changes
        stored = self._database.rows(_VALUE, {"section": kind.section, "owner": str(owner)})
        value = kind.model_validate(stored[0].value if stored else {})
        with self._lock:
            if len(self._cache) >= MAX_CACHED:
                self._cache.clear()
            if cacheable and changes == self._changes:
                self._cache[kind.section, owner] = value
        return value

    def update(self, owner: Owner, kind: type[P], **changes: Any) -> P:
        with self._database.transaction():
            value = kind.model_validate(dict(self.get(owner, kind)) | changes)
            row = {"section": kind.section, "owner": str(owner), "value": value.model_dump(mode="json")}
            self._database.upsert(PreferenceRow, [row])
            self._database.after_commit(lambda: self._forget(owner, kind))
        return value

    def reset(self, owner: Owner, kind: type[Preference]) -> None:
        with self._database.write() as session:
            session.execute(delete(PreferenceRow).filter_by(section=kind.section, owner=str(owner)))
            self._database.after_commit(lambda: self._forget(owner, kind))

    def everyone_with(self, kind: type[P]) -> dict[str, P]:
        """By the owner's key."""
        with self._database.read() as session:
            rows = session.scalars(select(PreferenceRow).filter_by(section=kind.section))
            return {row.owner: kind.model_validate(row.value) for row in rows}

    def erase(self, owners: Collection[Owner], *, keep: Collection[str] = ()) -> None:
        """Delete all that these owners have set, but for the sections to `keep`."""
        theirs = PreferenceRow.owner.in_([str(owner) for owner in owners])
        with self._database.write() as session:
            session.execute(delete(PreferenceRow).where(theirs, PreferenceRow.section.not_in(keep)))
            self._database.after_commit(self.drop_cache)

    def drop_cache(self) -> None:
        """For when another process may have written."""
        with self._lock:
            self._changes += 1
            self._cache.clear()

    def _forget(self, owner: Owner, kind: type[Preference]) -> None:
        with self._lock:
            self._changes += 1
            self._cache.pop((kind.section, owner), None)
