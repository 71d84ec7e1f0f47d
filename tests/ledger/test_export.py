"""`ledger export`, from a real database."""

import csv
from argparse import Namespace
from datetime import UTC, date, datetime

import openpyxl
import pytest

from runtime.commands import ledger_export
from runtime.errors import UsageError
from runtime.settings import Settings
from services.clock import real_clock
from services.ledger.book import Books
from services.ledger.model import Bill, EntryType
from services.preferences import Preferences

AT = datetime(2026, 3, 2, 1, tzinfo=UTC)


@pytest.fixture
def export(database, tmp_path):
    settings = Settings.model_validate({"database": str(database.engine.url)})
    books, book = Books(database, real_clock, Preferences(database)), settings.member("zhang").private_chat
    for bill in (
        Bill(3800, '=1+1 "星巴克"\n\\', date(2026, 3, 2), EntryType.EXPENSE, "咖啡/茶 饮"),
        Bill(-500, "退货", date(2026, 3, 1), EntryType.EXPENSE),
        Bill(10000, "工资", date(2026, 3, 2), EntryType.INCOME, "工资"),
        Bill(700, "提现", date(2026, 3, 2), EntryType.NEUTRAL),
        Bill(999, "删掉的", date(2026, 3, 2), EntryType.EXPENSE),
    ):
        books.add(book, "zhang", "张三", bill, AT, None)
    books.hide(book, [5])

    def run(**options):
        defaults = {"user": "zhang", "group": None, "format": "csv", "output": tmp_path / "out"}
        ledger_export.run(Namespace(data_dir=tmp_path, **defaults | options), settings)
        return None if "output" in options else (tmp_path / "out").read_text(encoding="utf-8")

    return run


def test_csv_keeps_text_as_text_and_a_refund_as_a_number(export):
    text = export()
    assert text.startswith("\ufeff编号")
    rows = list(csv.reader(text.splitlines(keepends=True)))[1:]
    assert [row[4] for row in rows] == ["-5.00", "38.00", "100.00", "7.00"]
    assert rows[1][1:3] == ["2026-03-02", "09:00:00"]
    assert rows[1][6] == '\'=1+1 "星巴克"\n\\'


def test_beancount_opens_its_accounts_and_quotes_what_was_typed(export):
    text = export(format="beancount")
    assert "2026-03-01 open Assets:Wallet CNY" in text
    assert r'2026-03-02 * "=1+1 \"星巴克\" \\" ""' in text
    assert "  Expenses:C-咖啡-茶-饮  38.00 CNY\n  Assets:Wallet  -38.00 CNY" in text
    assert "  Income:C-工资  -100.00 CNY\n  Assets:Wallet  100.00 CNY" in text
    assert "删掉的" not in text


def test_a_group_is_not_the_member_with_the_same_id(export):
    with pytest.raises(UsageError, match="no entries"):
        export(user=None, group="zhang")


def test_a_file_that_cannot_be_written_is_named(export, tmp_path):
    with pytest.raises(UsageError, match="cannot write"):
        export(output=tmp_path / "missing" / "out.csv")


def test_a_file_named_xlsx_is_a_workbook(export, tmp_path):
    export(output=tmp_path / "out.XLSX")
    rows = list(openpyxl.load_workbook(tmp_path / "out.XLSX")["明细"].values)[1:]
    assert [row[4] for row in rows] == [-5, 38, 100, 7]
    assert rows[1][6] == '=1+1 "星巴克"\n\\'
    with pytest.raises(UsageError, match="Beancount is text"):
        export(format="beancount", output=tmp_path / "out.xlsx")
