"""A clock that runs ahead and is put back, seen by the real sweep."""

import re
from contextlib import nullcontext
from datetime import timedelta
from unittest.mock import Mock

import pytest
import sqlalchemy
from sqlalchemy import event, select, update
from sqlalchemy.exc import DBAPIError

from runtime.scheduler import Scheduler
from runtime.upkeep import back_up_daily, follow_the_calendar, tidy
from storage.tables.queues import OutboxRow, RequestRow
from storage.tables.reminders import ReminderRow

THREE_DAYS, YEARS = timedelta(days=3), timedelta(days=800)


class Machine:
    def __init__(self, bot, restarts, accounts=None):
        self.bot, self.restarts, self.accounts = bot, restarts, accounts
        self.start()
        self.scheduler.sweep()

    def start(self):
        self.bot.services.preferences.drop_cache()
        self.scheduler = Scheduler(self.bot.services, lambda: nullcontext(self.accounts))

    def move(self, step, *, sending=True):
        """What is said once the clock has been moved."""
        self.scheduler.sweep()
        self.bot.conversation.clock.now = self.bot.conversation.clock() + step
        if self.restarts:
            self.start()
        self.scheduler.sweep()
        return self.bot.collect(self.bot.conversation.settle()) if sending else []

    def there_and_back(self, step):
        self.move(step)
        return self.move(-step)


@pytest.fixture(params=["running", "restarted", "one of several daemons"])
def machine(request, bot):
    accounts = [bot.conversation.account] if "several" in request.param else None
    return Machine(bot, request.param != "running", accounts)


def times(pushes):
    return [f"{push.at:%m-%d %H:%M}" for push in pushes]


def to_members(said):
    return [heard for heard in said if heard.chat != "boss"]


def sentence(notice):
    return re.findall("「(.+?)」", notice.text)[-1]


@pytest.mark.parametrize("step", [timedelta(minutes=90), THREE_DAYS, YEARS])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("每天10点提醒我吃药", ["03-02 10:00", "03-03 10:00", "03-04 10:00"]),
        ("每天10点提醒我吃药，共2次", ["03-02 10:00", "03-03 10:00"]),
        ("每天10点提醒我吃药，到明天为止", ["03-02 10:00", "03-03 10:00"]),
        ("每天10点推送我的提醒", ["03-02 10:00", "03-03 10:00", "03-04 10:00"]),
    ],
)
def test_a_repeat_fires_as_if_nothing_had_happened(bot, zhang, machine, step, text, expected):
    assert zhang.says(text).ok
    [notice] = machine.there_and_back(step)
    assert notice.chat == "boss"
    assert "1 条重复提醒" in notice.text
    assert machine.move(timedelta(seconds=2)) == []
    assert times(bot.wait(days=3)) == expected


def test_a_rota_gets_its_turns_back(bot, zhang, li, wang, machine):
    assert zhang.says("每天晚上8点提醒@张三 @李四 @王建国 轮流洗碗").ok
    machine.there_and_back(YEARS)
    assert [push.at_list for push in bot.wait(days=3)] == ["zhang", "li", "wang"]
    assert "共 3 次" in zhang.says("这周漏了几次").text


def test_only_the_firings_that_were_early_are_given_back_and_only_once(bot, zhang, machine):
    zhang.says("每天10点提醒我吃药，共4次")
    assert len(bot.wait(hours=2)) == 1
    for _ in range(2):
        assert [len(machine.move(timedelta(days=1))) for _ in range(4)] == [1, 1, 1, 0]
        machine.move(timedelta(days=-4))
    assert times(bot.wait(days=9)) == ["03-03 10:00", "03-04 10:00", "03-05 10:00"]


def test_a_firing_that_came_while_the_clock_was_wrong_is_sent_late(bot, zhang, machine):
    zhang.says("每周一10点提醒我开会")
    machine.move(YEARS)
    machine.move(timedelta(hours=1, minutes=30))
    [push] = to_members(machine.move(-YEARS))
    assert "开会" in push.text
    assert "送晚了" in push.text


