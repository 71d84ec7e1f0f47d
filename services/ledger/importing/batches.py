"""A batch is filled unseen, in short transactions, and then published in one.

An unpublished batch with no report is being filled, or its process has died. One with a report is rubbish.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, timedelta

from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.orm import Session

from services.clock import Clock
from services.ledger.importing.model import BadBill, PastImport, Undone
from services.ledger.model import EntryType
from storage.database import Database
from storage.identity import Chat
from storage.tables.base import Json
from storage.tables.ledger import BatchRow, EntryRow

CHUNK = 1000
_SURELY_DEAD = timedelta(days=1)
_RUBBISH = ~BatchRow.published & BatchRow.report.is_not(None)


class Batches:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    @contextmanager
    def filling(self, book: Chat, file_name: str) -> Iterator[int]:
        """A new batch, which is removed unless it is published. It replaces any unfinished one of its book."""
        with self._database.write() as session:
            self._abandon((BatchRow.book == book) | (BatchRow.started_at < self._clock() - _SURELY_DEAD))
            batch = BatchRow(book=book, file_name=file_name, started_at=self._clock(), published=False)
            session.add(batch)
        try:
            self._sweep()
            yield batch.id
        finally:
            self._abandon(BatchRow.id == batch.id)
            self._sweep()

    def reserve(self, batch_id: int, book: Chat, last_row: Callable[[int], Json]) -> int:
        """Store the batch's last row, so that entries typed meanwhile are numbered after it.

        It gives the first number, from which `last_row` is made.
        """
        with self._database.write() as session:
            highest = session.scalar(select(func.max(EntryRow.number)).filter_by(book=book)) or 0
            self._insert(session, batch_id, [last_row(highest + 1)])
        return highest + 1

    def add(self, batch_id: int, rows: Sequence[Json]) -> None:
        with self._turn() as session:
            self._insert(session, batch_id, rows)

    def publish(
        self, batch_id: int, changes: Sequence[tuple[int, str, bool]], parents: Mapping[int, int]
    ) -> None:
        """`changes` are to earlier entries: the id, the new status, and whether it stops counting.

        `parents` has the purchases that were found for earlier refunds, by number.
        """
        with self._database.write() as session:
            batch = _still_mine(session, batch_id)
            for number, parent in parents.items():
                session.execute(
                    update(EntryRow).filter_by(book=batch.book, number=number).values(parent=parent)
                )
            before = [
                (key, _restate(session, key, status, hide or None), hide) for key, status, hide in changes
            ]
            batch.published, batch.report = True, {"before": before}

    def published(self, book: Chat) -> list[PastImport]:
        query = select(BatchRow.id, BatchRow.file_name, BatchRow.started_at).filter_by(
            book=book, published=True
        )
        return list(map(PastImport._make, self._database.rows(query.order_by(BatchRow.id.desc()))))

    def months(self, batch_id: int) -> dict[date, int]:
        query = select(EntryRow.day, func.count()).filter_by(batch_id=batch_id, hidden=False)
        counts: Counter[date] = Counter()
        for day, count in self._database.rows(query.group_by(EntryRow.day).order_by(EntryRow.day)):
            counts[date.fromisoformat(day).replace(day=1)] += count
        return dict(counts)

    def withdraw(self, book: Chat, batch_id: int | None) -> Undone | None:
        """It takes effect with the caller's transaction, and the rows are deleted after that."""
        which = select(BatchRow).filter_by(book=book, published=True).order_by(BatchRow.id.desc()).limit(1)
        if batch_id is not None:
            which = which.filter_by(id=batch_id)
        with self._database.write() as session:
            if (batch := session.scalar(which)) is None:
                return None
            self._abandon(BatchRow.book == book)  # It has taken these rows for known.
            batch.published = False
            for entry_id, status, was_hidden_by_it in (batch.report or {}).get("before", ()):
                if session.get(EntryRow, entry_id):  # Its own import may have been taken back first.
                    _restate(session, entry_id, status, False if was_hidden_by_it else None)
            freed = _free_refunds(session, batch)
            seen = session.scalar(select(func.count(EntryRow.id)).filter_by(batch_id=batch.id, hidden=False))
            self._database.after_commit(self._sweep)
            return Undone(batch.file_name, seen or 0, freed)

    def _insert(self, session: Session, batch_id: int, rows: Sequence[Json]) -> None:
        _still_mine(session, batch_id)
        self._database.execute(insert(EntryRow), rows)

    def _abandon(self, which: ColumnElement[bool]) -> None:
        self._database.execute(update(BatchRow).where(~BatchRow.published, which).values(report={}))

    def _sweep(self) -> None:
        with self._database.read() as session:
            rubbish = session.scalars(select(BatchRow.id).where(_RUBBISH)).all()
        for batch_id in rubbish:
            some = delete(EntryRow).where(
                EntryRow.id.in_(select(EntryRow.id).filter_by(batch_id=batch_id).limit(CHUNK))
            )
            deleted = CHUNK
            while deleted == CHUNK:
                with self._turn():
                    deleted = self._database.execute(some).rowcount
            self._database.execute(delete(BatchRow).filter_by(id=batch_id))

    @contextmanager
    def _turn(self) -> Iterator[Session]:
        """A transaction and then a pause: another process only polls for SQLite's lock, and must find it free."""
        with self._database.write() as session:
            began = time.perf_counter()
            yield session
        time.sleep(min((time.perf_counter() - began) / 2, 0.1))


def _still_mine(session: Session, batch_id: int) -> BatchRow:
    batch = session.get(BatchRow, batch_id, with_for_update=True)
    if batch is None or batch.report is not None:
        raise BadBill("这个账本同时有另一次导入或撤销，请等它结束再试")
    return batch


def _free_refunds(session: Session, batch: BatchRow) -> int:
    """The batch's numbers will be given out again, so no refund may go on pointing at them. It counts the typed ones."""
    leaving = select(EntryRow.number).filter_by(batch_id=batch.id)
    seen = select(func.count(EntryRow.id)).filter_by(book=batch.book, batch_id=None, hidden=False)
    freed = session.scalar(seen.where(EntryRow.parent.in_(leaving)))
    refunds = update(EntryRow).filter_by(book=batch.book).where(EntryRow.parent.in_(leaving))
    typed = refunds.where(EntryRow.batch_id.is_(None)).values(type=EntryType.NEUTRAL, fen=-EntryRow.fen)
    session.execute(typed.values(parent=None, category=None, category_source=None))
    session.execute(refunds.where(EntryRow.batch_id != batch.id).values(parent=None))
    return freed or 0


def _restate(session: Session, entry_id: int, status: str, hidden: bool | None) -> str:
    """The status that it had. With None, whether it is hidden stays as it is."""
    row = session.get_one(EntryRow, entry_id)
    said = row.imported or {}
    row.imported = said | {"status": status}
    if hidden is not None:
        row.hidden = hidden
    return str(said["status"])
