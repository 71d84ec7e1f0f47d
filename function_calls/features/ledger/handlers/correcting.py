"""Correcting, deleting and taking back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from function_calls.arguments import PastDay
from function_calls.context import Context
from function_calls.features.ledger.handlers.picking import Pick, pick
from function_calls.features.ledger.handlers.values import Fen, category_named, guessed
from function_calls.features.ledger.handlers.wording import (
    follow_up,
    say_entry,
    say_shares,
    warnings,
)
from function_calls.spec import Args, FunctionResult, Functions, Refusal, Source
from function_calls.undo import NOTHING_MORE, last_write, take_back
from services.ledger.book import Entry
from services.ledger.book.splitting import split
from services.ledger.model import CategorySource, EntryType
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
    type: Literal["expense", "income", "neutral"] | None = None


@functions.add(
    description="改一笔账，默认刚记的",
    examples=["把上一笔改成35", "第3笔改成交通"],
    writes="改|错|换|应该|其实|不是|不对|更正|算|归|是",
)
def ledger_update(ctx: Context, args: UpdateArgs) -> FunctionResult:
    if not (args.amount or args.category or args.summary or args.date or args.type):
        raise Refusal(
            "要改成什么？可以说「上一笔改成35」「上一笔改成交通」「上一笔改成收入」或「上一笔改成昨天」。"
        )
    before = pick(ctx, args)
    entry = _corrected(ctx, before, args)
    if entry == before:
        raise Refusal(f"这笔本来就是 {say_entry(before, ctx.today)}，没有改动。")
    return save_change(ctx, before, entry)


def save_change(ctx: Context, before: Entry, changed: Entry) -> FunctionResult:
    entry = ctx.services.ledger.books.save(changed)
    follow_up(ctx, "change", [entry])
    lines = [f"已改为 {say_entry(entry, ctx.today)}", *say_shares(entry), *warnings(ctx, entry, before)]
    return FunctionResult.reply("\n".join(lines))


def _corrected(ctx: Context, before: Entry, args: UpdateArgs) -> Entry:
    entry = replace(before, summary=args.summary or before.summary, type=EntryType(args.type or before.type))
    if entry.type is not before.type:
        if before.shares and (before.type is EntryType.NEUTRAL or set(before.shares) != {before.member_id}):
            raise Refusal("AA 的账和还款不能改收支类型，请删掉重记。")
        entry = replace(entry, fen=abs(entry.fen), shares={})
    if args.amount:
        fen = -args.amount if entry.fen < 0 else args.amount
        names = {member: share.name for member, share in entry.shares.items()}
        entry = replace(entry, fen=fen, shares=split(fen, names, entry.member_id) if names else {})
    if args.date:
        if args.date > ctx.today:
            raise Refusal("那天还没到，不能把账记到以后。")
        entry = replace(entry, day=args.date, at=entry.at + (args.date - entry.day))
    if args.category:
        chosen = category_named(ctx, args.category, entry.type)
        return replace(entry, category=chosen, category_source=CategorySource.USER)
    reworded = entry.summary != before.summary and before.category_source != CategorySource.USER
    if reworded or entry.type is not before.type:
        category, source = guessed(ctx, entry.summary, entry.type)
        if category or entry.type is not before.type:
            return replace(entry, category=category, category_source=source)
    return entry


@functions.add(
    description="删一笔账，默认刚记的",
    examples=["删除上一笔", "删除第3笔"],
    writes="删|撤|去掉|取消|不要|不算|作废|别记|不用记|划掉|记重",
)
def ledger_delete(ctx: Context, args: Pick) -> FunctionResult:
    entry = pick(ctx, args)
    ctx.services.ledger.books.hide(ctx.chat, [entry.number])
    follow_up(ctx, "delete", [entry])
    return FunctionResult.reply(f"已删除 {say_entry(entry, ctx.today)}。回复「撤销」可恢复")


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
    follow_up(ctx, "undo", entries[-_MOST_FOLLOWED:])
    return [f"{_say_undone(changed[entry.id])} {say_entry(entry, ctx.today)}" for entry in entries]


def _say_undone(change: Change) -> str:
    return "已撤销" if change.before is None else "已恢复" if "hidden" in change.before else "已改回"
