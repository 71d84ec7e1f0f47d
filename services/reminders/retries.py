"""Trying a scheduled call again after an outside service failed it."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from loguru import logger
from sqlalchemy import delete, update

from services.reminders.insisting import due_nags
from services.reminders.model import Reminder
from storage.database import Database
from storage.tables.reminders import NagRow

WAITS = tuple(timedelta(minutes=minutes) for minutes in (1, 2, 4, 8))


class Retries:
    """A retry is a nag that waits for nobody, so whatever silences a reminder stops it too."""

    def __init__(self, database: Database, queue_call: Callable[[Reminder, datetime], None]) -> None:
        self._database = database
        self._queue_call = queue_call

    def plan(self, reminder_id: int, now: datetime) -> bool:
        """Count a failure. False once the waits are used up, and the count then starts afresh."""
        with self._database.write() as session:
            nag = session.get(NagRow, reminder_id, populate_existing=True)
            failures = nag.repeats if nag else 0
            if failures >= len(WAITS):
                self.end(reminder_id)
                return False
            wait = WAITS[failures]
            row = {"waiting": {}, "repeats": failures + 1, "every_s": wait.seconds, "next_at": now + wait}
            self._database.upsert(NagRow, [row | {"reminder_id": reminder_id}])
            return True

    def end(self, reminder_id: int) -> None:
        with self._database.write() as session:
            session.execute(delete(NagRow).filter_by(reminder_id=reminder_id))

    def give_way(self, reminder_id: int) -> None:
        """A new firing takes the retry's place. The count stays, so that a frequent push is reported too."""
        with self._database.write() as session:
            session.execute(update(NagRow).filter_by(reminder_id=reminder_id).values(next_at=None))

    def queue_due(self, now: datetime, accounts: Collection[str] | None = None) -> None:
        due = due_nags(now, accounts)
        with self._database.read() as session:
            if not any(row.call for _, row in session.execute(due)):
                return
        with self._database.write() as session:
            for nag, row in session.execute(due.with_for_update(skip_locked=True)).all():
                if not row.call:
                    continue
                nag.next_at = None
                try:  # As of the firing, so that 今天 keeps its day past midnight.
                    self._queue_call(Reminder.of(row), row.settled_until)
                except (ValueError, KeyError):
                    logger.exception("Reminder {} cannot be tried again", row.id)
