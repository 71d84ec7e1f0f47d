"""Who has punched in a chat, and whom its admin expects to."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from sqlalchemy import select, update

from storage.database import Database
from storage.identity import Chat
from storage.tables.attendance import AttendanceMemberRow as Row


class Enrolled(NamedTuple):
    name: str
    since: str
    listed: bool | None

    def is_expected(self, roster_fixed: bool) -> bool:
        return (bool(self.since) and not roster_fixed) if self.listed is None else self.listed


class Members:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, chat: Chat) -> dict[str, Enrolled]:
        query = select(Row.member_id, Row.name, Row.since, Row.listed).filter_by(chat=chat)
        rows = self._database.rows(query.order_by(Row.since, Row.member_id))
        return {key: Enrolled(name, since, listed) for key, name, since, listed in rows}

    def chats(self, member_id: str | None = None) -> list[Chat]:
        """Those with any record, or with one of this member."""
        query = select(Row.chat).distinct().order_by(Row.chat)
        rows = self._database.rows(query.filter_by(member_id=member_id) if member_id else query)
        return [chat for (chat,) in rows]

    def note(
        self, chat: Chat, names: Mapping[str, str], since: date | None = None, listed: bool | None = None
    ) -> None:
        """Keep the names. `since` only ever moves a member's first day back."""
        with self._database.write() as session:
            for member_id, name in names.items():
                row = session.get(Row, (chat, member_id)) or Row(chat=chat, member_id=member_id, since="")
                row.name = name
                if since:
                    row.since = min(row.since or since.isoformat(), since.isoformat())
                if listed is not None:
                    row.listed = listed
                session.add(row)
            session.flush()

    def clear_list(self, chat: Chat) -> None:
        with self._database.write() as session:
            session.execute(update(Row).filter_by(chat=chat).values(listed=None))
