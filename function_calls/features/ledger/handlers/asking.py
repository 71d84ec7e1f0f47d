"""Totals and lists."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from chinese.calendars import period
from function_calls.arguments import Days, PastDays
from function_calls.context import Context
from function_calls.features.ledger.handlers.report import report, say_period
from function_calls.features.ledger.handlers.wording import (
    LIST_TOPIC,
    TYPE_NAMES,
    money,
    say_budget,
    say_entry,
)
from function_calls.people import resolve
from function_calls.spec import Args, FunctionResult, Functions, Source
from services.ledger.book import UNCLASSIFIED, WHOLE, Selection
from services.ledger.model import EntryType
from storage.identity import EVERYONE

functions = Functions()

_MOST_LINES = 30
_TOP_CATEGORIES = 3


class QueryArgs(Args):
    period: PastDays | None = Field(None, description="如 上周、2月")
    category: str | None = Field(None, title="分类", max_length=30)
    keyword: str | None = Field(None, title="关键词", max_length=30)
    type: Literal["expense", "income"] | None = None
    view: Literal["total", "list", "largest", "report"] = "total"
    limit: Annotated[int, Source.CODE] = Field(10, title="笔数", ge=1)
    who: Annotated[str | None, Source.CODE] = Field(None, title="名字", max_length=50)
    ever: Annotated[bool, Source.CODE] = False


@functions.add(
    description="查账：合计、明细、最大几笔、月报",
    examples=["这个月花了多少", "上周吃饭花了多少", "最近的账单", "记账月报"],
    verbatim=True,
)
def ledger_query(ctx: Context, args: QueryArgs) -> FunctionResult:
    days = args.period
    if days is None and (args.view == "report" or not (args.ever or args.view == "list")):
        days = Days(*period(ctx.today, "month"))
    selection, label = _selected(ctx, args, days)
    if days and args.view == "report" and not (selection.category or selection.keyword):
        lines = report(ctx, replace(selection, type=None), days, label)
    elif args.view in ("list", "largest"):
        lines = _listing(ctx, args, selection, label)
    else:
        lines = _total(ctx, args, selection, label)
    return FunctionResult("\n".join(lines), foreign=ctx.chat.is_group or args.view != "total")


def _selected(ctx: Context, args: QueryArgs, days: Days | None) -> tuple[Selection, str]:
    """The entries meant, and the words for them. A word that is no category is looked for in the summaries."""
    category, keyword = args.category, args.keyword
    if category and category != UNCLASSIFIED:
        category = ctx.services.ledger.categories.resolve(ctx.chat, category)
        keyword = keyword or (None if category else args.category)
    member_id, name = None, "本群" if ctx.chat.is_group else ""
    if args.who and ctx.chat.is_group and EVERYONE not in (named := resolve(ctx, [args.who])):
        member_id, name = next(iter(named.items()))
    first, last = days or (None, None)
    kind = EntryType(args.type) if args.type else None
    words = (name, say_period(days, ctx.today) if days else "至今", category, keyword and f"「{keyword}」")
    keyword = keyword and (keyword.removeprefix("买") or keyword)  # 买药 also finds 感冒药.
    return Selection(ctx.chat, first, last, kind, category, keyword, member_id), " ".join(filter(None, words))


def _total(ctx: Context, args: QueryArgs, selection: Selection, label: str) -> list[str]:
    books = ctx.services.ledger.books
    totals = books.totals(selection)
    kinds = [kind for kind in (EntryType.EXPENSE, EntryType.INCOME) if kind in totals]
    if not kinds:
        return [f"{label} 没有{TYPE_NAMES[selection.type] if selection.type else '收支'}记录，合计 0.00 元。"]
    parts = [f"{TYPE_NAMES[kind]} {money(totals[kind].fen)}（{totals[kind].entries} 笔）" for kind in kinds]
    if len(kinds) == 2:
        parts.append(f"结余 {money(totals[EntryType.INCOME].fen - totals[EntryType.EXPENSE].fen)}")
    lines = [f"{label} {'，'.join(parts)}"]
    main = replace(selection, type=kinds[0])
    if selection.category and args.category != selection.category and not selection.keyword:
        # 打车 stands for 交通, but the member may have meant only the rides.
        part = books.totals(replace(main, keyword=args.category)).get(kinds[0])
        if part and part != totals[kinds[0]]:
            lines.append(f"其中「{args.category}」{money(part.fen)}（{part.entries} 笔）")
    elif not (selection.category or selection.keyword) and len(top := books.by_category(main)) > 1:
        largest = list(top.items())[:_TOP_CATEGORIES]
        lines.append("其中" + "，".join(f"{name} {money(total.fen)}" for name, total in largest))
    whole_month = (selection.first, selection.last) == period(ctx.today, "month")
    if whole_month and EntryType.EXPENSE in kinds and not (selection.keyword or selection.member_id):
        budgets = books.budgets(ctx.chat, ctx.today)
        lines += [say_budget(b) for b in budgets if b.category == (selection.category or WHOLE)]
    return lines


def _listing(ctx: Context, args: QueryArgs, selection: Selection, label: str) -> list[str]:
    books, by_amount = ctx.services.ledger.books, args.view == "largest"
    if by_amount:
        selection = replace(selection, type=selection.type or EntryType.EXPENSE)
    entries = books.latest(selection, min(args.limit, _MOST_LINES), by_amount=by_amount)
    if not entries:
        return [f"{label} 没有账目。记一笔可以说「午饭 25」。"]
    if not by_amount:
        entries.reverse()
    ctx.open_topic(LIST_TOPIC, {"numbers": [entry.number for entry in entries]})
    totals = books.totals(selection)
    count = sum(total.entries for total in totals.values())
    sums = [f"{TYPE_NAMES[kind]} {money(totals[kind].fen)}" for kind in EntryType if kind in totals]
    cut = (
        f"。{'最大' if by_amount else '最近'}的 {len(entries)} 笔"
        if by_amount or count > len(entries)
        else ""
    )
    return [
        f"{label} 共 {count} 笔，{'，'.join(sums)}{cut}：",
        *(say_entry(e, ctx.today) + (f" {e.member_name}" if ctx.chat.is_group else "") for e in entries),
    ]
