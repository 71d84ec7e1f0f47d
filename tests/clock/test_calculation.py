"""The past stays fixed, and each member's own shift decides their day."""

from datetime import date, time

import pytest

from services.attendance import REST, Shift, Stretch, Totals
from services.attendance.holidays import legal_holidays
from storage.identity import Roster

MONDAY, TUESDAY = date(2026, 3, 2), date(2026, 3, 3)
NIGHT = Shift(start=time(22), end=time(6))
DAY = Shift(start=time(9), end=time(18), break_start=time(12), break_minutes=60)
HOURS = "设置上班时间 9:00-18:00"


def give(bot, person, day, duty):
    bot.services.attendance.members.note(person.chat, {person.id: person.name})
    bot.services.attendance.plans.set_day(person.chat, person.id, day, duty)


def at(bot, moment, person, text="打卡"):
    bot.wait_until(f"2026-03-{moment}")
    return person.says(text).text


def row(boss, name):
    return next(line for line in boss.says("本月考勤表").text.splitlines() if line.startswith(name))


@pytest.mark.parametrize(
    "backwards",
    ["考勤规则从本月1号起生效", "从本月1号起上班时间改为10点", "设置上班时间 10:00-18:00，从昨天开始"],
)
def test_a_rule_leaves_the_past_alone_until_it_is_applied_backwards(bot, zhang, boss, backwards):
    boss.says(HOURS)
    at(bot, "02 09:30", zhang)
    assert "考勤规则从本月1号起生效" in at(bot, "03 09:30", boss, "设置上班时间 10:00-18:00")
    assert "迟到" not in zhang.says("打卡").text
    assert "迟到1次" in row(boss, "张三")
    assert "已重算" in boss.says(backwards).text
    assert boss.says("撤销").ok
    assert "迟到1次" in row(boss, "张三")
    boss.says(backwards)
    assert "迟到" not in row(boss, "张三")


def test_a_rule_can_wait_for_its_day(bot, zhang, boss):
    boss.says(HOURS)
    assert "从3月3日起生效" in boss.says("从明天起上班时间改为10点").text
    assert "迟到" in at(bot, "02 09:30", zhang)
    assert "迟到" not in at(bot, "03 09:30", zhang)


def test_one_taken_off_the_roster_keeps_their_days(bot, li, boss):
    boss.says(HOURS)
    li.says("打卡")
    at(bot, "05 10:00", boss, "把@李四 移出考勤名单")
    at(bot, "10 10:00", boss, "把@李四 加入考勤名单")
    bot.wait(days=1)
    assert row(boss, "李四") == "李四：出勤1天，缺卡4天"
    assert boss.says("从3月3日起把@李四 移出考勤名单").ok
    assert row(boss, "李四") == "李四：出勤1天，缺卡1天"


def test_a_leaver_gains_no_absence_however_late_it_is_noticed(bot, zhang, li, boss, monkeypatch):
    boss.says(HOURS)
    li.says("打卡")
    at(bot, "05 09:00", zhang)
    with monkeypatch.context() as patch:
        patch.setattr(bot.conversation.platform, "roster", lambda _: Roster("team", {"zhang": "张三"}))
        bot.wait_until("2026-03-17 09:00")
        assert row(boss, "李四") == "李四：出勤1天，缺卡3天"
    at(bot, "19 09:00", li)
    bot.wait_until("2026-03-21 09:00")
    assert row(boss, "李四") == "李四：出勤2天，缺卡5天"


def test_one_who_never_punched_is_named_and_has_no_absence(bot, zhang, li, boss):
    boss.says(HOURS)
    li.chats("早")
    at(bot, "04 09:00", zhang)
    assert boss.says("谁还没打卡").text == "3月4日还没打卡（1人）：李四"
    assert "李四" not in boss.says("本月考勤表").text
    boss.says("把@李四 移出考勤名单")
    assert "李四" not in boss.says("谁还没打卡").text


@pytest.mark.parametrize("hours", ["22:00-6:00", "22点到6点", "晚上10点到早上6点"])
def test_a_whole_group_can_work_nights(bot, zhang, boss, hours):
    assert "下班 次日06:00" in boss.says(f"设置上班时间 {hours}").text
    assert "迟到10分钟" in at(bot, "02 22:10", zhang)
    assert "缺卡" not in at(bot, "03 05:30", boss, "本月考勤表")
    assert at(bot, "03 06:10", zhang, "下班打卡") == "下班打卡成功 06:10，记在3月2日，工时8小时"
    assert zhang.says("打卡了吗").text.startswith("3月2日：上班 22:10")


def test_shifts_back_to_back_are_closed_and_opened_in_turn(bot, zhang):
    give(bot, zhang, MONDAY, NIGHT)
    give(bot, zhang, TUESDAY, Shift(start=time(6), end=time(14)))
    at(bot, "02 22:00", zhang)
    assert at(bot, "03 06:00", zhang) == "下班打卡成功 06:00，记在3月2日，工时8小时"
    assert zhang.says("打卡").text == "上班打卡成功 06:00"
    assert at(bot, "03 06:10", zhang) == "已打过卡：上班 06:00"
    assert at(bot, "03 14:00", zhang) == "下班打卡成功 14:00，工时8小时"


