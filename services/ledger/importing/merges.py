"""The rows that imports have merged into typed entries, and splitting them off again."""

from typing import NamedTuple

from sqlalchemy import or_, select, update
from sqlalchemy.orm import aliased

from services.ledger.book import Entry
from services.ledger.classifying import Categories
from services.ledger.importing.known import MERGED_INTO, imported_into
from storage.database import Database
from storage.identity import Chat
from storage.tables.ledger import EntryRow


class Merge(NamedTuple):
    typed: Entry
    row: Entry


class Merges:
    def __init__(self, database: Database, categories: Categories) -> None:
        self._database = database
        self._categories = categories

    def latest(
        self, book: Chat, limit: int, number: int | None = None, word: str | None = None
    ) -> list[Merge]:
        """`number` and `word` may be those of either side."""
        typed = aliased(EntryRow)
        query = select(typed, EntryRow).select_from(EntryRow).join(typed, typed.id == MERGED_INTO)
        query = query.where(imported_into(book), EntryRow.hidden).order_by(EntryRow.number.desc())
        if number:
            query = query.where((typed.number == number) | (EntryRow.number == number))
        if word:
            texts = (typed.summary, EntryRow.summary, EntryRow.detail)
            query = query.where(or_(*(text.icontains(word, autoescape=True) for text in texts)))
        with self._database.read() as session:
            return [Merge(Entry.of(one), Entry.of(row)) for one, row in session.execute(query.limit(limit))]

    def split(self, book: Chat, merge: Merge) -> Entry:
        """The row counts from now on, with its imported refunds. It keeps its key, so no import merges it again."""
        with self._database.write() as session:
            row = session.get_one(EntryRow, merge.row.id)
            row.imported = {key: value for key, value in (row.imported or {}).items() if key != "merged_into"}
            row.hidden = False
            if not row.parent:
                judge = self._categories.judges(book).get(merge.row.type)
                verdict = judge and judge.decide(row.summary, row.detail, row.imported.get("category"))
                row.category, row.category_source = verdict[:2] if verdict else (None, None)
            its_refunds = update(EntryRow).where(imported_into(book), EntryRow.parent == merge.typed.number)
            session.execute(its_refunds.values(parent=row.number, project=row.project))
            session.flush()
            self._categories.follow_purchases(book)
            return Entry.of(row)
