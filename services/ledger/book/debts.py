"""What is owed between a member and people outside the chat. It follows from the entries, and is never stored."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from services.ledger.book.entry import Entry
from services.ledger.model import Kind

LOAN_OF = {Kind.LEND: Kind.LEND, Kind.COLLECT: Kind.LEND, Kind.BORROW: Kind.BORROW, Kind.REPAY: Kind.BORROW}
"""For each kind that opens or lowers a debt, the kind that opens it."""


@dataclass(frozen=True, slots=True)
class Debt:
    party: str | None
    kind: Kind
    """`LEND` if the member is owed, and `BORROW` if they owe."""
    left: int
    surplus: dict[int, int]
    """By the number of a repayment, the part of it for which there was no loan."""


def debts(entries: Iterable[Entry]) -> list[Debt]:
    """Of one member's entries, the settled ones too."""
    dealings: defaultdict[tuple[str | None, Kind], list[Entry]] = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.number):
        if entry.kind in LOAN_OF and not entry.shares:
            dealings[entry.party, LOAN_OF[entry.kind]].append(entry)
    return [_debt(party, kind, its_entries) for (party, kind), its_entries in dealings.items()]


def _debt(party: str | None, kind: Kind, entries: list[Entry]) -> Debt:
    loans = [entry for entry in entries if entry.kind is kind]
    left, surplus = {loan.number: loan.fen for loan in loans}, {}
    for repayment in (entry for entry in entries if entry.kind is not kind):
        rest = repayment.fen
        for loan in loans:
            # The repayment of a debt that was never recorded must not lower the next loan.
            if loan.number < repayment.number or loan.day < repayment.day:
                paid = min(rest, left[loan.number])
                left[loan.number] -= paid
                rest -= paid
        surplus[repayment.number] = rest
    return Debt(party, kind, sum(left.values()), surplus)
