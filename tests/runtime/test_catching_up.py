"""Messages that were written while the bot was off."""

import threading
from datetime import datetime, timedelta

import pytest

from platforms.base import LinkState
from runtime.catching_up import MAX_MESSAGES, TRIES, CatchUp
from runtime.intake import Intake


class Outage:
    """Gives the test's platform a history, and stands where the daemon's thread does."""

    def __init__(self, bot):
        self.bot, self.platform = bot, bot.conversation.platform
        self.written, self.asked, self.heard, self.failing = [], [], [], set()
        self.unstored, self.can_store = [], True
        self.platform.history = self.history
        self.restart()

    def history(self, chat, since, limit):
        self.asked.append(chat.id)
        if chat.id in self.failing:
            raise OSError("no answer")
        return [message for message in self.written if message.chat == chat and message.at >= since][-limit:]

    def deliver(self, message):
        if not self.can_store:
            self.unstored.append(message)
            return
        self.heard += self.bot.collect(self.bot.conversation.hear(message))

    def write(self, person, text, **fields):
        self.written.append(person.message(text, **fields))
        self.bot.conversation.clock.now += timedelta(minutes=1)

    def last(self, **length):
        self.bot.conversation.clock.now += timedelta(**length)

    def restart(self):
        self.catch_up = CatchUp(
            self.bot.conversation.account, self.bot.conversation.bot, self.deliver, lambda: not self.unstored
        )
        return self.step()

    def step(self):
        self.heard = []
        self.catch_up.step(threading.Event())
        return self.heard


@pytest.fixture
def zhang(bot):
    zhang = bot.member("zhang", "张三", group="team")
    zhang.says("我的提醒")
    return zhang


@pytest.fixture
def outage(bot, zhang):
    return Outage(bot)


def test_a_missed_request_is_handled_once_by_its_own_time(bot, zhang, outage):
    outage.write(zhang, "明天下午3点提醒我开会")
    outage.last(days=1)
    [reply] = outage.restart()
    assert reply.text.startswith(
        "（回复你昨天（3月2日 周一）上午9:00 的消息，我当时不在线，下面的日期按当时算）\n好的"
    )
    assert outage.restart() == []
    [push] = bot.wait(days=3)
    assert push.at == datetime.fromisoformat("2026-03-03 15:00")


def test_a_reminder_whose_time_has_passed_is_told_as_such(bot, zhang, outage):
    outage.write(zhang, "10分钟后提醒我关火")
    outage.last(hours=1)
    [reply] = outage.restart()
    assert "已经过了，我没能按时提醒" in reply.text
    [push] = bot.wait(minutes=1)
    assert "关火" in push.text
    assert "9:10" in push.text


def test_a_punch_keeps_its_own_time(bot, zhang, outage):
    outage.write(zhang, "上班打卡")
    outage.last(hours=5)
    outage.restart()
    assert "09:00" in zhang.says("查打卡").text


def test_a_missed_correction_follows_the_missed_request(bot, zhang, outage):
    outage.write(zhang, "明天下午3点提醒我开会")
    outage.write(zhang, "改成4点")
    outage.last(hours=2)
    outage.restart()
    assert [push.at for push in bot.wait(days=2)] == [datetime.fromisoformat("2026-03-03 16:00")]


@pytest.mark.parametrize("to_bot", [True, False])
def test_nobody_has_answered_a_question_that_they_had_not_seen(bot, zhang, outage, to_bot):
    zhang.says("明天下午3点提醒我开会")
    zhang.says("明天下午4点提醒我取件")
    outage.last(hours=13)
    outage.write(zhang, "取消所有提醒")
    outage.write(zhang, "好", to_bot=to_bot)
    outage.restart()
    assert len(bot.wait(days=2)) == 2


def test_old_talk_is_not_stored_even_where_history_is_kept(bot, zhang, outage):
    assert bot.member("boss", "王总", group="team").says("开启群聊记录").ok
    outage.write(zhang, "中午吃什么", to_bot=False)
    assert outage.restart() == []
    day = timedelta(days=1)
    assert bot.services.chatlog.lines(zhang.chat, bot.now - day, bot.now + day, limit=9) == []


