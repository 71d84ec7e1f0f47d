"""Stored entries, and the ways to select them."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, or_

from services.ledger.model import Bill, EntryType, Kind
from storage.identity import Chat
from storage.tables.ledger import COUNTED, EntryRow

UNCLASSIFIED = "未分类"


class Share(NamedTuple):
    name: str
    fen: int


class Total(NamedTuple):
    fen: int
    entries: int


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    number: int
    at: datetime
    day: date
    type: EntryType
    fen: int
    summary: str
    detail: str
    category: str | None
    category_source: str | None
    member_id: str
    """Who paid."""
    member_name: str
    shares: Mapping[str, Share]
    """For whom they paid, by member id. A loan or a repayment between members has one share: the receiver's."""
    kind: Kind | None = None
    party: str | None = None
    project: str | None = None
    parent: int | None = None
    is_imported: bool = False

    @classmethod
    def draft(
        cls, member_id: str, member_name: str, bill: Bill, at: datetime, category_source: str | None
    ) -> "Entry":
        """One that is not stored yet, and so has 0 for its id and its number."""
        return cls(
            *(0, 0, at, bill.day, bill.type, bill.fen, bill.summary, "", bill.category),
            *(category_source if bill.category else None, member_id, member_name, {}),
            *(bill.kind, bill.party, bill.project, bill.parent),
        )

    @classmethod
    def of(cls, row: EntryRow) -> "Entry":
        shares = {key: Share(share["name"], share["fen"]) for key, share in (row.shares or {}).items()}
        return cls(
            *(row.id, row.number, row.at, date.fromisoformat(row.day), EntryType(row.type), row.fen),
            *(row.summary, row.detail, row.category, row.category_source, row.member_id, row.member_name),
            *(shares, Kind(row.kind) if row.kind else None, row.party, row.project, row.parent),
            is_imported=row.batch_id is not None,
        )


@dataclass(frozen=True, slots=True)
class Selection:
    """The counted entries of a book that meet every condition given."""

    book: Chat
    first: date | None = None
    last: date | None = None
    type: EntryType | None = None
    category: str | None = None
    keyword: str | None = None
    member_id: str | None = None
    fen: int | None = None
    project: str | None = None
    kind: Kind | None = None
    synonyms: tuple[str, ...] = ()
    """Words that count as the keyword does."""

    def conditions(self) -> list[ColumnElement[bool]]:
        found = [EntryRow.book == self.book, COUNTED]
        if self.first:
            found.append(EntryRow.day >= self.first.isoformat())
        if self.last:
            found.append(EntryRow.day <= self.last.isoformat())
        if self.type:
            found.append(EntryRow.type == self.type)
        if self.category:
            found.append(EntryRow.category == (None if self.category == UNCLASSIFIED else self.category))
        if self.keyword:
            columns = (EntryRow.summary, EntryRow.detail)
            words = (self.keyword, *self.synonyms)
            found.append(or_(*(each.icontains(word, autoescape=True) for each in columns for word in words)))
        if self.member_id:
            found.append(EntryRow.member_id == self.member_id)
        if self.fen:
            found.append(EntryRow.fen == self.fen)
        if self.project:
            found.append(EntryRow.project == self.project)
        if self.kind is Kind.REFUND:  # The first release stored an imported refund with no kind.
            found.append((EntryRow.kind == self.kind) | (EntryRow.kind.is_(None) & (EntryRow.fen < 0)))
        elif self.kind:
            found.append(EntryRow.kind == self.kind)
        return found
