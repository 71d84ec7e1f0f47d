"""A household, a shop and a group on a trip, in their own words and with no model."""

from datetime import datetime

import pytest

from chinese import STATUTORY
from services.ledger.parsing import read_bills

NOW = datetime.fromisoformat("2026-03-02T09:00+08:00")


@pytest.fixture
def me(bot):
    return bot.member("zhang", "张三")


def booked(person):
    return [(e.kind or e.type, e.fen) for e in person.bot.services.ledger.books.everything(person.chat)]


@pytest.mark.parametrize(
    ("text", "kind", "fen"),
    [
        ("见客户打车54 可以报销", "claim", 5400),
        ("烤鸭198 舅舅付的", "expense", 19800),
        ("借给老郑700", "lend", 70000),
        ("本来想买1299的电饭锅，后来买了个459的", "expense", 45900),
        ("船票每人65买了4张", "expense", 26000),
        ("【海湾银行】您尾号9034的卡2月27日支出73.00元，开通手机银行可设置到账提醒。", "expense", 7300),
        ("从工资卡转了2600到余额宝", "transfer", 260000),
        (
            "【海湾银行】您账户1122于03月01日10:05向尾号为9034的信用卡还款人民币1800.00元，以实际入账为准。",
            "transfer",
            180000,
        ),
        (
            "【海湾银行】您9034的信用卡3月1日12:40消费47.60元，可用额度9000.00元，以入账金额为准。",
            "expense",
            4760,
        ),
    ],
)
def test_money_is_booked_as_what_it_is(me, text, kind, fen):
    assert me.says(text).ok
    assert booked(me) == [(kind, fen)]


@pytest.mark.parametrize(
    "text", ["赞成+1", "他俩长得一毛一样", "2028一起努力", "收听97.4音乐台", "帮我规划到扬州的骑行路线"]
)
def test_talk_with_a_number_changes_nothing(me, text):
    assert not me.says(text).ok
    assert booked(me) == []


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("水费交了64", "水费"),
        ("班费每人交了50", "班费"),
        ("鲜花39.9", "鲜花"),
        ("西兰花8块", "西兰花"),
        ("买菜花35", "买菜"),
        ("首付30万", "首付"),
        ("进了700块的货", "进货"),
        ("就买了4块钱茄子", "买茄子"),
        ("旧书卖了45", "卖旧书"),
        ("外卖25", "外卖"),
        ("奶茶一杯15买了3杯", "奶茶 3杯"),
        ("从储蓄卡转了900到零钱", "从储蓄卡转到零钱"),
    ],
)
def test_a_summary_names_the_thing_and_leaves_no_stump(text, summary):
    assert [bill.summary for bill in read_bills(text, NOW, STATUTORY).bills] == [summary]


@pytest.mark.parametrize(
    ("text", "working"),
    [
        ("船票每人65买了4张", "65×4"),
        ("早饭18+6.5", "18+6.5"),
        ("买菜给了50找了12", "50-12"),
        ("衣服300减20再打八折", "(300-20)×0.8"),
    ],
)
def test_a_sum_that_was_worked_out_shows_how(me, text, working):
    assert me.says(f"记账 {text}").text.endswith(f"\n按 {working} 算的")


def test_a_sum_that_was_said_shows_no_working(me):
    assert me.says("记账 早饭18+6.5 午饭24.5").text.count("算的") == 1


def test_a_refund_brings_the_month_back_down(me):
    me.says("买外套420")
    me.says("外套退款420")
    assert "支出 0.00" in me.says("本月花了多少").text
    assert "没有收入记录" in me.says("本月收入多少").text


def test_a_question_is_not_answered_from_a_filter_that_was_not_meant(me):
    me.says("星巴克33")
    me.says("今天营业额900")
    assert "33.00" in me.says("咖啡花了多少钱").text
    assert "利润 867.00" in me.says("店里这个月赚了多少").text


def test_a_foreign_price_is_asked_about_and_holds_up_no_other_bill(me):
    assert "折合多少元" in me.says("记账 咖啡5美元").text
    assert "午饭 支出 25.00" in me.says("午饭25").text
    assert "折合多少元" in me.says("买手表花了3万元日元").text
    assert "买手表 支出 1400.00" in me.says("折合人民币1400").text


