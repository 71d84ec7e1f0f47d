"""The conventions for ambiguous time words, as the pushes that really arrive."""

import pytest

from tests.standins.model import ModelServer, calls

FIRINGS = [
    ("2026-03-02 14:00", "3点提醒我开会", ["2026-03-02 15:00"]),
    ("2026-03-02 14:00", "8点提醒我开会", ["2026-03-02 20:00"]),
    ("2026-03-02 21:00", "8点提醒我开会", ["2026-03-03 08:00"]),
    ("2026-03-02 09:00", "明天6点提醒我聚餐", ["2026-03-03 18:00"]),
    ("2026-03-02 09:00", "明天5点叫我起床", ["2026-03-03 05:00"]),
    ("2026-03-02 09:00", "今晚12点提醒我抢票", ["2026-03-03 00:00"]),
    ("2026-03-02 09:00", "下周三提醒我交稿", ["2026-03-11 09:00"]),
    ("2026-01-02 09:00", "每月31号提醒我交租", ["2026-01-31 09:00", "2026-02-28 09:00", "2026-03-31 09:00"]),
    ("2026-03-02 10:00", "每年2月29号提醒我体检", ["2027-02-28 09:00", "2028-02-29 09:00"]),
    ("2026-02-13 10:00", "工作日9点提醒我打卡", ["2026-02-14 09:00", "2026-02-24 09:00"]),
    ("2025-01-01 10:00", "每年农历六月初十提醒我回家", ["2025-07-04 09:00", "2026-07-23 09:00"]),
    ("2026-03-02 20:00", "每2小时提醒我喝水", ["2026-03-02 22:00", "2026-03-03 08:00"]),
]


@pytest.mark.parametrize(("start", "request_text", "expected"), FIRINGS)
def test_it_fires_when_the_conventions_say(make_bot, start, request_text, expected):
    bot = make_bot(start)
    assert bot.member("zhang", "张三").says(request_text).ok
    assert [f"{push.at:%Y-%m-%d %H:%M}" for push in bot.wait_until(expected[-1])] == expected


def test_every_second_day_lists_its_next_dates(zhang):
    assert "然后是3月5日、3月7日" in zhang.says("每隔一天早上8点提醒我浇花").text


def test_the_model_can_skip_one_named_day(make_bot):
    with ModelServer() as server:
        bot = make_bot(models=[{"base_url": server.base_url, "model": "m"}])
        zhang = bot.member("zhang", "张三")
        zhang.says("每天8点提醒我跑步")
        server.script(calls(("reminder_update", {"number": 1, "action": "skip", "time_spec": "2026-03-04"})))
        assert zhang.says("后天腿要休息，那天的就跳过去得了").ok
        assert [push.at.day for push in bot.wait_until("2026-03-05 12:00")] == [3, 5]


def test_a_question_outlives_an_answer_that_was_not_understood(zhang):
    zhang.says("提醒我买菜")
    zhang.says("夏五午点")
    assert zhang.says("下午5点").calls == [("reminder_set", True)]


@pytest.mark.parametrize(
    ("text", "count"),
    [("每天10点提醒我吃药，共1次", 1), ("每天10点提醒我吃药，一共一次", 1), ("每天10点提醒我一次吃药", 3)],
)
def test_a_total_of_one_ends_a_repeat(bot, zhang, text, count):
    zhang.says(text)
    assert len(bot.wait(days=3)) == count
