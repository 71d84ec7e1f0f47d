"""What a member could gain or lose unnoticed, and what they may learn of others."""

from datetime import date

import pytest

from tests.exports.test_exports import sheets

HOURS = "设置上班时间 9:00-18:00"


def line(person, day):
    return person.bot.services.attendance.line(person.chat, person.id, day)


@pytest.mark.parametrize("rule", [HOURS, "给@张三 排早班 9:00-18:00"])
def test_a_members_zone_does_not_move_the_hours(bot, zhang, boss, rule):
    assert boss.says(rule).ok
    assert zhang.says("我的时区是曼谷").ok
    bot.wait_until("2026-03-02 10:00")
    reply = zhang.says("上班打卡").text
    assert "10:00，迟到1小时" in reply
    assert "考勤按各自时区" in reply
    bot.wait_until("2026-03-02 18:30")
    assert zhang.says("补卡 今天下班 18:00").ok
    assert line(zhang, date(2026, 3, 2)).seconds == 8 * 3600


def test_only_an_admin_lets_each_keep_their_own_zone(bot, zhang, boss):
    boss.says(HOURS)
    zhang.says("我的时区是曼谷")
    assert not zhang.says("考勤按各自时区").ok
    assert boss.says("考勤按各自时区").ok
    bot.wait_until("2026-03-02 10:00")
    assert zhang.says("上班打卡").text.endswith("09:00")
    assert boss.says("考勤按统一时区").ok
    bot.wait_until("2026-03-02 20:00")
    assert boss.says("更正@张三 今天下班 18:00").ok
    assert line(zhang, date(2026, 3, 2))[3:5] == (0, 0)


@pytest.mark.parametrize(
    ("day", "came", "left", "hours"),
    [
        (date(2026, 3, 7), "2026-03-08 11:00", "2026-03-08 18:00", 7),
        (date(2026, 10, 31), "2026-11-01 10:00", "2026-11-01 19:00", 9),
    ],
)
def test_a_night_across_daylight_saving_pays_the_hours_that_passed(bot, zhang, boss, day, came, left, hours):
    for text in ("考勤按各自时区", "设置班次 夜班 22:00-6:00", "张三以后每周六夜班"):
        assert boss.says(text).ok, text
    zhang.says("我的时区是纽约")
    for moment in (came, left):
        bot.wait_until(moment)
        assert zhang.says("打卡").ok
    night = line(zhang, day)
    assert (night.seconds, night.late_minutes, night.early_minutes) == (hours * 3600, 0, 0)


@pytest.mark.parametrize(
    ("left", "doubt"), [(None, "没有下班卡"), ("18:00", "请假的时段也算了工时"), ("13:40", None)]
)
def test_half_a_days_leave_is_flagged_where_the_hours_may_be_wrong(bot, zhang, boss, left, doubt):
    boss.says(HOURS)
    assert zhang.says("上班打卡").ok
    assert zhang.says("今天下午请假").ok
    if left:
        bot.wait_until(f"2026-03-02 {left}")
        zhang.says("下班打卡")
    bot.wait_until("2026-03-03 08:00")
    reply, own = boss.says("导出本月考勤表"), zhang.says("昨天打卡记录").text
    book = sheets(reply)
    assert book["汇总"][0].get("待核对天数") == (1 if doubt else None)
    for text in (own, boss.says("本月考勤表").text):
        assert ("待核对" in text) == bool(doubt)
    assert not doubt or (doubt in own and doubt in book["每日明细"][0]["待核对"])


def test_one_punch_on_a_rest_day_is_flagged(bot, zhang, boss):
    boss.says(HOURS)
    bot.wait_until("2026-03-07 09:00")
    zhang.says("上班打卡")
    assert "待核对" not in zhang.says("今天打卡记录").text
    bot.wait_until("2026-03-08 09:00")
    assert "待核对" in zhang.says("昨天打卡记录").text


@pytest.mark.parametrize("leave", ["今天请病假", "今天9点到11点请病假"])
def test_others_kinds_of_leave_are_for_admins(zhang, li, boss, leave):
    boss.says(HOURS)
    boss.says("设置考勤名单 @张三 @李四")
    assert zhang.says(leave).ok
    for text in ("本月考勤表", "@张三 请假了吗", "谁还没打卡", "今天谁上班", "今天谁请假"):
        assert "病假" not in li.says(text).text, text
    for person, sees in ((li, False), (zhang, True), (boss, True)):
        assert ("病假" in str(sheets(person.says("导出本月考勤表")))) == sees


def test_whether_i_work_follows_my_own_plan(zhang, li, boss):
    for text in ("给@张三 排夜班 22:00-6:00", "@张三 周三休", "设置单休"):
        assert boss.says(text).ok
    assert "夜班 22:00-06:00" in zhang.says("明天上班吗").text
    assert "不用上班" in zhang.says("后天上班吗").text
    assert "要上班，是工作日" in li.says("后天上班吗").text
    assert "按这里的考勤规则要上班" in li.says("这周六要上班吗").text


def test_the_agenda_has_leave_in_hours_without_its_kind(zhang, boss):
    boss.says(HOURS)
    assert zhang.says("明天下午2点到4点请病假").ok
    assert "下午2:00 请假（到16:00）" in zhang.says("我明天有什么安排").text


@pytest.mark.parametrize("claim", ["今晚加班3小时", "今天加班 18点到21点"])
def test_overtime_beyond_the_punches_is_flagged(bot, zhang, boss, claim):
    boss.says(HOURS)
    zhang.says("上班打卡")
    assert zhang.says(claim).ok
    for clock, is_flagged in (("18:00", True), ("21:00", False)):
        bot.wait_until(f"2026-03-02 {clock}")
        assert ("加班超出了打卡的时间" in zhang.says("下班打卡").text) == is_flagged


def test_the_list_of_requests_keeps_others_kinds_for_admins(zhang, li, boss):
    boss.says("开启请假审批")
    assert zhang.says("明天请病假").ok
    assert "张三请假" in li.says("待审批").text
    assert "张三病假" in boss.says("待审批").text


@pytest.mark.parametrize("undo", ["撤销打卡", "撤销"])
@pytest.mark.parametrize(
    ("punches", "leave", "waits"),
    [
        (["09:20"], "今天上午请假", True),
        (["09:20"], "今天9点到10点请事假", True),
        (["09:20"], "今天上午外勤", True),
        (["08:50", "16:00"], "今天下午请假", True),
        (["09:20"], "今天下午请假", False),
        (["09:05"], "今天上午请假", False),
    ],
)
def test_taking_a_punch_back_does_not_hide_its_lapse(bot, zhang, boss, undo, punches, leave, waits):
    boss.says(HOURS)
    boss.says("迟到宽限10分钟")
    for clock in punches:
        bot.wait_until(f"2026-03-03 {clock}")
        assert zhang.says("打卡").ok
    assert zhang.says(undo).ok
    assert ("在等管理员批准" in zhang.says(leave).text) == waits
    assert line(zhang, date(2026, 3, 3)).record.excused != waits
