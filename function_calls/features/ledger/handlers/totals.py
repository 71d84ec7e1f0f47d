"""The sums of a selection in words, and what they leave out."""

from dataclasses import replace

from chinese.calendars import period
from function_calls.context import Context
from function_calls.features.ledger.handlers.subjects import has_subject
from function_calls.features.ledger.handlers.wording import money, say_budget
from services.ledger.book import WHOLE, Selection, Total
from services.ledger.model import COUNTED_TYPES, KIND_NAMES, TYPE_NAMES, EntryType, Kind

_TOP_CATEGORIES = 3
_NOTHING = Total(0, 0)
_NEVER_TAKEN_FOR: dict[EntryType | None, tuple[Kind, ...]] = {
    EntryType.EXPENSE: (Kind.BORROW, Kind.COLLECT),
    EntryType.INCOME: (Kind.TRANSFER, Kind.LEND, Kind.REPAY),
}


def say_total(ctx: Context, selection: Selection, label: str, said: str | None) -> list[str]:
    """`said` is the member's own word for the subject."""
    books = ctx.services.ledger.books
    totals = books.totals(selection)
    if selection.kind and totals:
        return [f"{label} {say_sums(selection, totals)}", *_explain_kind(selection, totals)]
    types = [type for type in COUNTED_TYPES if type in totals]
    if not types and totals and has_subject(selection):
        return [f"{label} 不计收支 {_counted(totals[EntryType.NEUTRAL])}"]
    if not types:
        return [f"{say_nothing(selection, label)}，合计 0.00 元。", *say_left_out(ctx, selection)]
    parts = [f"{TYPE_NAMES[type]} {_counted(totals[type])}" for type in types]
    if len(types) == 2:
        parts.append(f"结余 {money(totals[EntryType.INCOME].fen - totals[EntryType.EXPENSE].fen)}")
    main = replace(selection, type=types[0])
    lines = [f"{label} {'，'.join(parts)}", *_parts(ctx, main, totals[types[0]], said)]
    lines += say_left_out(ctx, selection)
    is_budgeted = not (selection.keyword or selection.member_id or selection.project)
    if (
        is_budgeted
        and (selection.first, selection.last) == period(ctx.today, "month")
        and EntryType.EXPENSE in types
    ):
        budgets = books.budgets(ctx.chat, ctx.today)
        lines += [say_budget(b) for b in budgets if b.category == (selection.category or WHOLE)]
    return lines


def say_profit(ctx: Context, selection: Selection, label: str) -> list[str]:
    totals = ctx.services.ledger.books.totals(selection)
    costs, takings = (totals.get(type, _NOTHING) for type in COUNTED_TYPES)
    if not costs.entries and not takings.entries:
        return [f"{say_nothing(selection, label)}。记一笔可以说「营业额 800」或「进货 300」。"]
    profit = takings.fen - costs.fen
    result = f"亏损 {money(-profit)}" if profit < 0 else f"利润 {money(profit)}"
    margin = f"，利润率 {profit / takings.fen:.0%}" if 0 < profit <= takings.fen else ""
    lines = [f"{label} 收入 {_counted(takings)}，支出 {_counted(costs)}，{result}{margin}"]
    for type in reversed(COUNTED_TYPES):
        lines += [f"{TYPE_NAMES[type]}里{top}" for top in _top(ctx, replace(selection, type=type))]
    return [*lines, "这些收入都算作营业额，支出都算作成本", *say_left_out(ctx, selection)]


def say_nothing(selection: Selection, label: str) -> str:
    what = "" if selection.kind else TYPE_NAMES[selection.type] if selection.type else "收支"
    return f"{label} 没有{what}记录"


def say_sums(selection: Selection, totals: dict[str, Total]) -> str:
    """On one line. Money that came back is stored negative where it lowers a purchase."""
    if selection.kind:
        fen, entries = (
            sum(abs(each.fen) for each in totals.values()),
            sum(each.entries for each in totals.values()),
        )
        return _counted(Total(fen, entries))
    return "，".join(f"{TYPE_NAMES[type]} {money(totals[type].fen)}" for type in EntryType if type in totals)


def say_left_out(ctx: Context, selection: Selection) -> list[str]:
    """What a member may miss in the total, or not expect there."""
    books, notes = ctx.services.ledger.books, []
    if selection.type is not EntryType.INCOME:
        spent = books.by_kind(replace(selection, type=EntryType.EXPENSE))
        back = [kind for kind in (Kind.REFUND, Kind.REIMBURSED) if kind in spent]
        notes += [f"已减去{KIND_NAMES[kind]} {money(-spent[kind].fen)}" for kind in back]
        claims = books.purchases(replace(selection, kind=Kind.CLAIM)) if Kind.CLAIM in spent else []
        if waiting := sum(max(claim.left, 0) for claim in claims):
            notes.append(f"含待报销 {money(waiting)}")
    moved = [
        f"{KIND_NAMES[kind] if kind else '其他'} {money(total.fen)}"
        for kind, total in books.by_kind(replace(selection, type=EntryType.NEUTRAL)).items()
        if kind not in _NEVER_TAKEN_FOR.get(selection.type, ())
    ]
    if moved:
        notes.append(f"另有{'、'.join(moved)}，不计收支")
    return ["；".join(notes)] if notes else []


def _parts(ctx: Context, selection: Selection, whole: Total, said: str | None) -> list[str]:
    books = ctx.services.ledger.books
    if selection.keyword:
        if not selection.synonyms or whole == _sum(ctx, replace(selection, synonyms=())):
            return []
        alone = (replace(selection, keyword=word, synonyms=()) for word in selection.synonyms)
        return ["算上了" + "".join(f"「{each.keyword}」" for each in alone if books.totals(each))]
    if not selection.category:
        return [f"其中{top}" for top in _top(ctx, selection)]
    # 打车 stands for 交通, but the member may have meant only the rides.
    part = _sum(ctx, replace(selection, keyword=said)) if said != selection.category else whole
    return [f"其中「{said}」{_counted(part)}"] if part not in (whole, _NOTHING) else []


def _explain_kind(selection: Selection, totals: dict[str, Total]) -> list[str]:
    if (lowering := totals.get(EntryType.EXPENSE)) is None:
        return ["自己账户之间的，不计收支" if selection.kind is Kind.TRANSFER else "不计收支"]
    return [
        "已从支出里减去" if len(totals) == 1 else f"其中 {money(-lowering.fen)}已从支出里减去，其余不计收支"
    ]


def _top(ctx: Context, selection: Selection) -> list[str]:
    """One line, or none where all is in one category."""
    totals = ctx.services.ledger.books.by_category(selection)
    largest = [(name, total) for name, total in totals.items() if total.fen][:_TOP_CATEGORIES]
    return ["，".join(f"{name} {money(total.fen)}" for name, total in largest)] if len(largest) > 1 else []


def _sum(ctx: Context, selection: Selection) -> Total:
    """For a selection of one type."""
    return next(iter(ctx.services.ledger.books.totals(selection).values()), _NOTHING)


def _counted(total: Total) -> str:
    return f"{money(total.fen)}（{total.entries} 笔）"
