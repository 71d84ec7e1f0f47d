"""Rows of typed cells, whatever file they go into."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal


@dataclass(frozen=True, slots=True)
class ClockTime:
    """A time to the minute, on its row's day or the next."""

    at: time
    is_next_day: bool = False

    def __str__(self) -> str:
        return f"{'次日' if self.is_next_day else ''}{self.at:%H:%M}"


Cell = str | int | float | Decimal | date | time | ClockTime | None
"""A `Decimal` is money, in yuan."""


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    """They may be read only once."""

    def without(self, columns: Collection[str]) -> "Table":
        kept = [index for index, title in enumerate(self.header) if title not in columns]
        rows = ([row[index] for index in kept] for row in self.rows)
        return Table(self.name, [self.header[index] for index in kept], rows)
