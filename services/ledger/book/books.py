"""Reads and writes the entries of every ledger. A book is a chat."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.orm import InstrumentedAttribute

from chinese.calendars import period
from services.clock import Clock
from services.ledger.book.budgets import WHOLE, Budget, Limits
from services.ledger.book.debts import LOAN_OF
from services.ledger.book.entry import UNCLASSIFIED, Entry, Selection, Share, Total
from services.ledger.book.refunds import Purchase
from services.ledger.model import Bill, CategorySource, EntryType, Kind
from services.preferences import Preferences
from storage.database import Database
from storage.identity import Chat
from storage.tables.ledger import COUNTED, EntryRow

MOST_PURCHASES = 5000
"""Among how many a refund looks for its own."""


class Books:
    def __init__(self, database: Database, clock: Clock, preferences: Preferences) -> None:
        self._database = database
        self._clock = clock
        self._preferences = preferences

    def add(
        self,
        book: Chat,
        member_id: str,
        member_name: str,
        bill: Bill,
        at: datetime,
        category_source: CategorySource | None,
        shares: Mapping[str, Share] | None = None,
    ) -> Entry:
        draft = Entry.draft(member_id, member_name, bill, at, category_source)
        return self.insert(book, replace(draft, shares=shares or {}))

    def insert(self, book: Chat, draft: Entry) -> Entry:
        """Store it under the book's next number."""
        with self._database.write() as session:
            highest = session.scalar(select(func.max(EntryRow.number)).filter_by(book=book))
            row = EntryRow(
                book=book, number=(highest or 0) + 1, detail="", hidden=False, created_at=self._clock()
            )
            _fill(row, draft)
            session.add(row)
            session.flush()
            return Entry.of(row)

    def save(self, entry: Entry) -> Entry:
        """Store a correction, which carries through to the entry's refunds, and give it back as stored."""
        with self._database.write() as session:
            row = session.get_one(EntryRow, entry.id)
            before = Entry.of(row)
            _fill(row, entry)
            if before.type is EntryType.EXPENSE and before.fen > 0:
                for refund in Purchase(entry, self._refunds(row.book, [before])).carried_to_refunds(before):
                    _fill(session.get_one(EntryRow, refund.id), refund)
            session.flush()
            return Entry.of(row)

    def hide(self, book: Chat, numbers: Collection[int]) -> None:
        """Their refunds go with them."""
        with self._database.write() as session:
            which = EntryRow.number.in_(numbers) | EntryRow.parent.in_(numbers)
            session.execute(
                update(EntryRow).filter_by(book=book, hidden=False).where(which).values(hidden=True)
            )

    def realign(self, book: Chat, number: int) -> bool:
        """Make the refunds of this number follow their purchase. False if it is gone, or too small for them."""
        refunds = sorted(self.everything(book, EntryRow.parent == number), key=lambda refund: refund.number)
        if not refunds:
            return True
        typed = [refund for refund in refunds if not refund.is_imported]  # An export may list one twice.
        if (found := self.purchase(book, number)) is None or Purchase(found.entry, typed).left < 0:
            return False
        for refund in Purchase(found.entry, refunds).carried_to_refunds(None):
            self.save(refund)
        return True

    def purchase(self, book: Chat, number: int | None) -> Purchase | None:
        entry = self.get(book, number) if number else None
        is_one = entry and entry.type is EntryType.EXPENSE and entry.fen > 0
        return Purchase(entry, self._refunds(book, [entry])) if entry and is_one else None

    def purchases(self, selection: Selection) -> list[Purchase]:
        """The newest first, up to `MOST_PURCHASES`."""
        latest = self.latest(replace(selection, type=EntryType.EXPENSE), MOST_PURCHASES)
        entries, refunds = [entry for entry in latest if entry.fen > 0], defaultdict(list)
        for refund in self._refunds(selection.book, entries):
            refunds[refund.parent].append(refund)
        return [Purchase(entry, refunds[entry.number]) for entry in entries]

    def _refunds(self, book: Chat, purchases: Collection[Entry]) -> list[Entry]:
        of_these = EntryRow.parent.in_([entry.number for entry in purchases])
        query = select(EntryRow).where(*Selection(book).conditions(), of_these)
        with self._database.read() as session:
            return sorted(map(Entry.of, session.scalars(query)), key=lambda refund: refund.number)

    def loans(self, book: Chat, member_id: str) -> list[Entry]:
        """With their repayments."""
        return list(self.everything(book, EntryRow.member_id == member_id, EntryRow.kind.in_(LOAN_OF)))

    def get(self, book: Chat, number: int) -> Entry | None:
        with self._database.read() as session:
            row = session.scalar(select(EntryRow).filter_by(book=book, number=number).where(COUNTED))
            return Entry.of(row) if row else None

    def with_ids(self, ids: Collection[int]) -> list[Entry]:
        """Hidden ones too."""
        with self._database.read() as session:
            query = select(EntryRow).where(EntryRow.id.in_(ids)).order_by(EntryRow.id)
            return [Entry.of(row) for row in session.scalars(query)]

    def last_typed(self, book: Chat, member_id: str) -> Entry | None:
        conditions = Selection(book, member_id=member_id).conditions()
        query = select(EntryRow).where(*conditions, EntryRow.batch_id.is_(None))
        with self._database.read() as session:
            row = session.scalar(query.order_by(EntryRow.number.desc()).limit(1))
            return Entry.of(row) if row else None

    def latest(self, selection: Selection, limit: int, *, by_amount: bool = False) -> list[Entry]:
        order = (EntryRow.fen.desc(),) if by_amount else (EntryRow.day.desc(), EntryRow.at.desc())
        query = select(EntryRow).where(*selection.conditions()).order_by(*order, EntryRow.number.desc())
        with self._database.read() as session:
            return [Entry.of(row) for row in session.scalars(query.limit(limit))]

    def everything(self, book: Chat, *conditions: ColumnElement[bool]) -> Iterator[Entry]:
        """Oldest first, without holding them all in memory."""
        query = select(EntryRow).where(*Selection(book).conditions(), *conditions)
        query = query.order_by(EntryRow.day, EntryRow.at, EntryRow.number)
        with self._database.read() as session:
            yield from map(Entry.of, session.scalars(query.execution_options(yield_per=1000)))

    def totals(self, selection: Selection) -> dict[str, Total]:
        """By `EntryType`."""
        return {kind: total for kind, total in self._sums(selection, EntryRow.type) if kind}

    def by_category(self, selection: Selection) -> dict[str, Total]:
        """Largest first."""
        return {name or UNCLASSIFIED: total for name, total in self._sums(selection, EntryRow.category)}

    def by_day(self, selection: Selection) -> dict[date, int]:
        """In fen."""
        return {
            date.fromisoformat(day): total.fen for day, total in self._sums(selection, EntryRow.day) if day
        }

    def by_kind(self, selection: Selection) -> dict[Kind | None, Total]:
        """Largest first."""
        return {Kind(kind) if kind else None: total for kind, total in self._sums(selection, EntryRow.kind)}

    def set_budget(self, book: Chat, category: str, fen: int) -> None:
        """Zero removes it."""
        limits = self.limits(book) | {category: fen}
        self._preferences.update(book, Limits, fen={name: fen for name, fen in limits.items() if fen})

    def limits(self, book: Chat) -> dict[str, int]:
        return dict(sorted(self._preferences.get(book, Limits).fen.items()))

    def budgets(self, book: Chat, day: date) -> list[Budget]:
        """As they stand in the month of `day`."""
        if not (limits := self.limits(book)):
            return []
        totals = self.by_category(Selection(book, *period(day, "month"), EntryType.EXPENSE))
        spent = {name: total.fen for name, total in totals.items()}
        spent[WHOLE] = sum(spent.values())
        return [Budget(name, limit, spent.get(name, 0)) for name, limit in limits.items()]

    def shared(self, book: Chat) -> list[Entry]:
        """What a settlement looks at: every expense that a member paid, and the loans and repayments between them."""
        by_a_member = (EntryRow.type == EntryType.EXPENSE) & EntryRow.party.is_(None)
        counts = by_a_member | EntryRow.shares.is_not(None)
        return list(self.everything(book, counts))

    def _sums(
        self, selection: Selection, key: InstrumentedAttribute[str] | InstrumentedAttribute[str | None]
    ) -> list[tuple[str | None, Total]]:
        fen = func.sum(EntryRow.fen)
        query = select(key, fen, func.count()).where(*selection.conditions()).group_by(key)
        with self._database.read() as session:
            rows = session.execute(query.order_by(fen.desc(), key))
            return [(name, Total(int(total), count)) for name, total, count in rows]


def _fill(row: EntryRow, entry: Entry) -> None:
    row.at, row.day, row.type, row.fen = entry.at, entry.day.isoformat(), entry.type, entry.fen
    row.summary, row.category, row.category_source = entry.summary, entry.category, entry.category_source
    row.member_id, row.member_name = entry.member_id, entry.member_name
    row.shares = {member: share._asdict() for member, share in entry.shares.items()} or None
    row.kind, row.party, row.project, row.parent = entry.kind, entry.party, entry.project, entry.parent
