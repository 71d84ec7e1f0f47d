"""The values that classification passes around."""

from dataclasses import dataclass, field
from typing import NamedTuple

from services.ledger.model import CategorySource, EntryType


class Row(NamedTuple):
    id: int
    summary: str
    type: str
    fen: int
    detail: str
    export_category: str | None
    category: str | None
    source: str | None


class Reference(NamedTuple):
    """Classified entries of the same book."""

    summary: str
    type: str
    category: str
    by_user: bool


class Verdict(NamedTuple):
    category: str
    source: CategorySource
    confidence: float
    references: tuple[Reference, ...] = ()


@dataclass(slots=True)
class Group:
    """The entries of one merchant in one direction."""

    key: str
    type: EntryType
    rows: list[Row] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return self.rows[0].summary

    @property
    def fen(self) -> int:
        return sum(row.fen for row in self.rows)


class Classified(NamedTuple):
    """What a run did with a group. `category` is None for one that it left unclassified."""

    summary: str
    type: EntryType
    entries: int
    fen: int
    category: str | None = None
    source: CategorySource | None = None
    confidence: float = 0
    references: tuple[Reference, ...] = ()
