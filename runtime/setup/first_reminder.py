"""How far the first reminder has come, by what is stored and nothing else."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import and_, func, select

from storage.database import Database
from storage.identity import Chat
from storage.tables.queues import Delivery, OutboxRow, Priority
from storage.tables.reminders import ReminderRow


@dataclass(frozen=True, slots=True)
class Sighting:
    chat: Chat
    content: str
    next_at: datetime | None
    delivery: Delivery | None
    """None until it has fallen due."""
    settled_at: datetime | None
    detail: str

    @property
    def is_delivered(self) -> bool:
        return self.delivery is Delivery.SENT


class FirstReminder:
    """Reminders from before it was made, and those of other accounts, prove nothing."""

    def __init__(self, database: Database, account: str) -> None:
        self._database = database
        self._account = account
        [(self._after,)] = database.rows(select(func.coalesce(func.max(ReminderRow.id), 0)))
        self._delivered: Sighting | None = None

    def look(self) -> Sighting | None:
        """One that was delivered, or else the newest that still may be."""
        if self._delivered is None:
            sightings = self._sightings()
            self._delivered = next((each for each in sightings if each.is_delivered), None)
            return self._delivered or next(iter(sightings), None)
        return self._delivered

    def _sightings(self) -> list[Sighting]:
        is_its_push = and_(
            OutboxRow.reminder_id == ReminderRow.id,
            OutboxRow.priority == Priority.PUSH,
            OutboxRow.due_at.is_not(None),
            OutboxRow.state != Delivery.WITHDRAWN,
        )
        query = (
            select(ReminderRow, OutboxRow)
            .outerjoin(OutboxRow, is_its_push)
            .where(ReminderRow.id > self._after)
            .order_by(ReminderRow.id.desc(), OutboxRow.id.desc())
        )
        with self._database.read() as session:
            return [
                Sighting(
                    row.chat, row.content, row.next_at, Delivery(push.state), push.settled_at, push.detail
                )
                if push
                else Sighting(row.chat, row.content, row.next_at, None, None, "")
                for row, push in session.execute(query)
                if row.chat.account == self._account and not row.call and (push or row.next_at)
            ]
