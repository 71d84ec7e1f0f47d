"""What a ledger holds. Money is whole fen."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum

MAX_FEN = 10**12 - 1


class EntryType(StrEnum):
    EXPENSE = "expense"
    INCOME = "income"
    NEUTRAL = "neutral"
    """Money that only moved between one's own accounts, or settled a debt. No total counts it."""


class Kind(StrEnum):
    """What an entry is beyond its type. Plain spending and income have no kind."""

    TRANSFER = "transfer"
    """Between one's own accounts, which a credit card and 花呗 are too."""
    LEND = "lend"
    BORROW = "borrow"
    LOAN = "loan"
    """The words leave its direction open, so it is asked about and never stored."""
    REPAY = "repay"
    COLLECT = "collect"
    """Somebody paid a loan back."""
    CLAIM = "claim"
    """An expense that awaits reimbursement."""
    REFUND = "refund"
    """With its purchase, it is a negative expense. Without one a typed refund is neutral, and an imported one is not."""
    REIMBURSED = "reimbursed"
    """It counts as a refund does."""


COUNTED_TYPES = (EntryType.EXPENSE, EntryType.INCOME)
MAY_LACK_AN_AMOUNT = (Kind.REFUND, Kind.REIMBURSED, Kind.REPAY, Kind.COLLECT)
"""Without an amount, these mean all that is open."""
TYPE_NAMES = {EntryType.EXPENSE: "支出", EntryType.INCOME: "收入", EntryType.NEUTRAL: "不计收支"}
KIND_NAMES = {
    Kind.TRANSFER: "转账",
    Kind.LEND: "借出",
    Kind.BORROW: "借入",
    Kind.REPAY: "还款",
    Kind.COLLECT: "收回欠款",
    Kind.CLAIM: "支出",
    Kind.REFUND: "退款",
    Kind.REIMBURSED: "报销到账",
}


class CategorySource(StrEnum):
    USER = "user"
    """Nothing overwrites it."""
    HISTORY = "history"
    KEYWORD = "keyword"
    EXPORT = "export"
    MODEL = "model"


@dataclass(frozen=True, slots=True)
class Bill:
    """One entry as a line of text gives it."""

    fen: int
    summary: str
    day: date
    type: EntryType
    category: str | None = None
    kind: Kind | None = None
    party: str | None = None
    project: str | None = None
    parent: int | None = None


def yuan(fen: int) -> Decimal:
    """With two decimals, so that it prints as 38.00."""
    return Decimal(fen).scaleb(-2)