def test_each_owner_hears_once_and_can_set_them_again_a_day_later(bot, zhang, li, machine):
    zhang.says("后天9点提醒我开会")
    zhang.says("后天11点提醒@李四 交表")
    zhang.says("下个月1号提醒我交房租")
    li.says("后天10点提醒我取件")
    private = bot.member("wang", "王五")
    private.says("后天12点提醒我买菜")
    said = {heard.chat: heard for heard in machine.there_and_back(THREE_DAYS)}
    assert "4 条一次性提醒" in said["boss"].text
    assert said["team"].at_list == "zhang,li"
    assert "房租" not in said["team"].text
    assert bot.wait(hours=30) == []
    for person, words in zip((zhang, li), re.findall("「(.+?)」", said["team"].text), strict=True):
        assert all(reply.ok for reply in person.sends(words))
    assert private.says(sentence(said["wang"])).ok
    assert times(bot.wait(days=2)) == ["03-04 09:00", "03-04 10:00", "03-04 11:00", "03-04 12:00"]


def test_a_firing_that_came_while_it_was_stopped_to_mend_the_clock_is_sent_late(bot, zhang):
    zhang.says("每天10点提醒我吃药")
    machine = Machine(bot, restarts=True)
    machine.move(THREE_DAYS)
    [push] = to_members(machine.move(timedelta(minutes=90) - THREE_DAYS))
    assert "吃药" in push.text
    assert "送晚了" in push.text


def test_a_one_off_set_by_the_wrong_clock_is_shown_to_its_owner(bot, zhang, machine):
    machine.move(THREE_DAYS)
    zhang.says("半小时后提醒我关火")
    [notice] = to_members(machine.move(-THREE_DAYS))
    assert "关火" in notice.text
    assert zhang.says(sentence(notice)).ok
    assert times(bot.wait(days=5)) == ["03-03 09:00"]


def test_more_early_ones_than_one_sentence_takes_can_all_be_set_again(bot, zhang, machine):
    for minute in range(1, 24):
        assert zhang.says(f"明天10点{minute}分提醒我取件").ok
    said = "".join(notice.text for notice in to_members(machine.there_and_back(THREE_DAYS)))
    for words in re.findall("「(.+?)」", said):
        zhang.sends(words)
    assert len(bot.wait(days=2)) == 23


@pytest.mark.sqlite
def test_a_row_that_cannot_be_loaded_stops_no_other(bot, zhang, machine, database):
    zhang.says("每周三10点提醒我吃药")
    zhang.says("每天11点提醒我喝水")
    machine.move(THREE_DAYS)
    database.execute(sqlalchemy.text("UPDATE reminders SET schedule = '{' WHERE number = 1"))
    machine.move(-THREE_DAYS)
    assert times(bot.wait(days=1)) == ["03-02 11:00"]


def test_a_fault_in_setting_things_right_is_told_and_stops_no_firing(zhang, machine, monkeypatch):
    zhang.says("下周五9点提醒我开会")
    machine.move(THREE_DAYS)
    monkeypatch.setattr("runtime.clock_watch.rewind_stamps", Mock(side_effect=ValueError))
    [notice] = machine.move(-THREE_DAYS)
    assert "没有重算完" in notice.text
    assert [heard.text for heard in machine.move(timedelta(days=11))] == ["⏰ 开会"]


def test_a_binding_code_does_not_outlive_the_wrong_clock(bot):
    access = bot.services.access
    assert access.renew_code("unbound")
    bot.conversation.clock.now -= THREE_DAYS
    assert not access.awaits_binding("unbound")
    assert access.renew_code("unbound")


def test_an_answer_after_the_time_is_asked_for_a_new_one(bot, zhang, machine):
    zhang.says("10点提醒我开会")
    [notice] = to_members(machine.there_and_back(THREE_DAYS))
    bot.wait(hours=3)
    assert "已经过了" in zhang.says(sentence(notice)).text
    assert zhang.says("下午3点").ok
    assert times(bot.wait(days=1)) == ["03-02 15:00"]


def test_the_owner_hears_of_an_early_one_whose_time_has_since_passed(zhang, machine):
    zhang.says("10点提醒我开会")
    machine.move(THREE_DAYS)
    machine.move(timedelta(hours=2))
    [notice] = to_members(machine.move(-THREE_DAYS))
    assert "开会（时间已过" in notice.text


def test_an_early_push_that_never_left_is_taken_back_in_silence(bot, zhang, machine):
    zhang.says("明天9点提醒我开会")
    zhang.says("每天10点提醒我吃药")
    machine.move(THREE_DAYS, sending=False)
    assert to_members(machine.move(-THREE_DAYS)) == []
    assert times(bot.wait(days=1)) == ["03-02 10:00", "03-03 09:00"]