@pytest.mark.parametrize(
    "words", ["补卡 昨天下班 6点", "补卡 今天下班 6:00", "补卡 今天早上6点 下班", "补卡 下班 6:00"]
)
def test_a_night_is_made_up_and_undone_and_both_are_logged(bot, zhang, words):
    give(bot, zhang, MONDAY, NIGHT)
    at(bot, "02 22:00", zhang)
    assert "3月2日 周一）下班 次日06:00，工时8小时" in at(bot, "03 08:00", zhang, words)
    assert "3月2日 次日06:00" in zhang.says("撤销打卡").text
    log = bot.services.attendance.log.between(zhang.chat, MONDAY, MONDAY)
    assert [(entry.action, entry.by_name) for entry in log] == [("made_up", "张三"), ("undone", "张三")]


def test_who_is_missing_follows_each_shift(bot, zhang, li, boss):
    give(bot, zhang, MONDAY, NIGHT)
    give(bot, li, MONDAY, REST)
    assert boss.says("谁还没打卡").text == "3月2日该打卡的都打卡了。\n另有：张三（22:00 上班）"
    assert "（1人）：张三" in at(bot, "02 22:30", boss, "谁还没打卡")


@pytest.mark.parametrize(
    ("shift", "came", "left", "stretch", "worked", "late"),
    [
        (DAY, "09:00", "18:00", None, 480, 0),
        (DAY, "12:30", "18:00", None, 300, 210),
        (Shift(start=time(9), end=time(18), break_minutes=60), "09:00", "13:30", None, 270, 0),
        (Shift(start=time(9), end=time(18), break_minutes=60), "09:00", "13:31", None, 211, 0),
        (DAY, "13:00", "18:00", Stretch("leave", 180, 540), 300, 0),
        (DAY, "11:10", "18:00", Stretch("leave", 120), 350, 10),
        (DAY, "09:00", "18:00", Stretch("leave", 180, 660), 360, 0),
        (DAY, "09:00", "20:00", Stretch("overtime", 120, 1080), 480, 0),
        (DAY, "09:00", "19:00", Stretch("overtime", 120), 480, 0),
    ],
)
def test_no_minute_is_paid_twice(bot, zhang, shift, came, left, stretch, worked, late):
    give(bot, zhang, MONDAY, shift)
    if stretch:
        bot.services.attendance.stretches.add(zhang.chat, zhang.id, MONDAY, stretch)
    at(bot, f"02 {came}", zhang, "上班打卡")
    at(bot, f"02 {left}", zhang, "下班打卡")
    line = bot.services.attendance.line(zhang.chat, zhang.id, MONDAY)
    assert (line.seconds // 60, line.late_minutes) == (worked, late)


def test_the_groups_break_comes_off_the_hours(bot, zhang, boss):
    assert "12:00 起休息1小时30分钟" in boss.says(f"{HOURS}，午休12:00-1:30").text
    zhang.says("打卡")
    assert at(bot, "02 18:00", zhang).endswith("工时7小时30分钟")


def test_overtime_is_apart_by_kind_of_day(bot, zhang):
    attendance = bot.services.attendance
    for day in (3, 4, 5, 6):  # 清明 is on the Sunday, and the Monday only bridges it.
        attendance.stretches.add(zhang.chat, zhang.id, date(2026, 4, day), Stretch("overtime", 60))
    sheet = attendance.sheet(zhang.chat, date(2026, 4, 1), date(2026, 4, 30), MONDAY)
    assert Totals.of(sheet.lines(zhang.id)).overtime == {"workday": 3600, "rest_day": 7200, "holiday": 3600}
    assert [len(legal_holidays(year)) for year in (2024, 2026)] == [11, 13]


def test_streaks_and_absences_follow_the_members_own_rest(bot, zhang, boss):
    for day, duty in ((2, DAY), (3, REST), (4, DAY), (5, DAY)):
        give(bot, zhang, date(2026, 3, day), duty)
    zhang.says("打卡")
    at(bot, "04 09:00", zhang)
    assert zhang.says("连续打卡").text == "你已连续打卡2天，最长2天"
    bot.wait_until("2026-03-06 09:00")
    assert row(boss, "张三") == "张三：出勤2天，缺卡3天（全天未到1天）"


def test_a_roster_that_is_set_leaves_out_those_with_a_shift(bot, zhang, li, boss):
    give(bot, li, MONDAY, DAY)
    assert "李四" in boss.says("考勤名单").text
    assert "李四" not in boss.says("设置考勤名单 @张三").text


def test_a_long_table_counts_those_whom_it_does_not_list(bot, boss):
    names = {f"m{number}": f"成员{number}" for number in range(103)}
    for key, name in names.items():
        bot.conversation.platform.notice(bot.member(key, name, group="team").message("早"))
    bot.services.attendance.change_roster(boss.chat, "set", names, MONDAY)
    heading, *rows, more = boss.says("本月考勤表").text.splitlines()
    assert ("（103人）" in heading, len(rows), more[:4]) == (True, 100, "还有3人")


def test_erasing_takes_an_admins_name_off_their_corrections(bot, li, boss):
    li.says("打卡")
    boss.says("更正@李四 今天上班 8:30")
    boss.says("删除我的数据")
    boss.sends("确认")
    [entry] = bot.services.attendance.log.between(li.chat, MONDAY, MONDAY)
    assert (entry.detail, entry.by_id, entry.by_name) == ("上班 08:30，原来是 09:00", "", "")


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("从下周一开始实行单休", "从3月9日起生效"),
        ("下个月起迟到宽限10分钟", "从4月1日起生效"),
        ("考勤规则追溯到2月1日", "从2月1日起生效"),
        ("设置午休时间 1.5小时", "休息1小时30分钟"),
        ("设置午休时间 半小时", "休息30分钟"),
    ],
)
def test_a_rule_says_its_day_and_its_length(boss, words, shown):
    boss.says(HOURS)
    assert shown in boss.says(words).text
