"""Loans. Between members of a group they are part of the AA standing; with anyone else they go by name."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pydantic import Field

from function_calls.context import Context
from function_calls.features.ledger.handlers.parties import (
    LONGEST_NAME,
    SOMEBODY,
    alike,
    member_named,
    name_in,
)
from function_calls.features.ledger.handlers.picking import just_handled
from function_calls.features.ledger.handlers.standing import Standing, standing_of
from function_calls.features.ledger.handlers.wording import money
from function_calls.spec import Args, Choice, FunctionResult, Functions, Question, Refusal
from services.ledger.book import Entry, Share
from services.ledger.book.debts import LOAN_OF, Debt, debts
from services.ledger.model import Kind

functions = Functions()

DIRECTION = "direction"
"""What the question of who lent to whom is `about`."""
_MOST_CHOICES = 8
_MOST_LINES = 30


class _Open(NamedTuple):
    """A debt of the sender's that is not settled."""

    name: str
    kind: Kind
    fen: int
    member_id: str | None = None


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
        name_in(draft.party) or _implied(ctx, draft),
    )
    owed = _meant(ctx, draft, name) if is_repayment else None
    if is_repayment and not owed and _leaves_the_way_open(draft.summary, name):
        turned = replace(draft, kind=Kind.COLLECT if draft.kind is Kind.REPAY else Kind.REPAY)
        if _meant(ctx, turned, name):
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


def _implied(ctx: Context, draft: Entry) -> str | None:
    """With no party given, it is the one member mentioned, or the one debtor or creditor in the summary."""
    names = {mention.name for mention in ctx.mentions if mention.id != ctx.sender.id}
    names = names or {debt.party for debt in _debts(ctx) if debt.party and debt.party in draft.summary}
    return name_in(names.pop()) if len(names) == 1 else None


def _meant(ctx: Context, draft: Entry, name: str | None) -> _Open | None:
    """The debt that a repayment lowers, if one was recorded."""
    assert draft.kind is not None
    found = [owed for owed in _open_debts(ctx, name) if owed.kind is LOAN_OF[draft.kind]]
    if not name:
        recent = [entry for entry in just_handled(ctx) if entry.kind in LOAN_OF and entry.id != draft.id]
        found = [owed for owed in found if any(_is_about(entry, owed) for entry in recent)] or found
    if len(found) > 1:
        raise _who([(owed.name, _say_open(owed)) for owed in found])
    return found[0] if found else None


def _is_about(entry: Entry, owed: _Open) -> bool:
    if entry.shares:
        return owed.member_id in (entry.member_id, *entry.shares)
    return (entry.party or SOMEBODY) == owed.name


def _known_as(ctx: Context, name: str | None, is_repayment: bool) -> str | None:
    """One person keeps the name under which they were first booked."""
    found = alike(name, {debt.party: debt for debt in _debts(ctx) if debt.party}) if name else []
    if len(found) > 1 and not is_repayment:
        raise _who([(each, each) for each in found])
    return found[0] if len(found) == 1 else name


def _who(names_and_lines: list[tuple[str, str]]) -> Question:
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


def _debts(ctx: Context) -> list[Debt]:
    return debts(ctx.services.ledger.books.loans(ctx.chat, ctx.sender.id))


def _open_debts(ctx: Context, name: str | None = None) -> list[_Open]:
    """With everyone, or with whoever has this name."""
    outside = [_Open(debt.party or SOMEBODY, debt.kind, debt.left) for debt in _debts(ctx) if debt.left]
    inside = _with_members(ctx, standing_of(ctx)) if ctx.chat.is_group else []
    if not name:
        return outside + inside
    names = alike(name, [owed.name for owed in outside])
    member = member_named(ctx, name)
    named = [owed for owed in inside if member and owed.member_id == member[0]]
    return named + [owed for owed in outside if owed.name in names and not (named and owed.name != name)]


