"""A period's spending as one picture, laid out for a phone: the totals, the categories and the days."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from chinese.calendars import Span
from services.canvas import Canvas
from services.ledger.book import Books, Selection
from services.ledger.model import EntryType, yuan

_WIDTH, _GAP, _RADIUS = 1080, 36, 32
_LEFT, _RIGHT = 84, _WIDTH - 84
_INNER = _RIGHT - _LEFT
_HEAD, _HEADING, _ROW, _TREND, _PLOT = 440, 116, 104, 470, 230
_MOST_CATEGORIES, _MOST_DAYS, _MOST_MONTHS = 8, 62, 36
_PAPER, _CARD, _INK, _MUTED, _TRACK = "#F1F4F2", "#FFFFFF", "#1C2B27", "#6F7F7A", "#EBF0EE"
_GREEN, _LIGHT_GREEN, _ON_GREEN = "#1F7A63", "#8CCBB8", "#C9E8DE"
_COLOURS = ("#2A9D7F", "#F0A33F", "#4C8FD9", "#E8705F", "#8C76D1", "#47B8C9", "#D977A8", "#A5B1AD")


class Bar(NamedTuple):
    label: str
    fen: int


def spending_chart(books: Books, selection: Selection, days: Span, title: str) -> bytes | None:
    """A PNG, or None if nothing was spent. It may raise `CannotDraw`."""
    spending = replace(selection, type=EntryType.EXPENSE)
    categories = [Bar(name, total.fen) for name, total in books.by_category(spending).items()]
    if not (whole := sum(bar.fen for bar in categories if bar.fen > 0)):
        return None
    if len(categories) > _MOST_CATEGORIES:
        kept, rest = categories[: _MOST_CATEGORIES - 1], categories[_MOST_CATEGORIES - 1 :]
        categories = [*kept, Bar(f"其余 {len(rest)} 类", sum(bar.fen for bar in rest))]
    heading, trend = _trend(books, spending, days)
    middle = _HEADING + _ROW * len(categories) + 24
    canvas = Canvas(_WIDTH, _HEAD + middle + 3 * _GAP + (_TREND + _GAP if trend else 0), _PAPER)
    _draw_totals(canvas, title, books, selection)
    _draw_categories(canvas, _card(canvas, _HEAD + 2 * _GAP, middle, "支出分类"), categories, whole)
    if trend:
        _draw_trend(canvas, _card(canvas, _HEAD + middle + 3 * _GAP, _TREND, heading), trend)
    return canvas.png()


def _trend(books: Books, spending: Selection, days: Span) -> tuple[str, list[Bar]]:
    """By day, or over a long period by month. One day has no trend, and many years have no room."""
    length = (days.last - days.first).days + 1
    if not 1 < length <= _MOST_MONTHS * 31:
        return "", []
    spent = books.by_day(spending)
    if length <= _MOST_DAYS:
        return "每日支出", [Bar(f"{day.month}/{day.day}", spent.get(day, 0)) for day in days.days]
    months: Counter[str] = Counter()
    for day in days.days:
        year = "" if days.first.year == days.last.year else f"{day:%y}年"
        months[f"{year}{day.month}月"] += spent.get(day, 0)
    return "每月支出", [Bar(*month) for month in months.items()]


def _card(canvas: Canvas, top: int, height: int, heading: str) -> int:
    """Gives the top of what it holds."""
    canvas.box(_GAP, top, _WIDTH - 2 * _GAP, height, _CARD, _RADIUS)
    canvas.text(_LEFT, top + 80, heading, 40, _INK, bold=True)
    return top + _HEADING


def _draw_totals(canvas: Canvas, title: str, books: Books, selection: Selection) -> None:
    totals = books.totals(selection)
    spent, earned = totals[EntryType.EXPENSE], totals.get(EntryType.INCOME)
    income = earned.fen if earned else 0
    canvas.box(_GAP, _GAP, _WIDTH - 2 * _GAP, _HEAD, _GREEN, _RADIUS)
    canvas.text(_LEFT, 124, title, 44, _CARD, bold=True, room=_INNER)
    canvas.text(_LEFT, 196, f"支出 · {spent.entries} 笔", 34, _ON_GREEN)
    amount = _figures(spent.fen)
    width = canvas.text(_LEFT, 304, amount, 104 if len(amount) < 14 else 72, _CARD, bold=True)
    canvas.text(_LEFT + width + 16, 304, "元", 38, _ON_GREEN)
    canvas.box(_LEFT, 348, _INNER, 2, "#44937E")
    for x, word, fen in ((_LEFT, "收入", income), (_WIDTH // 2, "结余", income - spent.fen)):
        figures = _figures(fen)
        canvas.text(x, 426, word, 34, _ON_GREEN)
        canvas.text(x + 86, 426, figures, 44 if len(figures) < 14 else 32, _CARD, bold=True)


def _draw_categories(canvas: Canvas, top: int, bars: Sequence[Bar], whole: int) -> None:
    for index, ((name, fen), colour) in enumerate(zip(bars, _COLOURS, strict=False)):
        y, share = top + index * _ROW, max(fen, 0) / whole
        width = canvas.text(_LEFT, y + 40, name, 38, _INK, room=400)
        canvas.text(_LEFT + width + 18, y + 40, "<1%" if 0 < share < 0.005 else f"{share:.0%}", 32, _MUTED)
        canvas.text(_RIGHT, y + 40, _figures(fen), 38, _INK, bold=True, align="r")
        canvas.box(_LEFT, y + 60, _INNER, 18, _TRACK, 9)
        if fen > 0:
            canvas.box(_LEFT, y + 60, max(_INNER * share, 18), 18, colour, 9)


def _draw_trend(canvas: Canvas, top: int, bars: Sequence[Bar]) -> None:
    peak = max(bars, key=lambda bar: bar.fen)
    step, floor = _INNER / len(bars), top + 30 + _PLOT
    width, labelled = (
        min(step * 0.68, 64),
        1 if len(bars) <= 7 else 7 if len(bars) > 24 else (len(bars) + 5) // 6,
    )
    if peak.fen > 0:
        canvas.text(_RIGHT, top - 38, f"最高 {peak.label}：{_figures(peak.fen)} 元", 32, _MUTED, align="r")
    for index, bar in enumerate(bars):
        middle = _LEFT + step * (index + 0.5)
        height = max(_PLOT * bar.fen / peak.fen, 10) if bar.fen > 0 else 6
        colour = _TRACK if bar.fen <= 0 else _GREEN if bar is peak else _LIGHT_GREEN
        canvas.box(middle - width / 2, floor - height, width, height, colour, 6)
        if index % labelled == 0:
            canvas.text(middle, floor + 50, bar.label, 28, _MUTED, align="m")


def _figures(fen: int) -> str:
    return f"{yuan(fen):,}"
