"""Answers to reminders are recorded, and questions about them are answered from the record alone."""

from datetime import timedelta

import pytest
from sqlalchemy import delete, select, update

from storage.pruning import prune
from storage.tables.reminders import MarkRow, ReminderRow


@pytest.fixture
def granny(bot):
    return bot.member("granny", "王秀英", group="team")


@pytest.fixture
def pills(bot, zhang, granny):
    """Reminder 1, from tonight on."""
    assert zhang.says("每天早上8点和晚上8点提醒@王秀英 吃药").ok
    assert zhang.says("我奶奶是@王秀英").ok


@pytest.fixture
def me(bot):
    return bot.member("zhang", "张三")


def times(pushes):
    return [f"{push.at:%d %H:%M}" for push in pushes]


@pytest.mark.parametrize("question", ["奶奶吃药了吗", "@王秀英 吃药了吗", "王秀英今天的药吃了没"])
def test_an_answer_is_recorded_with_who_and_when(bot, zhang, granny, pills, question):
    bot.wait_until("2026-03-02 20:03")
    assert "今天晚上8:00 这次：没有记录" in (unknown := zhang.says(question).text)
    assert "没吃" not in unknown
    assert granny.chats("吃了").ok
    assert "王秀英在今天晚上8:03 记为完成" in zhang.says(question).text


def test_a_person_may_be_a_word_in_the_text(bot, me):
    me.says("每天晚上8点提醒奶奶吃药")
    me.says("每天晚上8点提醒爷爷吃药")
    bot.wait_until("2026-03-02 20:30")
    assert me.says("奶奶吃过药了").ok
    assert "记为完成" in me.says("奶奶吃药了吗").text
    assert "记为完成" not in me.says("爷爷吃药了吗").text
    assert "记为完成" not in me.says("我吃药了吗").text


def test_seeing_a_push_is_not_doing_the_thing(bot, zhang, granny, pills):
    bot.wait_until("2026-03-02 20:01")
    assert granny.chats("收到").ok
    assert "回了「收到」" in (text := zhang.says("奶奶吃药了吗").text)
    assert "记为完成" not in text
    assert granny.says("吃了").ok


def test_an_early_dose_silences_that_dose_alone_and_a_second_is_warned_of(bot, zhang, granny, pills):
    bot.wait_until("2026-03-02 19:00")
    assert granny.says("药吃过了").ok
    bot.wait(minutes=20)
    again = zhang.says("奶奶吃过药了")
    assert not again.ok
    assert "已经记过了，王秀英在今天晚上7:00" in again.text
    assert times(bot.wait_until("2026-03-03 09:00")) == ["03 08:00"]


def test_a_late_dose_is_not_the_next_one(bot, granny, pills):
    bot.wait_until("2026-03-03 15:00")
    assert "上午8:00 这次已完成" in granny.says("药吃过了").text.replace("早上", "上午")
    assert times(bot.wait_until("2026-03-03 21:00")) == ["03 20:00"]


def test_a_dose_can_be_named(bot, granny, pills):
    bot.wait_until("2026-03-03 19:30")
    assert "昨天晚上8:00 这次" in granny.says("昨晚的药吃了").text
    assert "8:00 这次" in granny.says("早上的药吃了").text
    assert times(bot.wait_until("2026-03-03 21:00")) == ["03 20:00"]


def test_undoing_an_early_dose_brings_its_push_back(bot, zhang, granny, pills):
    bot.wait_until("2026-03-02 19:00")
    granny.says("药吃过了")
    assert granny.says("撤销").ok
    assert times(bot.wait_until("2026-03-02 21:00")) == ["02 20:00"]
    assert "记为完成" not in zhang.says("奶奶吃药了吗").text


def test_an_early_dose_is_one_of_the_count(bot, me):
    me.says("每天晚上8点提醒我吃药，一共3次")
    assert me.says("提前完成提醒 1").ok
    assert times(bot.wait(days=6)) == ["03 20:00", "04 20:00"]


def test_of_several_people_only_those_who_still_owe_it_are_called(bot, zhang, li, granny):
    zhang.says("每天晚上8点提醒@李四 @王秀英 吃药")
    assert li.says("药吃过了").ok
    assert [push.at_list for push in bot.wait_until("2026-03-03 21:00")] == ["granny", "li,granny"]


def test_nobody_records_anothers_dose_by_speaking_of_their_own(bot, zhang, li, boss, pills):
    bot.wait_until("2026-03-02 19:00")
    for person, text in [(li, "药吃过了"), (boss, "药吃过了"), (zhang, "我吃过药了")]:
        assert ("reminder_done", True) not in person.says(text).calls
    assert "仍会提醒" in li.says("王秀英吃过药了").text
    assert times(bot.wait_until("2026-03-02 21:00")) == ["02 20:00"]


