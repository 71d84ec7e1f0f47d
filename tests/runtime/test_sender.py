from datetime import timedelta

import pytest

from platforms.base import LinkState
from platforms.messages import Outcome, SendResult
from platforms.scripted import ScriptedPlatform
from runtime.bot import Account
from runtime.sender import MAX_FAILURES, Sender
from storage.identity import EVERYONE, Chat
from storage.outbox import MAX_UNKNOWNS, Letter
from storage.tables.queues import Priority

TEAM, FAMILY = Chat("terminal", "team", is_group=True), Chat("terminal", "family", is_group=True)


class Wire(ScriptedPlatform):
    """A platform whose sends end as scripted, with a sender on it."""

    def __init__(self, bot, send_per_minute=0):
        super().__init__()
        self.clock, self.outbox = bot.conversation.clock, bot.services.outbox
        self.outcomes, self.tries, self.answers_probes = [], [], True
        self.sender = Sender(
            "terminal", Account(self, send_per_minute=send_per_minute), bot.services, self.seconds
        )

    @property
    def texts(self):
        return [message.text for message in self.tries]

    def seconds(self):
        return self.clock().timestamp()

    def probe(self):
        return self.answers_probes

    def send(self, message):
        self.tries.append(message)
        return SendResult(self.outcomes.pop(0) if self.outcomes else Outcome.SENT, "why")

    def reply(self, text, chat=TEAM):
        self.outbox.put(Letter(chat, text))

    def push(self, text, at_list="li", reminder_id=None, **late):
        due = {
            "due_at": self.clock() - timedelta(**late),
            "zone": "Asia/Shanghai",
            "reminder_id": reminder_id,
        }
        self.outbox.put(Letter(TEAM, text, at_list, at_list, "push", Priority.PUSH, **due))

    def drain(self, after_s=0):
        """Send all that can go now, and give the seconds to wait."""
        self.clock.now += timedelta(seconds=after_s)
        while not (wait_s := self.sender.step()):
            pass
        return wait_s


@pytest.fixture
def wire(bot):
    return Wire(bot)


def test_sends_are_paced_with_jitter(bot):
    wire = Wire(bot, send_per_minute=12)
    for number in range(5):
        wire.reply(str(number))
    gaps = [wire.drain(after_s=7) for _ in range(4)]
    wire.drain(after_s=4.9)
    assert wire.texts == list("0123")
    assert all(5 <= gap <= 6.25 for gap in gaps)
    assert len(set(gaps)) > 1


def test_reminders_go_first_and_together(wire):
    wire.reply("闲聊")
    wire.push("开会", "li")
    wire.push("吃药", "zhang")
    wire.drain()
    assert [(m.text, m.at_list) for m in wire.tries] == [
        ("［li］开会\n［zhang］吃药", "li,zhang"),
        ("闲聊", ""),
    ]


def test_a_long_text_is_split_between_sentences_and_rings_once(wire):
    text = "这是很长的一句话。" * 500
    wire.push(text)
    wire.drain()
    assert "".join(wire.texts) == text
    assert all(len(part) <= 2000 and part.endswith("。") for part in wire.texts)
    assert [message.at_list for message in wire.tries] == ["li", "", ""]


def test_a_failure_backs_off_keeps_order_and_holds_up_no_other_chat(wire):
    wire.outcomes = [Outcome.FAILED, Outcome.SENT, Outcome.FAILED, Outcome.FAILED]
    wire.reply("一")
    wire.reply("二")
    wire.reply("别处", FAMILY)
    assert [wire.drain(after_s) for after_s in (0, 0.5, 1)] == [0.5, 1, 2]
    wire.drain(2)
    assert wire.texts == ["一", "别处", "一", "一", "一", "二"]


def test_a_push_is_never_given_up_and_the_admin_hears_of_it(wire):
    wire.outcomes = [Outcome.FAILED] * MAX_FAILURES
    wire.push("开会")
    for _ in range(MAX_FAILURES + 2):
        wire.drain(60)
    assert [message.chat.id for message in wire.tries] == ["team"] * MAX_FAILURES + ["boss", "team"]


def test_a_refusal_is_reported_and_does_not_block_its_chat(wire):
    wire.outcomes = [Outcome.REFUSED]
    wire.push("开会")
    wire.reply("闲聊")
    wire.drain()
    assert [message.chat.id for message in wire.tries] == ["team", "team", "boss"]
    assert wire.texts[1] == "闲聊"


def test_after_an_unknown_only_a_push_goes_again_and_only_after_a_probe(wire):
    wire.drain()
    wire.outcomes, wire.answers_probes = [Outcome.UNKNOWN, Outcome.SENT, Outcome.UNKNOWN], False
    wire.push("开会")
    wire.reply("闲聊")
    wire.drain()
    assert wire.texts == ["开会"]
    wire.answers_probes = True
    wire.drain()
    assert wire.texts == ["开会", "开会", "闲聊"]
    assert wire.tries[0].key == wire.tries[1].key


def test_a_late_acknowledgement_counts(wire):
    wire.outcomes = [Outcome.UNKNOWN]
    wire.push("开会")
    wire.sender.step()
    wire.sender.acknowledge_late(wire.tries[0].key)
    wire.drain()
    assert wire.texts == ["开会"]


def test_a_new_push_does_not_inherit_the_spent_tries_of_an_old_one(wire):
    wire.outcomes = [Outcome.UNKNOWN] * MAX_UNKNOWNS
    wire.push("旧的")
    for _ in range(MAX_UNKNOWNS - 1):
        wire.sender.step()
    wire.push("新的")
    wire.drain()
    assert wire.texts[MAX_UNKNOWNS - 1 : -1] == ["旧的\n新的", "新的"]
    assert "没能送达" in wire.texts[-1]


def test_a_push_that_was_leaving_at_a_crash_goes_again(wire):
    wire.push("开会")
    wire.reply("闲聊")
    for _ in range(2):
        wire.outbox.claim(wire.outbox.next_batch("terminal"))
    wire.drain()
    assert wire.texts == ["开会"]


def test_nothing_is_tried_while_the_link_is_down_and_what_waited_says_so(wire):
    wire.link = LinkState(False)
    wire.push("开会")
    wire.push("已取消的", reminder_id=1)
    wire.drain()
    assert not wire.tries
    wire.outbox.withdraw([1])
    wire.link = LinkState(True)
    wire.drain(10)
    wire.push("只是排了会儿队")
    wire.drain(10)
    assert wire.texts[0].startswith("开会\n（原定")
    assert wire.texts[1:] == ["只是排了会儿队"]


@pytest.mark.parametrize(("minutes", "at_list"), [(10, EVERYONE), (180, "")])
def test_only_a_fresh_push_rings_everyone(wire, minutes, at_list):
    wire.push("开会", EVERYONE, minutes=minutes)
    wire.drain()
    assert [(message.at_list, "原定" in message.text) for message in wire.tries] == [(at_list, True)]


@pytest.mark.parametrize(("is_group", "tries"), [(False, 2), (True, 1)])
def test_a_member_who_writes_ends_the_rest_of_a_private_chat(wire, monkeypatch, is_group, tries):
    chat, send = Chat("terminal", "li", is_group), wire.send
    monkeypatch.setattr(wire, "send", lambda message: send(message) and SendResult(Outcome.HELD, "shut", 900))
    wire.reply("吃药", chat)
    wire.drain()
    wire.sender.heard_from(chat)
    wire.drain(after_s=1)
    wire.drain(after_s=1)
    assert len(wire.tries) == tries
