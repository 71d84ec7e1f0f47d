"""What an import reads, reports and refuses."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from services.ledger.model import EntryType

MAX_BYTES = 50 * 2**20
MAX_ROWS = 500_000


class BadBill(Exception):
    """Nothing was imported. The text, in Chinese, names the cause."""


class Locked(BadBill):
    """The zip's password is missing or wrong."""


class TooBig(BadBill):
    def __init__(self, limit: str = f" {MAX_BYTES // 2**20} MB（解压后）") -> None:
        super().__init__(f"账单超过了{limit}的上限，请分成几段时间导出")


class TooLong(TooBig):
    def __init__(self) -> None:
        super().__init__(f" {MAX_ROWS // 10_000} 万行")


class OutOfMemory(BadBill):
    def __init__(self) -> None:
        super().__init__("内存不够，读不完这份账单，一笔也没有记。请分成几段时间导出")


class Skipped(NamedTuple):
    line: int
    reason: str


@dataclass(slots=True)
class Payment:
    """One row of an export, understood."""

    line: int
    key: str
    """Provider, date and amount: what no spreadsheet and no later export changes."""
    at: datetime
    type: EntryType
    fen: int
    summary: str
    detail: str
    id: str
    """Empty when a spreadsheet has rounded it."""
    category: str
    status: str
    fee: int = 0
    """Charged on income. Any other fee is part of `fen`."""
    void: str = ""
    """Why no money moved, if none did."""


@dataclass(frozen=True, slots=True)
class Match:
    """A typed entry and a row of the bill, which has a number even while it is hidden."""

    number: int
    summary: str
    row_number: int
    row_summary: str
    day: str
    fen: int


@dataclass
class Report:
    """Each row that was read is added, a duplicate or skipped. The sums cover what was added."""

    read: int = 0
    added: int = 0
    duplicates: int = 0
    merged: int = 0
    """Those of the duplicates that had been typed before."""
    updated: int = 0
    """Entries of earlier imports whose status has changed."""
    cancelled: int = 0
    """Those of the updated that turned out to move no money, and no longer count."""
    skipped: list[Skipped] = field(default_factory=list)
    expense_fen: int = 0
    income_fen: int = 0
    merges: list[Match] = field(default_factory=list)
    alike: list[Match] = field(default_factory=list)
    """Added, though a typed entry has the same day and amount, and nothing tells the two apart."""

    @property
    def changed_anything(self) -> bool:
        return bool(self.added or self.merged or self.updated)


class PastImport(NamedTuple):
    id: int
    file_name: str
    at: datetime


class Undone(NamedTuple):
    file_name: str
    removed: int
    freed: int = 0
    """Typed refunds that have lost their purchase."""
