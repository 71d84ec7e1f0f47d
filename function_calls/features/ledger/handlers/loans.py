"""Booking a loan. Between members of a group it is part of the AA standing; with anyone else it goes by name."""

import re
from dataclasses import replace

from function_calls.context import Context
from function_calls.features.ledger.handlers.debts import (
    OpenDebt,
    open_debts,
    own_debts,
    say_open,
)
from function_calls.features.ledger.handlers.parties import (
    SOMEBODY,
    alike,
    member_named,
    name_in,
)
from function_calls.features.ledger.handlers.picking import just_handled
from function_calls.features.ledger.handlers.standing import standing_of
from function_calls.spec import Choice, Question, Refusal
from services.ledger.book import Entry, Share
from services.ledger.book.debts import LOAN_OF
from services.ledger.model import Kind

DIRECTION = "direction"
"""What the question of who lent to whom is `about`."""
_MOST_CHOICES = 8


def which_way(party: str | None) -> Question:
    name = name_in(party) or "对方"
    choices = (
        Choice(words=("1", "借出", "借出去"), arguments={"type": "lend"}),
        Choice(words=("2", "借入", "借来"), arguments={"type": "borrow"}),
    )
    text = f"是谁借给谁？请回复编号：\n1 我借给{name}\n2 {name}借给我"
    return Question(text, "choice", about=DIRECTION, choices=choices)


def as_loan(ctx: Context, draft: Entry) -> Entry:
    """A loan or a repayment, with its party as said. A repayment's `fen` is 0 for all that is owed."""
    assert draft.kind is not None
    is_repayment, name = (
        draft.kind in (Kind.REPAY, Kind.COLLECT),
        name_in(draft.party) or _implied_party(ctx, draft),
    )
    owed = _debt_meant(ctx, draft, name) if is_repayment else None
    if is_repayment and not owed and _leaves_the_way_open(draft.summary, name):
        turned = replace(draft, kind=Kind.COLLECT if draft.kind is Kind.REPAY else Kind.REPAY)
        if _debt_meant(ctx, turned, name):
            return as_loan(ctx, turned)
    if not (fen := draft.fen or (owed.fen if owed else 0)):
        raise Question("没找到这笔欠款。还了多少元？", "amount", "amount")
    member = (owed.member_id, owed.name) if owed and owed.member_id else None
    if not owed and (member := member_named(ctx, name)) and member[0] == ctx.sender.id:
        raise Refusal("是和谁的借款？可以说「借给小王500」。")
    if member and (owed or not is_repayment or _may_owe(ctx, draft.kind, member[0])):
        return _between_members(ctx, replace(draft, fen=fen), member)
    party = owed.name if owed else member[1] if member else _known_as(ctx, name, is_repayment)
    return replace(draft, fen=fen, party=None if party == SOMEBODY else party)


def _leaves_the_way_open(summary: str, name: str | None) -> bool:
    """阿斌的400还了 does not say who paid whom, so the open debt does."""
    return not re.search("[我俺给欠借他她]", summary) and (not name or summary.startswith(name))


def _implied_party(ctx: Context, draft: Entry) -> str | None:
    """With no party given, it is the one member mentioned, or the one debtor or creditor in the summary."""
    names = {mention.name for mention in ctx.mentions if mention.id != ctx.sender.id}
    names = names or {debt.party for debt in own_debts(ctx) if debt.party and debt.party in draft.summary}
    return name_in(names.pop()) if len(names) == 1 else None


def _debt_meant(ctx: Context, draft: Entry, name: str | None) -> OpenDebt | None:
    """The debt that a repayment lowers, if one was recorded."""
    assert draft.kind is not None
    found = [owed for owed in open_debts(ctx, name) if owed.kind is LOAN_OF[draft.kind]]
    if not name:
        recent = [entry for entry in just_handled(ctx) if entry.kind in LOAN_OF and entry.id != draft.id]
        found = [owed for owed in found if any(_is_about(entry, owed) for entry in recent)] or found
    if len(found) > 1:
        raise _which_party([(owed.name, say_open(owed)) for owed in found])
    return found[0] if found else None


def _is_about(entry: Entry, owed: OpenDebt) -> bool:
    if entry.shares:
        return owed.member_id in (entry.member_id, *entry.shares)
    return (entry.party or SOMEBODY) == owed.name


def _known_as(ctx: Context, name: str | None, is_repayment: bool) -> str | None:
    """One person keeps the name under which they were first booked."""
    found = alike(name, {debt.party: debt for debt in own_debts(ctx) if debt.party}) if name else []
    if len(found) > 1 and not is_repayment:
        raise _which_party([(each, each) for each in found])
    return found[0] if len(found) == 1 else name


def _which_party(names_and_lines: list[tuple[str, str]]) -> Question:
    shown = list(enumerate(names_and_lines[:_MOST_CHOICES], 1))
    choices = tuple(Choice(words=(str(place), name), arguments={"party": name}) for place, (name, _) in shown)
    lines = ["是哪一位？请回复名字或编号：", *(f"{place} {line}" for place, (_, line) in shown)]
    return Question("\n".join(lines), "choice", choices=choices)


def _may_owe(ctx: Context, kind: Kind, member_id: str) -> bool:
    """A settlement nets the debts of the whole group, and a member may still repay whom they really owe."""
    payer, receiver = (ctx.sender.id, member_id) if kind is Kind.REPAY else (member_id, ctx.sender.id)
    if not (transfers := standing_of(ctx).transfers):
        return False
    if any(t.payer == payer for t in transfers) and any(t.receiver == receiver for t in transfers):
        return True
    entries = ctx.services.ledger.books.shared(ctx.chat)

    def paid(by: str, on_behalf_of: str) -> int:
        return sum(
            e.shares[on_behalf_of].fen for e in entries if e.member_id == by and on_behalf_of in e.shares
        )

    return paid(receiver, payer) > paid(payer, receiver)


def _between_members(ctx: Context, draft: Entry, other: tuple[str, str]) -> Entry:
    """It is stored once, under whoever handed the money over, so that both sides see the same."""
    ctx.require_member()
    me = ctx.sender.id, ctx.sender_name
    (payer, payer_name), (receiver, receiver_name) = (
        (me, other) if draft.kind in (Kind.LEND, Kind.REPAY) else (other, me)
    )
    is_loan = draft.kind in (Kind.LEND, Kind.BORROW)
    if not is_loan:
        # Once money has moved, whoever joins the group must not change the shares.
        for entry in standing_of(ctx).assumed:
            ctx.services.ledger.books.save(entry)
    return replace(
        draft,
        kind=Kind.LEND if is_loan else Kind.REPAY,
        summary=f"{payer_name}{'借给' if is_loan else '还给'}{receiver_name}",
        member_id=payer,
        member_name=payer_name,
        shares={receiver: Share(receiver_name, draft.fen)},
        party=None,
    )