def test_a_rightful_push_that_never_left_still_goes(bot, zhang, machine):
    zhang.says("每天10点提醒我吃药")
    machine.move(timedelta(hours=2), sending=False)
    machine.move(THREE_DAYS, sending=False)
    [push] = to_members(machine.move(-THREE_DAYS))
    assert "吃药" in push.text


def test_what_members_chose_stands(bot, zhang, machine):
    for text in ("每周五9点提醒我交周报", "跳过一次提醒 1", "每天8点提醒我吃药", "每天7点提醒我跑步"):
        assert zhang.says(text).ok
    machine.move(THREE_DAYS)
    assert zhang.says("取消提醒 2").ok
    assert zhang.says("暂停提醒 3").ok
    machine.move(-THREE_DAYS)
    assert times(bot.wait(days=12)) == ["03-13 09:00"]


@pytest.mark.parametrize("text", ["每2小时提醒我喝水", "每3天提醒我浇花", "每天10点提醒我吃药"])
def test_a_repeat_set_by_the_wrong_clock_begins_now(bot, zhang, machine, text):
    machine.move(YEARS)
    assert zhang.says(text).ok
    machine.move(-YEARS)
    assert bot.wait(days=3)


def test_a_repeat_that_ended_early_stays_silent_in_a_group_switched_off(bot, zhang, boss, machine):
    zhang.says("每天10点提醒我吃药，到明天为止")
    machine.move(THREE_DAYS)
    assert boss.says("停用本群").ok
    machine.move(-THREE_DAYS)
    assert bot.wait(days=1) == []
    assert boss.says("启用本群").ok
    assert times(bot.wait(days=3)) == ["03-03 10:00"]


def test_insisting_goes_on_for_a_rightful_push_and_stops_for_an_early_one(bot, zhang, machine):
    zhang.says("9点10分提醒我吃药，没回就一直催我")
    zhang.says("明天9点提醒我开会，没回就一直催我")
    bot.wait(minutes=11)
    machine.there_and_back(THREE_DAYS)
    [again] = bot.wait(minutes=11)
    assert "再提醒一次：吃药" in again.text
    assert "开会" not in again.text


def test_a_clock_in_nudge_comes_back(bot, boss, zhang, machine):
    zhang.says("上班打卡")
    assert boss.says("每个工作日9点半提醒没打卡的人").ok
    machine.there_and_back(THREE_DAYS)
    assert "03-03 09:30" in times(bot.wait(days=1, hours=1))


def test_a_change_of_workdays_at_the_same_start_hides_nothing(bot, zhang, machine):
    zhang.says("每天10点提醒我吃药")
    machine.move(THREE_DAYS)
    bot.conversation.clock.now -= THREE_DAYS
    machine.start()
    follow_the_calendar(bot.conversation.bot)
    machine.move(timedelta())
    assert times(bot.wait(days=1)) == ["03-02 10:00"]


def test_a_damaged_row_stops_no_other(bot, zhang, machine, database):
    zhang.says("每天10点提醒我吃药")
    zhang.says("每天11点提醒我喝水")
    machine.move(THREE_DAYS)
    database.execute(update(ReminderRow).filter_by(number=1).values(schedule={"at": "never"}))
    machine.move(-THREE_DAYS)
    assert times(bot.wait(days=1)) == ["03-02 11:00"]


def test_a_crash_in_the_middle_tells_and_gives_back_nothing_twice(bot, zhang, machine, monkeypatch):
    zhang.says("每天10点提醒我吃药，共3次")
    zhang.says("后天9点提醒我开会")
    bot.wait(hours=2)
    machine.move(THREE_DAYS)
    with monkeypatch.context() as patch:
        patch.setattr("runtime.clock_watch.rewind_stamps", Mock(side_effect=DBAPIError("", (), OSError())))
        said = machine.move(-THREE_DAYS)
    machine.start()
    said += machine.move(timedelta(seconds=5))
    assert [heard.chat for heard in said] == ["team", "boss"]
    assert len(bot.wait(days=5)) == 2


