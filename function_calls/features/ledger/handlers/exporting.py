"""A book as a workbook."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from function_calls import people
from function_calls.context import Context
from function_calls.exporting import (
    ExportArgs,
    exported,
    require_here,
    require_own_rows,
    require_room,
    say_days,
)
from function_calls.features.ledger.handlers.subjects import narrowed
from function_calls.features.ledger.handlers.totals import say_sums
from function_calls.spec import FunctionResult, Functions, Refusal
from services.ledger.book import Selection
from services.ledger.export import ledger_tables
from services.ledger.model import KIND_NAMES, TYPE_NAMES, EntryType

functions = Functions()

_IN_PRIVATE = "你自己的账本不会发到群里，请私聊我说：导出账单"


class LedgerExportArgs(ExportArgs):
    type: Literal["expense", "income"] | None = None
    category: str = Field("", max_length=30, title="分类")
    who: str = Field("", max_length=50, title="名字")
    own_book: bool = False


@functions.add(
    description="把账导出成 Excel",
    examples=["导出账单", "把上个月的账导成Excel发我"],
    slow=True,
    for_model=False,
)
def ledger_export(ctx: Context, args: LedgerExportArgs) -> FunctionResult:
    """The book is always that of the chat which gets the file. No argument can name another."""
    if args.own_book and ctx.chat.is_group:
        raise Refusal(_IN_PRIVATE)
    require_here(ctx, args)
    require_own_rows(ctx, args)
    books, (selection, title) = ctx.services.ledger.books, _selected(ctx, args)
    totals = books.totals(selection)
    aside = f"\n这是群里的公账。{_IN_PRIVATE}" if ctx.chat.is_group and ctx.schedule_id is None else ""
    if not (count := sum(total.entries for total in totals.values())):
        raise Refusal(f"{title}是空的，没有可导出的。{aside}")
    require_room(count)
    contents = f"共 {count} 笔，{say_sums(selection, totals)}。{aside}"
    return exported(title, contents, *ledger_tables(books, selection, ctx.zone))


def _selected(ctx: Context, args: LedgerExportArgs) -> tuple[Selection, str]:
    """The entries meant, and what to call them."""
    first, last = args.date or (None, None)
    selection = Selection(ctx.chat, first, last, EntryType(args.type) if args.type else None)
    selection, name = narrowed(ctx, selection, args.category), ""
    if args.who and ctx.chat.is_group:
        member_id, name = people.one(ctx, args.who, Refusal("一次只能导出一个人的，或者说：导出账单"))
        selection = replace(selection, member_id=member_id)
    words = (
        *("本群" if ctx.chat.is_group else "", name, selection.project, selection.category),
        *(selection.kind and KIND_NAMES[selection.kind], selection.keyword and f"「{selection.keyword}」"),
        f"{say_days(args.date) if args.date else '全部'}{TYPE_NAMES[selection.type] if selection.type else ''}账单",
    )
    return selection, " ".join(filter(None, words))
