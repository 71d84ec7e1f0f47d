"""What ties a row of a bill to another entry: a merge with a typed one, and a refund's purchase."""

from datetime import date, timedelta

import pytest
from sqlalchemy import update

from platforms.messages import Attachment
from services.ledger.book import Entry, Selection
from services.ledger.importing import BadBill
from services.ledger.model import Bill, EntryType, Kind
from storage.identity import Chat
from storage.tables.ledger import EntryRow
from tests.ledger.bill_files import alipay, counted, purchase, run, wechat

BOOK = Chat("terminal", "zhang", is_group=False)
DAY = date(2026, 2, 1)
EXPENSE, INCOME, NEUTRAL = EntryType
BOUGHT = "2026-01-30 10:00:00,{},某某店,/,消毒液家用宠物,支出,50.00,余额,交易成功,2026013022001400001\t,,,"
RETURNED = "2026-02-02 10:00:00,退款,某某店,/,退款-消毒液家用宠物,不计收支,20.00,余额,退款成功,2026013022001400001_7\t,,,"


class Book:
    def __init__(self, bot, tmp_path):
        self.bot, self.ledger, self.path = bot, bot.services.ledger, tmp_path / "账单.csv"
        self.says = bot.member("zhang", "张三").says

    def types(self, summary, fen=2500, type=EXPENSE, day=DAY, at=None, **more):
        category, source = self.ledger.categories.guess(BOOK, summary, type) or (None, None)
        bill = Bill(fen, summary, day, type, category, **more)
        return self.ledger.books.add(BOOK, "zhang", "张三", bill, at or self.bot.now, source)

    def refunds(self, number, fen, at):
        draft = Entry.draft("zhang", "张三", Bill(fen, "", at.date(), NEUTRAL, kind=Kind.REFUND), at, None)
        return self.ledger.books.insert(BOOK, self.ledger.books.purchase(BOOK, number).lowered_by(draft, fen))

    def imports(self, bill, **options):
        return run(self.ledger.importer, bill, BOOK, **options)

    def sends(self, bill):
        self.path.write_bytes(bill.encode() if isinstance(bill, str) else bill)
        return self.says("", kind="file", attachment=Attachment(name=self.path.name, ref=str(self.path))).text

    @property
    def spent(self):
        totals = self.ledger.books.by_category(Selection(BOOK, type=EXPENSE))
        return {name: total.fen for name, total in totals.items()}

    @property
    def rows(self):
        return counted(self.bot.services.database)


@pytest.fixture
def book(bot, tmp_path):
    return Book(bot, tmp_path)


def row(kind, party, direction, at="2026-02-01 12:00:00", amount="25.00", status="支付成功", number=1):
    return f"{at},{kind},{party},/,{direction},¥{amount},零钱,{status},4200000000202602010{number}\t,/,/"


@pytest.mark.parametrize(
    ("typed", "more", "imported", "outcome"),
    [
        ("午饭", {}, ("商户消费", "滴滴出行", "支出"), "apart"),
        ("午饭", {}, ("商户消费", "老王面馆", "支出"), "merged"),
        ("午饭", {}, ("扫二维码付款", "张阿姨", "支出"), "alike"),
        ("午饭", {"day": DAY + timedelta(1)}, ("商户消费", "老王面馆", "支出"), "apart"),
        ("鸿运来", {"day": DAY + timedelta(1)}, ("商户消费", "鸿运来商贸", "支出"), "merged"),
        ("扫码付款", {}, ("扫二维码付款", "张阿姨", "支出"), "alike"),
        ("老王", {"type": INCOME}, ("商户消费", "老王", "支出"), "apart"),
        ("还卡", {"type": NEUTRAL, "kind": Kind.TRANSFER}, ("信用卡还款", "某银行", "/"), "merged"),
        ("取现", {"type": NEUTRAL, "kind": Kind.TRANSFER}, ("商户消费", "张阿姨", "支出"), "apart"),
        ("借出", {"type": NEUTRAL, "kind": Kind.LEND, "party": "小王"}, ("转账", "小王", "支出"), "merged"),
        ("借出", {"type": NEUTRAL, "kind": Kind.LEND, "party": "小王"}, ("转账", "小王", "收入"), "apart"),
        ("借出", {"type": NEUTRAL, "kind": Kind.LEND, "party": "小王"}, ("转账", "追风", "支出"), "merged"),
        ("蛋糕", {"party": "爸爸"}, ("商户消费", "蛋糕店", "支出"), "apart"),
        ("退款", {"type": INCOME}, ("商户消费-退款", "某某店", "收入"), "merged"),
    ],
)
def test_a_merge_takes_more_than_day_and_amount(book, typed, more, imported, outcome):
    book.types(typed, **more)
    report = book.imports(wechat([row(*imported)]))
    assert ("merged" if report.merges else "alike" if report.alike else "apart") == outcome
    assert len(book.rows) == (1 if outcome == "merged" else 2)


