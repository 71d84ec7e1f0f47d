"""Who owes the sender and whom they owe, and how a debt stands after an entry."""

from collections.abc import Sequence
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
from function_calls.features.ledger.handlers.standing import Standing, standing_of
from function_calls.features.ledger.handlers.wording import money
from function_calls.spec import Args, FunctionResult, Functions
from services.ledger.book import Entry
from services.ledger.book.debts import LOAN_OF, Debt, debts
from services.ledger.model import Kind

functions = Functions()

_MOST_LINES = 30


class OpenDebt(NamedTuple):
    """A debt of the sender's that is not settled."""

    name: str
    kind: Kind
    fen: int
    member_id: str | None = None


def own_debts(ctx: Context) -> list[Debt]:
    return debts(ctx.services.ledger.books.loans(ctx.chat, ctx.sender.id))


def open_debts(ctx: Context, name: str | None = None) -> list[OpenDebt]:
    """With everyone, or with whoever has this name."""
    outside = [OpenDebt(debt.party or SOMEBODY, debt.kind, debt.left) for debt in own_debts(ctx) if debt.left]
    inside = _with_members(ctx, standing_of(ctx)) if ctx.chat.is_group else []
    if not name:
        return outside + inside
    names = alike(name, [owed.name for owed in outside])
    member = member_named(ctx, name)
    named = [owed for owed in inside if member and owed.member_id == member[0]]
    return named + [owed for owed in outside if owed.name in names and not (named and owed.name != name)]


def _with_members(ctx: Context, standing: Standing) -> list[OpenDebt]:
    me, names = ctx.sender.id, standing.names
    return [
        OpenDebt(names[payer], Kind.LEND, fen, payer)
        if receiver == me
        else OpenDebt(names[receiver], Kind.BORROW, fen, receiver)
        for payer, receiver, fen in standing.transfers
        if me in (payer, receiver)
    ]


def say_open(owed: OpenDebt) -> str:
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
    debt = next((debt for debt in own_debts(ctx) if (debt.party, debt.kind) == (entry.party, kind)), None)
    surplus = debt.surplus.get(entry.number, 0) if debt else 0
    if surplus == entry.fen:
        return "账上没有对应的欠款，只记下了这笔还款"
    if debt and debt.left:
        return say_open(OpenDebt(name, kind, debt.left))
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
        debt.left for debt in own_debts(ctx) if (debt.party, debt.kind) == (entry.party, LOAN_OF[entry.kind])
    )


class DebtsArgs(Args):
    party: str | None = Field(None, title="名字", max_length=LONGEST_NAME)


@functions.add(description="查谁欠我、我欠谁", examples=["谁还欠我钱"], verbatim=True)
def ledger_debts(ctx: Context, args: DebtsArgs) -> FunctionResult:
    name = name_in(args.party)
    if not (found := open_debts(ctx, name)):
        nothing = f"你和{name}之间没有未还的账。" if name else "没有人欠你钱，你也不欠别人。"
        return FunctionResult.reply(nothing + ("" if name else "记一笔可以说「借给小王500」。"))
    lines = []
    for kind, heading in ((Kind.LEND, "别人共欠你"), (Kind.BORROW, "你共欠别人")):
        side = sorted((owed for owed in found if owed.kind is kind), key=lambda owed: -owed.fen)
        if len(side) > 1:
            cut = f"，最多的 {_MOST_LINES} 位" if len(side) > _MOST_LINES else ""
            lines.append(f"{heading} {money(sum(owed.fen for owed in side))}{cut}：")
        lines += map(say_open, side[:_MOST_LINES])
    return FunctionResult("\n".join(lines), foreign=ctx.chat.is_group)
