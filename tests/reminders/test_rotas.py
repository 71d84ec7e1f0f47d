"""A repeat that takes turns, and what may happen to its order."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from storage.tables.reminders import ReminderRow


@pytest.fixture(autouse=True)
def dishes(zhang, li, wang):
    assert "你、李四、王建国轮流：洗碗" in zhang.says("每天晚上8点提醒@张三 @李四 @王建国 轮流洗碗").text


def turns(bot, days):
    return " ".join(push.at_list or "-" for push in bot.wait(days=days) if "⏰" in push.text)


def test_only_whose_turn_it_is_is_mentioned(bot):
    [push] = bot.wait(days=1)
    assert (push.text, push.at_list) == ("⏰ 轮到张三了：洗碗", "zhang")
    assert turns(bot, 4) == "li wang zhang li"


def test_whose_turn_it_is_before_and_after_the_push(bot, li):
    assert li.says("今天轮到谁").text.endswith("今天晚上8:00 轮到张三")
    bot.wait_until("2026-03-02 21:00")
    assert li.says("今天轮到谁").text.endswith("轮到张三")
    assert li.says("周五轮到谁洗碗").text.endswith("轮到李四")
    assert "明天晚上8:00 轮到李四" in li.says("我哪天洗碗").text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我和@王建国 换一下", "zhang wang li zhang li wang"),
        ("跟张三换一下", "li zhang wang zhang li wang"),
        ("今天我替@张三 洗碗", "li li wang zhang li wang"),
        ("这轮跳过我", "zhang wang zhang li wang zhang"),
        ("退出提醒 1", "zhang wang zhang wang zhang wang"),
        ("拒收@张三 的提醒", "zhang wang zhang wang zhang wang"),
    ],
)
@pytest.mark.parametrize("undone", [False, True])
def test_a_change_and_its_undo(bot, li, text, expected, undone):
    assert li.says(text).ok
    if undone:
        assert any(said.ok for said in li.sends("撤销"))
    assert turns(bot, 6) == ("zhang li wang zhang li wang" if undone else expected)


def test_a_turn_that_has_just_rung_can_be_swapped(bot, zhang):
    bot.wait_until("2026-03-02 20:05")
    assert zhang.says("我和@李四 换一下").at_list == "zhang,li"
    assert zhang.says("今天轮到谁").text.endswith("轮到李四")
    assert turns(bot, 4) == "zhang wang zhang li"


def test_a_day_off_costs_nobody_a_turn_and_a_turn_done_early_is_used(bot, zhang):
    assert zhang.says("跳过一次提醒 1").ok
    assert turns(bot, 1) == ""
    assert zhang.says("碗洗了").ok
    assert turns(bot, 3) == "li wang"


def test_a_new_hour_and_a_newcomer_keep_the_order(bot, zhang):
    bot.member("zhao", "赵六", group="team")
    bot.wait(days=1)
    assert zhang.says("把提醒 1 改到晚上9点").ok
    assert zhang.says("也提醒@赵六").ok
    assert turns(bot, 5) == "li wang zhang zhao li"


def test_an_outage_uses_up_the_turns_that_it_swallowed(bot):
    bot.conversation.clock.now += timedelta(days=2)
    bot.services.firing.fire_due(bot.now)
    assert [push.at_list for push in bot.collect(bot.conversation.settle())] == ["li"]
    assert turns(bot, 2) == "wang zhang"


def test_a_push_that_is_made_again_keeps_its_turn(bot, zhang):
    services, due = bot.services, bot.local("2026-03-02 20:00")
    services.firing.fire_due(due)
    services.reminders.revise(*services.reminders.in_chat(zhang.chat))
    assert turns(bot, 3) == "zhang li wang"


def test_only_whose_turn_it_is_is_called_again(bot, zhang):
    zhang.says("取消提醒 1")
    assert zhang.says("每天晚上8点提醒@李四 @王建国 轮流洗碗，没回就再叫").ok
    assert [push.at_list for push in bot.wait_until("2026-03-02 20:15")] == ["li", "li"]


def test_names_of_people_outside_the_chat(bot, zhang, li):
    zhang.says("取消提醒 1")
    assert zhang.says("每天晚上8点提醒小明、李四、小红轮流扫地").ok
    assert [(push.text, push.at_list) for push in bot.wait(days=2)] == [
        ("⏰ 轮到小明了：扫地", ""),
        ("⏰ 轮到李四了：扫地", "li"),
    ]
    assert li.says("退出提醒 2").ok
    assert [push.text[4:6] for push in bot.wait(days=3)] == ["小红", "小明", "小红"]
    assert "其他人照旧" in zhang.says("扫地不用提醒小明了").text
    assert [push.text[4:6] for push in bot.wait(days=2)] == ["小红", "小红"]


def test_a_rota_in_a_private_chat(bot, zhang):
    zhang.says("取消提醒 1")
    me = bot.member("zhang", "张三")
    assert me.says("每天晚上七点提醒哥哥、妹妹轮流喂猫").ok
    assert me.says("哥哥和妹妹换一下").ok
    assert [push.text[4:6] for push in bot.wait(days=3)] == ["妹妹", "哥哥", "哥哥"]


def test_an_outsider_changes_nothing(bot):
    assert not bot.member("zhao", "赵六", group="team").says("@张三 和@李四 换一下").ok
    assert turns(bot, 2) == "zhang li"


def test_an_erased_member_leaves_no_trace_in_it(bot, li, database):
    li.says("跟张三换一下")
    li.says("删除我的数据")
    assert li.says("确认").ok
    assert "'li'" not in str(database.rows(select(ReminderRow.schedule, ReminderRow.targets)))
    assert turns(bot, 3) == "zhang wang zhang"


def test_the_agenda_holds_only_ones_own_turns(li):
    assert "洗碗" not in li.says("我今天有啥事").text
    assert "洗碗" in li.says("我明天有啥事").text


def test_a_swap_outlives_a_restart(bot, make_bot, li):
    assert li.says("跟张三换一下").ok
    assert turns(bot, 1) == "li"
    assert turns(make_bot(start="2026-03-03 09:00"), 3) == "zhang wang zhang"