@pytest.mark.parametrize(("party", "merged"), [("张阿姨", 1), ("滴滴出行", 0)])
def test_what_is_typed_at_the_till_is_merged(book, party, merged):
    book.types("午饭", at=book.bot.now.replace(month=2, day=1, hour=12, minute=3))
    assert book.imports(wechat([row("商户消费", party, "支出")])).merged == merged


def test_a_merge_is_told_and_its_split_survives_another_import(book):
    book.types("午饭")
    bill = wechat([row("商户消费", "瑞幸咖啡", "支出")])
    assert "#1 午饭 ↔ 瑞幸咖啡（2月1日 25.00 元）\n合并错了可以说「#1不是同一笔，拆开」" in book.sends(bill)
    assert "瑞幸咖啡 支出 25.00 元（餐饮）" in book.says("#1不是同一笔，拆开").text
    assert "已重新合并" in book.says("撤销").text
    assert book.spent == {"餐饮": 2500}
    assert book.says("拆开 #1").ok
    assert "已经导入过" in book.sends(bill)
    assert book.spent == {"餐饮": 5000}
    assert not book.says("拆开 #1").ok


@pytest.mark.parametrize("bills", [[(0, 1)], [(0,), (1,)], [(1,), (0,)]])
def test_a_refund_follows_its_purchase_and_keeps_its_day(book, bills):
    for bill in bills:
        book.sends(alipay(*([BOUGHT.format("日用百货"), RETURNED][place] for place in bill)))
    assert book.spent == {"购物": 3000}
    bought, refund = sorted(book.rows, key=lambda row: row.day)
    assert (refund.kind, refund.parent) == (Kind.REFUND, bought.number)
    book.says("某某店归到居住")
    assert book.spent == {"居住": 3000}
    assert book.says(f"第{bought.number}笔改成医疗").ok
    assert book.spent == {"医疗": 3000}
    assert sorted(row.day for row in book.rows) == ["2026-01-30", "2026-02-02"]


def test_a_refund_that_is_listed_twice_blocks_no_correction(book):
    twice = RETURNED.replace("20.00", "50.00")
    book.sends(alipay(BOUGHT.format("日用百货"), twice, twice.replace("2026013022001400001_7", "2.03E+18")))
    assert book.says("第1笔改成医疗").ok
    assert book.says("撤销").ok
    assert list(book.spent) == ["购物"]


def test_the_refund_of_a_merged_purchase_goes_with_the_row_when_it_is_split(book):
    book.types("猫砂 消毒液", 5000, day=date(2026, 1, 30), project="搬家")
    book.sends(alipay(BOUGHT.format("日用百货")))
    book.sends(alipay(RETURNED))
    assert (book.spent, book.rows[-1].project) == ({"宠物": 3000}, "搬家")
    book.says("拆开 #1")
    assert (book.spent, book.rows[-1].project) == ({"宠物": 5000, "购物": 3000}, None)


def test_a_typed_refund_is_not_counted_twice(book):
    book.sends(alipay(BOUGHT.format("日用百货")))
    book.refunds(1, 2000, book.bot.now)
    assert "已合并" in book.sends(alipay(RETURNED))
    assert book.spent == {"购物": 3000}


