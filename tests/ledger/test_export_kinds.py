"""Loans, refunds and projects in an export, and the export of what release f1ac0a2 stored."""

import csv
import re
import sqlite3
from argparse import Namespace
from collections import Counter
from contextlib import closing
from decimal import Decimal
from pathlib import Path

import pytest

from runtime.commands import ledger_export
from runtime.settings import Settings
from storage.database import sqlite_url
from storage.migrate import open_database
from tests.ledger.calling import adds, totals

RELEASED = Path(__file__).parents[1] / "backups" / "releases" / "0005.sql"
EXPORTED_THEN = """option "operating_currency" "CNY"

2026-03-01 open Assets:Wallet CNY

2026-03-01 open Expenses:C-未分类 CNY

2026-03-01 * "星巴克" "拿铁"
  number: 2
  member: "张三"
  Expenses:C-未分类  38.00 CNY
  Assets:Wallet  -38.00 CNY

2026-03-02 open Expenses:C-餐饮 CNY

2026-03-02 * "午饭" ""
  number: 1
  member: "张三"
  Expenses:C-餐饮  25.00 CNY
  Assets:Wallet  -25.00 CNY
"""


@pytest.fixture
def export(database, tmp_path):
    def run(format, user="zhang", group=None):
        settings = Settings.model_validate({"database": database.engine.url.render_as_string(False)})
        output = tmp_path / f"out.{format}"
        options = Namespace(data_dir=tmp_path, user=user, group=group, format=format, output=output)
        ledger_export.run(options, settings)
        return output.read_text(encoding="utf-8-sig")

    return run


@pytest.fixture
def me(bot):
    me = bot.member("zhang", "张三")
    for type, amount, summary, more in (
        ("expense", 300, "衣服", {"project": '=三亚"游'}),
        ("refund", 100, "衣服", {}),
        ("expense", 86, "打车", {"claim": True}),
        ("reimbursed", 80, "打车", {}),
        ("lend", 500, "借出", {"party": "小王"}),
        ("collect", 200, "还钱", {"party": "小王"}),
        ("borrow", 900, "借入", {"party": "+a:b🌙²"}),
        ("repay", 400, "还钱", {"party": "+a:b🌙²"}),
        ("expense", 268, "蛋糕", {"party": "爸爸"}),
        ("transfer", 1000, "还信用卡", {}),
        ("refund", 7, "耳机", {}),
    ):
        assert adds(me, type, amount, summary, **more).ok
    return me


def balances(text):
    found = Counter()
    for account, amount in re.findall(r"^  (\S+)  (\S+) CNY$", text, re.MULTILINE):
        assert text.index(f" open {account} CNY") < text.index(f"  {account}  ")
        found[account] += Decimal(amount)
    return found


def test_beancount_keeps_debts_by_party_and_lowers_purchases(me, export):
    text = export("beancount")
    assert balances(text) == {
        "Expenses:C-购物": 200,
        "Expenses:C-交通": 6,
        "Expenses:C-餐饮": 268,
        "Equity:Paid-By:P-爸爸": -268,
        "Assets:Receivable:P-小王": 300,
        "Liabilities:Payable:P--2B-a-3A-b-1F319--B2-": -500,
        "Equity:Transfers": 0,
        "Equity:Unmatched": -7,
        "Assets:Wallet": 1,
    }
    assert totals(me) == (200 + 6 + 268, 0)
    assert '  kind: "refund"\n  project: "=三亚\\"游"\n  parent: 1\n' in text


def test_csv_ends_with_kind_party_project_and_parent(me, export):
    rows = {row[0]: row[10:] for row in csv.reader(export("csv").splitlines())}
    assert rows["编号"] == ["性质", "对方", "项目", "原账编号"]
    assert rows["2"] == ["退款", "", "'=三亚\"游", "1"]
    assert (rows["3"], rows["4"]) == (["可报销", "", "", ""], ["报销到账", "", "", "3"])
    assert rows["7"] == ["借入", "'+a:b🌙²", "", ""]


def test_a_loan_between_members_names_both_and_leaves_the_groups_wallet(zhang, li, export):
    assert adds(zhang, "lend", 50, party="李四").ok
    text = export("beancount", user=None, group="team")
    assert balances(text) == {"Equity:Transfers": 0}
    assert 'member: "张三"\n  kind: "lend"\n  party: "李四"' in text


@pytest.mark.sqlite
class TestWhatF1ac0a2Stored:
    """The expected text is what that release exports from its own dump."""

    @pytest.fixture
    def database(self, tmp_path):
        with closing(sqlite3.connect(tmp_path / "old.db")) as file:
            file.executescript(RELEASED.read_text(encoding="utf-8"))
        with closing(open_database(sqlite_url(tmp_path / "old.db"), durable=False)) as database:
            yield database

    def test_totals(self, bot, zhang):
        assert (totals(bot.member("zhang", "张三")), totals(zhang)) == ((63, 0), (300, 0))

    def test_beancount_is_the_same(self, export):
        assert export("beancount") == EXPORTED_THEN

    def test_csv_only_gains_empty_columns(self, export):
        header, *rows = export("csv").splitlines()
        assert header.startswith("编号,日期,时间,收支,金额,分类,摘要,详情,成员,分摊,")
        assert rows + export("csv", user=None, group="team").splitlines()[1:] == [
            "2,2026-03-01,08:15:42,支出,38.00,,星巴克,拿铁,张三,,,,,",
            "1,2026-03-02,09:00:00,支出,25.00,餐饮,午饭,,张三,,,,,",
            "1,2026-03-02,09:00:00,支出,300.00,餐饮,火锅,,张三,张三 100.00；王总 100.00；李四 100.00,,,,",
        ]
