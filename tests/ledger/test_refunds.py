"""Refunds and reimbursements."""

import pytest

from tests.ledger.calling import adds, does, totals


@pytest.fixture
def me(bot):
    return bot.member("zhang", "张三")


def lowered(person):
    """Each refund's purchase and yuan."""
    entries = sorted(person.bot.services.ledger.books.everything(person.chat), key=lambda entry: entry.number)
    return [(e.parent, abs(e.fen) / 100) for e in entries if e.kind in ("refund", "reimbursed")]


@pytest.fixture
def shopper(me):
    for amount, summary in ((299, "运动鞋"), (553, "火车票"), (80, "电影票"), (25, "午饭"), (60, "水果")):
        adds(me, "expense", amount, summary)
    return me


@pytest.mark.parametrize(
    ("summary", "amount", "expected"),
    [
        ("鞋子不合脚退了", None, [(1, 299)]),
        ("火车票退款", 500, [(2, 500)]),
        ("票退了", 80, [(3, 80)]),
        ("退票退回来", 520, [(2, 520)]),
        ("淘宝退款", 299, [(1, 299)]),
        ("商家退了", 10, [(5, 10)]),
        ("耳机退了", 25, [(None, 25)]),
        ("押金退回", 40, [(None, 40)]),
        ("水退了", 5, [(None, 5)]),
        ("鞋退了", 300, [(1, 299), (None, 1)]),
    ],
)
def test_a_refund_finds_its_purchase(shopper, summary, amount, expected):
    assert adds(shopper, "refund", amount, summary).ok
    assert lowered(shopper) == expected
    assert totals(shopper) == (1017 - sum(yuan for parent, yuan in expected if parent), 0)


@pytest.mark.parametrize(("answer", "parent"), [("2", 2), ("电影票", 3), ("都不是", None)])
def test_between_several_purchases_it_asks(shopper, answer, parent):
    assert not adds(shopper, "refund", 30, "票退了").ok
    assert shopper.says(answer).ok
    assert lowered(shopper) == [(parent, 30)]


def test_a_refund_lowers_the_month_and_the_category_of_its_purchase_and_follows_it(me):
    adds(me, "expense", 300, "外套", date="2026-02-20")
    adds(me, "refund", 100, "外套退差价")
    assert (totals(me, 2), totals(me, 3)) == ((200, 0), (0, 0))
    assert not does(me, "ledger_update", amount="301").ok
    assert not does(me, "ledger_update", number=1, amount="99").ok
    does(me, "ledger_update", keyword="外套", category="娱乐", date="2026-03-01")
    assert "支出 200.00" in does(me, "ledger_query", category="娱乐").text
    assert does(me, "ledger_delete", number=1).text.count("已删除") == 2
    assert totals(me) == (0, 0)
    me.says("撤销")
    assert totals(me) == (200, 0)
    does(me, "ledger_update", number=1, type="transfer")
    assert (totals(me), lowered(me)) == ((0, 0), [(None, 100)])


def test_a_refund_goes_back_to_those_who_shared_the_purchase(bot, zhang, li):
    bot.member("wang", "王五", group="team")
    zhang.says("门票100 AA")
    for amount in (10, 50, None):
        assert adds(zhang, "refund", amount, "门票退了").ok
    assert "谁也不欠谁" in zhang.says("AA结算").text


def test_a_purchase_that_another_member_has_refunded_is_not_taken_back(zhang, li):
    adds(zhang, "expense", 300, "外套")
    adds(li, "refund", 100, "外套退了")
    assert not zhang.says("撤销").ok
    assert totals(zhang) == (200, 0)


def test_income_is_corrected_to_a_refund(me):
    adds(me, "expense", 300, "外套")
    adds(me, "income", 100, "外套")
    assert does(me, "ledger_update", type="refund").ok
    assert (totals(me), lowered(me)) == ((200, 0), [(1, 100)])


@pytest.fixture
def claimant(me):
    for amount, summary in ((86, "出差打车"), (400, "酒店"), (50, "打印")):
        adds(me, "expense", amount, summary, claim=True)
    adds(me, "expense", 300, "看牙")
    return me


@pytest.mark.parametrize(
    ("summary", "amount", "expected"),
    [
        ("报销到账", None, [(1, 86), (2, 400), (3, 50)]),
        ("报销到账", 136, [(1, 86), (3, 50)]),
        ("报销到账", 100, [(1, 86), (2, 14)]),
        ("报销到账", 600, [(1, 86), (2, 400), (3, 50), (None, 64)]),
        ("酒店报销了", 50, [(2, 50)]),
        ("酒店报销了", None, [(2, 400)]),
        ("出差报销", 136, [(1, 86), (3, 50)]),
        ("看牙的报销了", 200, [(4, 200)]),
        ("医保报销", 200, [(4, 200)]),
    ],
)
def test_a_reimbursement_settles_claims(claimant, summary, amount, expected):
    assert adds(claimant, "reimbursed", amount, summary).ok
    assert lowered(claimant) == expected
    assert totals(claimant) == (836 - sum(yuan for parent, yuan in expected if parent), 0)


def test_open_claims_are_listed_and_an_entry_is_marked_or_unmarked_later(claimant):
    does(claimant, "ledger_update", claim=True)
    does(claimant, "ledger_update", keyword="打印", claim=False)
    adds(claimant, "reimbursed", 100)
    listed = does(claimant, "ledger_claims").text
    assert listed.startswith("待报销 686.00 元（2 笔）")
    assert "还差 386.00 元" in listed


def test_with_no_amount_and_nothing_to_lower_it_asks_for_the_amount(me):
    assert not adds(me, "reimbursed").ok
    assert "不计入收支" in me.says("1280").text
    assert totals(me) == (0, 0)


def test_a_claim_is_booked_and_corrected_in_words(me):
    assert me.says("出差打车86 可以报销").calls == [("ledger_add", True)]
    assert "待报销 86.00 元" in me.says("还有多少没报销").text
    assert "报销" not in me.says("打车那笔不报销了").text
    assert "待报销 86.00 元" in me.says("刚才那笔可以报销").text
    me.says("记账 收入50")
    assert "待报销 36.00 元" in me.says("改成报销").text
    me.says("记账 收入6")
    assert me.says("其实是退款").ok
    assert totals(me) == (30, 0)


@pytest.mark.parametrize(("summary", "parent"), [("少送了一样 商家退我", 1), ("收音机退了", None)])
def test_straight_after_a_purchase_a_reason_does_not_rule_it_out_but_another_thing_does(me, summary, parent):
    adds(me, "expense", 34, "麻辣烫")
    adds(me, "refund", 5, summary)
    assert lowered(me) == [(parent, 5)]


@pytest.mark.parametrize(
    ("then", "spent"),
    [("不对，用了券，实付69", 69), ("抱着娃手滑了，是98", 98), ("不对，还有个奶茶15", 104)],
)
def test_a_restated_price_is_no_second_entry(me, then, spent):
    me.says("保温杯89")
    me.says(then)
    assert totals(me) == (spent, 0)
