"""Imports a bill export: all of it or none, and nothing twice."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta, tzinfo
from functools import cache
from itertools import chain
from operator import attrgetter

from services.clock import Clock
from services.ledger.book import Entry
from services.ledger.classifying import Categories
from services.ledger.importing.batches import CHUNK, Batches
from services.ledger.importing.known import Known
from services.ledger.importing.matching import Earlier, without_repeats
from services.ledger.importing.model import Match, OutOfMemory, PastImport, Payment, Report, Skipped, Undone
from services.ledger.importing.pairing import REFUND_DELAY, Guess, Pairs, pair_with_typed
from services.ledger.importing.payments import read_payments
from services.ledger.importing.refunds import Deal, find_purchases
from services.ledger.model import EntryType, Kind
from services.preferences import Preferences
from storage.database import Database
from storage.identity import Chat
from storage.tables.base import Json

Progress = Callable[[int, int], object]
"""Told how many entries are stored, and how many there are."""

_MARGIN = REFUND_DELAY + timedelta(days=1)


class Importer:
    def __init__(self, database: Database, clock: Clock, categories: Categories | None = None) -> None:
        self._database = database
        self._clock = clock
        self._categories = categories or Categories(database, Preferences(database))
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
        shared = {"book": book, "member_id": book.id, "member_name": member_name, "created_at": self._clock()}
        # The error is raised afresh, since the first one's traceback keeps the whole bill in memory.
        with suppress(MemoryError), self._database.apart():
            return self._run(
                shared, file_name, *read_payments(data, password, self._clock().date()), zone, progress
            )
        raise OutOfMemory

    def undo(self, book: Chat, import_id: int | None = None) -> Undone | None:
        """Take back this import of the book's, or its latest. Rows that a later file also held go with it."""
        return self._batches.withdraw(book, import_id)

    def past(self, book: Chat) -> list[PastImport]:
        """The newest first."""
        return self._batches.published(book)

    def months(self, import_id: int) -> dict[date, int]:
        """How many of its entries count in each month, the oldest first."""
        return self._batches.months(import_id)

    def _run(
        self,
        shared: Json,
        file_name: str,
        payments: list[Payment],
        unreadable: list[Skipped],
        zone: tzinfo,
        progress: Progress,
    ) -> Report:
        book, known = shared["book"], Known(self._database, shared["book"])
        report = Report(read=len(payments) + len(unreadable), skipped=unreadable)
        payments.sort(key=attrgetter("at"))
        with self._batches.filling(book, file_name) as batch_id:
            typed = known.typed(payments[0].at.date() - _MARGIN, payments[-1].at.date() + _MARGIN)
            new, changes = _sift(payments, known.imported({payment.key for payment in payments}), report)
            pairs, parents = _tie(new, typed, known, zone, self._guesser(book))
            report.merged, report.added = len(pairs.same), len(new) - len(pairs.same)
            report.duplicates = report.read - report.added - len(report.skipped)
            new += [_fee_of(payment) for payment in new if payment.fee]
            counted = [payment for place, payment in enumerate(new) if place not in pairs.same]
            report.expense_fen = sum(payment.fen for payment in counted if payment.type is EntryType.EXPENSE)
            report.income_fen = sum(payment.fen for payment in counted if payment.type is EntryType.INCOME)

            def row(place: int, first: int) -> Json:
                parent = _settled(parents[~place], first) if ~place in parents else None
                numbers = {"batch_id": batch_id, "number": first + place, "parent": parent}
                return shared | numbers | _row(new[place], pairs.same.get(place), zone)

            first = self._store(batch_id, book, len(new), row, progress) if new else 0
            report.merges, report.alike = (
                [_match(entry, new[place], first + place, zone) for place, entry in sorted(found.items())]
                for found in pairs
            )
            if report.changed_anything:
                earlier = {
                    number: _settled(parent, first) for number, parent in parents.items() if number > 0
                }
                self._batches.publish(batch_id, changes, earlier)
        return report

    def _guesser(self, book: Chat) -> Guess:
        judges = cache(lambda: self._categories.judges(book))

        def guess(payment: Payment) -> str | None:
            judge = judges().get(payment.type)
            verdict = judge and judge.decide(payment.summary, payment.detail, payment.category)
            return verdict.category if verdict else None

        return guess

    def _store(
        self, batch_id: int, book: Chat, count: int, row: Callable[[int, int], Json], progress: Progress
    ) -> int:
        """`row` is made from a place and the first number, which this gives."""
        last = count - 1
        first = self._batches.reserve(batch_id, book, lambda first: row(last, first))
        for start in range(0, last, CHUNK):
            progress(start, count)
            self._batches.add(
                batch_id, [row(place, first) for place in range(start, min(start + CHUNK, last))]
            )
        progress(count, count)
        return first


def _tie(
    new: Sequence[Payment], typed: list[Entry], known: Known, zone: tzinfo, guess: Guess
) -> tuple[Pairs, dict[int, int]]:
    """The rows' typed entries, and each refund's purchase by number. Until a row has one, `~place` is its number."""

    def rows(*, refunds: bool) -> Iterator[tuple[int, Payment]]:
        return ((place, payment) for place, payment in enumerate(new) if (payment.fen < 0) == refunds)

    pairs = pair_with_typed(rows(refunds=False), typed, zone, guess, {})
    refunds = [_deal(~place, payment) for place, payment in rows(refunds=True)] + known.lone_refunds()
    if not refunds:
        return pairs, {}
    bought = (
        _deal(entry.number if (entry := pairs.same.get(place)) else ~place, payment)
        for place, payment in rows(refunds=False)
        if payment.type is pairs.same.get(place, payment).type is EntryType.EXPENSE
    )
    parents = find_purchases(refunds, chain(known.purchases(), bought), known.returned())
    merged = {entry.number for entry in pairs.same.values()}
    free = [entry for entry in typed if entry.number not in merged]
    by_place = {~number: parent for number, parent in parents.items() if number < 0}
    more = pair_with_typed(rows(refunds=True), free, zone, guess, by_place)
    return Pairs(pairs.same | more.same, pairs.alike | more.alike), parents


def _settled(number: int, first: int) -> int:
    return first + ~number if number < 0 else number


def _deal(number: int, row: Payment) -> Deal:
    return Deal(number, int(row.at.timestamp()), row.fen, row.summary, row.detail, row.id, row.status)


def _match(entry: Entry, row: Payment, number: int, zone: tzinfo) -> Match:
    day = row.at.astimezone(zone).date().isoformat()
    return Match(entry.number, entry.summary, number, row.summary, day, abs(row.fen))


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


def _row(payment: Payment, typed: Entry | None, zone: tzinfo) -> Json:
    said: Json = {
        "id": payment.id,
        "time": int(payment.at.timestamp()),
        "party": payment.summary,
        "status": payment.status,
    }
    if payment.category:
        said["category"] = payment.category
    if typed:
        said["merged_into"] = typed.id
    kind = Kind.TRANSFER if payment.type is EntryType.NEUTRAL else Kind.REFUND if payment.fen < 0 else None
    return {
        "at": payment.at,
        "day": payment.at.astimezone(zone).date().isoformat(),
        "type": payment.type.value,
        "kind": kind,
        "fen": payment.fen,
        "summary": payment.summary,
        "detail": payment.detail,
        "import_key": payment.key or None,
        "imported": said,
        "hidden": typed is not None,
    }
