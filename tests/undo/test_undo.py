"""撤销 takes back the last write, and nothing else."""

from contextlib import nullcontext

import pytest
from sqlalchemy import event

from storage import changes


@pytest.fixture
def me(bot):
    return bot.member("me", "小明")


def times_rung(bot, until):
    return [(f"{push.at:%d %H:%M}", push.text) for push in bot.wait_until(until)]


@pytest.mark.parametrize("change", ["改成11点", "取消提醒 1", "暂停提醒 1", "把提醒 1 的内容改成买菜"])
def test_a_restored_reminder_rings_as_it_was_set(bot, me, change):
    me.says("明天8点提醒我取快递")
    assert me.says(change).ok
    reply = me.says("撤销")
    assert reply.calls == [("undo", True)]
    assert "8:00 取快递" in reply.text
    assert times_rung(bot, "2026-03-05 00:00") == [("03 08:00", "⏰ 取快递")]


@pytest.mark.parametrize(
    "words", ["撤回", "错了，撤销一下", "撤销刚才那个", "把上一条撤销", "撤销刚才的修改", "改回去"]
)
def test_words_that_only_point_back_undo_an_edit_and_keep_the_thing(me, words):
    me.says("晚饭48")
    me.says("改成84")
    assert "已改回 #1 今天 晚饭 支出 48.00" in me.says(words).text


def test_a_restored_reminder_can_be_followed_up(bot, me):
    me.says("明天8点提醒我取快递")
    me.says("取消提醒 1")
    me.says("撤销")
    assert me.says("改成7点").calls == [("reminder_update", True)]
    assert times_rung(bot, "2026-03-05 00:00") == [("03 07:00", "⏰ 取快递")]


def test_one_whose_time_passed_while_it_was_cancelled_is_sent_late(bot, me):
    me.says("5分钟后提醒我关火")
    me.says("取消提醒 1")
    assert bot.wait(minutes=10) == []
    heard = me.sends("撤销") + bot.wait(seconds=1)
    assert "马上补发" in heard[0].text
    assert "⏰ 关火" in heard[1].text


def test_a_push_that_had_not_left_is_queued_again(bot, me):
    me.says("5分钟后提醒我关火")
    [reminder] = bot.services.reminders.in_chat(me.chat)
    bot.services.firing.fire_due(reminder.next_at)
    request = bot.conversation.bot.store(me.message("取消提醒 1"), [])
    bot.conversation.bot.router.prepare(request).run()
    assert bot.services.outbox.unsent_pushes([reminder.id]) == []
    assert any("⏰ 关火" in heard.text for heard in me.sends("撤销"))


def test_an_undone_reminder_never_rings_and_keeps_its_number(bot, me):
    me.says("明天8点提醒我取快递")
    assert "不会再响" in me.says("撤销").text
    assert "取消提醒 2" in me.says("明天9点提醒我开会").text
    assert times_rung(bot, "2026-03-05 00:00") == [("03 09:00", "⏰ 开会")]


def test_what_has_rung_is_not_undone(bot, me):
    me.says("5分钟后提醒我关火")
    me.says("改成3分钟后")
    assert len(bot.wait(minutes=4)) == 1
    assert not me.says("撤销").ok
    assert bot.wait(hours=1) == []


def test_what_someone_else_has_changed_is_not_undone(zhang, boss):
    zhang.says("明天8点提醒我取快递")
    assert boss.says("把提醒 1 改到明天10点").ok
    assert "有过变动" in zhang.says("撤销").text
    assert "10:00" in zhang.says("我的提醒").text


def test_an_edited_record_gets_its_old_text(me):
    me.says("记录：整理了报价单")
    me.says("把第1条改成整理了合同")
    assert "报价单" in me.says("撤销").text
    assert "报价单" in me.says("我的记录").text


def test_it_takes_the_last_write_whatever_was_talked_of(me):
    me.says("晚饭48")
    me.says("每月预算2000")
    me.says("这个月花了多少")
    assert me.says("撤销").ok
    assert "2000" not in me.says("预算还剩多少").text
    assert "没有更多" in me.says("撤销").text
    assert "支出 48.00" in me.says("这个月花了多少").text


def test_the_ledgers_own_undo_passes_over_other_features(me):
    me.says("晚饭48")
    me.says("改成84")
    me.says("明天8点提醒我取快递")
    assert "已改回 #1 今天 晚饭 支出 48.00" in me.says("撤销记账").text
    assert not me.says("撤销记账").ok
    assert not me.says("撤销").ok
    assert "取快递" in me.says("我的提醒").text


