"""Addressed messages, stored before they are handled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, func, select, update

from storage.database import Database
from storage.identity import Chat, Member
from storage.prepared import Prepared
from storage.tables.base import Json
from storage.tables.queues import OutboxRow, RequestRow

_MASKED_REQUESTS = 20
_LATEST_REQUESTS = 100
_SEEN = Prepared(
    select(RequestRow.id).where(
        RequestRow.chat == bindparam("chat"), RequestRow.message_id == bindparam("message_id")
    )
)
FROM_CHAT = RequestRow.message["by_operator"].as_boolean().is_(None)
"""What the operator does in a member's name is no part of that member's conversation."""
_UPDATE = Prepared(update(RequestRow).where(RequestRow.id == bindparam("request_id")))


@dataclass(frozen=True, slots=True)
class Request:
    id: int
    chat: Chat
    sender: Member
    message: Json
    calls: Sequence[Json] = ()
    attempts: int = 1


class Inbox:
    def __init__(self, database: Database, clock: Callable[[], datetime]) -> None:
        self._database = database
        self._clock = clock

    def has(self, chat: Chat, message_id: str) -> bool:
        return bool(self._database.rows(_SEEN, {"chat": chat, "message_id": message_id}))

    def add(
        self, chat: Chat, message_id: str, sender: Member, message: Json, calls: Sequence[Json] = ()
    ) -> Request | None:
        """Store a message with its first attempt counted. None for a redelivery."""
        row = {"chat": chat, "message_id": message_id, "sender": sender, "message": message}
        row |= {"received_at": self._clock(), "attempts": 1, "calls": list(calls), "steps": []}
        request_id = self._database.insert_new(RequestRow, row)
        return None if request_id is None else Request(request_id, chat, sender, message, calls)

    def chats(self) -> list[Chat]:
        """Those that have asked for something, the latest first."""
        query = select(RequestRow.chat).group_by(RequestRow.chat).order_by(func.max(RequestRow.id).desc())
        return [chat for (chat,) in self._database.rows(query)]

    def unfinished(self) -> list[Request]:
        query = select(RequestRow).where(RequestRow.finished_at.is_(None)).order_by(RequestRow.id)
        with self._database.read() as session:
            return [_request(row) for row in session.scalars(query)]

    def latest(self, chat: Chat, sender: Member, since: datetime) -> Sequence[Any]:
        """The `id`, `received_at` and `calls` of what a member has asked for in a chat, newest first."""
        query = (
            select(RequestRow.id, RequestRow.received_at, RequestRow.calls)
            .filter_by(chat=chat, sender=sender)
            .where(FROM_CHAT)
            .where(RequestRow.received_at >= since, RequestRow.calls[0]["schedule_id"].as_string().is_(None))
        )
        return self._database.rows(query.order_by(RequestRow.id.desc()).limit(_LATEST_REQUESTS))

    def operator_spoke_after(self, chat: Chat, request_id: int) -> bool:
        """Whether the chat has been told of something done on the dashboard since this request."""
        told = select(OutboxRow.id).where(OutboxRow.request_id == RequestRow.id).exists()
        query = select(RequestRow.id).filter_by(chat=chat).where(RequestRow.id > request_id, ~FROM_CHAT, told)
        return bool(self._database.rows(query.limit(1)))

    def retry(self, request_id: int, *, counted: bool = True) -> Request | None:
        """Count another attempt before it is made, so that a message that kills the process cannot loop."""
        with self._database.write() as session:
            row = session.get(RequestRow, request_id)
            if row is None or row.finished_at is not None:
                return None
            if not counted:  # SQLite skips a write that changes nothing, but a full disk must show now,
                self._update(request_id, attempts=row.attempts + 1)  # before the model is paid again.
            self._update(request_id, attempts=row.attempts + counted)
            return replace(_request(row), attempts=row.attempts + counted)

    def save_message(self, request_id: int, message: Json) -> None:
        self._update(request_id, message=message)

    def save_calls(self, request_id: int, calls: list[Json]) -> None:
        self._update(request_id, calls=calls)

    def finish(
        self, request_id: int, *, calls: list[Json], route: str, reply: str, steps: list[Json]
    ) -> None:
        self._update(
            request_id, calls=calls, route=route, reply=reply, steps=steps, finished_at=self._clock()
        )

    def mask(self, chat: Chat, secret: str) -> None:
        """Strike a secret from the chat's latest requests, since it may have been typed more than once."""
        latest = select(RequestRow).filter_by(chat=chat).where(RequestRow.finished_at.is_not(None))
        with self._database.write() as session:
            for row in session.scalars(latest.order_by(RequestRow.id.desc()).limit(_MASKED_REQUESTS)).all():
                words = {key: row.message[key] for key in ("text", "quote") if key in row.message}
                row.message = row.message | _masked(words, secret)
                # A masked inverse would put the mask into the member's data.
                spoilt = any(_masked(c.get("inverse"), secret) != c.get("inverse") for c in row.calls)
                calls = without(row.calls, "inverse") if spoilt else row.calls
                row.calls, row.steps, row.reply = _masked([calls, row.steps, row.reply], secret)
            self._database.after_commit(self._database.drop_old_pages)

    def get(self, request_id: int) -> RequestRow | None:
        with self._database.read() as session:
            return session.get(RequestRow, request_id)

    def _update(self, request_id: int, **values: object) -> None:
        self._database.run(_UPDATE, {"request_id": request_id, **values})


def find_request(database: Database, request_id: int) -> tuple[RequestRow, list[OutboxRow]] | None:
    """A request with its replies."""
    with database.read() as session:
        row = session.get(RequestRow, request_id) if 0 < request_id < 2**63 else None
        replies = select(OutboxRow).filter_by(request_id=request_id).order_by(OutboxRow.id)
        return (row, list(session.scalars(replies))) if row else None


def without(calls: Sequence[Json], field: str) -> list[Json]:
    return [{key: value for key, value in entry.items() if key != field} for entry in calls]


def _masked(value: Any, secret: str) -> Any:
    if isinstance(value, dict):
        return {key: _masked(inner, secret) for key, inner in value.items()}
    if isinstance(value, list):
        return [_masked(inner, secret) for inner in value]
    return value.replace(secret, "******") if isinstance(value, str) else value


def _request(row: RequestRow) -> Request:
    return Request(row.id, row.chat, row.sender, row.message, row.calls, row.attempts)
