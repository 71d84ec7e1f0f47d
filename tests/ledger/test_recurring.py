"""Recurring entries, through the real scheduler and inbox."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from sqlalchemy import select

from function_calls.features.ledger.recurring import handlers, plans
from storage.tables.records import RecordRow
from storage.tables.reminders import ReminderRow
from tests.ledger.calling import adds, does, totals
from tests.reminders.test_wrong_clock import Machine

RENT = "每月5号自动记房租2800"


@pytest.fixture
def me(bot):
    return bot.member("zhang", "张三")


def booked(person):
    return [f"{e.day:%m-%d} {e.fen // 100}" for e in person.bot.services.ledger.books.everything(person.chat)]


def recurs(person, time_spec, type="expense", summary="房租", amount="100"):
    return does(person, "ledger_recur", time_spec=time_spec, type=type, summary=summary, amount=amount)


def test_it_names_the_first_date_and_says_each_booking(bot, me):
    assert "第一次：3月5日" in me.says(RENT).text
    assert booked(me) == []
    march, april = bot.wait_until("2026-04-30 00:00")
    assert "#1 今天 房租 支出 2800.00 元" in march.text
    assert "下一次：5月5日" in april.text
    assert booked(me) == ["03-05 2800", "04-05 2800"]


@pytest.mark.parametrize(
    ("type", "sums"), [("expense", (100, 0)), ("income", (0, 100)), ("transfer", (0, 0))]
)
def test_each_type_counts_as_a_typed_entry_does(bot, me, type, sums):
    assert recurs(me, "每月5号", type).ok
    bot.wait(days=5)
    assert (booked(me), totals(me)) == (["03-05 100"], sums)


@pytest.mark.parametrize(
    ("when", "until", "days"),
    [
        ("每月31号", "05-31", ["03-31", "04-30", "05-31"]),
        ("从5月1日开始每个工作日", "05-11", ["05-06", "05-07", "05-08", "05-09", "05-11"]),
        ("每月5号，共2次", "09-01", ["03-05", "04-05"]),
        ("每周三，到3月12日为止", "09-01", ["03-04", "03-11"]),
        ("每天晚上8点", "03-03", ["03-02", "03-03"]),
    ],
)
@pytest.mark.parametrize("is_down", [False, True])
def test_each_due_date_is_booked_once_on_that_date(bot, me, make_bot, when, until, days, is_down):
    assert recurs(me, when).ok
    end = f"2026-{until} 23:00"
    pushes = make_bot(start=end).wait(minutes=1) if is_down else bot.wait_until(end)
    assert len(pushes) == (1 if is_down else len(days))
    assert make_bot(start=end).wait(minutes=1) == []
    assert booked(me) == [f"{day} 100" for day in days]


def test_a_crash_in_mid_booking_leaves_nothing_and_the_restart_books_it(bot, me, make_bot):
    me.says(RENT)
    with patch.object(handlers, "_announce", side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        bot.wait(days=4)
    assert booked(me) == []
    restarted = make_bot(start="2026-03-06 12:00").conversation
    [request] = restarted.bot.services.inbox.unfinished()
    restarted.bot.router.prepare(request).run()
    assert len(list(restarted.settle())) == 1
    assert booked(me) == ["03-05 2800"]


def test_a_deleted_entry_is_not_booked_again(bot, me):
    me.says(RENT)
    bot.wait(days=4)
    assert does(me, "ledger_delete", number=1).ok
    bot.wait(days=31)
    assert booked(me) == ["04-05 2800"]


def test_a_catch_up_past_the_limit_says_what_it_left_out(me, make_bot, monkeypatch):
    monkeypatch.setattr(plans, "MOST_AT_ONCE", 2)
    recurs(me, "每天")
    first, _ = make_bot(start="2026-03-09 12:00").wait(days=1)
    assert "3月5日到今天的没有记" in first.text
    assert booked(me) == ["03-03 100", "03-04 100", "03-10 100"]


@pytest.mark.parametrize("restarts", [False, True])
class TestAWrongClock:
    @pytest.mark.parametrize("days", [4, 70, 800])
    def test_what_a_fast_one_booked_is_taken_back_and_booked_on_the_day(self, bot, me, restarts, days):
        machine = Machine(bot, restarts)
        me.says(RENT)
        said = machine.there_and_back(timedelta(days=days))
        assert sum("提前记的" in each.text for each in said) == 1
        assert booked(me) == []
        assert len(bot.wait_until("2026-04-06 00:00")) == 2
        assert booked(me) == ["03-05 2800", "04-05 2800"]

    def test_a_leap_within_the_day_books_once(self, bot, me, restarts):
        machine = Machine(bot, restarts)
        recurs(me, "每天10点")
        machine.there_and_back(timedelta(hours=2))
        bot.wait_until("2026-03-03 12:00")
        assert booked(me) == ["03-02 100", "03-03 100"]

    def test_a_slow_one_changes_nothing(self, bot, me, restarts):
        machine = Machine(bot, restarts)
        me.says(RENT)
        bot.wait(days=5)
        machine.there_and_back(timedelta(days=-40))
        bot.wait_until("2026-04-06 00:00")
        assert booked(me) == ["03-05 2800", "04-05 2800"]
        assert bot.services.ledger.books.get(me.chat, 1)


def test_it_is_no_reminder(bot, me):
    me.says(RENT)
    me.says("明天9点提醒我开会")
    assert "房租" not in me.says("我的提醒").text + me.says("我的推送").text
    me.says("取消所有提醒")
    me.sends("确认")
    me.says("取消提醒 0")
    assert len(bot.wait(days=4)) == 1
    assert booked(me) == ["03-05 2800"]


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("房租的自动记账改成3000", ["03-05 3000"]),
        ("自动记账1改到每月8号", ["03-08 2800"]),
        ("自动记账1改到8号", ["03-08 2800"]),
        ("改成3000", ["03-05 3000"]),
        ("停止自动记账 1", []),
    ],
)
@pytest.mark.parametrize("undone", [False, True])
def test_changing_and_stopping_with_undo(bot, me, text, changed, undone):
    me.says(RENT)
    assert me.says(text).ok
    if undone:
        reply = me.says("撤销").text
        assert "每月5号 房租 支出 2800.00" in reply
        assert "提醒" not in reply
    bot.wait(days=20)
    assert booked(me) == (["03-05 2800"] if undone else changed)


def test_setting_is_undone(bot, me):
    me.says(RENT)
    assert "没有自动记账" in me.says("撤销").text
    assert bot.wait(days=40) == []


def test_a_month_that_is_booked_is_not_booked_again_on_the_new_day(bot, me):
    me.says(RENT)
    bot.wait(days=4)
    assert "4月8日" in me.says("自动记账1改到每月8号").text
    assert len(bot.wait(days=40)) == 1
    assert booked(me) == ["03-05 2800", "04-08 2800"]


@pytest.mark.parametrize(("answer", "then"), [("1", [2800, 3000]), ("2", [3000, 2800])])
def test_a_bare_change_asks_which_is_meant(bot, me, answer, then):
    me.says(RENT)
    bot.wait(days=4)
    assert not me.says("房租改成3000").ok
    assert me.says(answer).ok
    bot.wait(days=31)
    assert booked(me) == [f"03-05 {then[0]}", f"04-05 {then[1]}"]


def test_a_bare_change_with_nothing_booked_is_of_the_recurring_entry(me):
    adds(me, "expense", 25, "午饭")
    me.says(RENT)
    assert "自动记账 1 改为：每月5号 房租 支出 3000.00" in me.says("房租改成3000").text
    assert booked(me) == ["03-02 25"]


def test_it_asks_for_what_is_missing(me):
    assert "多少" in does(me, "ledger_recur").text
    assert "记成什么" in me.says("2800").text
    assert "多久" in me.says("房租").text
    assert "几号" in me.says("每月").text
    assert "每月5号 房租 支出 2800.00" in me.says("5号").text


@pytest.mark.parametrize("when", ["每小时", "每天8点和18点", "明天"])
def test_what_is_no_repeat_of_days_is_asked_about(me, when):
    assert "多久记一次" in recurs(me, when).text


def test_a_duplicate_a_loan_and_one_too_many_are_refused(me, monkeypatch):
    monkeypatch.setattr(handlers, "MOST_PLANS", 2)
    me.says(RENT)
    assert "没有重复设" in me.says(RENT).text
    assert not recurs(me, "每天", "lend").ok
    assert recurs(me, "每天", summary="早饭").ok
    assert "最多 2 条" in recurs(me, "每天", summary="午饭").text
    assert "2 条" in me.says("我有哪些自动记账").text


def test_in_a_group_it_is_its_owners_and_the_admins(bot, zhang, li, boss):
    zhang.says(RENT)
    assert "张三设的" in li.says("我有哪些自动记账").text
    assert not li.says("停止自动记账 1").ok
    assert boss.says("自动记账1改成3000").ok
    [push] = bot.wait(days=4)
    [entry] = bot.services.ledger.books.everything(zhang.chat)
    assert (push.at_list, entry.member_id, entry.fen) == ("zhang", "zhang", 300000)


def test_with_the_ledger_off_it_stops_and_says_so_once(bot, zhang, boss):
    zhang.says(RENT)
    assert boss.says("关闭记账").ok
    [push] = bot.wait(days=70)
    assert "已停止" in push.text
    assert "提醒" not in push.text
    boss.says("开启记账")
    assert "没有自动记账" in zhang.says("我有哪些自动记账").text
    assert booked(zhang) == []


def test_a_disabled_group_hears_nothing_and_catches_up_when_enabled(bot, zhang, boss):
    zhang.says(RENT)
    boss.says("停用本群")
    assert bot.wait(days=40) == []
    boss.sends("启用本群")
    bot.wait(minutes=1)
    assert booked(zhang) == ["03-05 2800", "04-05 2800"]


def test_it_is_erased_with_its_member(bot, zhang, me, database):
    zhang.says(RENT)
    me.says(RENT)
    me.says("删除我的数据")
    assert me.says("确认").ok
    assert bot.wait(days=40) == []
    assert database.rows(select(RecordRow.id)) == database.rows(select(ReminderRow.id)) == []


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("工资8000每月10号帮我自动入账", ["每月10号 工资 收入 8000.00"]),
        ("每月20号自动记还信用卡3000", ["每月20号 还信用卡 转账 3000.00"]),
        ("以后每个工作日记地铁8块", ["每个工作日 地铁 支出 8.00"]),
        ("网易云15每月12号自动记", ["每月12号 网易云 支出 15.00"]),
        ("记账 每月5号自动记房租2800", ["每月5号 房租 支出 2800.00"]),
        ("每月5号自动记房租2800共12次", ["每月5号，到2027年2月5日为止 房租"]),
        ("每月10号自动记工资8000，遇节假日提前", ["每月10号，遇节假日提前 工资"]),
        ("每天自动记早餐8块 周末除外", ["每周一到周五 早餐"]),
        ("每月5号自动记房租2800，每月10号自动记工资8000", ["每月5号 房租 支出", "每月10号 工资 收入"]),
        ("自动记房租2800", ["多久记一次"]),
    ],
)
def test_wordings_set_it_and_book_nothing_now(me, text, terms):
    reply = me.says(text).text
    assert all(words in reply for words in terms), reply
    assert booked(me) == []


@pytest.mark.parametrize("text", ["下个月起房租自动记2650", "删除"])
def test_what_is_not_plain_changes_no_entry_and_no_amount(bot, me, text):
    adds(me, "expense", 25, "午饭")
    me.says(RENT)
    me.says(text)
    bot.wait(days=4)
    assert booked(me) == ["03-02 25", "03-05 2800"]
