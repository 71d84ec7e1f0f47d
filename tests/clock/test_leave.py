"""Leave, field work and trips: the days that are stored, and the answers about them."""

import pytest


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("明天调休", "调休：明天（3月3日 周二），共1天"),
        ("明天上午请假带孩子去医院", "请假：明天（3月3日 周二）上午，半天（带孩子去医院）"),
        ("孩子发烧了我下午请个假", "请假：今天（3月2日 周一）下午，半天（孩子发烧了）"),
        ("周四请假 车子年检", "请假：3月5日（周四），共1天（车子年检）"),
        ("明天下午请两个小时假", "请假：明天（3月3日 周二）2小时"),
        ("明天请事假", "事假：明天（3月3日 周二），共1天"),
        ("从明天开始请假到周五", "请假：明天（3月3日 周二）至3月6日（周五），共4天"),
        ("明天我去成都出差", "出差：明天（3月3日 周二），共1天（去成都）"),
        ("明天上午外出办事", "外勤：明天（3月3日 周二）上午，半天"),
    ],
)
def test_loose_words_store_the_right_days(zhang, text, stored):
    assert zhang.says(text).text == f"已记下{stored}"


@pytest.mark.parametrize(
    ("text", "answer", "days"),
    [
        ("下周请两天假", "周三", "3月11日（周三）至3月12日（周四），共2天"),
        ("下个月出差", "8号到10号", "4月8日（周三）至4月10日（周五），共3天"),
        ("我想请个假", "明天", "明天（3月3日 周二），共1天"),
    ],
)
def test_days_that_were_not_said_are_asked_for(zhang, text, answer, days):
    assert not zhang.says(text).ok
    assert zhang.says(answer).text.endswith(days)


def test_after_midnight_tomorrow_is_asked_about_and_yesterday_is_left_alone(bot, zhang, li):
    bot.wait_until("2026-03-03 01:30")
    assert "哪一天" in zhang.says("明天请假").text
    assert "今天（3月3日 周二）" in zhang.says("2").text
    assert "今天（3月3日 周二）" in li.says("请假").text


@pytest.mark.parametrize(
    ("first", "correction", "left"),
    [
        ("下午请假", "不对 是明天上午", "3月3日 周二：上午请假"),
        ("下午请假", "改成周四", "3月5日 周四：下午请假"),
        ("明天请一天假", "改成下午", "3月3日 周二：下午请假"),
    ],
)
def test_a_correction_moves_it_and_keeps_the_rest(zhang, first, correction, left):
    zhang.says(first)
    zhang.says(correction)
    assert zhang.says("我的请假记录").text.splitlines()[1:] == [left]


def test_cancelling_a_trip_leaves_leave_alone(zhang):
    zhang.says("明天请假")
    zhang.says("周五出差")
    assert zhang.says("出差取消了").text == "已取消出差：3月6日（周五），共1天"
    assert zhang.says("取消明天的出差").text == "3月3日没有出差记录。"
    assert zhang.says("明天的假不请了").ok


def test_a_question_gets_its_own_answer_first(bot, boss, li):
    boss.says("设置上班时间 9:00-18:00")
    bot.wait_until("2026-03-02 09:20")
    li.says("打卡")
    li.says("周五请假")
    answers = {
        "李四请假了吗": "李四 3月2日没有请假，上班 09:20（迟到20分钟）",
        "李四周五请假了吗": "李四 3月6日请假",
        "李四明天出差吗": "李四 3月3日没有外勤出差",
        "李四这周迟到几次": "李四 3月2日至3月8日迟到1次\n3月2日 周一：上班 09:20（迟到20分钟）",
        "这周谁请假": "3月2日至3月8日请假（1人）\n李四：请假1天（3月6日）",
        "我迟到了吗": "3月2日没有打卡记录",
    }
    assert {text: boss.says(text).text for text in answers} == answers


def test_lateness_is_not_denied_where_no_hours_are_set(zhang):
    zhang.says("打卡")
    assert "还没设上下班时间" in zhang.says("我迟到了吗").text


def test_a_private_record_says_that_it_is_not_the_groups(bot, zhang):
    private = bot.member("zhang", "张三")
    assert "分开的" not in private.says("打卡了吗").text
    zhang.says("打卡")
    for text in ("打卡了吗", "明天请假", "谁还没打卡"):
        assert "分开的" in private.says(text).text


def test_a_second_undo_does_not_reach_an_older_record(bot, zhang):
    zhang.says("记录：联调")
    zhang.says("下班打卡")
    assert zhang.says("撤销").calls == [("undo", True)]
    assert not zhang.says("撤销").ok
    zhang.says("记录：发版")
    bot.wait(hours=2)
    assert not zhang.says("撤销").ok
    assert len(zhang.says("我的记录").text.splitlines()) == 3


def test_a_nudge_on_request_mentions_the_missing(boss, zhang, li):
    boss.says("设置考勤名单 @张三 @李四")
    zhang.says("打卡")
    assert zhang.says("催一下没打卡的").at_list == "li"


def test_a_weekly_push_about_leave_moves_on_with_the_weeks(bot, zhang):
    zhang.says("每周一10点发周五谁请假")
    assert [push.text for push in bot.wait(days=8)] == ["3月6日没有人请假", "3月13日没有人请假"]
