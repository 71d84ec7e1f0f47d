"""Totals and lists."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from chinese.calendars import period
from function_calls.arguments import Days, PastDays
from function_calls.context import Context
from function_calls.features.ledger.handlers.report import chart, report, say_period
from function_calls.features.ledger.handlers.subjects import (
    has_subject,
    is_whole_book,
    narrowed,
    nearest,
    searching,
)
from function_calls.features.ledger.handlers.totals import say_nothing, say_profit, say_sums, say_total
from function_calls.features.ledger.handlers.wording import LIST_TOPIC, say_entry
from function_calls.people import resolve
from function_calls.spec import Args, FunctionResult, Functions, Source
from services.ledger.book import Selection
from services.ledger.model import KIND_NAMES, EntryType
from storage.identity import EVERYONE

functions = Functions()

_MOST_LINES = 30


class QueryArgs(Args):
    period: PastDays | None = Field(None, description="如 上周、2月")
    category: str | None = Field(None, title="分类", description="或项目", max_length=30)
    keyword: str | None = Field(None, title="关键词", max_length=30)
    type: Literal["expense", "income"] | None = None
    view: Literal["total", "list", "largest", "report", "profit"] = "total"
    limit: Annotated[int, Source.CODE] = Field(10, title="笔数", ge=1)
    who: Annotated[str | None, Source.CODE] = Field(None, title="名字", max_length=50)
    ever: Annotated[bool, Source.CODE] = False


@functions.add(
    description="查账：合计、明细、最大几笔、月报、利润",
    examples=["这个月花了多少", "上周吃饭花了多少", "最近的账单", "记账月报"],
    verbatim=True,
)
def ledger_query(ctx: Context, args: QueryArgs) -> FunctionResult:
    selection, member = _selected(ctx, args)
    readings = [each for each in _readings(selection) if ctx.services.ledger.books.totals(each)]
    lines, picture = [], None
    if not readings and (near := nearest(ctx, selection)):
        readings = [near]
        lines.append(f"{say_nothing(selection, _label(ctx, selection, member))}。最接近的是：")
    for each in readings or [selection]:
        label = _label(ctx, each, member)
        if args.view == "report" and (days := _days(each)) and not has_subject(replace(each, project=None)):
            whole = replace(each, type=None)
            lines += report(ctx, whole, days, label)
            picture = chart(ctx, whole, days, label)
        else:
            lines += _answer(ctx, args, each, label)
    return FunctionResult("\n".join(lines), foreign=ctx.chat.is_group or args.view != "total", file=picture)


def _selected(ctx: Context, args: QueryArgs) -> tuple[Selection, str]:
    """The entries meant, and whose they are."""
    member_id, name = None, "本群" if ctx.chat.is_group else ""
    if args.who and ctx.chat.is_group and EVERYONE not in (named := resolve(ctx, [args.who])):
        member_id, name = next(iter(named.items()))
    type = EntryType(args.type) if args.type and args.view != "profit" else None
    selection = narrowed(ctx, Selection(ctx.chat, type=type, member_id=member_id), args.category)
    if args.keyword and not is_whole_book(args.keyword):
        # The model may give a project or a kind as the keyword, but a category there is a word to look for.
        other = narrowed(ctx, selection, args.keyword)
        selection = other if other.category == selection.category else searching(selection, args.keyword)
    days = args.period
    if (
        days is None
        and not selection.project
        and (args.view == "report" or not (args.ever or args.view == "list"))
    ):
        days = Days(*period(ctx.today, "month"))
    first, last = days or (None, None)
    return replace(selection, first=first, last=last), name


def _readings(selection: Selection) -> list[Selection]:
    """转账 and 退款 are categories too: of money sent to others, and of refunds that were booked as income."""
    if not selection.kind:
        return [selection]
    category = KIND_NAMES[selection.kind].removesuffix("到账")
    return [selection, replace(selection, kind=None, category=category)]


def _label(ctx: Context, selection: Selection, member: str) -> str:
    """What is counted."""
    days = _days(selection)
    words = (
        *(member, selection.project, say_period(days, ctx.today) if days else "至今", selection.category),
        *(selection.kind and KIND_NAMES[selection.kind], selection.keyword and f"「{selection.keyword}」"),
    )
    return " ".join(filter(None, words))


def _days(selection: Selection) -> Days | None:
    return Days(selection.first, selection.last) if selection.first and selection.last else None


def _answer(ctx: Context, args: QueryArgs, selection: Selection, label: str) -> list[str]:
    if args.view in ("list", "largest"):
        return _listing(ctx, args, selection, label)
    if args.view == "profit" and not selection.kind:
        return say_profit(ctx, selection, label)
    return say_total(ctx, selection, label, args.category)


def _listing(ctx: Context, args: QueryArgs, selection: Selection, label: str) -> list[str]:
    books, by_amount = ctx.services.ledger.books, args.view == "largest"
    if by_amount and not selection.kind:
        selection = replace(selection, type=selection.type or EntryType.EXPENSE)
    entries = books.latest(selection, min(args.limit, _MOST_LINES), by_amount=by_amount)
    if not entries:
        return [f"{label} 没有账目。记一笔可以说「午饭 25」。"]
    if not by_amount:
        entries.reverse()
    ctx.open_topic(LIST_TOPIC, {"numbers": [entry.number for entry in entries]})
    totals = books.totals(selection)
    count = sum(total.entries for total in totals.values())
    cut = (
        f"。{'最大' if by_amount else '最近'}的 {len(entries)} 笔"
        if by_amount or count > len(entries)
        else ""
    )
    return [
        f"{label} {'' if selection.kind else f'共 {count} 笔，'}{say_sums(selection, totals)}{cut}：",
        *(say_entry(e, ctx.today) + (f" {e.member_name}" if ctx.chat.is_group else "") for e in entries),
    ]
