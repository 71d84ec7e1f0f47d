"""Turns due reminders into queued pushes."""

import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import groupby

from loguru import logger
from sqlalchemy import Row, bindparam, func, select, update
from sqlalchemy.exc import DBAPIError

from services.notices import Notices
from services.reminders.apologies import cannot_fire
from services.reminders.insisting import Insisting
from services.reminders.model import Reminder, State
from services.reminders.pushes import first_call
from services.reminders.retries import Retries
from services.reminders.rounds import Rounds
from services.reminders.timetable import Timetable
from services.reminders.turns import at_the_turn
from storage.database import Database
from storage.identity import Chat
from storage.outbox import Outbox
from storage.prepared import Prepared
from storage.tables.base import Json, on_accounts
from storage.tables.reminders import NagRow, ReminderRow

_CHUNK = 200
"""Reminders in one transaction: few enough that a command never waits long for the write lock."""

_EARLIEST = select(
    select(func.min(ReminderRow.next_at)).scalar_subquery(),
    select(func.min(NagRow.next_at)).scalar_subquery(),
)
_ADVANCE = Prepared(update(ReminderRow).where(ReminderRow.id == bindparam("row")))
_OWNER = select(ReminderRow.chat, ReminderRow.creator, ReminderRow.number, ReminderRow.content)
"""Plain columns, which can be read when the rest of a row cannot."""


class Firing:
    def __init__(
        self,
        database: Database,
        timetable: Timetable,
        outbox: Outbox,
        insisting: Insisting,
        notices: Notices,
        queue_call: Callable[[Reminder, datetime], None],
    ) -> None:
        """`queue_call` stores the inbox job for a scheduled function, within the open transaction."""
        self._database = database
        self._timetable = timetable
        self._rounds = Rounds(database, timetable)
        self._outbox = outbox
        self._insisting = insisting
        self._notices = notices
        self._queue_call = queue_call
        self.retries = Retries(database, queue_call)
        self._one_at_a_time = threading.Lock()

    def next_due(self, accounts: Collection[str] | None = None) -> datetime | None:
        query = _EARLIEST
        if accounts is not None:
            ours = on_accounts(ReminderRow.chat, accounts)
            nags = select(func.min(NagRow.next_at)).join(ReminderRow, ReminderRow.id == NagRow.reminder_id)
            query = select(
                select(func.min(ReminderRow.next_at)).where(ours).scalar_subquery(),
                nags.where(ours).scalar_subquery(),
            )
        return min(filter(None, self._database.rows(query)[0]), default=None)

    def fire_due(self, now: datetime, accounts: Collection[str] | None = None) -> None:
        """`accounts` are those that this daemon holds, where several share the database."""
        with self._one_at_a_time:
            with self._database.read() as session:
                query = select(ReminderRow.id, ReminderRow.chat).where(ReminderRow.next_at <= now)
                query = query.where(on_accounts(ReminderRow.chat, accounts))
                due = session.execute(query.order_by(ReminderRow.next_at, ReminderRow.id)).all()
            for ids in chunks_by_chat(due):
                self._fire_or_set_aside(ids, now)
            self.retries.queue_due(now, accounts)
            self._insisting.call_again(now, accounts)

    def _fire_or_set_aside(self, ids: list[int], now: datetime) -> None:
        try:
            self._fire(ids, now)
        except DBAPIError:  # The database is away or full. The rows are still due at the next sweep.
            raise
        except Exception:
            if len(ids) > 1:
                for reminder_id in ids:
                    self._fire_or_set_aside([reminder_id], now)
            else:
                logger.exception("Reminder {} cannot be fired", ids[0])
                self._set_aside(ids[0])

    def _fire(self, ids: list[int], now: datetime) -> None:
        query = (
            select(ReminderRow.__table__)
            .where(ReminderRow.id.in_(ids), ReminderRow.next_at <= now)
            .order_by(ReminderRow.next_at, ReminderRow.id)
            .with_for_update(skip_locked=True)
        )
        with self._database.transaction():
            fired = [self._due(Reminder.of(row), now) for row in self._database.rows(query)]
            if not fired:
                return
            self._database.run(_ADVANCE, *(self._advanced(reminder, now) for reminder, _ in fired))
            self._rounds.ring(fired, now)
            fired = [(self._rounds.still_owed(reminder.on_turn(), due), due) for reminder, due in fired]
            # A push that never left is replaced, so that a long outage ends in one message and not in many.
            self._outbox.withdraw([reminder.id for reminder, _ in fired])
            self._outbox.put(*(first_call(reminder, due) for reminder, due in fired if not reminder.call))
            for reminder, due_at in fired:
                if reminder.call:
                    self.retries.give_way(reminder.id)
                    self._queue_call(reminder, due_at)
                elif reminder.insistence and reminder.targets:
                    self._insisting.begin(reminder, reminder.insistence)

    def _due(self, reminder: Reminder, now: datetime) -> tuple[Reminder, datetime]:
        """When it was last due. A rota moves on to that turn, and the one after is stored."""
        assert reminder.next_at is not None
        due_at = self._timetable.latest_by(reminder, reminder.next_at, now)
        if reminder.schedule.rota:
            reminder = at_the_turn(self._rounds, reminder, due_at)
            assert reminder.schedule.rota is not None
            schedule = reminder.with_rota(reminder.schedule.rota.after(1)).schedule
            self._database.run(_ADVANCE, {"row": reminder.id, "schedule": schedule.model_dump(mode="json")})
        return reminder, due_at

    def _advanced(self, reminder: Reminder, now: datetime) -> Json:
        next_at = self._timetable.next_after(reminder, now, fired := reminder.fired + 1)
        state = State.ACTIVE if next_at else State.DONE
        return {
            "row": reminder.id,
            "fired": fired,
            "next_at": next_at,
            "state": state,
            "settled_until": now,
            "changed_at": now,
        }

    def _set_aside(self, reminder_id: int) -> None:
        table = ReminderRow.metadata.tables[ReminderRow.__tablename__]
        with self._database.write() as session:
            session.execute(table.update().filter_by(id=reminder_id).values(state=State.BROKEN, next_at=None))
            self._notices.tell_admins(
                f"有一条提醒（记录号 {reminder_id}）数据有误，没能发出，已搁置。详情见日志。"
            )
            with suppress(ValueError):  # The damage may be in the very column that names the owner.
                self._outbox.put(cannot_fire(*session.execute(_OWNER.filter_by(id=reminder_id)).one()))


def chunks_by_chat(due: Sequence[Row[int, Chat]]) -> Iterator[list[int]]:
    """Cut between chats where possible, so that what is due together in one chat is queued together."""
    chunk: list[int] = []
    for _, rows in groupby(sorted(due, key=lambda row: str(row.chat)), key=lambda row: row.chat):
        chunk += [row.id for row in rows]
        while len(chunk) >= _CHUNK:
            size = len(chunk) if len(chunk) < 2 * _CHUNK else _CHUNK
            yield chunk[:size]
            chunk = chunk[size:]
    if chunk:
        yield chunk
