"""A muted QQ bot sends nothing into the group, and a mention of everyone never costs the message."""

import pytest

from platforms.messages import Outcome, Outgoing
from platforms.onebot import mutes
from storage.identity import EVERYONE, Chat
from tests.platforms.test_onebot import CHAT, GROUP, HELLO, LI, ZHANG, Heard
from tests.standins.onebot_wire import TIMED_OUT, OneBotWire
from tests.standins.wechat import wait_until

MEETING = Outgoing("key", CHAT, "开会", EVERYONE)


@pytest.fixture
def wire():
    return OneBotWire()


@pytest.fixture
def send(wire):
    """It sends once the bot has read all that the stand-in has said."""
    platform = Heard(wire).platform

    def send(message=HELLO):
        wait_until(lambda: platform.probe() and platform.roster(GROUP))
        return platform.send(message).outcome

    with wire:
        wire.wait_connected()
        yield send
        platform.stop()


def test_a_mute_holds_only_its_group_until_it_is_lifted(wire, send):
    wire.mute(600, LI)
    assert send() is Outcome.SENT
    wire.mute(600)
    assert [send(), send(), len(wire.sends)] == [Outcome.HELD, Outcome.HELD, 1]
    assert send(Outgoing("key", Chat("onebot", ZHANG, is_group=False), "你好")) is Outcome.SENT
    assert send(Outgoing("key", Chat("onebot", "20002", is_group=True), "你好")) is Outcome.SENT
    wire.mute(0)
    assert send() is Outcome.SENT


def test_a_mute_runs_out_without_a_notice(wire, send):
    wire.mute(1)
    wait_until(lambda: send() is Outcome.SENT)
    assert len(wire.sends) == 1


def test_a_whole_group_mute_outlasts_the_bots_own_and_spares_a_group_admin(wire, send):
    wire.role = "member"
    wire.mute_all()
    wire.mute(600)
    wire.mute(0)
    assert (send(), wire.sends) == (Outcome.HELD, [])
    wire.role = "admin"
    wire.emit(post_type="notice", notice_type="group_admin", sub_type="set", group_id=GROUP, user_id=99999)
    assert send() is Outcome.SENT


def test_an_unannounced_mute_costs_one_send_and_its_unannounced_end_is_found(wire, send, monkeypatch):
    monkeypatch.setattr(mutes, "RECHECK_S", 0)
    assert send() is Outcome.SENT
    wire.muted_until = 2**32
    assert [send(MEETING), send(MEETING), len(wire.sends)] == [Outcome.HELD, Outcome.HELD, 2]
    wire.muted_until = 0
    assert send(MEETING) is Outcome.SENT
    assert wire.wait_for("开会").mentioned == ["all"]


def test_a_mute_lifted_while_the_link_was_down_is_over(wire, send):
    wire.role = "member"
    wire.mute_all()
    assert send() is Outcome.HELD
    wire.all_muted = False
    wire.drop_link()
    wire.wait_connected()
    assert send() is Outcome.SENT


def test_a_mute_that_the_peer_cannot_confirm_is_tested_now_and_then(wire, send, monkeypatch):
    monkeypatch.setattr(mutes, "TRIAL_S", 0)
    wire.role, wire.lacks = "member", {"get_group_info", "get_group_member_info"}
    wire.mute_all()
    assert send() is Outcome.HELD
    wire.all_muted = False
    assert send() is Outcome.SENT


def test_a_refusal_that_names_a_mute_holds_the_group(wire, send):
    wire.next_answers.append({"status": "failed", "retcode": 100, "wording": "机器人被禁言"})
    assert [send(), send(), len(wire.sends)] == [Outcome.HELD, Outcome.HELD, 1]
    wire.mute_all(False)
    assert send() is Outcome.SENT


def test_a_mention_of_everyone_that_qq_would_refuse_is_not_tried(wire, send):
    wire.at_all_left = 1
    assert [send(MEETING), send(MEETING)] == [Outcome.SENT, Outcome.SENT]
    wire.wait_for("所有人：开会")
    assert [message.mentioned for message in wire.delivered] == [["all"], []]


@pytest.mark.parametrize("answer", [TIMED_OUT, {"status": "failed", "retcode": 1400}])
def test_however_a_mention_of_everyone_is_refused_the_next_try_is_plain(wire, send, answer):
    wire.next_answers.append(answer)
    assert send(MEETING) in (Outcome.UNKNOWN, Outcome.FAILED)
    assert send(MEETING) is Outcome.SENT
    assert wire.wait_for("所有人：开会").mentioned == []