def test_a_loan_is_said_once(me):
    assert "今天 借给老孙 800.00 元（不计收支）" in me.says("借给老孙800").text
    assert "今天 向表姐借 交房租 2000.00 元" in me.says("跟表姐借了2000交房租").text


@pytest.mark.parametrize(
    ("then", "pushes"),
    [
        (["老郑还了200"], ["⏰ 老郑该还我 500.00 元"]),
        (["老郑还了700"], []),
        (["老郑还了700", "撤销"], ["⏰ 老郑该还我 700.00 元"]),
        (["借给小王700", "小王还了700"], ["⏰ 老郑该还我 700.00 元"]),
    ],
)
def test_the_reminder_of_a_loan_follows_its_repayment(bot, me, then, pushes):
    me.says("借给老郑700，下周五还")
    for text in ("好", *then):
        assert me.says(text).ok
    assert [push.text for push in bot.wait_until("2026-03-14 00:00")] == pushes


def test_settling_up_ends_the_reminder_of_a_loan_between_members(bot, zhang, li):
    for text in ("借给@李四 300，下周五还", "好", "AA已结清"):
        zhang.says(text)
    assert "也取消了" in zhang.says("确认").text
    assert bot.wait_until("2026-03-14 00:00") == []


@pytest.mark.parametrize("charge", ["车位租金", "房租", "房贷", "店面租金", "仓库租金"])
def test_the_day_before_a_charge_is_no_label(me, charge):
    [day] = read_bills(f"1号{charge}300", NOW, STATUTORY).bills
    assert (day.day.day, day.summary) == (1, charge)
    me.says(f"每月7号{charge}300自动记")
    me.says("好")
    assert f"1. 每月7号 {charge} " in me.says("我有哪些自动记账").text


def test_a_cost_that_comes_round_is_offered_and_not_booked_once(me):
    assert "是要每月9号自动记车位租金 260.00 元吗" in me.says("每月9号车位租金260").text
    assert booked(me) == []


def test_a_project_that_does_not_exist_is_not_settled_as_the_whole(zhang, li):
    zhang.says("火锅400 AA")
    for text in ("桂林游结算", "桂林游的账结算一下"):
        assert "没有「桂林游」这个项目" in zhang.says(text).text
    for text in ("大家结算一下", "这趟结算一下", "重新结算"):
        assert "李四 → 张三 200.00" in zhang.says(text).text


def test_a_request_after_a_split_is_answered_too(zhang, li):
    reply = zhang.says("烧烤260 AA，顺便看下我的提醒")
    assert reply.calls == [("ledger_split", True), ("reminder_list", True)]


def test_forgiving_a_debt_deletes_no_repayment(me):
    for text in ("借给老郑700", "老郑还了200", "老郑的钱不用还了"):
        me.says(text)
    assert booked(me) == [("lend", 70000), ("collect", 20000)]


def test_a_recurring_entry_is_moved_by_its_name_alone(me):
    me.says("每月5号自动记房租2800")
    me.says("每月10号自动记宽带99")
    assert "改为：每月8号 房租" in me.says("把房租改到每月8号").text


def test_a_refund_without_a_purchase_is_said_once(me):
    assert "今天 门票 退款 100.00 元" in me.says("门票退了100").text


def test_a_bill_that_someone_else_took_is_not_split(bot):
    me = bot.member("wu", "吴迪")
    assert not me.says("昨晚火锅三百二，同学抢着结的账，我一分没掏").ok


@pytest.mark.parametrize("correction", ["沙发那笔改成2900", "沙发那笔有误，是2900元"])
def test_a_named_entry_is_never_mistaken_for_the_last(bot, correction):
    me = bot.member("wu", "吴迪")
    me.says("记账 沙发3000")
    me.says("记账 沙发垫200")
    me.says(correction)
    assert bot.services.ledger.books.get(me.chat, 2).fen == 20000


def test_a_festival_in_a_bills_name_is_not_its_day(bot):
    assert "今天" in bot.member("wu", "吴迪").says("记账 春节加班费到账600").text
