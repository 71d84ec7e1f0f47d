"""A family's loose, dictated words, said on Monday 2 March 2026 at 09:00."""

import pytest

from tests.test_contract import direct_calls


@pytest.fixture
def mother(bot):
    return bot.member("mother", "妈妈")


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("记录：明天9点提醒我开会", ["提醒你：开会\n"]),
        ("提行我明天早上七点半送娃", ["早上7:30 提醒你：送娃\n"]),
        ("一天三次提醒我吃药早8点中午12点晚上6点", ["每天早上8:00、中午12:00、傍晚6:00 提醒你：吃药\n"]),
        ("一天三次提醒我吃药，早8点中午12点晚上6点，连续三天", ["傍晚6:00，到", "为止 提醒你：吃药\n"]),
        ("每隔8小时提醒我吃消炎药连续三天", ["3月4日为止 提醒你：吃消炎药\n"]),
        ("奶奶生日农历九月初九每年提醒我", ["每年农历九月初九上午9:00 提醒你：奶奶生日\n"]),
        ("15号还房贷，每个月提醒我", ["每月15号上午9:00 提醒你：还房贷\n"]),
        ("周二周四下午5点提醒我送孩子学琴", ["3月3日", "3月5日"]),
        ("下周二和周四下午5点提醒我送孩子学琴", ["3月10日", "3月12日"]),
        ("提醒我周六周日早上8点跑步", ["3月7日", "3月8日"]),
        ("奶茶15不对16", ["今天 奶茶 支出 16.00"]),
        ("隔壁超市买菜花了30", ["支出 30.00"]),
        ("邻居还了我200", ["200.00"]),
        ("过去打车花了30", ["支出 30.00"]),
    ],
)
def test_it_is_read_as_meant(mother, text, parts):
    reply = mother.says(text).text
    assert [part for part in parts if part not in reply] == [], reply


def test_second_thoughts_move_the_reminder(mother):
    mother.says("明早六点三刻叫我起床")
    assert "已改为：明天（3月3日 周二）早上7:00" in mother.says("还是七点吧").text


def test_what_was_really_charged_corrects_the_bill(mother):
    mother.says("午饭30")
    assert "已改为 #1 今天 午饭 支出 32.00" in mother.says("那顿饭其实收了我32").text
    assert "已记账 #2 今天 打车 支出 45.00" in mother.says("打车其实花了45").text


@pytest.mark.parametrize("text", ["好热啊是吧", "今天真冷对吧", "还是七点吧", "死后会发生什么事"])
def test_talk_asks_for_nothing(mother, text):
    assert direct_calls(mother, text) == []
