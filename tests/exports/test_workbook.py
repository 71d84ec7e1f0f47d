import io
from datetime import date, datetime, time
from decimal import Decimal
from itertools import count

import openpyxl
import pytest

from services.spreadsheet import ClockTime, Sign, Table, TooManyRows, workbook


def opened(*tables):
    return openpyxl.load_workbook(io.BytesIO(workbook(*tables)))


def written(value):
    return opened(Table("表", ["值"], [[value]])).active["A2"]


@pytest.mark.parametrize(
    ("value", "read", "shown_as"),
    [
        (Decimal("-1234.50"), -1234.5, "#,##0.00"),
        (Decimal("9999999999.99"), 9999999999.99, "#,##0.00"),
        (0, 0, "General"),
        (date(2026, 3, 2), datetime(2026, 3, 2), "yyyy-mm-dd"),
        (date(1850, 3, 2), "1850-03-02", "@"),
        (time(9, 5, 7), time(9, 5, 7), "hh:mm:ss"),
        (ClockTime(time(9, 5)), time(9, 5), "hh:mm"),
        (ClockTime(time(1, 30), is_next_day=True), datetime(1900, 1, 1, 1, 30), '"次日"hh:mm'),
    ],
)
def test_cells_have_their_type(value, read, shown_as):
    cell = written(value)
    assert (cell.value, cell.number_format) == (read, shown_as)


@pytest.mark.parametrize(
    "text",
    [
        "=1+1",
        "{=SUM(A1)}",
        "+86",
        "@张三",
        "007",
        "1e5",
        "2026-03-02",
        "http://127.0.0.1/",
        " 两\n行 ",
        "<r>&</r>",
    ],
)
def test_text_stays_text(text):
    cell = written(text)
    assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)


def test_what_a_cell_cannot_hold_is_left_out():
    assert written("午\x00饭\x1b\ud800\uffff").value == "午饭"
    assert written("字" * 40_000).value == "字" * 32_766 + "…"
    assert written("a" + "😀" * 20_000).value == "a" + "😀" * 16_382 + "…"


def test_the_header_is_bold_frozen_and_filters_and_columns_fit_chinese():
    sheet = opened(Table("表", ["甲", "乙", "丙"], [["a" * 10, "字" * 10, "字" * 500]])).active
    assert (sheet["A1"].font.b, sheet.freeze_panes, sheet.auto_filter.ref) == (True, "A2", "A1:C2")
    assert [int(sheet.column_dimensions[column].width) for column in "ABC"] == [12, 22, 52]
    assert sheet["C2"].alignment.wrap_text


def test_any_name_makes_a_sheet():
    names = ["a/b:[c]", "'", "History", "长" * 40, "长" * 41, "x", "X"]
    book = opened(*(Table(name, ["值"], []) for name in names))
    assert book.sheetnames == ["a b c", "表", "History 2", "长" * 30 + "…", "长" * 28 + "… 2", "x", "X 2"]


def test_endless_rows_are_refused():
    with pytest.raises(TooManyRows):
        workbook(Table("表", ["值"], ([number] for number in count())))


def test_a_warning_stands_above_the_header_and_signs_are_coloured_text():
    rows = [("a", "张三", Sign("=缺", "bad"), Sign("休", "rest"))]
    table = Table("表", ("id", "姓名", "1", "2"), rows, title="R&D", warning="=还没批", frozen="姓名")
    sheet = openpyxl.load_workbook(io.BytesIO(workbook(table.without(["id"])))).active
    assert list(sheet.values) == [("=还没批", None, None), ("姓名", "1", "2"), ("张三", "=缺", "休")]
    assert (sheet["A1"].data_type, sheet["B3"].data_type) == ("s", "s")
    assert sheet["B3"].fill.fgColor != sheet["C3"].fill.fgColor
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B3", "A2:C3")
    assert sheet.oddHeader.center.text == "R&&D"
