"""Outgoing messages, stored before they are sent."""

import zlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from functools import cache, partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import ColumnElement, Executable, and_, bindparam, case, func, insert, or_, select, update

from storage.database import Database
from storage.files import File
from storage.identity import OPERATOR, Chat, Member
from storage.prepared import Prepared
from storage.splitting import split_text
from storage.tables.queues import Delivery, OutboxRow, Priority, RequestRow
from storage.tables.reminders import ReminderRow

ROOM_FOR_NOTES = 100
"""Characters kept free in each message for what is added at send time: names, and a note of lateness."""
MAX_MERGED = 50
MAX_UNKNOWNS = 5
"""A duplicate beats a miss, but a link that never acknowledges must not repeat a push for ever."""

Lane = tuple[Chat, int]
"""A chat and a priority."""

GOES_AGAIN = and_(
    OutboxRow.state == Delivery.UNKNOWN,
    OutboxRow.priority == Priority.PUSH,
    OutboxRow.unknowns < MAX_UNKNOWNS,
)
"""The pushes that may not have arrived, and that wait for the link to answer a probe."""

TROUBLED = (Delivery.HELD, Delivery.FAILED, Delivery.REFUSED, Delivery.UNKNOWN)
UNSENT = (Delivery.QUEUED, Delivery.SENDING, Delivery.HELD, Delivery.UNKNOWN)
_GIVEN_UP = and_(OutboxRow.state.in_([Delivery.REFUSED, Delivery.FAILED]), OutboxRow.file_name.is_(None))

STILL_WANTED = ~(
    select(ReminderRow.id)
    .where(
        ReminderRow.id == OutboxRow.reminder_id, ReminderRow.state.in_(["cancelled", "paused", "suspended"])
    )
    .exists()
)
"""False for the push of a reminder that has been stopped, by whichever way or release."""
MAY_RETRY = and_(OutboxRow.state.in_(TROUBLED), STILL_WANTED)
MAY_DISMISS = or_(
    OutboxRow.state.in_([*TROUBLED, Delivery.KEPT]),
    and_(OutboxRow.state == Delivery.QUEUED, OutboxRow.failures > 0),
)


@dataclass(frozen=True, slots=True)
class Letter:
    """A message to queue. The fields are those of `OutboxRow`."""

    chat: Chat
    text: str
    at_list: str = ""
    addressee: str = ""
    merge: str | None = None
    priority: Priority = Priority.REPLY
    request_id: int | None = None
    reminder_id: int | None = None
    due_at: datetime | None = None
    zone: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Queued(Letter):
    """A letter that has not been delivered yet."""

    id: int
    queued_at: datetime
    failures: int
    unknowns: int
    file_name: str | None = None
    file_optional: bool | None = None


class Waiting(NamedTuple):
    """As much of a queued row as it takes to give it a turn."""

    id: int
    chat: Chat
    priority: int
    owner: Member | None
    """Who asked, or who set the reminder."""
    one_off: int
    """The id of its reminder if that fires no more, and otherwise 0."""
    due_at: datetime | None
    queued_at: datetime

    @property
    def lane(self) -> Lane:
        return self.chat, self.priority

    @property
    def since(self) -> datetime:
        return self.due_at or self.queued_at


_INSERT = Prepared(insert(OutboxRow))
_REQUEST = Prepared(select(OutboxRow.request_id).filter_by(id=bindparam("id")))
_LETTERS = select(*(OutboxRow.__table__.c[field.name] for field in fields(Queued))).order_by(
    OutboxRow.priority, OutboxRow.id
)
_QUEUED = _LETTERS.where(OutboxRow.state == Delivery.QUEUED)
_FIRST = _QUEUED.where(OutboxRow.account == bindparam("account")).limit(1)
_NEXT = Prepared(_FIRST)
_IN_LANE = _QUEUED.where(
    OutboxRow.chat == bindparam("chat"), OutboxRow.priority == bindparam("priority")
).limit(MAX_MERGED)
_WAITING = Prepared(
    select(OutboxRow.id, OutboxRow.chat, OutboxRow.priority)
    .add_columns(func.coalesce(ReminderRow.creator, RequestRow.sender))
    .add_columns(func.coalesce(case((ReminderRow.next_at.is_(None), ReminderRow.id)), 0))
    .add_columns(OutboxRow.due_at, OutboxRow.queued_at)
    .outerjoin(ReminderRow, ReminderRow.id == OutboxRow.reminder_id)
    .outerjoin(RequestRow, RequestRow.id == OutboxRow.request_id)
    .where(OutboxRow.account == bindparam("account"), OutboxRow.state == Delivery.QUEUED)
    .order_by(OutboxRow.id)
)
_LANE = Prepared(_IN_LANE)
_LANE_BEFORE = Prepared(_IN_LANE.where(OutboxRow.id < bindparam("before")))


