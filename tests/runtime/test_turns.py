"""A paced account under load: the real pipeline and sender, at WeChat's default pace, on a virtual clock."""

import random
from datetime import timedelta

import pytest

from platforms.messages import Outcome, SendResult
from runtime.sender import MAX_FAILURES, Sender
from services.reminders import Draft, Schedule
from storage.identity import Member
from storage.outbox import MAX_UNKNOWNS

PROMPT_S = 15


class Line:
    """Puts a sender with a pace in place of the bot's own, and notes when each message leaves."""

    def __init__(self, bot, send_per_minute=12):
        self.bot, self.conversation = bot, bot.conversation
        self.start, self.sent, self.outcome = bot.now, [], lambda message: Outcome.SENT
        account = self.conversation.bot.accounts["terminal"]
        account.send_per_minute, account.platform.send = send_per_minute, self.send
        self.conversation._sender = self.sender = Sender("terminal", account, bot.services, self.seconds)

    def seconds(self):
        return (self.bot.now - self.start).total_seconds()

    def send(self, message):
        self.sent.append((self.seconds(), message))
        return SendResult(self.outcome(message), "why")

    def run(self, seconds):
        for _ in range(seconds):
            self.bot.wait(seconds=1)
            if self.seconds() >= self.sender._next_turn:
                list(self.conversation.settle())

    def times(self, *words):
        return [at for at, message in self.sent if all(word in message.text for word in words)]

    def texts(self, chat):
        return [message.text for _, message in self.sent if message.chat.id == chat]

    def store(self, person, content, due_s):
        draft = Draft(
            chat=person.chat,
            creator=Member("terminal", person.id),
            creator_name=person.name,
            content=content,
            schedule=Schedule(at=self.start + timedelta(seconds=due_s)),
            zone=self.bot.zone,
            targets={person.id: person.name},
        )
        self.bot.services.reminders.add(draft, self.bot.now)

    def crowd(self, due_s, spread_s=0):
        for group in range(30):
            person = self.bot.member(f"m{group}", f"成员{group}", group=f"g{group}")
            for number in range(3):
                self.store(person, f"例会{group}-{number}。", due_s + group * spread_s // 30)


@pytest.fixture
def line(bot, monkeypatch):
    monkeypatch.setattr("runtime.sender.random", random.Random(1))
    return Line(bot)


@pytest.mark.parametrize(
    ("spread_s", "set_at"), [(0, 0), (0, 8), (0, 10), (0, 13), (0, 70), (10, 50), (20, 13), (5, 12)]
)
def test_a_request_and_its_timer_pass_a_crowd_which_still_drains(line, bot, spread_s, set_at):
    member = bot.member("m20", "成员20", group="g20")
    line.crowd(70, spread_s)
    line.run(set_at)
    member.sends("60秒后提醒我关火")
    line.run(72)
    bot.member("li", "李四").sends("我的提醒")
    line.run(230 - set_at)
    assert line.times("好的", "关火")[0] - set_at <= PROMPT_S
    assert 0 <= line.times("⏰ 关火")[0] - (set_at + 60) <= PROMPT_S
    assert line.times("没有提醒")[0] - (set_at + 72) <= PROMPT_S
    assert sum(message.text.count("例会") for _, message in line.sent) == 90


def test_a_confirmation_leaves_before_its_push_even_when_the_push_has_company(line, bot, zhang, li):
    line.store(li, "开会", 2)
    zhang.sends("我的提醒")
    zhang.sends("1秒后提醒我关火")
    line.run(20)
    assert line.times("⏰ 开会") < line.times("好的", "关火") < line.times("⏰ 关火")


def test_after_an_outage_an_unpaced_confirmation_also_leaves_first(bot, zhang):
    line, platform = Line(bot, 0), bot.conversation.platform
    up, platform.link = platform.link, type(platform.link)(False)
    zhang.sends("2秒后提醒我关火")
    line.run(5)
    platform.link = up
    line.run(1)
    assert [text[0] for text in line.texts("team")] == ["好", "⏰"]


@pytest.mark.parametrize("group", ["team", "family"])
def test_one_members_flood_delays_nobody_else(line, bot, zhang, group):
    for number in range(12):
        line.store(zhang, f"{number}号" + "长" * 1100, 20 + number)
        zhang.sends(f"明天9点提醒我办第{number}件事")
    line.run(1)
    bot.member("li", "李四", group=group).sends("40秒后提醒我关火")
    line.run(170)
    assert line.times("好的", "关火")[0] - 1 <= PROMPT_S
    assert line.times("⏰ 关火")[0] - 41 <= PROMPT_S
    answers = [line.times(f"办第{number}件事")[0] for number in range(12)]
    assert answers == sorted(answers)
    assert len(line.times("长长长")) == 12


def test_timers_that_collide_do_not_fall_behind_the_crowd(line, bot):
    line.crowd(1)
    line.run(35)
    for number in range(6):
        bot.member(f"u{number}", "某人").sends(f"5秒后提醒我关第{number}个火")
    line.run(110)
    assert len(line.times("⏰ 关第")) == 6
    assert len(line.times("例会")) < 20


def test_chats_take_turns(line, bot):
    for group in "abc":
        for number in range(3):
            line.store(bot.member(f"{group}{number}", "某人", group=group), "长" * 1100, 1)
    line.run(70)
    order = [message.chat.id for _, message in line.sent]
    assert [set(order[start : start + 3]) for start in (0, 3, 6)] == [set("abc")] * 3


def test_endless_requests_leave_the_backlog_one_turn_in_four(line, bot):
    line.crowd(1)
    line.run(40)
    before = len(line.sent)
    for number in range(30):
        bot.member(f"u{number}", "某人").sends("我的提醒")
        line.run(4)
    marks = "".join("p" if "⏰" in message.text else "r" for _, message in line.sent[before:])
    assert "rrrr" not in marks
    assert marks.count("r") > marks.count("p")


@pytest.mark.parametrize(
    ("outcome", "tries", "fate"),
    [
        (Outcome.REFUSED, 1, "没有送到"),
        (Outcome.UNKNOWN, MAX_UNKNOWNS, "可能没有送到"),
        (Outcome.FAILED, MAX_FAILURES, "还在重试"),
    ],
)
def test_the_owner_hears_in_private_of_a_push_that_a_group_did_not_get(bot, zhang, li, outcome, tries, fate):
    zhang.says("1分钟后提醒@李四 交表")
    line = Line(bot, 0)
    line.outcome = lambda message: outcome if message.chat.is_group else Outcome.SENT
    line.run(400)
    [note] = line.texts("zhang")
    assert "交表" in note
    assert fate in note
    assert len(line.texts("team")) >= tries
    assert not line.texts("li")


def test_a_repeat_that_is_refused_each_time_is_told_of_once_until_it_arrives_again(bot, zhang):
    zhang.says("每分钟提醒我喝水")
    line = Line(bot, 0)
    for refuses, notes in [(True, 1), (False, 1), (True, 2)]:
        line.outcome = lambda m, refuses=refuses: (
            Outcome.REFUSED if refuses and m.chat.is_group else Outcome.SENT
        )
        bot.wait(minutes=3)
        assert len(line.texts("zhang")) == notes


def test_a_note_that_is_refused_too_waits_for_the_owner_and_causes_no_other(bot):
    zhang = bot.member("zhang", "张三")
    zhang.says("1分钟后提醒我交表")
    line = Line(bot, 0)
    line.outcome = lambda message: Outcome.REFUSED
    bot.wait(minutes=5)
    assert len(line.sent) == 3  # The push, and a word each to the admin and the owner.
    for _ in range(3):
        line.sender.heard_from(zhang.chat)
        line.run(1)
    assert ["没有送到" in text for text in line.texts("zhang")] == [False, True, True]
    assert not bot.services.outbox.waiting("terminal")


def test_looking_in_on_muted_chats_uses_no_turn(line, bot):
    def send(message):
        if message.chat.id.startswith("muted"):
            return SendResult(Outcome.HELD, "muted", retry_after_s=10, tried=False)
        return line.send(message)

    bot.conversation.platform.send = send
    for group in range(6):
        line.store(bot.member(f"u{group}", "成员", group=f"muted{group}"), "例会", 1)
        line.store(bot.member(f"m{group}", "成员", group=f"g{group}"), "例会", 2)
    line.run(40)
    assert len(line.times("例会")) == 6
