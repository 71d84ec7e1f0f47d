"""Correcting, deleting and taking back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from function_calls.arguments import PastDay
from function_calls.context import Context
from function_calls.features.ledger.handlers.debts import say_balances
from function_calls.features.ledger.handlers.kinds import TypeWord, meaning, placed, say_effects
from function_calls.features.ledger.handlers.loans import which_way
from function_calls.features.ledger.handlers.parties import LONGEST_NAME
from function_calls.features.ledger.handlers.picking import Pick, pick
from function_calls.features.ledger.handlers.projects import project_to_join
from function_calls.features.ledger.handlers.values import Fen, category_named, guessed
from function_calls.features.ledger.handlers.wording import (
    confirm,
    follow_up,
    money,
    say_entry,
    say_shares,
    warnings,
)
from function_calls.spec import Args, FunctionResult, Functions, Refusal, Source
from function_calls.undo import NOTHING_MORE, last_write, take_back
from services.ledger.book import Entry
from services.ledger.book.debts import LOAN_OF
from services.ledger.book.refunds import Purchase
from services.ledger.book.splitting import rescaled
from services.ledger.model import CategorySource, EntryType, Kind
from storage.changes import Change

functions = Functions()

_ENTRY_WRITES = [
    f"ledger_{verb}" for verb in ("add", "read", "update", "delete", "split", "repay", "settle_all")
]
_MOST_FOLLOWED = 20


class UpdateArgs(Pick):
    amount: Fen | None = None
    category: str | None = Field(None, title="分类", max_length=30)
    summary: Annotated[str | None, Source.TEXT] = Field(None, title="备注", max_length=100)
    date: PastDay | None = None
    type: Literal[TypeWord, "neutral"] | None = None
    claim: bool | None = Field(None, description="是否待报销")
    party: Annotated[str | None, Source.TEXT] = Field(None, title="名字", max_length=LONGEST_NAME)
    project: Annotated[str | None, Source.CODE] = Field(None, title="项目名", max_length=30)
    parent: Annotated[int | None, Source.CODE] = Field(None, title="编号", ge=0, le=10**9)
    """The purchase that the member chose for a refund, or 0 for none."""


@functions.add(
    description="改一笔账。默认刚记的",
    examples=["把上一笔改成35", "第3笔改成交通"],
    writes="改|错|换|应该|其实|不是|不对|更正|算|归|是|报销",
)
def ledger_update(ctx: Context, args: UpdateArgs) -> FunctionResult:
    changes = (args.amount, args.category, args.summary, args.date, args.type, args.party, args.project)
    if not any(changes) and args.claim is None:
        raise Refusal(
            "要改成什么？可以说「上一笔改成35」「上一笔改成交通」「上一笔改成收入」或「上一笔改成昨天」。"
        )
    if args.type == "loan":
        raise which_way(args.party)
    before = pick(ctx, args)
    entry, *further = _placed(ctx, _corrected(ctx, before, args), args)
    if entry == before:
        raise Refusal(f"这笔本来就是 {say_entry(before, ctx.today)}，没有改动。")
    return save_change(ctx, before, entry, further)


def save_change(ctx: Context, before: Entry, changed: Entry, further: Sequence[Entry] = ()) -> FunctionResult:
    """`further` are new entries for the parts that did not fit, as when one sum reimburses two claims."""
    books = ctx.services.ledger.books
    purchase = books.purchase(ctx.chat, before.number)
    refunds = purchase.refunds if purchase else ()
    back = -sum(each.fen for each in refunds)
    if changed.type is EntryType.EXPENSE and 0 < changed.fen < min(back, before.fen):
        raise Refusal(f"#{before.number} 已经退回或报销了 {money(back)}，金额不能比这少，没有改动。")
    entry = books.save(changed)
    lines = [f"已改为 {say_entry(entry, ctx.today)}", *say_shares(entry), *warnings(ctx, entry, before)]
    added = [books.insert(ctx.chat, replace(each, id=0)) for each in further]
    lines += [confirm(ctx, each) for each in added]
    lines += [
        f"跟着改了 {say_entry(refund, ctx.today)}"
        for refund in books.with_ids([each.id for each in refunds])
        if refund not in refunds
    ]
    follow_up(ctx, "change", [entry, *added])
    return FunctionResult.reply("\n".join([*lines, *say_effects(ctx, [entry, *added])]))


def _retyped(ctx: Context, before: Entry, args: UpdateArgs) -> Entry:
    # A bare 报销 comes as both: it marks money that went out, and names money that came in.
    came_in = before.parent or (args.type == "reimbursed" and before.type is not EntryType.EXPENSE)
    if args.claim and not came_in:
        type, kind = meaning(EntryType.EXPENSE, claim=True)
    elif args.type:
        type, kind = meaning(args.type, before.kind is Kind.CLAIM and args.claim is None)
    else:
        type, kind = before.type, None if (before.kind, args.claim) == (Kind.CLAIM, False) else before.kind
    if kind is before.kind and (kind or type is before.type):
        return before
    if type is before.type is EntryType.EXPENSE and before.fen > 0:
        return replace(before, kind=kind)
    is_shared = before.type is EntryType.NEUTRAL or set(before.shares) != {before.member_id}
    if before.shares and is_shared and not before.parent:
        raise Refusal("AA 的账和成员之间的借还款不能改收支类型，请删掉重记。")
    if kind in LOAN_OF and before.member_id != ctx.sender.id:
        raise Refusal(f"#{before.number} 是{before.member_name}的账，借还款请本人来记。")
    party = before.party if kind in LOAN_OF and before.kind in LOAN_OF else None
    return replace(before, type=type, kind=kind, fen=abs(before.fen), shares={}, party=party, parent=None)


def _placed(ctx: Context, entry: Entry, args: UpdateArgs) -> list[Entry]:
    """Where the correction calls for it, the entry is tied anew to a purchase, a debt or a payer."""
    books = ctx.services.ledger.books
    if entry.parent and (purchase := books.purchase(ctx.chat, entry.parent)):
        if args.date or args.category or args.project or args.party or args.claim:
            raise Refusal(f"这笔跟着原来的 #{entry.parent} 走，没有改动。要改请改那一笔。")
        others = Purchase(purchase.entry, [each for each in purchase.refunds if each.id != entry.id])
        if -entry.fen > others.left:
            raise Refusal(f"原来的 #{entry.parent} 只剩 {money(others.left)}，不能退得比这多，没有改动。")
        return [replace(entry, shares=others.lowered_by(entry, -entry.fen).shares) if args.amount else entry]
    is_unplaced = entry.type is EntryType.NEUTRAL and not entry.shares and args.type
    if not (is_unplaced or args.party):
        return [entry]
    if entry.shares:
        raise Refusal("AA 的账和成员之间的借还款不能换人，请删掉重记。")
    # As it stood, it could be taken for its own purchase or its own debt.
    books.save(entry if entry.type is EntryType.EXPENSE else replace(entry, kind=None))
    return placed(ctx, replace(entry, party=args.party or entry.party), args.parent)


def _corrected(ctx: Context, before: Entry, args: UpdateArgs) -> Entry:
    entry = _retyped(ctx, before, args)
    project = project_to_join(ctx, args.project) if args.project else entry.project
    entry = replace(entry, summary=args.summary or entry.summary, project=project)
    if args.amount:
        fen = -args.amount if entry.fen < 0 else args.amount
        entry = replace(entry, fen=fen, shares=rescaled(entry.shares, fen, entry.member_id))
    if args.date:
        if args.date > ctx.today:
            raise Refusal("那天还没到，不能把账记到以后。")
        entry = replace(entry, day=args.date, at=entry.at + (args.date - entry.day))
    if args.category:
        chosen = category_named(ctx, args.category, entry.type)
        return replace(entry, category=chosen, category_source=CategorySource.USER)
    reworded = entry.summary != before.summary and before.category_source != CategorySource.USER
    if (reworded and not entry.parent) or entry.type is not before.type:
        category, source = guessed(ctx, entry.summary, entry.type)
        if category or entry.type is not before.type:
            return replace(entry, category=category, category_source=source)
    return entry


@functions.add(
    description="删一笔账。默认刚记的",
    examples=["删除上一笔", "删除第3笔"],
    writes="删|撤|去掉|取消|不要|不算|作废|别记|不用记|划掉|记重",
)
def ledger_delete(ctx: Context, args: Pick) -> FunctionResult:
    entry = pick(ctx, args)
    books = ctx.services.ledger.books
    purchase = books.purchase(ctx.chat, entry.number)
    gone = [entry, *(purchase.refunds if purchase else ())]
    books.hide(ctx.chat, [entry.number])
    follow_up(ctx, "delete", [entry])
    said = "\n".join(f"已删除 {say_entry(each, ctx.today)}" for each in gone)
    return FunctionResult.reply(
        "\n".join([f"{said}。" + ctx.hint("回复「撤销」可恢复"), *say_balances(ctx, gone)])
    )


@functions.add(
    description="撤销刚才的记账、修改或删除",
    examples=["撤销记账"],
    writes="撤|恢复",
    for_model=False,
    no_undo=NOTHING_MORE,
)
def ledger_undo(ctx: Context, args: Args) -> FunctionResult:
    write = last_write(ctx, among=_ENTRY_WRITES)
    return take_back(ctx, write, confirmed=True) if write else ledger_delete(ctx, Pick())


def restored(ctx: Context, changes: Sequence[Change]) -> list[str]:
    changed = {change.key[0]: change for change in changes if change.table == "ledger_entries"}
    # A repayment also writes down the shares of earlier entries, which the member never saw.
    changed = {key: change for key, change in changed.items() if change.before is None} or changed
    if not changed:
        return []
    entries = ctx.services.ledger.books.with_ids(changed)
    _keep_refunds_true(ctx, entries)
    follow_up(ctx, "undo", entries[-_MOST_FOLLOWED:])
    return [f"{_say_undone(changed[entry.id])} {say_entry(entry, ctx.today)}" for entry in entries]


def _keep_refunds_true(ctx: Context, entries: list[Entry]) -> None:
    """Since the write that is taken back, another member may have changed a purchase or booked its refund."""
    books = ctx.services.ledger.books
    for number in {entry.parent or entry.number for entry in entries}:
        if not books.realign(ctx.chat, number):
            raise Refusal(f"没有撤销：#{number} 或它的退款后来有过变动，撤销了会对不上。")


def _say_undone(change: Change) -> str:
    if change.before is None:
        return "已撤销"
    if "hidden" in change.before:
        return "已重新合并" if change.before["hidden"] else "已恢复"
    return "已改回"
