"""A ledger in Beancount's plain text. A ledger knows no bank accounts, so one account stands for them all."""

import re
from collections.abc import Iterable
from typing import TextIO

from services.ledger.book.entry import UNCLASSIFIED, Entry
from services.ledger.model import EntryType, yuan

_WALLET = "Assets:Wallet"
_TRANSFERS = "Equity:Transfers"


def write_beancount(file: TextIO, entries: Iterable[Entry]) -> None:
    """`entries` come oldest first, so that each account is opened on the day of its first use."""
    file.write('option "operating_currency" "CNY"\n')
    opened: set[str] = set()
    for entry in entries:
        account = _account(entry)
        for new in sorted({account, _WALLET} - opened):
            file.write(f"\n{entry.day} open {new} CNY\n")
            opened.add(new)
        # The direction of a neutral entry is not kept, so it must not move the wallet.
        other = _TRANSFERS if entry.type is EntryType.NEUTRAL else _WALLET
        fen = -entry.fen if entry.type is EntryType.INCOME else entry.fen
        file.write(
            f"\n{entry.day} * {_quoted(entry.summary)} {_quoted(entry.detail)}\n"
            f"  number: {entry.number}\n  member: {_quoted(entry.member_name)}\n"
            f"  {account}  {yuan(fen)} CNY\n  {other}  {yuan(-fen)} CNY\n"
        )


def _account(entry: Entry) -> str:
    if entry.type is EntryType.NEUTRAL:
        return _TRANSFERS
    name = "-".join(re.findall(r"[^\W_]+", entry.category or "")) or UNCLASSIFIED
    # Beancount wants a capital or a digit at the start of a name, and Chinese has neither.
    return f"{'Income' if entry.type is EntryType.INCOME else 'Expenses'}:C-{name}"


def _quoted(text: str) -> str:
    one_line = " ".join(text.replace("\0", "").split())
    return '"' + one_line.replace("\\", "\\\\").replace('"', '\\"') + '"'
