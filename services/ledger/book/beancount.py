"""A ledger in Beancount's plain text. A ledger knows no bank accounts, so one account stands for them all."""

from collections.abc import Iterable
from typing import TextIO

from services.ledger.book.entry import UNCLASSIFIED, Entry
from services.ledger.model import EntryType, Kind, yuan

_WALLET = "Assets:Wallet"
_TRANSFERS = "Equity:Transfers"
_UNMATCHED = "Equity:Unmatched"
"""For money that came back of a purchase which the ledger does not have."""
_DEBTS = {
    Kind.LEND: ("Assets:Receivable", 1),
    Kind.COLLECT: ("Assets:Receivable", -1),
    Kind.BORROW: ("Liabilities:Payable", -1),
    Kind.REPAY: ("Liabilities:Payable", 1),
}


def write_beancount(file: TextIO, entries: Iterable[Entry]) -> None:
    """`entries` come oldest first, so that each account is opened on the day of its first use."""
    file.write('option "operating_currency" "CNY"\n')
    opened: set[str] = set()
    for entry in entries:
        account, fen, other = _legs(entry)
        for new in sorted({account, other, _WALLET} - opened):
            file.write(f"\n{entry.day} open {new} CNY\n")
            opened.add(new)
        file.write(
            f"\n{entry.day} * {_quoted(entry.summary)} {_quoted(entry.detail)}\n{_metadata(entry)}"
            f"  {account}  {yuan(fen)} CNY\n  {other}  {yuan(-fen)} CNY\n"
        )


def _legs(entry: Entry) -> tuple[str, int, str]:
    """The account, what it gains, and the account that this comes from."""
    if entry.type is EntryType.INCOME:
        return f"Income:{_category(entry)}", -entry.fen, _WALLET
    if entry.type is EntryType.EXPENSE:
        payer = f"Equity:Paid-By:{_party(entry.party)}" if entry.party else _WALLET
        return f"Expenses:{_category(entry)}", entry.fen, payer
    if entry.kind in _DEBTS and not entry.shares:
        root, sign = _DEBTS[entry.kind]
        return f"{root}:{_party(entry.party or '某人')}", sign * entry.fen, _WALLET
    if entry.kind in (Kind.REFUND, Kind.REIMBURSED):
        return _UNMATCHED, -entry.fen, _WALLET
    # The wallet stands for all of the owner's accounts, and in a group for all of the members'.
    return _TRANSFERS, entry.fen, _TRANSFERS


def _metadata(entry: Entry) -> str:
    texts = {
        "member": entry.member_name,
        "kind": entry.kind or "",
        "party": other_side(entry),
        "project": entry.project or "",
    }
    lines = [f"number: {entry.number}"]
    lines += [f"{key}: {_quoted(text)}" for key, text in texts.items() if text or key == "member"]
    lines += [f"parent: {entry.parent}"] if entry.parent else []
    return "".join(f"  {line}\n" for line in lines)


def other_side(entry: Entry) -> str:
    """Its party. A loan between members keeps the receiver as its one share instead."""
    receivers = entry.shares.values() if entry.kind in _DEBTS else ()
    return entry.party or "、".join(share.name for share in receivers)


def _category(entry: Entry) -> str:
    kept = "".join(char if _may_name(char) else " " for char in entry.category or "")
    # Beancount wants a capital or a digit at the start of a name, and Chinese has neither.
    return f"C-{'-'.join(kept.split()) or UNCLASSIFIED}"


def _party(name: str) -> str:
    """Other characters are spelled in hex, since two people whose names differ by an emoji owe apart."""
    return "P-" + "".join(char if _may_name(char) else f"-{ord(char):X}-" for char in name)


def _may_name(char: str) -> bool:
    return char.isalpha() or char.isdecimal()


def _quoted(text: str) -> str:
    one_line = " ".join(text.replace("\0", "").split())
    return '"' + one_line.replace("\\", "\\\\").replace('"', '\\"') + '"'
