"""Rows of typed cells, whatever file they go into."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, time
from decimal import Decimal
from typing import Literal


@dataclass(frozen=True, slots=True)
class ClockTime:
    """A time to the minute, on its row's day or the next."""

    at: time
    is_next_day: bool = False

    def __str__(self) -> str:
        return f"{'次日' if self.is_next_day else ''}{self.at:%H:%M}"


Tone = Literal["good", "warn", "bad", "away", "rest"]


@dataclass(frozen=True, slots=True)
class Sign:
    """A few characters, which a workbook centres on the colour of their tone."""

    text: str
    tone: Tone

    def __str__(self) -> str:
        return self.text


Cell = str | int | float | Decimal | date | time | ClockTime | Sign | None
"""A `Decimal` is money, in yuan."""


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    """They may be read only once."""
    title: str = ""
    """Printed at the top of each page."""
    warning: str = ""
    """Shown above the header."""
    frozen: str = ""
    """The last of the columns that stay in sight."""
    is_grid: bool = False
    """It has many columns, so they are ruled and narrow: their titles may have two lines, and no filter."""

    def without(self, columns: Collection[str]) -> "Table":
        kept = [index for index, title in enumerate(self.header) if title not in columns]
        rows = ([row[index] for index in kept] for row in self.rows)
        return replace(self, header=[self.header[index] for index in kept], rows=rows)