def test_a_typed_refund_that_lowered_nothing_does_not_hide_the_real_one(book):
    book.types("某某店", 2000, NEUTRAL, date(2026, 2, 2), kind=Kind.REFUND)
    book.sends(alipay(BOUGHT.format("日用百货"), RETURNED))
    assert book.spent == {"购物": 3000}


def test_no_refund_points_at_a_purchase_whose_import_is_undone(book):
    book.sends(alipay(RETURNED))
    book.sends(alipay(BOUGHT.format("日用百货")))
    book.refunds(2, 500, book.bot.now)
    book.says("撤销导入")
    assert [(row.type, row.fen, row.parent) for row in book.rows] == [
        (EXPENSE, -2000, None),
        (NEUTRAL, 500, None),
    ]


def test_a_refund_picks_among_purchases_by_status_and_amount(book):
    rows = [
        purchase(1, "2026-02-01 08:00:00", "25.00", "美团", "已全额退款"),
        purchase(2, "2026-02-01 09:00:00", "25.00", "美团"),
        row("微信红包（单发）", "发给小李", "支出", "2026-02-01 10:00:00", "8.00", "已全额退款", 3),
        row("美团-退款", "美团", "收入", status="已全额退款", number=4),
        row("微信红包-退款", "/", "收入", "2026-02-02 10:00:00", "8.00", "已全额退款", 5),
        row("别家-退款", "别家", "收入", "2026-02-03 10:00:00", "5.00", "已退款", 6),
        row("零钱充值", "某银行", "/", "2026-02-04 10:00:00", number=7),
    ]
    assert book.imports(wechat(rows)).expense_fen == 2000
    assert [(row.kind, row.parent) for row in book.rows[3:]] == [
        *(("refund", parent) for parent in (1, 3, None)),
        ("transfer", None),
    ]


def test_a_refund_of_the_first_release_stays_as_it_was(book, database):
    book.sends(alipay(RETURNED))
    with database.write() as session:
        session.execute(update(EntryRow).values(kind=None, category="其他"))
    book.sends(alipay(BOUGHT.format("日用百货"), RETURNED))
    assert book.spent == {"购物": 5000, "其他": -2000}


@pytest.mark.parametrize(
    ("stated", "category"), [("互助保障", "保险"), ("转账红包", "宠物"), ("其他", "宠物")]
)
def test_the_category_that_an_export_states_counts(book, stated, category):
    book.sends(alipay(BOUGHT.format(stated)))
    assert book.spent == {category: 5000}


def test_a_rule_in_a_group_leaves_the_entries_of_others(bot, zhang, li):
    for person in (zhang, li):
        person.says("记账 星巴克 25")
    assert "你已有的 1 笔也改了" in zhang.says("星巴克归到咖啡").text
    entries = bot.services.ledger.books.everything(zhang.chat)
    assert [entry.category for entry in entries] == ["咖啡", "餐饮"]
    assert "别人的账" in li.says("删除分类 咖啡").text


def test_running_out_of_memory_is_a_clear_error_that_leaves_nothing(book):
    def exhaust(done, _):
        raise MemoryError

    with pytest.raises(BadBill, match="内存不够"):
        book.imports(wechat(), progress=exhaust)
    assert book.rows == []
    assert book.imports(wechat()).added == 6


def test_a_refund_typed_for_a_withdrawn_purchase_lowers_nothing(book):
    book.sends(alipay(BOUGHT.format("日用百货")))
    assert "那笔现在算 30.00" in book.says("某某店退款20").text
    assert "手记的 1 笔退款或报销" in book.says("撤销导入").text
    assert book.spent == {}
    assert [(row.type, row.fen) for row in book.rows] == [(NEUTRAL, 2000)]


def test_alipay_without_its_goods_is_refused_since_interest_would_pass_for_a_transfer(book):
    with pytest.raises(BadBill, match="缺少「商品」"):
        book.imports(alipay(BOUGHT.format("日用百货")).decode("gbk").replace("商品说明", "说明"))
