"""What a member may follow up on: a question, a confirmation or a push."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlalchemy import bindparam, delete, func, select

from services.clock import Clock
from storage.database import Database
from storage.identity import EVERYONE, Chat
from storage.prepared import Prepared
from storage.tables.base import Json
from storage.tables.chats import TopicRow

FOLLOW_UP_WINDOW = timedelta(minutes=5)
"""How long a follow-up needs no mention of the bot."""
REMEMBERED_FOR = timedelta(hours=12)
"""How long after that an addressed 刚才那个 is still understood."""

_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)
_CLOSINGS = Prepared(
    select(TopicRow.member_id, func.max(TopicRow.open_until))
    .where(TopicRow.chat == bindparam("chat"))
    .group_by(TopicRow.member_id)
)
_CURRENT = Prepared(
    select(TopicRow.kind, TopicRow.data, TopicRow.raised_at, TopicRow.open_until)
    .where(
        TopicRow.chat == bindparam("chat"),
        TopicRow.member_id.in_([bindparam("member_id"), EVERYONE]),
        TopicRow.open_until > bindparam("since"),
    )
    .order_by(TopicRow.raised_at, TopicRow.member_id, TopicRow.kind)
)


@dataclass(frozen=True, slots=True)
class Topic:
    kind: str
    data: Json
    raised_at: datetime
    open_until: datetime


class Topics:
    """A member has at most one topic of each kind in each chat."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._latest = _LONG_AGO
        self._open_until: dict[Chat, dict[str, datetime]] = {}

    def open(
        self, chat: Chat, kind: str, data: Iterable[tuple[str, Json]], window: timedelta = FOLLOW_UP_WINDOW
    ) -> None:
        """`data` pairs each member's id, or `EVERYONE`, with what their topic holds."""
        now, values = self._clock(), dict(data)
        with self._database.transaction():
            # Topics raised within one tick of the clock must still keep their order.
            tied = now <= self._latest < now + timedelta(seconds=1)
            self._latest = self._latest + timedelta(microseconds=1) if tied else now
            shared = {"chat": chat, "kind": kind, "raised_at": self._latest, "open_until": now + window}
            if rows := [
                shared | {"member_id": member_id, "data": value} for member_id, value in values.items()
            ]:
                self._database.overwrite(TopicRow, rows)
                closings = self._closings(chat)
                for member_id in values:
                    closings[member_id] = max(closings.get(member_id, _LONG_AGO), now + window)

    def any_open(self, chat: Chat, member_id: str, now: datetime) -> bool:
        """From memory, because every message in every group asks. It may err towards true."""
        closings = self._closings(chat)
        return now <= closings.get(member_id, _LONG_AGO) or now <= closings.get(EVERYONE, _LONG_AGO)

    def drop_cache(self) -> None:
        """For when another process may have written."""
        self._open_until = {}

    def _closings(self, chat: Chat) -> dict[str, datetime]:
        known = self._open_until
        if chat not in known:
            known.setdefault(chat, dict(self._database.rows(_CLOSINGS, {"chat": chat})))
        return known[chat]

    def close(self, chat: Chat, member_id: str, kind: str) -> None:
        self._database.execute(delete(TopicRow).filter_by(chat=chat, member_id=member_id, kind=kind))

    def current(self, chat: Chat, member_id: str, now: datetime) -> list[Topic]:
        """Oldest first."""
        parameters = {"chat": chat, "member_id": member_id, "since": now - REMEMBERED_FOR}
        return [Topic(*row) for row in self._database.rows(_CURRENT, parameters)]
