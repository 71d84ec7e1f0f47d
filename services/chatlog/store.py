"""Keeps a group's messages for as many days as its admin chose."""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, func, select

from services.clock import Clock
from services.preferences import Preference, Preferences
from storage.database import Database
from storage.identity import Chat
from storage.pruning import delete_in_chunks
from storage.tables.chatlog import ChatLineRow

MAX_DAYS = 90
MAX_TEXT = 1000
"""Characters kept of one message."""


@dataclass(frozen=True, slots=True)
class Line:
    at: datetime
    member_id: str
    member_name: str
    text: str


class _Keeping(Preference):
    section = "chatlog"
    days: int = 0


class ChatLog:
    def __init__(self, database: Database, clock: Clock, preferences: Preferences) -> None:
        self._database = database
        self._clock = clock
        self._preferences = preferences

    def days(self, chat: Chat) -> int:
        """0 where nothing is kept. It answers from memory."""
        return self._preferences.get(chat, _Keeping).days

    def keep(self, chat: Chat, days: int) -> None:
        """What is older goes at once, and with 0 days everything does."""
        with self._database.transaction():
            self._preferences.update(chat, _Keeping, days=days)
            if days:
                self._erase(self._expired(chat, days))
            else:
                self.clear(chat)

    def clear(self, chat: Chat) -> None:
        self._erase(ChatLineRow.chat == chat)

    def record(self, chat: Chat, message_id: str, line: Line) -> None:
        if not self.days(chat):
            return
        row = asdict(line) | {"chat": chat, "message_id": message_id, "text": line.text[:MAX_TEXT]}
        with self._database.transaction():
            # Asked again, because an admin may have turned it off while this waited to write.
            if self.days(chat):
                self._database.insert_new(ChatLineRow, row)

    def recall(self, chat: Chat, message_id: str) -> None:
        """Leaves a blank in its place, since the message itself may still arrive, or arrive again."""
        if self.days(chat):
            with self._database.transaction():
                self._erase((ChatLineRow.chat == chat) & (ChatLineRow.message_id == message_id))
                self.record(chat, message_id, Line(self._clock(), "", "", ""))

    def lines(
        self, chat: Chat, start: datetime, end: datetime, keyword: str = "", *, limit: int
    ) -> list[Line]:
        """The latest `limit` from `start` up to but not including `end`, oldest first."""
        query = (
            select(ChatLineRow.at, ChatLineRow.member_id, ChatLineRow.member_name, ChatLineRow.text)
            .where(self._matching(chat, start, end, keyword))
            .order_by(ChatLineRow.at.desc(), ChatLineRow.id.desc())
            .limit(limit)
        )
        return [Line(*row) for row in reversed(self._database.rows(query))]

    def speakers(
        self, chat: Chat, start: datetime, end: datetime, keyword: str = ""
    ) -> list[tuple[str, int]]:
        """Each one's latest name and number of messages, the most talkative first."""
        counts = (
            select(func.max(ChatLineRow.id).label("latest"), func.count().label("messages"))
            .where(self._matching(chat, start, end, keyword))
            .group_by(ChatLineRow.member_id)
            .subquery()
        )
        query = (
            select(ChatLineRow.member_name, counts.c.messages)
            .join(counts, ChatLineRow.id == counts.c.latest)
            .order_by(counts.c.messages.desc(), counts.c.latest)
        )
        return [(name, messages) for name, messages in self._database.rows(query)]

    def prune(self) -> None:
        for key, keeping in self._preferences.everyone_with(_Keeping).items():
            if keeping.days:
                delete_in_chunks(self._database, ChatLineRow, self._expired(Chat.parse(key), keeping.days))

    def _matching(self, chat: Chat, start: datetime, end: datetime, keyword: str) -> ColumnElement[bool]:
        # What has expired is out of sight even before it is pruned.
        start = max(start, self._clock() - timedelta(days=self.days(chat)))
        kept = (ChatLineRow.chat == chat) & (ChatLineRow.text != "")
        found = kept & (ChatLineRow.at >= start) & (ChatLineRow.at < end)
        return found & ChatLineRow.text.icontains(keyword, autoescape=True) if keyword else found

    def _expired(self, chat: Chat, days: int) -> ColumnElement[bool]:
        return (ChatLineRow.chat == chat) & (ChatLineRow.at < self._clock() - timedelta(days=days))

    def _erase(self, condition: ColumnElement[bool]) -> None:
        with self._database.unit():
            if self._database.execute(delete(ChatLineRow).where(condition)).rowcount:
                self._database.after_commit(self._database.drop_old_pages)
