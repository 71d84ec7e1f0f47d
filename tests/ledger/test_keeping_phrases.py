"""What the ledger's readings make of a sentence."""

import pytest

MEANINGS = {
    "上周一共花了多少": ("ledger_query", {"period": "上周"}),
    "这几天花了多少": ("ledger_query", {"period": "这几天", "category": None}),
    "前几天吃饭花了多少": ("ledger_query", {"period": "前几天", "category": "吃饭"}),
    "这个月花了多少钱在吃饭上": ("ledger_query", {"period": "这个月", "category": "吃饭"}),
    "這個月奶茶喝了多少錢": ("ledger_query", {"category": "奶茶"}),
    "这个月交通费多少": ("ledger_query", {"category": "交通费"}),
    "今年赚了多少": ("ledger_query", {"type": "income"}),
    "未分类的账单": ("ledger_query", {"category": "未分类", "view": "list"}),
    "这个月钱都花哪了": ("ledger_query", {"view": "report"}),
    "本月最大的5笔支出": ("ledger_query", {"view": "largest", "limit": 5}),
    "给交通设个300的预算": ("ledger_budget_set", {"category": "交通", "amount": "300"}),
    "这个月还能花多少": ("ledger_budget_query", {}),
    "刚才那笔不是25是35": ("ledger_update", {"amount": "35"}),
    "修改第3笔 金额 40": ("ledger_update", {"number": 3, "amount": "40"}),
    "把昨天的午饭改成30": ("ledger_update", {"keyword": "午饭", "period": "昨天", "amount": "30"}),
    "删掉昨天38块那笔": ("ledger_delete", {"period": "昨天", "old_amount": "38块"}),
    "昨天的买菜记错了应该是68": ("ledger_update", {"keyword": "买菜", "period": "昨天", "amount": "68"}),
    "早饭不是12是15": ("ledger_update", {"keyword": "早饭", "amount": "15"}),
    "把加油的钱改成十二点五": ("ledger_update", {"keyword": "加油", "amount": "十二点五"}),
    "咱家这个月花了多少钱了": ("ledger_query", {"period": "这个月", "category": None}),
    "这个月挣了多少花了多少": ("ledger_query", {"category": None, "type": None}),
    "上次加油花了多少": ("ledger_query", {"category": "加油", "view": "list", "limit": 1}),
    "昨天买菜记了吗": ("ledger_query", {"category": "买菜", "view": "list"}),
    "吃饭一个月别超过两千五": ("ledger_budget_set", {"category": "吃饭", "amount": "两千五"}),
    "美团以后算吃饭": ("ledger_teach", {"keyword": "美团", "category": "吃饭"}),
    "买了3斤虾120 AA": ("ledger_split", {"amount": "120.00"}),
    "原价300打八折 AA": ("ledger_split", {"amount": "240.00"}),
    "电费200一人一半": ("ledger_split", {"amount": "200.00", "heads": 2}),
    "我们三个吃饭花了100，AA": ("ledger_split", {"summary": "吃饭", "heads": 3}),
}
OTHER_TALK = [
    "去北京要花多少钱",
    "装修花了几天",
    "如何提高收入",
    "收入500",
    "我预算5000买什么手机",
    "AA制是什么意思",
    "买AA电池12",
    "改成35",
    "预算五百实际花了六百二",
    "机票改签到25",
    "他的收入是两万",
    "马云赚了多少钱",
]


def calls(person, text):
    router = person.bot.conversation.bot.router
    return router.decide(router.normalize(person.message(text)))


def test_loose_sentences_are_understood(zhang):
    for text, (name, arguments) in MEANINGS.items():
        found, *others = calls(zhang, text) or [None]
        assert found, text
        assert not others, text
        assert (found.name, {key: found.arguments.get(key) for key in arguments}) == (name, arguments), text


@pytest.mark.parametrize("text", OTHER_TALK)
def test_other_talk_is_no_command_to_the_ledger(zhang, text):
    assert {found.name for found in calls(zhang, text)} <= {"ledger_add"}


@pytest.mark.parametrize(
    "text",
    [
        "改成4点",
        "电费那个挪到后天",
        "跑步取消",
        "删除第2个",
        "不用叫我了",
        "明天9点提醒我还老王200块",
        "晚上9点提醒我记账",
    ],
)
def test_a_sentence_about_a_reminder_is_not_the_ledgers_even_after_a_bill(zhang, text):
    zhang.says("下午3点提醒我跑步")
    zhang.says("明天8点提醒我交电费")
    assert "已记账" in zhang.says("电费200").text
    assert [found.name for found in calls(zhang, text) if found.name.startswith("ledger")] == []


@pytest.mark.parametrize(
    "text",
    [
        "说得好+1",
        "2031接着加油",
        "加油2028",
        "收听99.1",
        "咱俩一毛一样",
        "我舅买车花了十五万",
        "差点花八百买双鞋",
        "规划到无锡的路线",
    ],
)
def test_talk_with_numbers_stores_nothing(zhang, text):
    assert [found.name for found in calls(zhang, text) if found.name.startswith("ledger")] == []


@pytest.mark.parametrize(
    "text", ["刘一手 36", "打车 36", "晚饭36，", "顺便晚饭36", "另外买菜花了36", "对了，理发36"]
)
def test_a_terse_bill_is_booked_at_once(zhang, text):
    assert "支出 36.00" in zhang.says(text).text
    assert "支出 36.00" in zhang.says("本月花了多少").text


@pytest.mark.parametrize("text", ["加油300 顺便提醒我明天9点洗车", "记账 加油300，下午3点提醒我洗车"])
def test_a_bill_beside_a_reminder_keeps_both(zhang, text):
    assert [found.name for found in calls(zhang, text)] == ["ledger_add", "reminder_set"]


def test_a_doubtful_bill_is_offered_with_what_would_be_booked(zhang):
    assert "是要记一笔：午饭 支出 25.00 元吗" in zhang.says("午饭25？").text


@pytest.mark.parametrize("word", ["看看", "算一下", "一共", "记错了", "查查"])
def test_a_word_said_over_and_over_is_no_command(zhang, word):
    assert calls(zhang, word * 22 + "嗯嗯") == []
