"""Punches, make-ups and excuses, as members see them."""

from datetime import date, timedelta

import pytest

MONDAY = date(2026, 3, 2)


def test_the_first_punch_in_and_the_last_punch_out_stand(bot, zhang):
    assert zhang.says("打卡").text == "上班打卡成功 09:00"
    bot.wait(minutes=3)
    repeat = zhang.says("打卡")
    assert (repeat.text, repeat.ok) == ("已打过卡：上班 09:00", False)
    bot.wait_until("2026-03-02 18:00")
    assert not zhang.says("上班打卡").ok
    assert zhang.says("打卡").text == "下班打卡成功 18:00，工时9小时"
    bot.wait(minutes=2)
    assert "已打过卡" in zhang.says("打卡").text
    bot.wait_until("2026-03-02 19:30")
    assert zhang.says("下班了").ok
    assert zhang.says("打卡了吗").text == "3月2日：上班 09:00，下班 19:30，工时10小时30分钟"
    assert bot.services.attendance.worked(zhang.chat, "zhang", MONDAY, MONDAY) == timedelta(hours=10.5)


def test_records_belong_to_a_member_in_a_chat(bot, zhang, li):
    zhang.says("签到")
    for other in (li, bot.member("zhang", "张三", group="club"), bot.member("zhang", "张三")):
        reply = other.says("打了没")
        assert (reply.text.splitlines()[0], reply.calls) == ("3月2日没有打卡记录", [("clock_query", True)])
        assert other.says("打卡").text.splitlines()[0] == "上班打卡成功 09:00"
    assert li.says("@张三 打卡了吗").text == "张三 3月2日：上班 09:00"


def test_the_time_is_the_messages_own_in_any_order(bot, zhang):
    zhang.says("打卡")
    assert "08:40" in zhang.says("上班打卡", at=bot.local("2026-03-02 08:40")).text
    assert zhang.says("打卡记录").text == "3月2日：上班 08:40"


def test_the_day_turns_over_at_five(bot, zhang):
    zhang.says("打卡")
    bot.wait_until("2026-03-03 01:30")
    assert zhang.says("打卡").text == "下班打卡成功 01:30，记在3月2日，工时16小时30分钟"
    assert "下班 次日01:30" in zhang.says("今天打卡了吗").text
    bot.wait_until("2026-03-03 05:00")
    assert zhang.says("打卡了吗").text == "3月3日没有打卡记录"
    assert zhang.says("打卡").text == "上班打卡成功 05:00"


def test_undoing_restores_the_punch_before_and_stops_at_today(bot, zhang, li):
    zhang.says("打卡")
    for hour in (18, 19):
        bot.wait_until(f"2026-03-02 {hour}:00")
        zhang.says("下班打卡")
    assert li.chats("撤销") is None
    assert "下班 18:00" in zhang.chats("撤销").text
    bot.wait_until("2026-03-03 09:00")
    assert not zhang.says("撤销打卡").ok
    assert zhang.says("撤销昨天的下班卡").ok
    assert zhang.says("昨天打卡记录").text == "3月2日：上班 09:00"


@pytest.mark.parametrize(
    ("request_text", "stored"),
    [
        ("补卡 昨天上班 9:05", "上班 09:05"),
        ("补卡 昨天下班 6点", "下班 18:00"),
        ("补卡 昨天9点", "上班 09:00"),
        ("补昨天下班卡9点", "下班 21:00"),
        ("补卡 昨天下班 01:30", "下班 次日01:30"),
        ("补卡 今天凌晨1点 下班", "下班 次日01:00"),
        ("补卡 周日 9:00-18:30", "上班 09:00（补卡），下班 18:30"),
    ],
)
def test_a_make_up_is_marked(zhang, request_text, stored):
    assert all(reply.ok for reply in zhang.sends(request_text))
    assert f"3月1日：{stored}（补卡）" in zhang.says("昨天打卡了吗").text


def test_a_make_up_asks_for_its_time(zhang):
    assert not zhang.says("补昨天的下班卡").ok
    assert "昨天（3月1日 周日）下班 18:30" in zhang.chats("6点半").text


def test_make_ups_have_a_window_and_a_quota_and_no_future(zhang, li):
    assert "还没到" in zhang.says("补卡 今天下班 18:00").text
    assert "还没到" in zhang.says("补卡 明天上班 9:00").text
    assert "7 天内" in zhang.says("补卡 2月22日上班 9:00").text
    assert all(zhang.says(f"补卡 2月{day}日上班 9:00").ok for day in range(23, 28))
    assert "用完" in zhang.says("补卡 2月28日上班 9:00").text
    assert li.says("补卡 2月28日上班 9:00").ok
    assert zhang.says("补卡 3月1日上班 9:00").ok
    assert zhang.says("撤销2月23日的补卡").ok
    assert zhang.says("补卡 2月28日上班 9:00").ok


def test_only_an_admin_changes_anothers_record(zhang, li, boss):
    li.says("打卡")
    for text in ("更正@李四 今天上班 8:00", "给@李四 补卡 今天上班 8:00", "撤销@李四 的打卡", "给@李四 请假"):
        assert "管理员" in zhang.says(text).text
    assert not zhang.says("帮@李四 打卡").ok
    assert boss.says("更正@李四 今天上班 8:30").ok
    assert not li.says("撤销打卡").ok
    assert li.says("打卡记录").text == "3月2日：上班 08:30（管理员更正）"


@pytest.mark.parametrize(
    ("request_text", "span"),
    [
        ("请假", "请假：今天（3月2日 周一），共1天"),
        ("明天下午请假", "请假：明天（3月3日 周二）下午，半天"),
        ("周五起请假两天", "请假：3月6日（周五）至3月9日（周一），共2天"),
        ("周五起出差两天", "出差：3月6日（周五）至3月7日（周六），共2天"),
        ("2月27日请假", "请假：2月27日（周五），共1天"),
        ("上午外勤", "外勤：今天（3月2日 周一）上午，半天"),
    ],
)
def test_an_excuse_covers_what_was_said_and_can_be_taken_back(zhang, request_text, span):
    assert zhang.says(request_text).text == f"已记下{span}"
    assert zhang.says("撤销").text.endswith("现在没有考勤记录")
    assert not zhang.says("销假").ok


def test_a_bare_punch_counts_only_where_it_is_allowed(bot, zhang, boss):
    assert zhang.chats("打卡") is None
    boss.says("开启免@打卡")
    assert bot.member("zhang", "张三", group="club").chats("打卡") is None
    assert [zhang.chats(text) for text in ("我到了", "下班了", "打卡了吗", "网红打卡")] == [None] * 4
    assert zhang.chats("打卡").ok


def test_waiting_confirmations_leave_as_one_message(bot, zhang, li):
    inner = bot.conversation.bot
    for person in (zhang, li):
        inner.router.prepare(inner.store(person.message("打卡"), [])).run()
    [reply] = bot.collect(bot.conversation.settle())
    assert reply.text == "［张三］上班打卡成功 09:00\n［李四］上班打卡成功 09:00"
    assert reply.at_list == "zhang,li"