def test_all_calls_of_a_request_are_undone_or_none(zhang, boss):
    zhang.says("明天8点提醒我取快递")
    zhang.says("明天9点提醒我开会")
    zhang.says("取消提醒 1和2")
    assert zhang.says("撤销").text.count("已恢复") == 2
    assert zhang.says("晚饭48，打车20").ok
    assert boss.says("把第1笔改成50").ok
    assert not zhang.says("撤销").ok
    assert "支出 70.00" in zhang.says("这个月花了多少").text


@pytest.mark.parametrize("between", [["删除我的数据", "算了"], ["取消提醒 9"], ["讲个笑话"]])
def test_it_asks_if_the_last_thing_said_did_nothing(me, between):
    me.says("记录：整理了报价单")
    for text in between:
        me.says(text)
    question = me.says("撤销")
    assert not question.ok
    assert "报价单" in question.text
    me.says("算了")
    assert "报价单" in me.says("我的记录").text


def test_an_old_write_is_asked_about_and_an_older_one_is_out_of_reach(bot, me):
    me.says("晚饭48")
    bot.wait(hours=2)
    assert "晚饭" in me.says("撤销").text
    assert me.says("确认").calls == [("undo", True)]
    me.says("打车20")
    bot.wait(hours=25)
    assert "没有可以撤销" in me.says("撤销").text


def test_it_asks_if_the_member_quotes_another_step(me):
    first = me.says("明天8点提醒我取快递")
    last = me.says("晚饭48")
    assert not me.says("撤销", quoting=first).ok
    assert me.says("撤销", quoting=last).ok


def test_it_is_overheard_only_just_after_the_members_own_write(bot, zhang, li):
    zhang.says("每月预算2000")
    assert li.chats("撤销") is None
    assert zhang.chats("@李四 撤回") is None
    assert zhang.chats("撤回了") is None
    assert zhang.chats("撤销").ok
    zhang.says("晚饭48")
    bot.wait(minutes=6)
    assert zhang.chats("撤销") is None


def test_it_keeps_to_its_chat(bot, zhang):
    zhang.says("明天8点提醒我取快递")
    assert not bot.member("zhang", "张三").says("撤销").ok


def test_permissions_hold(zhang, li, boss):
    zhang.says("晚饭48")
    boss.says("关闭记账")
    assert "没有开启记账" in zhang.says("撤销").text
    boss.says("把@李四 设为管理员")
    zhang.says("明天8点提醒我取快递")
    assert li.says("取消提醒 1").ok
    boss.says("取消@李四 的管理员")
    assert "管理员" in li.says("撤销").text
    assert "取快递" not in zhang.says("我的提醒").text


def test_erasure_cannot_be_undone_and_leaves_no_inverse_of_the_member(bot, zhang, boss):
    zhang.says("明天8点提醒我复诊")
    assert boss.says("把提醒 1 的内容改成出门").ok
    zhang.says("删除我的数据")
    zhang.says("确认")
    assert "不能恢复" in zhang.says("撤销").text
    assert not boss.says("撤销").ok
    journal = bot.services.inbox.latest(boss.chat, boss.chat.member("boss"), bot.local("2026-03-01 00:00"))
    assert "复诊" not in str([row.calls for row in journal])


def test_a_time_zone_is_put_back_with_the_reminders_that_follow_it(bot, me):
    me.says("每天8点提醒我吃药")
    me.says("我的时区是纽约")
    assert "Asia/Shanghai" in me.says("撤销").text
    assert times_rung(bot, "2026-03-04 00:00") == [("03 08:00", "⏰ 吃药")]


def test_work_that_is_too_big_to_note_is_not_half_undone(me, monkeypatch):
    me.says("记账 星巴克 38")
    me.says("记账 星巴克 40")
    monkeypatch.setattr(changes, "MAX_ROWS", 2)
    assert "2 笔也改了" in me.says("星巴克归到咖啡").text
    assert "没法撤销" in me.says("撤销").text
    assert "星巴克 → 咖啡" in me.says("我的分类").text


def test_noting_a_new_reminder_costs_no_statement(me, database, monkeypatch):
    def statements(text):
        seen.clear()
        assert me.says(text).ok
        return list(seen)

    seen = []
    event.listen(database.engine, "before_cursor_execute", lambda *call: seen.append(call[2]))
    statements("明天7点提醒我起床")  # It stores the name, which the next request reads back into the cache.
    statements("明天8点提醒我取快递")
    noted = statements("明天9点提醒我开会")
    monkeypatch.setattr(changes.Changes, "noting", lambda self, wanted: nullcontext([]))
    assert statements("明天10点提醒我交表") == noted
