"""What a book already holds that bears on an import."""

from collections import Counter
from collections.abc import Collection, Iterator
from datetime import date

from sqlalchemy import ColumnElement, select

from services.ledger.book import Entry
from services.ledger.importing.batches import CHUNK
from services.ledger.importing.matching import Earlier, Imported
from services.ledger.importing.refunds import Deal
from services.ledger.model import EntryType, Kind
from storage.database import Database
from storage.identity import Chat
from storage.tables.ledger import BatchRow, EntryRow

MERGED_INTO = EntryRow.imported["merged_into"].as_integer()
"""The id of the typed entry that stands for a hidden row."""


def imported_into(book: Chat) -> ColumnElement[bool]:
    """Not by day: the member may have moved an imported entry to another."""
    published = select(BatchRow.id).filter_by(book=book).where(BatchRow.published)
    return EntryRow.batch_id.in_(published) & EntryRow.import_key.is_not(None)


class Known:
    def __init__(self, database: Database, book: Chat) -> None:
        self._database = database
        self._book = book
        self._typed = (EntryRow.book == book) & EntryRow.batch_id.is_(None) & ~EntryRow.hidden

    def imported(self, keys: Collection[str]) -> Earlier:
        query = select(EntryRow.id, EntryRow.import_key, EntryRow.imported, EntryRow.hidden)
        query = (
            query.where(imported_into(self._book)).order_by(EntryRow.id).execution_options(yield_per=CHUNK)
        )
        with self._database.read() as session:
            return Earlier(
                Imported(entry_id, key, said["id"], said["time"], said["party"], said["status"], hidden)
                for entry_id, key, said, hidden in session.execute(query)
                if key and said and key in keys
            )

    def typed(self, first: date, last: date) -> list[Entry]:
        """Those of these days and all refunds, that are not merged yet and that the member paid."""
        merged = select(MERGED_INTO).where(
            imported_into(self._book), EntryRow.hidden, MERGED_INTO.is_not(None)
        )
        in_reach = EntryRow.day.between(first.isoformat(), last.isoformat()) | EntryRow.parent.is_not(None)
        paid = EntryRow.party.is_(None) | (EntryRow.type != EntryType.EXPENSE)
        query = select(EntryRow).where(self._typed, in_reach, paid, EntryRow.id.not_in(merged))
        with self._database.read() as session:
            return [Entry.of(row) for row in session.scalars(query.order_by(EntryRow.number))]

    def purchases(self) -> Iterator[Deal]:
        """Imported ones. A merged one has the number of its typed entry."""
        spent = (EntryRow.type == EntryType.EXPENSE) & (EntryRow.fen > 0)
        typed = dict(self._database.rows(select(EntryRow.id, EntryRow.number).where(self._typed, spent)))
        for deal, hidden, merged_into in self._deals(spent):
            if not hidden:
                yield deal
            elif merged_into in typed:
                yield deal._replace(number=typed[merged_into])

    def lone_refunds(self) -> list[Deal]:
        """Imported ones whose purchase may come with an older bill."""
        lone = (EntryRow.kind == Kind.REFUND, EntryRow.fen < 0, EntryRow.parent.is_(None), ~EntryRow.hidden)
        return [deal for deal, _, _ in self._deals(*lone)]

    def returned(self) -> Counter[int]:
        """What imported refunds have taken of each purchase, by its number."""
        query = select(EntryRow.parent, EntryRow.fen).where(imported_into(self._book), EntryRow.fen < 0)
        taken: Counter[int] = Counter()
        for parent, fen in self._database.rows(query):
            taken[parent or 0] -= fen
        return taken

    def _deals(self, *conditions: ColumnElement[bool]) -> Iterator[tuple[Deal, bool, int | None]]:
        query = select(EntryRow.number, EntryRow.fen, EntryRow.detail, EntryRow.imported, EntryRow.hidden)
        query = query.where(imported_into(self._book), *conditions).execution_options(yield_per=CHUNK)
        with self._database.read() as session:
            for number, fen, detail, said, hidden in session.execute(query.order_by(EntryRow.id)):
                assert said is not None
                deal = Deal(number, said["time"], fen, said["party"], detail, said["id"], said["status"])
                yield deal, hidden, said.get("merged_into")
