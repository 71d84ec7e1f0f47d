"""What a question's subject selects, and what the answer says that it counted."""

import re
from datetime import date

import pytest

from services.ledger.model import Bill, EntryType, Kind

EXPENSE, INCOME, NEUTRAL = EntryType


@pytest.fixture
def me(bot):
    return bot.member("zhang", "张三")


@pytest.fixture
def enter(bot, me):
    def enter(summary, yuan, type=EXPENSE, day=date(2026, 3, 1), **more):
        ledger = bot.services.ledger
        category, source = ledger.categories.guess(me.chat, summary, type) or (None, None)
        bill = Bill(yuan * 100, summary, day, type, **{"category": category} | more)
        ledger.books.add(me.chat, "zhang", "张三", bill, bot.now, source)

    return enter


def test_a_thing_is_found_under_its_shops(me, enter):
    enter("瑞幸", 18)
    enter("咖啡", 20)
    enter("午饭", 25)
    assert me.says("咖啡喝了多少钱").text == "3月 「咖啡」 支出 38.00 元（2 笔）\n算上了「瑞幸」"


@pytest.mark.parametrize(
    ("question", "nearest"),
    [
        ("火锅花了多少", "3月 餐饮 支出 25.00"),
        ("这个月加油花了多少", "至今 「加油」 支出 300.00"),
        ("给猫买的猫粮花了多少", "「猫粮」 支出 60.00"),
        ("红包花了多少", "红包 收入 8.00"),
        ("还信用卡花了多少", "不计收支 900.00"),
        ("在鸿运来花了多少", "3月 支出 85.00"),
    ],
)
def test_a_subject_without_entries_gets_the_nearest(me, enter, question, nearest):
    enter("午饭", 25)
    enter("猫粮", 60)
    enter("加油", 300, day=date(2026, 1, 5))
    enter("红包", 8, INCOME)
    enter("还信用卡", 900, NEUTRAL, kind=Kind.TRANSFER)
    answer = me.says(question).text
    assert nearest in answer
    assert " 0.00" not in answer


def test_a_category_without_entries_is_truly_nothing(me, enter):
    enter("午饭", 25)
    assert me.says("这个月交通花了多少").text == "3月 交通 没有支出记录，合计 0.00 元。"


@pytest.mark.parametrize("subject", ["家里", "我们", "咱家", "总共", "店里", "我们家一共", "全家"])
def test_whose_money_it_is_narrows_nothing(me, enter, subject):
    enter("午饭", 25)
    assert me.says(f"{subject}这个月花了多少").text == "3月 支出 25.00 元（1 笔）"


@pytest.mark.parametrize("question", ["店里这个月赚了多少", "本月利润多少", "这个月营业额多少"])
def test_a_shop_is_told_takings_costs_and_profit(me, enter, question):
    enter("营业额", 1000, INCOME)
    enter("进货", 400)
    assert "收入 1000.00 元（1 笔），支出 400.00 元（1 笔），利润 600.00 元" in me.says(question).text
    enter("房租", 700)
    assert "亏损 100.00 元" in me.says(question).text


def test_a_total_says_what_it_leaves_out_after_its_first_figure(me, enter):
    enter("还花呗", 500, NEUTRAL, kind=Kind.TRANSFER)
    assert re.fullmatch("3月 没有支出记录.*\n另有转账 500.00 元，不计收支", me.says("本月花了多少").text)
    enter("打车", 86, kind=Kind.CLAIM)
    enter("打车", -6, kind=Kind.REFUND, parent=2)
    assert me.says("本月花了多少").text.split("\n") == [
        "3月 支出 80.00 元（2 笔）",
        "已减去退款 6.00 元；含待报销 80.00 元；另有转账 500.00 元，不计收支",
    ]


def test_a_kind_is_a_subject(me, enter):
    enter("耳机", 299)
    enter("耳机", -99, kind=Kind.REFUND, parent=1)
    enter("旧账单", -1)
    enter("提现", 500, NEUTRAL, kind=Kind.TRANSFER)
    enter("转账给房东", 70, category="转账")
    assert me.says("本月退款有多少").text == "3月 退款 100.00 元（2 笔）\n已从支出里减去"
    assert re.search("转账 500.00.*转账 支出 70.00", me.says("这个月转账一共多少钱").text, re.DOTALL)


@pytest.mark.parametrize("subject", ["三亚游", "三亚"])
def test_a_project_is_totalled_over_all_its_days(me, enter, subject):
    enter("三亚机票", 1200, day=date(2026, 1, 5), project="三亚游")
    enter("海鲜", 300, project="三亚游")
    enter("午饭", 25)
    assert "三亚游 至今 支出 1500.00 元（2 笔）" in me.says(f"{subject}一共花了多少").text
