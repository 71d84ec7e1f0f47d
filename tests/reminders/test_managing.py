"""Loose phrasings against the same three reminders. Each must do its one thing and nothing else."""

import pytest

pytestmark = pytest.mark.usefixtures("three")

BEFORE = {1: "03-03 15:00", 2: "03-03 08:00", 3: "03-06 10:00"}


def phrasings(table):
    return [(text, expected) for texts, expected in table.items() for text in texts.split("|")]


CANCELS = {
    "取消提醒 1|删除1号提醒|把提醒1删了|取消开会的提醒|开会的提醒不要了|不用提醒我开会了|开会不用提醒了": {1},
    "取消明天下午的提醒|把3点的那个提醒关掉|取消明天下午3点提醒我开会|提醒我开会的那个取消掉": {1},
    "取消吃药提醒|以后别提醒我吃药了|取消每天8点的提醒|把每天的闹钟关了吧": {2},
    "取消刚才那个提醒|撤销上一条|取消订周六的票的提醒|删掉周五上午10点的提醒": {3},
    "取消开会和订票的提醒|取消提醒1和3|删除提醒 1、3|取消提醒1和提醒3|把提醒一和三都删了": {1, 3},
}
CHANGES = {
    "把提醒1改到4点|开会的提醒推迟一小时|把开会改到下午四点|提醒1的时间改成16:00": {1: "03-03 16:00"},
    "提醒 1 改到后天|开会提醒推迟一天|把提醒1挪到后天下午": {1: "03-04 15:00"},
    "提醒1提前半小时|把开会往前挪30分钟": {1: "03-03 14:30"},
    "吃药的提醒改到7点半|把提醒2改成每天7:30": {2: "03-03 07:30"},
    "吃药的提醒改成隔天一次|跳过一次提醒2|明天不用提醒我吃药|取消明天的吃药提醒|吃药的提醒跳过一次|暂停明天的吃药提醒": {
        2: "03-04 08:00"
    },
    "开会改成四点|开会的提醒从三点改到四点|开会推迟一小时|开会的提醒晚一小时|开会改成五点不对四点": {
        1: "03-03 16:00"
    },
    "暂停三天|吃药暂停三天|提醒2停3天|吃药的提醒暂停到周五|吃药的提醒跳过三次|提醒2从周五开始": {
        2: "03-06 08:00"
    },
    "开会的提醒改成每周|开会的提醒改成两周一次|开会的提醒改成每月|开会改成每周": {},
    "吃药提醒加一个晚上八点": {4: "03-02 20:00"},
    "吃药的提醒改到晚上": {2: "03-02 20:00"},
    "暂停提醒2|吃药的提醒先停一下": {2: None},
    "暂停所有提醒|所有提醒都停了": {1: None, 2: None, 3: None},
    "把明天的吃药提醒改到9点": {2: "03-04 08:00", 4: "03-03 09:00"},
}
LISTS = {
    "我的提醒|查看提醒|提醒列表|我有哪些提醒|我都设了什么提醒？|看看我的闹钟|我一共有几个提醒": [2, 1, 3],
    "明天有什么提醒|明天的提醒|我明天的提醒|查一下明天的提醒|明天有啥要提醒我的": [2, 1],
    "明天下午有提醒吗|开会的提醒是几点|开会的提醒还在吗|明天几点提醒我开会|开会的提醒设上了没|有开会的提醒吗": [
        1
    ],
}


@pytest.mark.parametrize(("text", "gone"), phrasings(CANCELS))
def test_cancelling(zhang, upcoming, text, gone):
    zhang.sends(text)
    assert upcoming() == {number: at for number, at in BEFORE.items() if number not in gone}


@pytest.mark.parametrize(("text", "changed"), phrasings(CHANGES))
def test_changing(zhang, upcoming, text, changed):
    assert zhang.says(text).ok
    assert upcoming() == BEFORE | changed


@pytest.mark.parametrize(("text", "numbers"), phrasings(LISTS))
def test_listing(zhang, text, numbers):
    assert [int(line[0]) for line in zhang.says(text).text.splitlines()[1:]] == numbers


