"""Leave in hours, and overtime."""

from datetime import date

import pytest

HOURS = "设置上班时间 9:00-18:00"


def stretches(person):
    stored = person.bot.services.attendance.stretches.between(person.chat, date.min, date.max)
    return [
        (int(day[-2:]), one.kind or one.purpose, one.start and one.start / 60, one.minutes / 60)
        for day, some in stored.get(person.id, {}).items()
        for one in some
    ]


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("明天下午2点到4点请事假", (3, "事假", 14, 2)),
        ("周四请假 2点到4点", (5, "leave", 14, 2)),
        ("请两小时病假", (2, "病假", None, 2)),
        ("明天请一小时假", (3, "leave", None, 1)),
        ("周五调休1.5小时", (6, "调休", None, 1.5)),
        ("明天16点到20点请假", (3, "leave", 16, 2)),
        ("周五上午请假到十点半", (6, "leave", 9, 1.5)),
        ("今晚加班3小时", (2, "overtime", None, 3)),
        ("周六加班 9点到17点", (7, "overtime", 9, 8)),
        ("周六加班 9点到5点", (7, "overtime", 9, 8)),
        ("明天加班 6点到9点", (3, "overtime", 18, 3)),
        ("今晚加班 7点到9点", (2, "overtime", 19, 2)),
        ("今晚10点到凌晨2点加班", (2, "overtime", 22, 4)),
        ("明天凌晨1点到3点加班", (2, "overtime", 25, 2)),
        ("申请今晚加班到1点", (2, "overtime", 18, 7)),
    ],
)
def test_the_hours_that_were_said_are_stored(zhang, boss, text, stored):
    boss.says(HOURS)
    assert zhang.says(text).ok
    assert stretches(zhang) == [stored]
    assert zhang.says("撤销").ok
    assert stretches(zhang) == []


@pytest.mark.parametrize(
    "text",
    [
        *(
            "今天又加班",
            "今晚加班",
            "今晚加班到10点",
            "又加班3小时，累死了",
            "今晚加班3小时吗",
            "每天加班2小时",
        ),
        *(
            "明天加班 10:00-16:00",
            "明天加班20小时",
            "明天请20小时假",
            "明天19点到21点请假",
            "今天加班写完了方案",
        ),
    ],
)
def test_talk_and_impossible_hours_store_none(zhang, boss, text):
    boss.says(HOURS)
    zhang.sends(text)
    assert stretches(zhang) == []
    assert not zhang.bot.services.attendance.records.between(zhang.chat, date.min, date.max)


def test_leave_in_hours_excuses_the_lateness_that_it_covers(bot, zhang, boss):
    boss.says(HOURS)
    zhang.says("明天9点到10点请事假")
    bot.wait_until("2026-03-03 10:20")
    assert "迟到20分钟" in zhang.says("打卡").text


def test_no_leave_counts_twice(zhang):
    zhang.says("明天下午2点到4点请事假")
    assert "替换" in zhang.says("明天下午请假").text
    assert not zhang.says("明天下午2点到4点请事假").ok
    assert zhang.says("明天9点到10点请事假").ok
    zhang.says("取消明天下午的请假")
    assert stretches(zhang) == [(3, "事假", 9, 1)]


def test_overtime_is_asked_about_listed_and_cancelled(zhang):
    assert not zhang.says("申请加班").ok
    assert zhang.chats("两小时").ok
    zhang.says("周六加班 9点到17点")
    assert "共10小时（工作日2小时，休息日8小时）" in zhang.says("我的加班").text
    assert "哪一天" in zhang.says("取消加班").text
    assert zhang.says("周六").ok
    assert stretches(zhang) == [(2, "overtime", None, 2)]


def test_a_length_in_the_reason_is_not_the_leaves(zhang):
    assert "共1天" in zhang.says("明天请假，坐三小时高铁回老家").text


def test_tonights_leave_is_the_whole_of_a_night_shift(li, boss):
    boss.says("给@李四 排夜班 22:00-6:00")
    assert "共1天" in li.says("今晚请假").text
    assert "共1天" in li.says("取消今晚的请假").text


@pytest.mark.parametrize(
    ("shift", "hours", "stored"),
    [
        ("22:00-6:00", "10:00-12:00", (4, "overtime", 10, 2)),
        ("22:00-6:00", "9点到11点", (4, "overtime", 9, 2)),
        ("22:00-6:00", "2点到4点", (4, "overtime", 14, 2)),
        ("22:00-6:00", "8点到10点", (4, "overtime", 20, 2)),
        ("15:00-23:00", "9:00-11:00", (4, "overtime", 9, 2)),
        ("14:00-22:00", "10:00-12:00", (4, "overtime", 22, 2)),
    ],
)
def test_bare_hours_of_overtime_are_not_read_into_a_night_at_work(zhang, boss, shift, hours, stored):
    assert boss.says(f"给@张三 排班 {shift}").ok
    assert zhang.says(f"申请加班 3月4日{hours}").ok
    assert stretches(zhang) == [stored]
