"""From what a member calls an entry to the entries that are stored, for a new one and a correction alike."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from chinese.patterns import lazy_pattern
from function_calls.context import Context
from function_calls.features.ledger.handlers.debts import say_balances
from function_calls.features.ledger.handlers.loans import as_loan
from function_calls.features.ledger.handlers.parties import member_named, name_in
from function_calls.features.ledger.handlers.refunds import as_refund, as_reimbursement, say_refunds
from services.ledger.book import Entry
from services.ledger.book.debts import LOAN_OF
from services.ledger.model import EntryType, Kind

TypeWord = Literal[
    "expense", "income", "transfer", "refund", "reimbursed", "lend", "borrow", "repay", "collect", "loan"
]
"""`loan` leaves open who lent to whom."""
_CLAIMING = lazy_pattern("(?:^| )(?:回头|可以?|能|要|待|走)+报销?的?(?= |$)|(?:可以?|能|待)报销的?$")


def meaning(word: str, claim: bool = False) -> tuple[EntryType, Kind | None]:
    """Money that came back is neutral until its purchase is found."""
    if word in tuple(EntryType):
        return EntryType(word), Kind.CLAIM if claim and word == EntryType.EXPENSE else None
    return EntryType.NEUTRAL, Kind(word)


def placed(ctx: Context, draft: Entry, parent: int | None = None) -> list[Entry]:
    """The draft, tied to its purchases, its debt or its payer. It may ask which one is meant."""
    if draft.kind is Kind.REFUND:
        return as_refund(ctx, draft, parent)
    if draft.kind is Kind.REIMBURSED:
        return as_reimbursement(ctx, draft, parent)
    if draft.kind in LOAN_OF:
        return [as_loan(ctx, draft)]
    if draft.kind is Kind.CLAIM:  # Left in the summary, these words would outlast the claim.
        draft = replace(draft, summary=_CLAIMING.sub("", draft.summary).strip() or draft.summary)
    payer = name_in(draft.party) if draft.type is EntryType.EXPENSE else None
    if member := member_named(ctx, payer):
        return [replace(draft, member_id=member[0], member_name=member[1], party=None)]
    return [replace(draft, party=payer)]


def say_effects(ctx: Context, entries: Sequence[Entry]) -> list[str]:
    """What follows from entries that have just been stored."""
    lines = [*say_refunds(ctx, entries), *say_balances(ctx, entries)]
    for entry in entries:
        if entry.kind is Kind.TRANSFER:
            lines.append("钱只是换了个地方，两边的合计都不算它")
        elif entry.type is EntryType.EXPENSE and entry.member_id != ctx.sender.id:
            lines += [] if entry.shares or entry.parent else [f"{entry.member_name}付的"]
    return lines
