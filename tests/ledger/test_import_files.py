"""What each row means, and that a file gives the same however it was saved."""

import csv
import io
import re
from datetime import UTC, datetime

import openpyxl
import pytest

from services.ledger.importing import MAX_BYTES, BadBill, Importer, Locked
from services.ledger.importing.cells import read_fen
from tests.ledger.bill_files import (
    BOOK,
    WECHAT_HEADER,
    WECHAT_SUMS,
    alipay,
    counted,
    purchase,
    run,
    wechat,
    zipped,
)

TIME = r"(\d{4})-0?(\d+)-0?(\d+) 0?(\d+):(\d\d):(\d\d)"


@pytest.fixture
def importer(database):
    return Importer(database, lambda: datetime(2026, 3, 2, tzinfo=UTC))


def cells():
    return list(csv.reader(io.StringIO(wechat())))


def delimited(delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(cells())
    return text.getvalue()


def workbook(time=datetime.fromisoformat, far_cell=None):
    book = openpyxl.Workbook()
    for sheet in (book.create_sheet(), book.create_sheet()):
        for row in cells():
            if re.match(TIME, row[0]):
                row[0], row[5], row[8] = time(row[0]), read_fen(row[5]) / 100, float(row[8])
            sheet.append(row)
    if far_cell:
        sheet[far_cell] = 1
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def serial(text):
    return (datetime.fromisoformat(text) - datetime(1899, 12, 30)).total_seconds() / 86400


SAVED = {
    "bom and crlf": lambda: wechat().replace("\n", "\r\n").encode("utf-8-sig"),
    "gbk": lambda: wechat().encode("gbk", errors="replace"),
    "unicode text": lambda: delimited("\t").encode("utf-16"),
    "semicolons": lambda: delimited(";"),
    "blank rows": lambda: wechat().replace("\n", "\n\n,,,,,,,,,,\n"),
    "no seconds": lambda: re.sub(TIME, r"\1/\2/\3 \4:\5", wechat()),
    "month first": lambda: re.sub(TIME, r"\2/\3/\1 \4:\5", wechat()),
    "day first": lambda: re.sub(TIME, r"\3.\2.\1 \4:\5:\6", wechat()),
    "month names": lambda: re.sub(TIME, r"\3-Feb-26 \4:\5", wechat()),
    "chinese dates": lambda: re.sub(TIME, r"\1年\2月\3日", wechat()),
    "rounded ids": lambda: re.sub(r"\d{28}\t", "4.2E+27", wechat()),
    "ids ending in zeros": lambda: re.sub(r"(\d{15})\d{13}\t", r"\g<1>" + "0" * 13, wechat()),
    "bare commas": lambda: (
        wechat().replace('"¥1,020.00"', "¥1,020.00").replace('"冰箱,含安装"', "冰箱,含安装")
    ),
    "open quote": lambda: wechat().replace("/,收入,¥8.88", '"恭喜,收入,¥8.88'),
    "line break in a cell": lambda: wechat().replace('"拿铁"', '"拿铁\n大杯"'),
    "date cells": workbook,
    "serial dates": lambda: workbook(serial),
    "zip": lambda: zipped({"账单/a.xlsx": workbook(), "__MACOSX/._a.xlsx": "x"}),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_resaved_file_is_the_same_bill(importer, saved):
    report = run(importer, saved())
    assert (report.read, report.added, report.skipped) == (6, 6, [])
    assert (report.expense_fen, report.income_fen) == WECHAT_SUMS
    assert run(importer, wechat()).duplicates == 6
    importer.undo(BOOK)
    assert run(importer, wechat()).added == 6
    assert run(importer, saved()).duplicates == 6


def test_alipay_rows_go_by_their_status(importer, database):
    report = run(
        importer,
        alipay(
            "2026-02-01 10:00:01,日用百货,甲店,/,毛巾,支出,20.00,余额,等待确认收货,1\t,,,",
            "2026-02-02 10:00:01,日用百货,乙店,/,杯子,支出,50.00,余额,交易关闭,2\t,,,",
            "2026-02-03 10:00:01,日用百货,乙店,/,退款-杯子,不计收支,50.00,余额,退款成功,2_1\t,,,",
            "2026-02-04 10:00:01,日用百货,丙店,/,没付钱,支出,70.00,,交易关闭,3\t,,,",
            "2026-02-05 10:00:01,收入,买家,/,旧书,收入,15.00,余额,交易关闭,4\t,,,",
            "2026-02-06 10:00:01,投资理财,某基金,/,余额宝-2026.02.05-收益发放,不计收支,0.12,余额宝,交易成功,5\t,,,",
            "2026-02-07 10:00:01,退款,甲店,/,退款-毛巾,收入,5.00,余额,退款成功,1_1\t,,,",
            "2026-02-08 10:00:01,信用借还,单车,/,押金,不计收支,199.00,,解冻成功,6\t,,,",
        ),
    )
    assert [row.line for row in report.skipped] == [7, 8, 11]
    assert (report.read, report.added, report.expense_fen, report.income_fen) == (8, 5, 1500, 12)
    assert counted(database)[0].imported["category"] == "日用百货"


def test_the_web_export_charges_its_fees(importer):
    bill = (
        "交易号 ,交易创建时间 ,交易对方 ,商品名称 ,金额（元） ,收/支 ,交易状态 ,服务费（元） ,资金状态 ,\n"
        "1\t,2026-02-01 10:00:01 ,房东 ,转账 ,1000.00 ,支出 ,交易成功 ,1.00 ,已支出 ,\n"
        "2\t,2026-02-02 10:00:01 ,买家 ,相机 ,500.00 ,收入 ,交易成功 ,3.00 ,已收入 ,\n"
        "3\t,2026-02-03 10:00:01 ,某店 ,鞋 ,200.00 ,支出 ,交易关闭 ,0.00 , ,\n"
    ).encode("gbk")
    report = run(importer, bill)
    assert (report.added, report.expense_fen, report.income_fen) == (2, 100400, 50000)
    assert run(importer, bill).expense_fen == 0


def test_each_unreadable_row_is_reported(importer):
    rows = [purchase(1), purchase(2, amount="3八"), purchase(3, at="2026-02-30 10:00:00"), purchase(4)[:36]]
    report = run(importer, wechat(rows))
    assert report.added == 1
    assert report.skipped == [
        (7, "读不懂金额「¥3八」"),
        (8, "读不懂时间「2026-02-30 10:00:00」"),
        (9, "这一行不完整"),
    ]


@pytest.mark.parametrize(
    ("text", "fen"),
    [
        ("￥1,020.5", 102050),
        ("1.020,50", 102050),
        ("28,16", 2816),
        ("-3元", 300),
        ("1.234", None),
        ("¥", None),
    ],
)
def test_an_amount_is_read_whole_or_not_at_all(text, fen):
    assert read_fen(text) == fen


REFUSED = {
    "空的": lambda: b"",
    "PDF": lambda: b"%PDF-1.7",
    "没有找到交易记录": lambda: "姓名,电话\n张三,1",
    "记账本": lambda: "记录时间,分类,收支类型,金额,备注,账户,来源,标签\n",
    "缺少「当前状态」": lambda: wechat().replace("当前状态", "情况"),
    "第 6 行的日期「2/1/2026」": lambda: wechat([purchase(1, at="2/1/2026 8:15")]),
    "损坏": lambda: workbook()[:900],
    "2 个文件": lambda: zipped({"a.csv": wechat(), "b.csv": wechat()}),
    "50 MB": lambda: zipped({"a.csv": bytes(MAX_BYTES + 1)}),
    "50 万行": lambda: WECHAT_HEADER + "\n1,2" * 501_000,
    "52 列": lambda: workbook(far_cell="XFD1000000"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(importer, database, cause):
    with pytest.raises(BadBill, match=cause):
        run(importer, REFUSED[cause]())
    assert counted(database) == []


def test_a_zip_needs_its_password(importer):
    bill = zipped({"a.csv": wechat()}, "520131")
    for password in ("", "000000"):
        with pytest.raises(Locked):
            run(importer, bill, password=password)
    assert run(importer, bill, password="５２０１３１").added == 6
