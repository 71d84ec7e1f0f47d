from datetime import timedelta

import pytest
from sqlalchemy import update

from runtime.upkeep import follow_the_calendar
from services.reminders import MAX_LIVE
from storage.tables.reminders import ReminderRow


def times(pushes):
    return [f"{push.at:%m-%d %H:%M}" for push in pushes]


@pytest.mark.parametrize(
    ("repeat", "change", "at"),
    [
        ("每周五下午3点", "改到周六", "03-07 15:00"),
        ("每周五下午3点", "改到周六晚上12点", "03-08 00:00"),
        ("每周五下午3点", "改到晚上12点", "03-07 00:00"),
        ("每周五晚上12点", "改到周六下午3点", "03-07 15:00"),
        ("每周五晚上12点", "改到11点", "03-06 23:00"),
        ("每月10号下午3点", "改到15号", "03-15 15:00"),
    ],
)
def test_a_changed_repeat_fires_once_at_its_new_time(bot, zhang, repeat, change, at):
    zhang.says(f"{repeat}提醒我备份")
    assert zhang.says(change).ok
    assert times(bot.wait_until(f"2026-{at}") + bot.wait(days=2)) == [at]


def test_a_repeat_shows_the_hour_that_it_was_given(zhang):
    assert "每周五上午9:00" in zhang.says("每周五提醒我交周报").text


def test_skipping_a_morning_keeps_the_evening(bot, zhang):
    zhang.says("每天早上8点和晚上8点提醒我吃药")
    zhang.says("明天早上不用提醒我吃药")
    assert times(bot.wait(days=2)) == ["03-02 20:00", "03-03 20:00", "03-04 08:00"]


def test_a_count_ends_a_repeat(bot, zhang):
    zhang.says("每天10点提醒我吃药，共3次")
    assert len(bot.wait(days=6)) == 3


def test_an_interval_rests_at_night_and_a_stated_time_does_not(bot, zhang):
    zhang.says("每4小时提醒我喝水")
    zhang.says("凌晨2点提醒我看球")
    assert [push.at.hour for push in bot.wait(days=1)] == [13, 17, 21, 2, 9]


@pytest.mark.parametrize(
    ("start", "clock", "expected"),
    [
        ("2026-03-07 09:00", "凌晨2点半", ["03-07 15:30", "03-08 15:00", "03-09 14:30"]),
        ("2026-10-31 09:00", "凌晨1点半", ["10-31 13:30", "11-01 13:30", "11-02 14:30"]),
    ],
)
def test_a_repeat_fires_once_a_day_across_summer_time(make_bot, start, clock, expected):
    bot = make_bot(start)
    zhang = bot.member("zhang", "张三")
    zhang.says("我的时区是纽约")
    zhang.says(f"每天{clock}提醒我备份")
    assert times(bot.wait(days=3)) == expected


@pytest.mark.parametrize("text", ["我的时区是东京", "把时区调成东九区", "设置时区 UTC+9"])
def test_a_new_zone_moves_repeats_and_not_one_offs(bot, zhang, text):
    zhang.says("每天早上8点提醒我吃药")
    zhang.says("明天早上8点提醒我开会")
    assert zhang.says(text).ok
    assert times(bot.wait(days=1)) == ["03-03 07:00", "03-03 08:00"]


def test_overridden_workdays_move_existing_repeats(zhang, make_bot):
    zhang.says("每个工作日8点提醒我打卡")
    restarted = make_bot(workdays={"2026-03-03": False, "2026-03-07": True})
    follow_the_calendar(restarted.conversation.bot)
    assert [push.at.day for push in restarted.wait(days=6)] == [4, 5, 6, 7]


def test_the_limit_is_refused_until_one_is_cancelled(bot, zhang):
    zhang.says("明天9点提醒我开会")
    [first] = bot.services.reminders.in_chat(zhang.chat)
    with bot.services.database.write():
        for _ in range(MAX_LIVE - 1):
            bot.services.reminders.add(first.as_draft(), bot.now)
    assert "上限" in zhang.says("明天10点提醒我喝水").text
    zhang.says("取消提醒 7")
    assert zhang.says("明天10点提醒我喝水").ok


def test_a_broken_row_hides_and_stops_no_other(bot, zhang, database):
    zhang.says("10点提醒我开会")
    zhang.says("10点提醒我喝水")
    with database.write() as session:
        session.execute(update(ReminderRow).filter_by(number=1).values(schedule={"at": "never"}))
    assert "喝水" in zhang.says("我的提醒").text
    said = bot.wait(hours=2)
    [to_admin] = [push for push in said if push.chat == "boss"]
    [to_owner] = [push for push in said if "开会" in push.text]
    assert "⏰ 喝水" in [push.text for push in said]
    assert "搁置" in to_admin.text
    assert (to_owner.chat, to_owner.at_list) == ("team", "zhang")
    assert "不会再响" in to_owner.text
    assert zhang.says(to_owner.text.rpartition("：")[2]).ok


@pytest.mark.parametrize("text", ["取消提醒 1", "把提醒1改到明天"])
def test_an_unsent_push_is_withdrawn(bot, zhang, text):
    zhang.says("10点提醒我开会")
    bot.conversation.clock.now += timedelta(hours=1)
    bot.services.firing.fire_due(bot.now)
    [reply] = zhang.sends(text)
    assert reply.ok