class Outbox:
    def __init__(
        self,
        database: Database,
        clock: Callable[[], datetime],
        max_text: Callable[[str], int],
        on_queued: Callable[[str], None],
    ) -> None:
        """`max_text` and `on_queued` take an account id."""
        self._database = database
        self._clock = clock
        self._max_text = max_text
        self._on_queued = on_queued

    def put(self, *letters: Letter) -> None:
        rows = [row for letter in letters if letter.chat.id != OPERATOR for row in self._rows(letter)]
        if not rows:
            return
        with self._database.unit():
            self._database.run(_INSERT, *rows)
            for account in {letter.chat.account for letter in letters}:
                self._database.after_commit(partial(self._on_queued, account))

    def put_file(self, letter: Letter, file: File, state: Delivery = Delivery.QUEUED) -> int:
        """In a row of its own, to go where the letter goes. It gives the row's id."""
        row = self._row(replace(letter, text="", merge=None))
        row |= {"state": state, "settled_at": None if state is Delivery.QUEUED else self._clock()}
        row |= {"file_name": file.name, "file_optional": file.optional, "file_content": file.content}
        with self._database.write() as session:
            self._database.after_commit(partial(self._on_queued, letter.chat.account))
            return session.connection().execute(insert(OutboxRow).returning(OutboxRow.id), row).scalar_one()

    def parts(self, chat: Chat, text: str, spare: int = 0) -> list[str]:
        """Each leaves room for `spare` more characters."""
        room = self._max_text(chat.account) - ROOM_FOR_NOTES
        return split_text(text, max(room - spare, room // 2))

    def _rows(self, letter: Letter) -> list[dict[str, object]]:
        parts = self.parts(letter.chat, letter.text)
        row = self._row(letter) | {"merge": letter.merge if len(parts) == 1 else None}
        # Only the first part mentions anyone: one message should ring once.
        return [row | {"text": part, "at_list": "" if i else row["at_list"]} for i, part in enumerate(parts)]

    def _row(self, letter: Letter) -> dict[str, object]:
        if OPERATOR in letter.at_list:
            others = ",".join(key for key in letter.at_list.split(",") if key != OPERATOR)
            letter = replace(letter, at_list=others, addressee="")
        row = {name: getattr(letter, name) for name in Letter.__slots__}
        row |= {"account": letter.chat.account, "queued_at": self._clock(), "state": Delivery.QUEUED}
        return row | {"failures": 0, "unknowns": 0, "detail": ""}

    def next_batch(
        self, account: str, skip: Collection[Lane] = (), aside: Collection[int] = (), *, replies: bool = False
    ) -> list[Queued]:
        """The most urgent waiting row, and those right behind it that may share its message.

        It passes over the lanes in `skip`, and the rows whose ids are in `aside`.
        """
        query = _FIRST.where(OutboxRow.priority == Priority.REPLY) if replies else _FIRST
        for chat, rank in skip:
            query = query.where(or_(OutboxRow.chat != chat, OutboxRow.priority != rank))
        if aside:
            query = query.where(OutboxRow.id.not_in(list(aside)))
        found = self._letters(_NEXT if query is _FIRST else query, account=account)
        if not found or found[0].merge is None:
            return found
        lane = self._letters(_LANE, chat=found[0].chat, priority=found[0].priority)
        return self._merged([row for row in lane if row.id not in aside]) or found

    def replies_before(self, push: Queued, aside: Collection[int] = ()) -> list[Queued]:
        """The first message of the replies that were queued in its chat before this push."""
        lane = self._letters(_LANE_BEFORE, chat=push.chat, priority=Priority.REPLY, before=push.id)
        return self._merged([row for row in lane if row.id not in aside])

    def waiting(self, account: str) -> list[Waiting]:
        """Every queued row, oldest first."""
        return [Waiting(*row) for row in self._database.rows(_WAITING, {"account": account})]

    def batch_of(self, row_id: int, company: Sequence[int]) -> list[Queued]:
        """This row, and the first of `company` that may share its message."""
        rows = self._letters(_QUEUED.where(OutboxRow.id.in_([row_id, *company[: MAX_MERGED - 1]])))
        return sorted(self._merged(sorted(rows, key=lambda row: row.id != row_id)), key=attrgetter("id"))

    def _merged(self, rows: list[Queued]) -> list[Queued]:
        """The first row, and those right behind it that fit in its message."""
        if not rows or rows[0].merge is None:
            return rows[:1]
        room = self._max_text(rows[0].chat.account)
        batch: list[Queued] = []
        for row in rows:
            room -= len(row.text) + len(row.addressee) + ROOM_FOR_NOTES // 2
            if batch and (row.merge != rows[0].merge or room < 0):
                break
            batch.append(row)
        return batch

    def claim(self, batch: Sequence[Queued]) -> str | None:
        """Mark rows as leaving, and name their message. None if one was withdrawn meanwhile."""
        # The key changes with the batch, or a platform would drop a fuller retry as a duplicate.
        digest = zlib.crc32(repr([(row.id, row.queued_at) for row in batch]).encode())
        key = f"{batch[0].id}-{digest:08x}"
        with self._database.transaction():
            if self._move(batch, [Delivery.QUEUED], state=Delivery.SENDING, key=key) == len(batch):
                return key
            self._move(batch, [Delivery.SENDING], state=Delivery.QUEUED)
            return None

    def settle(self, batch: Sequence[Queued], state: Delivery, detail: str = "") -> None:
        """Record how a send ended. QUEUED means that it failed and will be tried again."""
        # What was withdrawn in mid-send stays withdrawn, unless it arrived.
        sources = [*UNSENT, Delivery.WITHDRAWN] if state is Delivery.SENT else [Delivery.SENDING]
        values = {"state": state, "detail": detail, "settled_at": self._clock()}
        if state is Delivery.SENT and batch[0].file_name:
            values["file_content"] = None
        with self._database.transaction():
            # Each row keeps its own count, or a new push would inherit the spent tries of an old one.
            for (failures, unknowns), rows in groupby(batch, key=attrgetter("failures", "unknowns")):
                failures += state in (Delivery.QUEUED, Delivery.FAILED)
                unknowns += state is Delivery.UNKNOWN
                self._move(list(rows), sources, failures=failures, unknowns=unknowns, **values)

    def unacknowledged(self, account: str, key: str) -> list[Queued]:
        return self._letters(_LETTERS.where(OutboxRow.state.in_(UNSENT)).filter_by(account=account, key=key))

    def unsettled(self, account: str) -> tuple[str, list[Queued]] | None:
        """The key and the rows of a send that was begun and has no result."""
        leaving = and_(OutboxRow.account == account, OutboxRow.state == Delivery.SENDING)
        for (key,) in self._database.rows(select(OutboxRow.key).where(leaving).limit(1)):
            return key, self._letters(_LETTERS.where(leaving, OutboxRow.key == key))
        return None

    def recover(self, account: str) -> None:
        """At start: whatever was leaving when the process died may or may not have arrived."""
        self._update(
            and_(OutboxRow.account == account, OutboxRow.state == Delivery.SENDING),
            state=Delivery.UNKNOWN,
            settled_at=self._clock(),
            detail="the daemon stopped in mid-send",
        )

    def requeue_unknown_pushes(self, account: str) -> None:
        self._update(and_(OutboxRow.account == account, GOES_AGAIN), state=Delivery.QUEUED)

    def keep_unknown_files(self, account: str) -> list[Queued]:
        """Give up the files that may not have arrived and do not go again. Each is given only once."""
        query = _LETTERS.where(OutboxRow.file_name.is_not(None), ~GOES_AGAIN)
        if rows := self._letters(query.filter_by(account=account, state=Delivery.UNKNOWN)):
            self._move(rows, [Delivery.UNKNOWN], state=Delivery.KEPT)
        return rows

    def postpone(self, batch: Sequence[Queued], detail: str) -> None:
        self._move(batch, [Delivery.SENDING], state=Delivery.QUEUED, detail=detail)

    def chats_with_held(self, account: str) -> set[Chat]:
        return {
            row.chat for row in self._select(OutboxRow.account == account, OutboxRow.state == Delivery.HELD)
        }

    def release(self, chat: Chat) -> None:
        """Someone has written in the chat, so what was held for it can go."""
        held = and_(OutboxRow.chat == chat, OutboxRow.state == Delivery.HELD)
        if self._select(held):
            self._update(held, state=Delivery.QUEUED)
            self._database.after_commit(partial(self._on_queued, chat.account))

    def retry(self, row_id: int) -> bool:
        """Queue a troubled message again, with all its tries. False if it is no longer troubled or wanted."""
        troubled = and_(OutboxRow.id == row_id, MAY_RETRY)
        with self._database.transaction():
            rows = self._select(troubled)
            for row in rows:
                self._update(troubled, state=Delivery.QUEUED, failures=0, unknowns=0)
                self._database.after_commit(partial(self._on_queued, row.account))
        return bool(rows)

    def dismiss(self, row_id: int) -> bool:
        """Give a troubled message up. False if it is no longer troubled."""
        troubled = update(OutboxRow).where(OutboxRow.id == row_id, MAY_DISMISS)
        given_up = troubled.values(state=Delivery.WITHDRAWN, settled_at=self._clock())
        return bool(self._database.execute(given_up).rowcount)

    def withdraw(self, reminder_ids: Collection[int]) -> None:
        """Also those that were given up, or the operator could send words that no longer hold."""
        self._update(
            and_(OutboxRow.reminder_id.in_(reminder_ids), OutboxRow.state.in_(UNSENT) | _GIVEN_UP),
            state=Delivery.WITHDRAWN,
            settled_at=self._clock(),
        )

    def unsent_pushes(self, reminder_ids: Collection[int]) -> list[OutboxRow]:
        return self._select(OutboxRow.reminder_id.in_(reminder_ids), OutboxRow.state.in_(UNSENT))

    def has_waiting(self, account: str) -> bool:
        fresh = OutboxRow.state.in_([Delivery.QUEUED, Delivery.SENDING]) & (OutboxRow.failures == 0)
        return bool(self._select(OutboxRow.account == account, fresh))

    def request_of(self, key: str) -> int | None:
        """The request that the message of this key answers."""
        rows = self._database.rows(_REQUEST, {"id": int(key.partition("-")[0])})
        return next((row.request_id for row in rows), None)

    def _select(self, *conditions: ColumnElement[bool]) -> list[OutboxRow]:
        with self._database.read() as session:
            return list(session.scalars(select(OutboxRow).where(*conditions).order_by(OutboxRow.id)))

    def _letters(self, query: Executable | Prepared, **parameters: object) -> list[Queued]:
        return [Queued(**row._asdict()) for row in self._database.rows(query, parameters)]

    def _move(self, batch: Sequence[Queued], states: Sequence[Delivery], **values: object) -> int:
        return self._database.run(_move_from(*states), *({"row": row.id, **values} for row in batch)).changed

    def _update(self, condition: ColumnElement[bool], **values: object) -> None:
        self._database.execute(update(OutboxRow).where(condition).values(values))


def stored_file(database: Database, row_id: int) -> File | None:
    """None once it has been delivered, pruned or erased."""
    query = select(OutboxRow.file_name, OutboxRow.file_content).filter_by(id=row_id)
    return next((File(name, content) for name, content in database.rows(query) if content is not None), None)


@cache
def _move_from(*states: Delivery) -> Prepared:
    """Built once, since a list of values would be compiled into the statement at each send."""
    in_state = or_(*(OutboxRow.state == state for state in states))
    return Prepared(update(OutboxRow).where(OutboxRow.id == bindparam("row"), in_state))
