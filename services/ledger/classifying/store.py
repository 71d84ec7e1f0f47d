"""The queries that classification needs."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.orm import aliased

from services.ledger.classifying.records import Reference, Row, Verdict
from services.ledger.model import CategorySource, EntryType
from storage.database import Database
from storage.identity import Chat
from storage.tables.ledger import COUNTED, EntryRow

CHUNK = 2000
"""Rows in one transaction, so that a due reminder never waits long for the database."""

_NOT_BY_USER = EntryRow.category_source.is_distinct_from(CategorySource.USER)


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database

    def unclassified(self, book: Chat) -> list[Row]:
        return self._rows(book, EntryRow.category.is_(None), _NOT_BY_USER)

    def of_member(self, book: Chat, member_id: str | None) -> list[Row]:
        """Everyone's, with None."""
        return self._rows(book, *([EntryRow.member_id == member_id] if member_id else []))

    def history(self, book: Chat, only_about: str | None = None) -> list[Reference]:
        """Oldest first. `only_about` narrows what was classified automatically to one summary."""
        columns = (EntryRow.summary, EntryRow.type, EntryRow.category, EntryRow.category_source)
        query = select(*columns).where(EntryRow.book == book, COUNTED, EntryRow.category.is_not(None))
        query = query.where(EntryRow.parent.is_(None))
        if only_about is not None:
            query = query.where(~_NOT_BY_USER | (EntryRow.summary == only_about))
        rows = self._database.rows(query.group_by(*columns).order_by(func.max(EntryRow.id)))
        return [
            Reference(summary, type, category, source == CategorySource.USER)
            for summary, type, category, source in rows
            if category
        ]

    def save(self, decided: Sequence[tuple[Row, Verdict]]) -> set[int]:
        """The ids that were written. An entry that has changed since it was read is left alone."""
        saved: set[int] = set()
        in_order = sorted(decided, key=lambda pair: pair[0].id)
        for start in range(0, len(in_order), CHUNK):
            alike = defaultdict(list)
            for row, verdict in in_order[start : start + CHUNK]:
                alike[row.type, row.category, verdict.category, verdict.source].append(row)
            with self._database.unit():
                for (type, before, category, source), rows in alike.items():
                    change = update(EntryRow).values(category=category, category_source=source)
                    change = change.filter_by(type=type, category=before).where(
                        EntryRow.id.in_([row.id for row in rows]),
                        EntryRow.summary.in_({row.summary for row in rows}),
                        _NOT_BY_USER,
                    )
                    saved.update(self._database.execute(change.returning(EntryRow.id)).scalars())
        return saved

    def follow_purchases(self, book: Chat) -> int:
        """Give refunds and reimbursements the category and project of their purchase. How many changed."""
        purchase = aliased(EntryRow)
        is_its = (purchase.book == EntryRow.book) & (purchase.number == EntryRow.parent)
        differs = EntryRow.category.is_distinct_from(purchase.category) & (
            _NOT_BY_USER | (purchase.category_source == CategorySource.USER)
        )
        query = select(EntryRow.id, purchase.category, purchase.category_source, purchase.project)
        query = query.select_from(EntryRow).join(purchase, is_its).where(EntryRow.book == book)
        rows = self._database.rows(query.where(differs | EntryRow.project.is_distinct_from(purchase.project)))
        for start in range(0, len(rows), CHUNK):
            alike = defaultdict(list)
            for entry_id, category, source, project in rows[start : start + CHUNK]:
                alike[category, source, project].append(entry_id)
            with self._database.unit():
                for (category, source, project), ids in alike.items():
                    change = update(EntryRow).values(
                        category=category, category_source=source, project=project
                    )
                    self._database.execute(change.where(EntryRow.id.in_(ids)))
        return len(rows)

    def clear(self, book: Chat, category: str) -> int:
        with self._database.unit():
            change = update(EntryRow).filter_by(book=book, category=category)
            change = change.values(category=None, category_source=None)
            return sum(
                not hidden for hidden in self._database.execute(change.returning(EntryRow.hidden)).scalars()
            )

    def _rows(self, book: Chat, *conditions: ColumnElement[bool]) -> list[Row]:
        """Those that have a category of their own: a neutral entry has none, and a refund has its purchase's."""
        query = select(
            *(EntryRow.id, EntryRow.summary, EntryRow.type, EntryRow.fen, EntryRow.detail),
            *(EntryRow.imported["category"].as_string(), EntryRow.category, EntryRow.category_source),
        ).where(EntryRow.book == book, COUNTED, EntryRow.type != EntryType.NEUTRAL, *conditions)
        query = query.where(EntryRow.parent.is_(None)).order_by(EntryRow.id)
        with self._database.read() as session:
            return list(
                map(Row._make, session.connection().execute(query.execution_options(yield_per=CHUNK)))
            )