def _with_members(ctx: Context, standing: Standing) -> list[_Open]:
    me, names = ctx.sender.id, standing.names
    return [
        _Open(names[payer], Kind.LEND, fen, payer)
        if receiver == me
        else _Open(names[receiver], Kind.BORROW, fen, receiver)
        for payer, receiver, fen in standing.transfers
        if me in (payer, receiver)
    ]


def _say_open(owed: _Open) -> str:
    who = f"{owed.name}还欠你" if owed.kind is Kind.LEND else f"你还欠{owed.name}"
    return f"{who} {money(owed.fen)}" + ("（按 AA 结算）" if owed.member_id else "")


def say_balances(ctx: Context, entries: Sequence[Entry]) -> list[str]:
    """How the debts stand that these entries belong to, or did until they were deleted."""
    loans = [entry for entry in entries if entry.kind in LOAN_OF]
    lines = (_say_members(ctx, entry) if entry.shares else _say_outside(ctx, entry) for entry in loans)
    return list(dict.fromkeys(filter(None, lines)))


def _say_outside(ctx: Context, entry: Entry) -> str:
    assert entry.kind is not None
    if entry.member_id != ctx.sender.id:
        return ""
    name, kind = entry.party or SOMEBODY, LOAN_OF[entry.kind]
    debt = next((debt for debt in _debts(ctx) if (debt.party, debt.kind) == (entry.party, kind)), None)
    surplus = debt.surplus.get(entry.number, 0) if debt else 0
    if surplus == entry.fen:
        return "账上没有对应的欠款，只记下了这笔还款"
    if debt and debt.left:
        return _say_open(_Open(name, kind, debt.left))
    settled = f"{name}欠你的已还清" if kind is Kind.LEND else f"你欠{name}的已还清"
    return settled + (f"，多还了 {money(surplus)}" if surplus else "") if debt else ""


def _say_members(ctx: Context, entry: Entry) -> str:
    standing, pair = standing_of(ctx), {entry.member_id, *entry.shares}
    names = standing.names
    lines = [
        f"{names[payer]}还欠{names[receiver]} {money(fen)}"
        for payer, receiver, fen in standing.transfers
        if pair & {payer, receiver}
    ]
    debtor = next(iter(entry.shares.values())).name if entry.kind is Kind.LEND else entry.member_name
    is_clear = entry.kind is Kind.REPAY and not any(entry.member_id in t[:2] for t in standing.transfers)
    return f"{debtor}已结清" if is_clear or not lines else "连同 AA 一起算：" + "，".join(lines)


def still_owed(ctx: Context, entry: Entry) -> int:
    """Of the debt that a repayment lowers. Between members, it is all that the payer still has to hand over."""
    assert entry.kind is not None
    if entry.shares:
        return max(0, -standing_of(ctx).balances.get(entry.member_id, 0))
    return sum(
        debt.left for debt in _debts(ctx) if (debt.party, debt.kind) == (entry.party, LOAN_OF[entry.kind])
    )


class DebtsArgs(Args):
    party: str | None = Field(None, title="名字", max_length=LONGEST_NAME)


@functions.add(description="查谁欠我、我欠谁", examples=["谁还欠我钱"], verbatim=True)
def ledger_debts(ctx: Context, args: DebtsArgs) -> FunctionResult:
    name = name_in(args.party)
    if not (found := _open_debts(ctx, name)):
        nothing = f"你和{name}之间没有未还的账。" if name else "没有人欠你钱，你也不欠别人。"
        return FunctionResult.reply(nothing + ("" if name else "记一笔可以说「借给小王500」。"))
    lines = []
    for kind, heading in ((Kind.LEND, "别人共欠你"), (Kind.BORROW, "你共欠别人")):
        side = sorted((owed for owed in found if owed.kind is kind), key=lambda owed: -owed.fen)
        if len(side) > 1:
            cut = f"，最多的 {_MOST_LINES} 位" if len(side) > _MOST_LINES else ""
            lines.append(f"{heading} {money(sum(owed.fen for owed in side))}{cut}：")
        lines += map(_say_open, side[:_MOST_LINES])
    return FunctionResult("\n".join(lines), foreign=ctx.chat.is_group)
