"""A period's spending by category, with text bars, the change from the period before, and a chart."""

from dataclasses import replace
from datetime import date, timedelta

from chinese.calendars import Unit, period
from function_calls.arguments import Days
from function_calls.context import Context
from function_calls.features.ledger.handlers.totals import say_left_out
from function_calls.features.ledger.handlers.wording import money, say_budget, say_entry, say_month
from services.canvas import CannotDraw
from services.ledger.book import Selection, Total
from services.ledger.chart import spending_chart
from services.ledger.model import EntryType, yuan
from storage.files import File

_BAR = 10
_MOST_BARS = 10
_NOTHING = Total(0, 0)


def say_period(days: Days, today: date) -> str:
    if _is_whole(days, "month"):
        return say_month(days.first, today)
    return f"{days.first.year}年" if _is_whole(days, "year") else days.describe(today)


def report(ctx: Context, selection: Selection, days: Days, label: str) -> list[str]:
    books = ctx.services.ledger.books
    totals = books.totals(selection)
    spent, earned = (totals.get(kind, _NOTHING) for kind in (EntryType.EXPENSE, EntryType.INCOME))
    if not spent.entries and not earned.entries:
        return [f"{label} 没有收支记录。记一笔可以说「午饭 25」。", *say_left_out(ctx, selection)]
    spending = replace(selection, type=EntryType.EXPENSE)
    earlier = _before(days)
    before = books.by_category(replace(spending, first=earlier.first, last=earlier.last))
    lines = [
        f"{label} 账单",
        f"支出 {money(spent.fen)}（{spent.entries} 笔），收入 {money(earned.fen)}，结余 {money(earned.fen - spent.fen)}",
    ]
    name = say_period(earlier, ctx.today)
    if before:
        unfinished = (
            f"（本期还剩 {(days.last - ctx.today).days} 天）" if days.first <= ctx.today < days.last else ""
        )
        lines.append(_change(spent.fen, sum(total.fen for total in before.values()), name) + unfinished)
    lines += _bars(books.by_category(spending), before)
    lines += [
        f"最大一笔 {say_entry(e, ctx.today)}" for e in books.latest(spending, 1, by_amount=True) if e.fen > 0
    ]
    lines += say_left_out(ctx, selection)
    if _is_whole(days, "month") and days.last >= ctx.today and not (selection.member_id or selection.project):
        lines += map(say_budget, books.budgets(ctx.chat, days.first))
    return lines


def chart(ctx: Context, selection: Selection, days: Days, label: str) -> File | None:
    """The text says it all, so where no picture can be drawn or sent, none is missed."""
    if not ctx.platform.max_upload:
        return None
    try:
        picture = spending_chart(ctx.services.ledger.books, selection, days, f"{label} 账单")
    except CannotDraw:
        return None
    return File(f"账单_{days.first}_{days.last}.png", picture, optional=True) if picture else None


def _change(now: int, then: int, name: str) -> str:
    if now == then:
        return f"支出与{name}持平"
    percent = f"（{(now - then) / then:+.0%}）" if then > 0 else ""
    return f"比{name}的 {money(then)}{'多' if now > then else '少'} {money(abs(now - then))}{percent}"


def _bars(now: dict[str, Total], before: dict[str, Total]) -> list[str]:
    """Bars lead their lines, since chat fonts align nothing else."""
    whole = sum(total.fen for total in now.values() if total.fen > 0) or 1
    rows, lines = list(now.items()), []
    for name, (fen, _) in rows[:_MOST_BARS]:
        share = max(fen, 0) / whole
        filled = max(round(share * _BAR), int(fen > 0))
        change = fen - before.get(name, _NOTHING).fen
        trend = f" {'↑' if change > 0 else '↓'}{yuan(abs(change))}" if before and change else ""
        lines.append(f"{'█' * filled}{'░' * (_BAR - filled)} {name} {yuan(fen)}（{share:.0%}）{trend}")
    if rest := rows[_MOST_BARS:]:
        lines.append(f"其余 {len(rest)} 类共 {money(sum(total.fen for _, total in rest))}")
    return lines


def _before(days: Days) -> Days:
    eve = max(days.first, date(2, 1, 1)) - timedelta(days=1)
    if _is_whole(days, "month"):
        return Days(*period(eve, "month"))
    if _is_whole(days, "year"):
        return Days(date(eve.year, 1, 1), eve)
    return Days(date.fromordinal(max(1, eve.toordinal() - (days.last - days.first).days)), eve)


def _is_whole(days: Days, unit: Unit) -> bool:
    return days == period(days.first, unit)
