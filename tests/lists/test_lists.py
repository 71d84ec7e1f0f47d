import re

import pytest

from tests.test_contract import call_as


@pytest.fixture
def mum(bot):
    return bot.member("mum", "妈妈")


def left(person, question="看看我的清单"):
    return re.findall(r"^\d+\. (.+)$", person.says(question).text, re.MULTILINE)


@pytest.mark.parametrize(
    ("said", "items"),
    [
        ("那个要买的你记一下啊大葱生姜还有料酒", "大葱 生姜 料酒"),
        ("要买酱油醋盐糖", "酱油 醋 盐 糖"),
        ("购物清单加排骨两斤冬瓜一个香菜", "排骨两斤 冬瓜一个 香菜"),
        ("购物清单加上两斤排骨一个冬瓜", "两斤排骨 一个冬瓜"),
        ("买菜清单 土豆 2斤 洋葱 3个", "土豆2斤 洋葱3个"),
        ("购物清单：草莓酸奶、鸡蛋面、葱油饼", "草莓酸奶 鸡蛋面 葱油饼"),
        ("购物清单：\n1. 拖把\n2. 早餐奶", "拖把 早餐奶"),
        ("购物清单加上调和油和孩子的作业本", "调和油 孩子的作业本"),
        ("进货单加上可乐5箱，雪碧3箱，红牛2件", "可乐5箱 雪碧3箱 红牛2件"),
        ("购物清单：盐、我的袜子、给猫的药", "盐 我的袜子 给猫的药"),
        ("购物清单里添上西瓜，对了还有桃", "西瓜 桃"),
        ("家里没牙线棒了", "牙线棒"),
        ("加个待办：研究一下保险", "研究一下保险"),
        ("待办加上 给王总回电话，订下周的机票", "给王总回电话 订下周的机票"),
    ],
)
def test_items_are_added_whole_and_apart(mum, said, items):
    assert mum.says(said).calls == [("list_add", True)]
    assert left(mum) == items.split()


@pytest.mark.parametrize(
    ("said", "still_open"),
    [
        ("牛奶买了", "西红柿 豆角 排骨两斤"),
        ("番茄和排骨都买到了", "牛奶 豆角"),
        ("除了豆角别的都买了", "豆角"),
        ("就豆角没买到，其他都买了", "豆角"),
        ("牛奶买了，豆角没买到", "西红柿 豆角 排骨两斤"),
        ("牛奶买了就豆角没有", "西红柿 豆角 排骨两斤"),
        ("豆角除外，其余都买好了", "豆角"),
        ("都买齐了", ""),
        ("第2个好了", "牛奶 豆角 排骨两斤"),
        ("前两个买了", "豆角 排骨两斤"),
        ("豆角不买了", "牛奶 西红柿 排骨两斤"),
        ("排骨改成三斤", "牛奶 西红柿 豆角 排骨三斤"),
        ("豆角不买了改买茄子", "牛奶 西红柿 茄子 排骨两斤"),
    ],
)
def test_a_list_is_changed_in_loose_words(mum, said, still_open):
    mum.says("购物清单：牛奶、西红柿、豆角、排骨两斤")
    assert mum.says(said).ok
    assert left(mum, "还有啥没买") == still_open.split()


@pytest.mark.parametrize(
    "said",
    [
        "牛奶买了吗",
        "牛奶还没买",
        "都没买到",
        "牛奶喝完了",
        "酱油买了",
        "火车票和酒店都买了",
        "买了个苹果手机5999",
        "苹果退了30",
    ],
)
def test_other_words_about_a_thing_tick_nothing(mum, said):
    mum.says("购物清单：牛奶、苹果、油")
    mum.says(said)
    assert left(mum, "还有啥没买") == ["牛奶", "苹果", "油"]


@pytest.mark.parametrize(
    "said", ["家里没人了", "手机快没电了", "别把可乐加到购物清单", "牛奶买了", "都买齐了"]
)
def test_talk_makes_no_list(mum, said):
    mum.says(said)
    assert "还没有清单" in mum.says("我有哪些清单").text


def test_a_part_of_an_unsplit_item_is_ticked_alone(mum):
    call_as(mum, "list_add", {"items": ["茄子豆角", "低脂牛奶"]})
    mum.says("豆角和牛奶买了")
    assert left(mum) == ["茄子"]


def test_numbers_hold_until_the_list_is_shown_again(mum):
    mum.says("购物清单：盐、糖、醋")
    mum.says("第1个买了")
    assert "已划掉：醋" in mum.says("第3个也买了").text


def test_a_tick_can_be_put_back(mum):
    mum.says("购物清单：盐、糖")
    mum.says("盐买了")
    mum.says("搞错了，盐还没买")
    assert left(mum) == ["盐", "糖"]


@pytest.mark.parametrize("said", ["猫砂买好了花了45", "猫砂买好了，花了45", "买了猫砂45"])
def test_a_purchase_is_ticked_and_booked_and_undone_together(mum, said):
    mum.says("购物清单：猫砂、猫粮")
    assert mum.says(said).calls == [("list_change", True), ("ledger_add", True)]
    assert left(mum) == ["猫粮"]
    assert "支出 45.00" in mum.says("本月花了多少").text
    assert mum.says("撤销").ok
    assert left(mum) == ["猫砂", "猫粮"]
    assert "没有支出记录" in mum.says("本月花了多少").text


def test_where_the_ledger_is_off_it_ticks_and_says_that_it_did_not_book(mum):
    mum.says("购物清单：猫砂、猫粮")
    mum.says("关闭记账")
    reply = mum.says("猫砂买好了花了45")
    assert reply.calls == [("list_change", True), ("ledger_add", False)]
    assert "没有开启记账，这一项没有办" in reply.text