def test_the_first_run_fetches_nothing(bot, zhang, outage):
    assert outage.asked == []


def test_it_goes_back_for_a_bounded_time(bot, zhang, outage):
    outage.write(zhang, "每天8点提醒我吃药")
    outage.last(hours=71)
    outage.write(zhang, "每天9点提醒我浇花")
    outage.last(hours=2)
    [reply] = outage.restart()
    assert "浇花" in reply.text


def test_it_can_be_turned_off(make_bot):
    bot = make_bot(limits={"catch_up_hours": 0})
    zhang = bot.member("zhang", "张三")
    zhang.says("我的提醒")
    outage = Outage(bot)
    outage.write(zhang, "每天8点提醒我吃药")
    assert (outage.restart(), outage.asked) == ([], [])


def test_a_backlog_that_is_too_old_gets_one_honest_line(bot, zhang, outage):
    backlog = [zhang.message(text) for text in ("每天8点提醒我吃药", "午饭25")]
    outage.last(days=4)
    outage.restart()
    for message in backlog:
        outage.deliver(outage.catch_up.label(message))
    [reply] = outage.heard
    assert "3月3日 09:00 以前发的消息没有办" in reply.text
    assert bot.wait(days=2) == []


def test_a_wrong_clock_does_not_make_live_messages_missed_for_long(bot, zhang, outage):
    outage.last(minutes=6)
    assert not outage.catch_up.label(zhang.message("在吗", at=bot.now - timedelta(days=9))).missed


def test_a_dropped_link_is_caught_up_too(bot, zhang, outage):
    outage.platform.link = LinkState(False, "gone")
    outage.step()
    outage.write(zhang, "明天下午3点提醒我开会")
    outage.last(hours=1)
    assert outage.step() == []
    outage.platform.link = LinkState(True)
    assert [reply.ok for reply in outage.step()] == [True]


def test_a_chat_that_fails_is_asked_again_and_a_crash_meanwhile_loses_nothing(bot, zhang, outage):
    li = bot.member("li", "李四")
    li.says("我的提醒")
    outage.write(li, "明天下午3点提醒我取件")
    outage.write(zhang, "明天下午3点提醒我开会")
    outage.last(hours=1)
    outage.failing = {"li"}
    assert [reply.chat for reply in outage.restart()] == ["team"]
    outage.last(hours=1)
    outage.failing = set()
    assert [reply.chat for reply in outage.restart()] == ["li"]


def test_a_chat_that_keeps_failing_is_given_up(bot, zhang, outage):
    outage.failing = {"team"}
    outage.restart()
    for _ in range(2 * TRIES):
        outage.last(minutes=1)
        outage.step()
    assert outage.asked.count("team") == TRIES


def test_the_mark_follows_a_live_link(bot, zhang, outage):
    outage.write(zhang, "明天下午3点提醒我开会")
    for _ in range(10):
        outage.last(minutes=1)
        outage.step()
    assert outage.restart() == []


def test_the_mark_waits_for_what_is_only_in_memory(bot, zhang, outage):
    outage.write(zhang, "明天下午3点提醒我开会")
    outage.last(hours=1)
    outage.can_store = False
    outage.restart()
    for _ in range(10):
        outage.last(minutes=1)
        outage.step()
    outage.unstored, outage.can_store = [], True
    assert [reply.ok for reply in outage.restart()] == [True]


def test_a_link_that_died_while_the_machine_slept_does_not_move_the_mark(bot, zhang, outage):
    outage.write(zhang, "明天下午3点提醒我开会")
    outage.last(hours=8)
    for link in (LinkState(True), LinkState(True), LinkState(False, "gone")):
        outage.platform.link = link
        outage.step()
        outage.last(seconds=30)
    outage.platform.link = LinkState(True)
    assert [reply.ok for reply in outage.step()] == [True]


def test_a_backlog_is_not_a_flood(bot, zhang):
    intake, start = Intake(bot.conversation.bot, commands_per_minute=2), bot.now
    bot.wait(hours=6)
    backlog = [
        zhang.message("在吗", at=start + timedelta(minutes=n), missed=True) for n in range(MAX_MESSAGES)
    ]
    assert all(map(intake.admit, backlog))
