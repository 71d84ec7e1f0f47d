"""When the bot speaks of a task, and to whom."""

import pytest
from sqlalchemy import select

from storage.tables.records import RecordRow


def times(pushes):
    return [f"{push.at:%m-%d %H:%M}" for push in pushes]


def test_it_reminds_chases_three_times_and_then_tells_the_setter(bot, quote):
    assert quote.at_list == "li"
    assert "李四负责，3月5日（周四）傍晚6:00截止" in quote.text
    pushes = bot.wait(days=30)
    assert times(pushes) == ["03-04 09:00", "03-05 09:00", "03-05 18:00", "03-06 09:00", "03-09 09:00"]
    assert [push.at_list for push in pushes] == ["li"] * 4 + ["li,zhang"]
    assert "李四还没完成。我不再催了" in pushes[-1].text


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("今天下班前", ["03-02 17:00", "03-02 18:00", "03-03 09:00", "03-04 09:00"]),
        ("明天上午", ["03-03 09:00", "03-03 12:00", "03-04 09:00", "03-05 09:00"]),
        ("明早6点前", ["03-02 17:00", "03-03 08:00", "03-04 09:00", "03-05 09:00"]),
        ("明晚11点前", ["03-03 09:00", "03-04 08:00", "03-05 09:00", "03-06 09:00"]),
        ("半小时内", ["03-02 09:15", "03-02 09:30", "03-03 09:00", "03-04 09:00"]),
        ("周六前", ["03-06 09:00", "03-07 09:00", "03-07 18:00", "03-08 09:00", "03-09 09:00"]),
    ],
)
def test_it_speaks_at_civil_hours(bot, zhang, words, expected):
    assert zhang.says(f"@李四 {words}交报价单").ok
    assert times(bot.wait(days=30)) == expected


def test_it_keeps_the_chats_quiet_hours(bot, zhang):
    assert bot.member("boss", "王总", group="team").says("免打扰 17点到10点").ok
    zhang.says("@李四 明天下班前交报价单")
    assert times(bot.wait(days=2)) == ["03-03 10:00"]
    assert times(bot.wait(days=9)) == ["03-04 10:00", "03-05 10:00", "03-06 10:00"]


def test_an_outage_that_ends_at_night_gives_one_chase_in_the_morning(make_bot, quote):
    later = make_bot(start="2026-03-06 03:00")
    [push] = later.wait_until("2026-03-06 08:30")
    assert (times([push]), push.at_list) == (["03-06 08:00"], "li")
    assert "到期了" in push.text


def test_its_schedule_is_no_reminder(bot, zhang, quote):
    assert "任务" not in zhang.says("我的提醒").text
    zhang.says("取消所有提醒")
    assert len(bot.wait(days=30)) == 5


def test_only_those_who_have_not_done_it_are_chased(bot, zhang, li):
    zhang.says("@李四 @王芳 明天下班前交周计划")
    assert "还差王芳" in li.says("周计划交了").text
    assert {push.at_list for push in bot.wait(days=2)} == {"wang"}


def test_one_who_refuses_the_setter_gets_no_task(bot, zhang, li):
    li.says("拒收@张三 的提醒")
    assert not zhang.says("@李四 周四前交报价单").ok
    reply = zhang.says("@李四 @王芳 周四前交报价单")
    assert (reply.at_list, "没有交给李四" in reply.text) == ("wang", True)


def test_a_later_refusal_stops_the_chasing(bot, zhang, li, quote):
    li.says("拒收@张三 的提醒")
    assert not zhang.says("催一下任务1").ok
    assert [push.at_list for push in bot.wait(days=30)] == ["zhang"]


def test_a_slow_account_holds_fewer_open_tasks(bot, zhang):
    bot.conversation.bot.accounts["terminal"].send_per_minute = 1
    replies = [zhang.says(f"@李四 {day}号前交报价单") for day in range(10, 26)]
    assert [reply.ok for reply in replies] == [True] * 15 + [False]


def test_an_owner_who_erases_their_data_leaves_the_task(bot, database, li, quote):
    li.says("删除我的数据")
    li.says("确认")
    with database.read() as session:
        assert [data["members"] for data in session.scalars(select(RecordRow.data))] == [{}]
    [push] = bot.wait(days=30)
    assert (push.at_list, "没人负责" in push.text) == ("zhang", True)


def test_a_setter_who_erases_their_data_takes_the_task_along(bot, zhang, li, quote):
    zhang.says("删除我的数据")
    zhang.says("确认")
    assert bot.wait(days=30) == []
    assert "没有" in li.says("所有任务").text