def test_a_question_keeps_its_age(bot, zhang, li, machine):
    machine.move(YEARS)
    li.says("提醒我取件")
    machine.move(timedelta(hours=2))
    zhang.says("提醒我买菜")
    machine.move(-YEARS)
    assert li.chats("下午3点") is None
    assert zhang.chats("下午3点").ok


def test_nothing_stays_dated_ahead(bot, zhang, machine, database):
    machine.move(YEARS)
    zhang.says("午饭25")
    machine.move(-YEARS)
    for column in (RequestRow.received_at, RequestRow.finished_at, OutboxRow.queued_at, OutboxRow.settled_at):
        assert not database.rows(select(column).where(column > bot.now))
    bot.wait(days=2)
    assert not zhang.says("撤销").ok


@pytest.mark.parametrize("seconds", [0.2, 40, 280])
def test_a_small_step_back_repeats_nothing_and_bothers_nobody(bot, zhang, machine, seconds):
    zhang.says("每天10点提醒我吃药")
    zhang.says("10点提醒我开会")
    assert len(machine.move(timedelta(hours=1))) == 1
    assert machine.move(timedelta(seconds=-seconds)) + machine.move(timedelta(seconds=seconds + 5)) == []


def test_the_end_of_summer_time_is_no_jump(make_bot):
    bot = make_bot("2026-11-01 00:30", timezone="America/New_York")
    machine = Machine(bot, restarts=False)
    assert [heard for _ in range(12) for heard in machine.move(timedelta(minutes=15))] == []


def test_a_machine_that_has_lost_its_time_changes_nothing(bot, zhang, machine):
    zhang.says("每天10点提醒我吃药")
    zhang.says("10点提醒我开会")
    machine.move(timedelta(hours=2))
    lost = timedelta(days=9000)
    assert machine.move(-lost) + machine.move(lost) == []


def test_idle_sweeps_write_nothing(zhang, machine, database):
    zhang.says("每天10点提醒我吃药")
    commits = []
    event.listen(database.engine, "commit", listener := commits.append)
    for _ in range(20):
        machine.move(timedelta(seconds=30))
    event.remove(database.engine, "commit", listener)
    assert commits == []


def test_a_clock_far_ahead_prunes_nothing_until_it_has_held_for_a_week(bot, zhang, machine, database):
    zhang.says("午饭25")
    machine.move(YEARS)
    for _ in range(15):
        tidy(bot.conversation.bot)
        assert database.rows(select(RequestRow.id))
        machine.move(timedelta(hours=12))
        if bot.now - bot.local("2026-03-02 09:00") >= YEARS + timedelta(days=7):
            break
    tidy(bot.conversation.bot)
    assert not database.rows(select(RequestRow.id))


@pytest.mark.sqlite
def test_a_backup_dated_ahead_neither_outlives_nor_blocks_the_true_ones(make_bot, database):
    bot = make_bot(backups={"keep": 3})
    machine = Machine(bot, restarts=True)

    def kept_after(step):
        machine.move(step)
        back_up_daily(bot.conversation.bot)
        return sorted(path.stem[11:] for path in (database.file.parent / "backups").glob("daily-*"))

    kept_after(timedelta())
    assert kept_after(THREE_DAYS) == ["03-02", "03-05"]
    assert kept_after(-THREE_DAYS) == ["03-02", "03-02_1"]
    assert [kept_after(timedelta(days=1)) for _ in range(3)][-1] == ["03-03", "03-04", "03-05"]


@pytest.mark.parametrize(
    ("whom", "rung"), [("@李四", []), ("@李四 @王总", ["boss"]), ("大家", ["boss,zhang"])]
)
def test_an_ended_repeat_comes_back_without_those_who_have_refused_it(
    bot, zhang, li, boss, machine, whom, rung
):
    zhang.says(f"每天10点提醒{whom} 吃药，共1次")
    machine.move(THREE_DAYS)
    assert li.says("拒收@张三 的提醒").ok
    machine.move(-THREE_DAYS)
    assert [",".join(sorted(push.at_list.split(","))) for push in bot.wait(days=1)] == rung


def test_a_one_off_that_its_target_has_since_refused_stays_ended(bot, zhang, li, machine):
    zhang.says("明天10点提醒@李四 开会")
    machine.move(THREE_DAYS)
    li.says("拒收@张三 的提醒")
    assert to_members(machine.move(-THREE_DAYS)) == []
    assert bot.wait(days=2) == []
