"""What members say about those who remind them. The wordings are model-written and model-labelled."""

from pathlib import Path

import pytest

from tests.test_contract import meaning

pytestmark = pytest.mark.usefixtures("zhang", "wang")


def test_each_wording_means_its_heading(li):
    expected = {}
    for line in Path(__file__).with_name("sender_wordings.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("# "):
            heading = line.removeprefix("# ")
        else:
            expected[line] = heading
    assert {text: meaning(li, text) for text in expected} == expected


def test_near_misses_neither_refuse_nor_cancel(li):
    near_misses = (
        *("收到张三的提醒了", "张三不提醒我", "张三的提醒不@我", "不能收到张三的提醒", "张三把我屏蔽了吗"),
        *("不要取消张三给我设的提醒", "如果屏蔽张三会怎样", "拒收快递", "拒绝@张三", "别让蚊子吵我"),
        "明天7点叫我起床别让室友叫我",
    )
    meant = {text: meaning(li, text) for text in near_misses}
    assert {text: call for text, call in meant.items() if "_refuse" in call or "set_by" in call} == {}


@pytest.mark.parametrize("sentence", ["屏蔽他", "以后别让这个人提醒我"])
def test_after_a_push_he_is_whoever_set_it(bot, zhang, li, wang, sentence):
    wang.says("每天8点提醒@李四 浇花")
    zhang.says("1分钟后提醒@李四 开会")
    bot.wait(minutes=2)
    assert "已拒收张三的提醒" in li.says(sentence).text


@pytest.mark.parametrize("sentence", ["取消@张三 的提醒", "暂停@张三 的所有提醒", "别提醒@张三 了"])
def test_a_mentioned_members_reminder_is_never_ones_own(bot, li, sentence):
    li.says("每天8点提醒我吃药")
    bot.wait(minutes=10)
    assert not li.says(sentence).ok
    assert len(bot.wait(days=1)) == 1


@pytest.mark.parametrize("sentence", ["取消@张三 的提醒", "取消张三的提醒"])
def test_a_members_reminder_may_be_the_one_that_they_set(bot, zhang, li, sentence):
    li.says("每天8点提醒我吃药")
    zhang.says("每天10点提醒@李四 交周报")
    assert "张三设的「交周报」不再提醒" in li.says(sentence).text
    assert [push.text for push in bot.wait(days=1)] == ["⏰ 吃药"]


@pytest.mark.parametrize("name", ["王和平", "郑和", "和平"])
def test_a_name_may_hold_a_joining_word(bot, li, name):
    bot.member("he", name, group="team")
    assert f"已拒收{name}的提醒" in li.says(f"拒收{name}的提醒").text


@pytest.mark.parametrize(
    ("who", "sentence", "left"),
    [
        ("boss", "取消@张三 和@李四 的所有提醒", ["跑步", "喝水"]),
        ("boss", "取消张三和李四的所有提醒", ["跑步", "喝水"]),
        ("wang", "取消@张三 和@李四 给我设的提醒", ["跑步", "喝水"]),
        ("wang", "取消我给@张三 和@李四 设的提醒", ["开会", "交表"]),
        ("wang", "取消@张三 @李四 的提醒", ["开会", "交表"]),
    ],
)
def test_every_member_of_a_list_is_meant(bot, zhang, li, wang, boss, who, sentence, left):
    wang.says("明天7点提醒@李四 跑步")
    wang.says("明天8点提醒@张三 喝水")
    zhang.says(f"明天9点提醒@{wang.name} 开会")
    li.says(f"明天10点提醒@{wang.name} 交表")
    member = {"boss": boss, "wang": wang}[who]
    assert "这 2 条" in member.says(sentence).text
    assert member.says("确认").ok
    assert [push.text[-2:] for push in bot.wait(days=2)] == left