def test_a_doubtful_sentence_changes_nothing(bot, zhang, upcoming):
    for text in [
        *[
            "取消两个提醒",
            "取消提醒",
            "取消",
            "取消订单",
            "取消提醒 9",
            "取消3号的提醒",
            "取消每周二8点的提醒",
        ],
        *[
            "开会的提醒别取消",
            "开会的提醒取消了吗",
            "怎么取消提醒1",
            "谁把开会的提醒删了",
            "取消明天中午的提醒",
        ],
        *[
            "我把开会的闹钟关了",
            "开会的闹钟被我删了",
            "别喊了",
            "不用叫车了",
            "航班改到四点",
            "除了吃药的提醒都取消",
            "提醒1暂停三天",
        ],
        *["开会的提醒不要改到4点", "把提醒1改到昨天", "把提醒2改到后天", "要不要提醒我开会", "取消所有提醒"],
    ]:
        zhang.sends(text)
        assert upcoming() == BEFORE, text
        bot.wait(minutes=31)


@pytest.mark.parametrize("content", ["把我的订单取消", "把8点的闹钟关掉", "把开会的时间改到4点"])
def test_a_verb_in_the_content_manages_nothing(zhang, upcoming, content):
    zhang.sends(f"明天9点提醒我{content}")
    assert upcoming() == BEFORE | {4: "03-03 09:00"}


@pytest.mark.parametrize(
    ("answer", "left"),
    [
        ("1", {2, 3}),
        ("第一个", {2, 3}),
        ("开会那个", {2, 3}),
        ("最后一个", {1, 2}),
        ("1和3", {2}),
        ("都取消", set()),
    ],
)
def test_several_matches_are_asked_about(zhang, upcoming, answer, left):
    assert "哪一条" in zhang.says("取消提醒").text
    zhang.chats(answer)
    assert set(upcoming()) == left


def test_a_line_of_the_list_that_is_not_its_number_is_asked_about(zhang, upcoming):
    zhang.says("我的提醒")
    assert "哪一条" in zhang.says("取消第一个").text
    assert upcoming() == BEFORE


def test_cancelling_all_waits_for_a_clear_yes_from_that_member(zhang, li, upcoming):
    zhang.says("把提醒全部删掉")
    assert li.chats("确认") is None
    assert zhang.chats("好的") is None
    assert upcoming() == BEFORE
    assert zhang.chats("确认").ok
    assert upcoming() == {}


@pytest.mark.parametrize(("answer", "left"), [("是", {1, 3}), ("是的", {1, 3}), ("不是", {1, 2, 3})])
def test_a_loose_description_is_asked_about(zhang, upcoming, answer, left):
    assert "「吃药」的提醒吗" in zhang.says("取消煎中药的提醒").text
    assert zhang.chats(answer)
    assert set(upcoming()) == left


def test_rewording_keeps_the_time(bot, zhang):
    zhang.says("把提醒1的内容改成明天的会要带电脑")
    assert bot.wait_until("2026-03-03 15:00")[-1].text == "⏰ 明天的会要带电脑"


def test_a_paused_reminder_is_silent_until_resumed(bot, zhang, upcoming):
    zhang.says("暂停提醒 2")
    assert bot.wait_until("2026-03-03 09:00") == []
    zhang.says("恢复吃药的提醒")
    assert upcoming()[2] == "03-04 08:00"


def test_numbers_stay_short_unless_all_the_short_ones_are_in_use(zhang, upcoming, monkeypatch):
    monkeypatch.setattr("services.reminders.store._LAST_FRESH_NUMBER", 3)
    zhang.says("明天8点提醒我买盐")
    zhang.says("取消提醒 2")
    zhang.says("明天8点提醒我买醋")
    assert set(upcoming()) == {1, 3, 4, 5}
    zhang.says("取消提醒 4")
    zhang.says("取消提醒 5")
    zhang.says("明天8点提醒我买糖")
    assert set(upcoming()) == {1, 2, 3}
