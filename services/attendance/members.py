"""Who has punched in a chat, and who was expected to on which days."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from services.attendance.presence import Gaps, Presence
from services.attendance.terms import Terms, Timeline, value_on
from storage.database import Database
from storage.identity import Chat
from storage.tables.attendance import AttendanceMemberRow as Row
from storage.tables.attendance import AttendanceTermRow

_LISTED = "listed"
_WORDS = {True: "on", False: "off", None: ""}


class Enrolled(NamedTuple):
    name: str
    since: str
    """The first day of a punch or a place on the roster; empty if there is none yet."""
    listings: Timeline
    gaps: Gaps

    def listed(self, day: str) -> bool | None:
        """Whether an admin had put them on the roster or taken them off it; None if neither."""
        word = value_on(self.listings, day)
        return word == _WORDS[True] if word else None

    def is_expected(self, day: str, roster_fixed: bool, has_shift: bool) -> bool:
        if self.gaps and any(
            first <= day and not (back and back <= day) for first, back in self.gaps.items()
        ):
            return False
        listed = self.listed(day) if self.listings else None
        if listed is None and has_shift:
            return True
        return "" < self.since <= day and (not roster_fixed if listed is None else listed)


class Members:
    def __init__(self, database: Database, terms: Terms, presence: Presence) -> None:
        self._database = database
        self._terms = terms
        self._presence = presence

    def of(self, chat: Chat, member_id: str | None = None) -> dict[str, Enrolled]:
        query = select(Row.member_id, Row.name, Row.since, Row.listed).filter_by(chat=chat)
        if member_id is not None:
            query = query.filter_by(member_id=member_id)
        terms, gaps = (
            self._terms.timelines(chat, AttendanceTermRow.topic == _LISTED),
            self._presence.gaps(chat),
        )
        members = {}
        for key, name, since, listed in self._database.rows(query.order_by(Row.since, Row.member_id)):
            undated = [] if listed is None else [("", _WORDS[listed])]
            members[key] = Enrolled(
                name, since, terms.get(key, {}).get(_LISTED, []) + undated, gaps.get(key, {})
            )
        return members

    def chats(self, member_id: str | None = None) -> list[Chat]:
        """Those with any record, or with one of this member."""
        query = select(Row.chat).distinct().order_by(Row.chat)
        rows = self._database.rows(query.filter_by(member_id=member_id) if member_id else query)
        return [chat for (chat,) in rows]

    def note(
        self, chat: Chat, names: Mapping[str, str], since: date | None = None, listed: bool | None = None
    ) -> None:
        """Keep the names. `since` only ever moves a member's first day back, and `listed` holds for all days."""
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

    def set_listed(
        self, chat: Chat, member_ids: Collection[str], listed: bool | None, since: date, through: date
    ) -> None:
        self._terms.put(chat, member_ids, _LISTED, _WORDS[listed], since, through)