def test_where_lists_are_off_a_bill_is_only_a_bill(mum):
    mum.says("购物清单：猫砂")
    mum.says("关闭清单")
    assert mum.says("买了猫砂45").calls == [("ledger_add", True)]


def test_a_time_keeps_it_a_reminder(mum):
    assert mum.says("明天下午3点记得买酱油").calls == [("reminder_set", True)]


def test_done_reaches_a_reminder_a_list_or_both(mum):
    mum.says("明天8点提醒我买牛奶")
    assert mum.says("牛奶买了").calls == [("reminder_done", True)]
    mum.says("明天9点提醒我买鸡蛋")
    mum.says("购物清单：鸡蛋、面包")
    assert mum.says("鸡蛋买了").calls == [("list_change", True), ("reminder_done", True)]


def test_an_errand_is_ticked_in_another_order_of_words(mum):
    mum.says("待办加上取快递、交电费")
    mum.says("水费交了")
    mum.says("快递取了")
    assert left(mum, "看看待办清单") == ["交电费"]


def test_plans_still_reach_the_report_where_it_is_on(mum, zhang):
    assert zhang.says("待办：写方案").calls == [("fragment_record", True)]
    assert mum.says("待办：写方案").calls == [("list_add", True), ("fragment_record", True)]
    mum.says("关闭日报")
    assert mum.says("待办：修马桶").calls == [("list_add", True)]


def test_a_group_shares_its_lists_and_sees_no_private_one(bot):
    mum, dad = (bot.member(*who, group="home") for who in (("mum", "妈妈"), ("dad", "爸爸")))
    bot.member("mum", "妈妈").says("购物清单：生日礼物")
    mum.says("购物清单：盐、糖、醋")
    dad.says("盐买了")
    assert dad.chats("糖也买了").ok
    assert left(mum) == ["醋"]


def test_lists_are_kept_apart_and_named(mum):
    mum.says("购物清单：苹果")
    mum.says("建个露营清单")
    mum.says("加上帐篷和睡袋")
    mum.says("露营清单改名叫户外")
    assert left(mum, "还要买什么") == ["苹果"]
    assert mum.says("我有哪些清单").text == "共 2 个清单：\n· 购物清单：还有 1 项\n· 户外清单：还有 2 项"


def test_clearing_asks_first(mum):
    mum.says("购物清单：盐、糖")
    assert "盐、糖" in mum.says("清空购物清单").text
    mum.says("算了")
    assert left(mum) == ["盐", "糖"]
    mum.says("清空购物清单")
    assert mum.says("确认").ok
    assert left(mum) == []


def test_words_that_fit_two_lines_change_neither(mum):
    mum.says("购物清单：低脂牛奶、全脂牛奶")
    assert "低脂牛奶还是全脂牛奶" in mum.says("牛奶买了").text
    assert len(left(mum)) == 2


def test_a_full_list_refuses_more_until_something_is_ticked(mum):
    call_as(mum, "list_add", {"items": ["牛奶", *(f"零件{number}" for number in range(99))]})
    assert "最多 100 项" in mum.says("购物清单加上鸡蛋").text
    mum.says("牛奶买了")
    assert mum.says("购物清单加上鸡蛋").ok


def test_erasure_takes_a_members_lines(bot):
    mum, dad = (bot.member(*who, group="home") for who in (("mum", "妈妈"), ("dad", "爸爸")))
    mum.says("购物清单：盐")
    dad.says("购物清单：糖")
    mum.says("删除我的数据")
    mum.says("确认")
    assert left(dad) == ["糖"]


@pytest.mark.parametrize(
    "said", ["台灯入手了，花了79", "台灯拿下，花了79", "抢到了台灯，花了79", "台灯我有买了，用了79块"]
)
def test_a_bill_ticks_what_it_got_whatever_the_verb(mum, said):
    mum.says("购物清单：台灯、鸡蛋")
    assert sorted(mum.says(said).calls) == [("ledger_add", True), ("list_change", True)]
    assert left(mum) == ["鸡蛋"]


@pytest.mark.parametrize(
    "said",
    [
        "修台灯花了20",
        "鸡蛋灌饼花了8块",
        "鸡蛋吃完了",
        "台灯看过了",
        "鸡蛋拿来",
        "鸡蛋弄到地上了",
        "台灯没买到",
        "台灯买了吗",
    ],
)
def test_other_news_of_goods_ticks_nothing(mum, said):
    mum.says("购物清单：台灯、鸡蛋")
    mum.says(said)
    assert left(mum) == ["台灯", "鸡蛋"]


@pytest.mark.parametrize(
    ("made", "said", "rest"),
    [
        ("读书清单：围城、边城", "围城读完了", "边城"),
        ("待办清单：交房租、换灯泡", "换灯泡 done", "交房租"),
        ("购物清单：豆腐、生姜", "豆腐买了，别的晚点再买", "生姜"),
        ("购物清单：馒头、生姜", "把馒头划了吧，我自己蒸", "生姜"),
    ],
)
def test_an_open_line_that_is_said_to_be_done_is_ticked(mum, made, said, rest):
    mum.says(made)
    assert mum.says(said).calls == [("list_change", True)]
    assert left(mum) == [rest]


def test_one_more_thing_to_buy_joins_the_list_just_made(mum):
    mum.says("购物清单：豆腐")
    mum.says("多买一样生姜")
    assert left(mum) == ["豆腐", "生姜"]