@pytest.mark.parametrize("text", ["药买了", "药还没吃", "我等会儿再吃药", "爷爷吃过药了", "今天给猫驱虫了"])
def test_other_deeds_leave_the_dose_alone(bot, me, text):
    me.says("每天晚上8点提醒奶奶吃药")
    bot.wait_until("2026-03-02 19:00")
    assert ("reminder_done", True) not in me.says(text).calls
    assert times(bot.wait_until("2026-03-02 21:00")) == ["02 20:00"]


def test_an_answer_after_a_snooze_counts_for_the_dose(bot, me):
    me.says("每天晚上8点提醒我吃药")
    bot.wait_until("2026-03-02 20:01")
    me.says("10分钟后再提醒")
    bot.wait(minutes=11)
    assert me.says("吃了").ok
    assert "共 1 次，完成 1 次" in me.says("这周漏了几次").text


def test_gaps_and_streaks_count_only_what_rang(bot, me):
    me.says("每天晚上8点提醒我吃药")
    for day in (2, 4, 5):
        bot.wait_until(f"2026-03-0{day} 20:01")
        assert me.says("吃了").ok
    me.says("跳过一次提醒 1")
    bot.wait_until("2026-03-07 20:01")
    me.says("吃了")
    tally = me.says("这周漏了几次").text
    assert "共 5 次，完成 4 次，1 次没有记录\n没有记录的：3月3日" in tally
    assert "连续 3 天" in me.says("吃药连续几天了").text


def test_a_private_record_never_shows_in_a_group(bot, me, zhang):
    me.says("每天晚上8点提醒我吃药")
    me.says("药吃过了")
    assert "记为完成" not in zhang.says("我吃药了吗").text


def test_a_repeat_counts_from_completion(bot, me):
    assert "9月2日" in me.says("滤芯半年换一次，今天刚换").text
    assert bot.wait_until("2026-05-10 12:00") == []
    assert "11月10日" in me.says("滤芯换了").text
    assert "已经记过了" in me.says("滤芯换了").text
    [push] = bot.wait_until("2026-11-20 12:00")
    assert (f"{push.at:%m-%d}", push.text) == ("11-10", "⏰ 换滤芯")
    assert "2027年5月19日" in me.says("昨天换了滤芯").text


def test_one_that_is_overdue_rings_soon(bot, me):
    assert "已经到期" in me.says("床单两周换一次，上次是2月1号").text
    assert times(bot.wait(days=2)) == ["03 09:00"]


def test_pruning_keeps_the_record_for_its_time(bot, me, database):
    me.says("滤芯两年换一次，今天刚换")
    me.says("10分钟后提醒我交房租")
    bot.wait(minutes=11)
    me.says("房租交了")
    bot.wait(days=100)
    prune(database, bot.now - timedelta(days=1))
    assert "记为完成" in me.says("房租交了没").text
    prune(database, bot.now + timedelta(days=1))
    assert [row.content for row in database.rows(select(ReminderRow))] == ["换滤芯"]
    assert "3月2日" in me.says("滤芯换了没").text


def test_a_row_from_before_there_were_marks_takes_answers(bot, me, database):
    me.says("每天晚上8点提醒我吃药")
    bot.wait_until("2026-03-02 20:30")
    [row] = database.rows(select(ReminderRow))
    old = {key: row.schedule[key] for key in ("at", "repeat", "lead_s", "skipped_days", "skipped_pushes")}
    database.execute(update(ReminderRow).values(schedule=old))
    database.execute(delete(MarkRow))
    assert "今天晚上8:00 这次已完成" in me.says("药吃了").text
    assert times(bot.wait(days=1)) == ["03 20:00"]


def test_erasure_takes_a_members_answers(bot, zhang, li, granny, database):
    zhang.says("每天晚上8点提醒@李四 @王秀英 吃药")
    bot.wait_until("2026-03-02 20:01")
    assert granny.says("吃了").ok
    assert li.says("吃了").ok
    granny.says("删除我的数据")
    assert granny.says("确认").ok
    assert {row.whose for row in database.rows(select(MarkRow))} == {"", "li"}


@pytest.mark.parametrize("insists", ["", "，没回就再叫"])
@pytest.mark.parametrize("text", ["快递取了", "碗洗完了", "还没吃", "马上吃"])
def test_other_talk_after_a_push_is_no_dose(bot, zhang, granny, text, insists):
    assert zhang.says(f"每天晚上8点提醒@王秀英 吃药{insists}").ok
    bot.wait_until("2026-03-02 20:01")
    granny.chats(text)
    assert "记为完成" not in zhang.says("王秀英吃药了吗").text


def test_others_may_ask_by_the_word_that_the_creator_taught(li, pills):
    assert "王秀英的「吃药」" in li.says("奶奶吃药了吗").text


def test_a_plain_reminder_for_several_people_is_no_rota(bot, zhang, li, granny):
    assert zhang.says("每天晚上8点提醒@李四 @王秀英 吃药").ok
    assert [push.at_list for push in bot.wait(days=2)] == ["li,granny"] * 2
