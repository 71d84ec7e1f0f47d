"""Imports a bill export: all of it or none, and nothing twice."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta, tzinfo
from operator import attrgetter

from services.clock import Clock
from services.ledger.importing.batches import CHUNK, Batches
from services.ledger.importing.matching import Earlier, pair_with_typed, without_repeats
from services.ledger.importing.model import Payment, Report, Skipped, Undone
from services.ledger.importing.payments import read_payments
from services.ledger.model import EntryType
from storage.database import Database
from storage.identity import Chat
from storage.tables.base import Json

Progress = Callable[[int, int], object]
"""Told how many entries are stored, and how many there are."""

_MARGIN = timedelta(days=2)


class Importer:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._batches = Batches(database, clock)

    def run(
        self,
        book: Chat,
        data: bytes,
        *,
        file_name: str,
        member_name: str,
        zone: tzinfo,
        password: str = "",
        progress: Progress = lambda done, total: None,
    ) -> Report:
        """Into a private book. It commits by itself, so call it before any other write. It raises `BadBill`."""
        payments, unreadable = read_payments(data, password, self._clock().date())
        report = Report(read=len(payments) + len(unreadable), skipped=unreadable)
        payments.sort(key=attrgetter("at"))
        first, last = payments[0].at.date() - _MARGIN, payments[-1].at.date() + _MARGIN
        with self._database.apart(), self._batches.filling(book, file_name) as batch_id:
            earlier, typed = self._batches.known(book, first, last, {payment.key for payment in payments})
            new, changes = _sift(payments, earlier, report)
            merged = pair_with_typed(new, typed, zone)
            report.merged, report.added = len(merged), len(new) - len(merged)
            report.duplicates = report.read - report.added - len(report.skipped)
            new += [_fee_of(payment) for payment in new if payment.fee]
            counted = [payment for place, payment in enumerate(new) if place not in merged]
            report.expense_fen = sum(payment.fen for payment in counted if payment.type is EntryType.EXPENSE)
            report.income_fen = sum(payment.fen for payment in counted if payment.type is EntryType.INCOME)
            shared = {
                "book": book,
                "batch_id": batch_id,
                "member_id": book.id,
                "member_name": member_name,
                "created_at": self._clock(),
            }
            if new:
                self._store(shared, len(new), lambda at: _row(new[at], merged.get(at), zone), progress)
            if report.changed_anything:
                self._batches.publish(batch_id, changes)
        return report

    def undo(self, book: Chat) -> Undone | None:
        """Take back the book's latest import, if there is one."""
        return self._batches.withdraw_latest(book)

    def _store(self, shared: Json, count: int, row: Callable[[int], Json], progress: Progress) -> None:
        batch_id, last = shared["batch_id"], count - 1
        number = self._batches.reserve(batch_id, shared["book"], shared | row(last), count)
        for start in range(0, last, CHUNK):
            progress(start, count)
            places = range(start, min(start + CHUNK, last))
            self._batches.add(
                batch_id, [shared | row(place) | {"number": number + place} for place in places]
            )
        progress(count, count)


def _sift(
    payments: Sequence[Payment], earlier: Earlier, report: Report
) -> tuple[list[Payment], list[tuple[int, str, bool]]]:
    """The rows that are new, and the changes to those that are not."""
    new, changes = [], []
    paid = without_repeats(payment for payment in payments if not payment.void)
    void = [payment for payment in payments if payment.void]
    for payment in (*paid, *void):
        known = earlier.claim(payment)
        if known and known.status != payment.status:
            changes.append((known.entry_id, payment.status, bool(payment.void) and not known.hidden))
        elif not known and not payment.void:
            new.append(payment)
    report.skipped = sorted(report.skipped + [Skipped(payment.line, payment.void) for payment in void])
    report.updated, report.cancelled = len(changes), sum(hide for _, _, hide in changes)
    return new, changes


def _fee_of(income: Payment) -> Payment:
    """It has no key, since it comes and goes with its income."""
    return replace(
        income,
        key="",
        type=EntryType.EXPENSE,
        fen=income.fee,
        summary="服务费",
        detail=income.summary,
        category="",
    )


def _row(payment: Payment, typed_id: int | None, zone: tzinfo) -> Json:
    said: Json = {
        "id": payment.id,
        "time": int(payment.at.timestamp()),
        "party": payment.summary,
        "status": payment.status,
    }
    if payment.category:
        said["category"] = payment.category
    if typed_id:
        said["merged_into"] = typed_id
    return {
        "at": payment.at,
        "day": payment.at.astimezone(zone).date().isoformat(),
        "type": payment.type.value,
        "fen": payment.fen,
        "summary": payment.summary,
        "detail": payment.detail,
        "import_key": payment.key or None,
        "imported": said,
        "hidden": typed_id is not None,
    }
