"""Tables as the sheets of an XLSX file."""

import io
import re
from collections.abc import Callable, Collection, Sequence
from datetime import date, time
from decimal import Decimal
from functools import cache, partial
from itertools import count, islice
from typing import Any
from unicodedata import east_asian_width

from chinese.patterns import lazy_pattern
from services.spreadsheet.table import Cell, ClockTime, Sign, Table, Tone

MAX_ROWS = 20_000
"""In one sheet. The whole workbook is built in memory, so that no temporary file holds anyone's data."""

_LONGEST_CELL = 32_767
_LONGEST_NAME = 31
_LONGEST_TITLE = 100
_A4 = 9
_WIDEST, _GRID_TITLE = 50, 9
_MARGIN, _FILTER_BUTTON = 2, 2
_FIRST_SURE_DAY = date(1900, 3, 1)
"""Excel has no days before 1900, and believes in a 29 February in that year."""
_DAY_ZERO = date(1899, 12, 30)
_NOT_TEXT = lazy_pattern("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_TEXT = "@"
"""The format under which a cell stays text even after someone has edited it."""
_HEADER = {
    "bold": True,
    "font_color": "#FFFFFF",
    "bg_color": "#1F7A63",
    "align": "center",
    "valign": "vcenter",
}
_WARNING = {"bold": True, "font_color": "#B42318", "bg_color": "#FFF1B8", "valign": "vcenter"}
_RULED = {"border": 1, "border_color": "#D0D5D2", "valign": "vcenter"}
_PROSE = {"align": "left", "indent": 1}
"""An indent keeps text clear of a number in the column before it."""
_TONES: dict[Tone, dict[str, str]] = {
    "good": {"font_color": "#15803D"},
    "warn": {"font_color": "#8A4B00", "bg_color": "#FDF0D5"},
    "bad": {"font_color": "#B42318", "bg_color": "#FDE2DF"},
    "away": {"font_color": "#1D5FB8", "bg_color": "#E1ECFC"},
    "rest": {"font_color": "#66716E", "bg_color": "#EFF1EE"},
}
_Style = Callable[..., Any]


class TooManyRows(Exception):
    pass


def workbook(*tables: Table) -> bytes:
    """It takes seconds at the limit, so call it outside any write transaction."""
    contents = [list(islice(table.rows, MAX_ROWS + 1)) for table in tables]
    if any(len(rows) > MAX_ROWS for rows in contents):
        raise TooManyRows
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:

        @cache
        def style(**looks: Any) -> Any:
            return book.add_format(looks)

        for table, rows in zip(tables, contents, strict=True):
            _fill_sheet(book.add_worksheet(_sheet_name(table.name, book.sheetnames)), table, rows, style)
    return file.getvalue()


def _fill_sheet(sheet: Any, table: Table, rows: Sequence[Sequence[Cell]], style: _Style) -> None:
    top, last = int(bool(table.warning)), len(table.header) - 1
    if table.warning:
        # Unmerged text runs on over the empty cells beside it.
        sheet.write_row(0, 0, [None] * (last + 1), style(**_WARNING))
        sheet.write_string(0, 0, _text(table.warning), style(**_WARNING))
        sheet.set_row(0, 26)
    body = partial(style, **(_RULED if table.is_grid else {"valign": "top"}))
    for column, title in enumerate(table.header):
        sheet.write_string(top, column, _text(title), style(**_HEADER, text_wrap=table.is_grid))
        widest = _fill_column(sheet, top + 1, column, [row[column] for row in rows], body)
        heading = min(_width(title), _GRID_TITLE) if table.is_grid else _width(title) + _FILTER_BUTTON
        sheet.set_column(column, column, max(widest, heading) + _MARGIN)
    sheet.set_row(top, 36 if table.is_grid else 22)
    sheet.freeze_panes(top + 1, table.header.index(table.frozen) + 1 if table.frozen else 0)
    if not table.is_grid:
        sheet.autofilter(top, 0, top + len(rows), last)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    if table.title:
        sheet.set_header("&C" + _cut(_text(table.title), _LONGEST_TITLE).replace("&", "&&"))
    sheet.repeat_rows(0, top)
    sheet.set_paper(_A4)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)


def _fill_column(sheet: Any, top: int, column: int, cells: Sequence[Cell], style: _Style) -> int:
    """Gives the width that the cells need. XlsxWriter's plain `write` would guess at formulas and links."""
    widest = 0
    for row, cell in enumerate(cells, top):
        if cell is None or cell == "":
            continue
        if number := _number(cell):
            value, number_format = number
            width = _width(f"{cell:,.2f}" if isinstance(cell, Decimal | float) else str(cell))
            sheet.write_number(row, column, value, style(num_format=number_format))
        else:
            text = _text(str(cell))
            width = _width(text[: _WIDEST + 1])
            looks = {"align": "center", **_TONES[cell.tone]} if isinstance(cell, Sign) else _PROSE
            wraps = width > _WIDEST or "\n" in text
            sheet.write_string(row, column, text, style(num_format=_TEXT, text_wrap=wraps, **looks))
        widest = max(widest, width)
    return min(widest, _WIDEST)


def _number(cell: Cell) -> tuple[float, str] | None:
    """The value that Excel stores, and the format that shows it. Dates and times count in days."""
    match cell:
        case Decimal():
            return float(cell), "#,##0.00"
        case int() | float():
            return cell, "General"
        case date() if cell >= _FIRST_SURE_DAY:
            return (cell - _DAY_ZERO).days, "yyyy-mm-dd"
        case time():
            return _part_of_day(cell), "hh:mm:ss"
        case ClockTime(at, is_next_day):
            return _part_of_day(at) + is_next_day, '"次日"hh:mm' if is_next_day else "hh:mm"
    return None


def _part_of_day(at: time) -> float:
    return (at.hour * 3600 + at.minute * 60 + at.second) / 86_400


def _text(text: str) -> str:
    return _cut(_NOT_TEXT.sub("", text), _LONGEST_CELL)


def _cut(text: str, most: int) -> str:
    """Excel counts in UTF-16 units, of which an emoji has two."""
    units = text.encode("utf-16-le")
    return text if len(units) <= 2 * most else units[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"


def _width(text: str) -> int:
    """Of its longest line."""
    lines = text.split("\n")
    return max(sum(2 if east_asian_width(char) in ("W", "F", "A") else 1 for char in line) for line in lines)


def _sheet_name(wanted: str, taken: Collection[str]) -> str:
    name = re.sub(r"[][:*?/\\\s]+", " ", _text(wanted)).strip("' ") or "表"
    used = {"history", *(other.lower() for other in taken)}  # Excel keeps that name for itself.
    endings = (f" {number}" if number > 1 else "" for number in count(1))
    names = (_cut(name, _LONGEST_NAME - len(ending)) + ending for ending in endings)
    return next(each for each in names if each.lower() not in used)
