"""What is particular to OneBot: the door, the two message formats, notices, answers and minimal peers."""

import json
import socket
from contextlib import ExitStack
from pathlib import Path
from queue import SimpleQueue

import pytest
from pydantic import ValidationError
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from platforms.base import PlatformError
from platforms.messages import Outcome, Outgoing, Quote
from platforms.onebot.settings import OneBotSettings
from storage.identity import EVERYONE, Chat, Roster
from tests.standins.onebot_wire import TOKEN, OneBotWire, at, plain
from tests.standins.wechat import wait_until

ZHANG, LI, GROUP, BOT = OneBotWire.zhang, OneBotWire.li, OneBotWire.group, OneBotWire.self_id
CHAT = Chat("onebot", GROUP, is_group=True)
HELLO = Outgoing("key", CHAT, "你好")


class Heard:
    def __init__(self, wire, **settings):
        self.platform = OneBotSettings(platform="onebot", **wire.account(None), **settings).connect(Path())
        self.messages, self.late = SimpleQueue(), []
        self.on_message, self.on_late_acknowledgement = self.messages.put, self.late.append
        self.platform.start(self)

    def on_link_change(self):
        pass

    def next(self):
        return self.messages.get(timeout=5)


@pytest.fixture
def wire():
    return OneBotWire()


@pytest.fixture
def start(wire):
    with ExitStack() as stack:

        def start(dial=True, **settings):
            heard = Heard(wire, **settings)
            stack.callback(heard.platform.stop)
            if dial:
                stack.enter_context(wire).wait_connected()
                wait_until(lambda: heard.platform.link.up)
            return heard

        yield start


@pytest.fixture
def heard(start):
    heard = start()
    wait_until(lambda: (roster := heard.platform.roster(GROUP)) and roster.title)
    return heard


@pytest.mark.parametrize(
    "bad", [{"token": " "}, {"listen": "6700"}, {"listen": "a:70000"}, {"listen": "ws://a:1"}]
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(ValidationError, match=next(iter(bad))):
        OneBotSettings(**{"platform": "onebot", "token": "t", **bad})


def test_a_port_in_use_is_the_operators_mistake_and_stop_frees_it(wire, start, heard):
    with pytest.raises(PlatformError, match=str(wire.port)):
        Heard(wire)
    heard.platform.stop()
    assert wait_until(start(dial=False).platform.probe)


@pytest.mark.parametrize(
    ("query", "headers"), [(f"?access_token={TOKEN}", {}), ("/", {"Authorization": f"Token {TOKEN}"})]
)
def test_a_new_connection_with_the_token_replaces_the_old(wire, start, query, headers):
    platform = start(dial=False).platform
    with connect(f"{wire.url}?access_token={TOKEN}", proxy=None) as old:
        old.recv(5)
        with connect(wire.url + query, additional_headers=headers, proxy=None) as new:
            with pytest.raises(ConnectionClosed):
                old.recv(5)
            assert "Sec-WebSocket-Extensions" not in new.response.headers
            assert platform.probe()


@pytest.mark.parametrize(("suffix", "status"), [("", 401), ("?access_token=%E9%94%99", 403), ("/other", 404)])
def test_a_refused_connection_leaves_the_link_alone(wire, heard, suffix, status):
    with pytest.raises(InvalidStatus, match=str(status)):
        connect(wire.url + suffix, proxy=None)
    assert heard.platform.probe()


def test_both_formats_read_alike(wire, heard):
    wire.post(ZHANG, [at(BOT), plain(" 提醒"), at(LI), plain("看[CQ:at,qq=all]&#91;")], GROUP)
    wire.post(ZHANG, f"[CQ:at,qq={BOT}] 提醒[CQ:at,qq={LI}] 看&#91;CQ:at,qq=all&#93;&amp;#91;", GROUP)
    for message in heard.next(), heard.next():
        assert (message.text, message.to_bot) == ("提醒@李四 看[CQ:at,qq=all]&#91;", True)
        assert (message.sender_name, [m.id for m in message.mentions]) == ("张三", [LI])


def test_only_a_real_mention_addresses_the_bot_and_its_own_words_are_dropped(wire, heard):
    wire.post(BOT, "回声", GROUP)
    wire.post(ZHANG, [at("all"), plain(f" [CQ:at,qq={BOT}]")], GROUP)
    message = heard.next()
    assert (message.text, message.to_bot) == (f"@所有人 [CQ:at,qq={BOT}]", False)


@pytest.mark.parametrize(("segment", "kind"), [("record", "voice"), ("image", "picture"), ("file", "file")])
def test_media_arrive_with_their_kind(wire, heard, segment, kind):
    wire.post(ZHANG, f"[CQ:{segment},file=a]")
    assert heard.next().kind == kind


def test_replies_become_quotes_until_recalled(wire, heard):
    heard.platform.send(HELLO)
    wire.post(LI, "周五交", GROUP, id=77)
    wire.post(ZHANG, "[CQ:reply,id=1000]好", GROUP)
    wire.post(ZHANG, "[CQ:reply,id=77]好", GROUP)
    wire.emit(post_type="notice", notice_type="group_recall", group_id=GROUP, user_id=LI, message_id=77)
    wire.post(ZHANG, "[CQ:reply,id=77]好", GROUP)
    _, of_bot, of_li, recall, after = (heard.next() for _ in range(5))
    assert (of_bot.quote, of_li.quote) == (
        Quote(text="你好", from_bot=True),
        Quote(text="周五交", author_name="李四"),
    )
    assert (recall.kind, recall.recalled_id, after.quote) == ("recall", "77", None)


def test_the_roster_follows_joins_and_departures(wire, heard):
    wire.names["10003"] = "王五"
    del wire.names[LI]
    wire.emit(post_type="notice", notice_type="group_decrease", group_id=GROUP, user_id=LI)
    wire.emit(post_type="notice", notice_type="group_increase", group_id=GROUP, user_id=10003)
    join = heard.next()
    assert (join.kind, join.mentions[0].id) == ("join", "10003")
    assert wait_until(
        lambda: heard.platform.roster(GROUP) == Roster("工作群", {ZHANG: "张三", "10003": "王五"})
    )


@pytest.mark.parametrize("queries", ["ignore", "ok"])
def test_a_minimal_peer_is_enough(wire, start, queries):
    wire.queries = queries
    heard = start()
    wire.post(LI, "早", GROUP)
    wire.post(ZHANG, [at(LI)], GROUP)
    assert [heard.next().text, heard.next().text] == ["早", "@李四"]
    assert heard.platform.roster(GROUP) is None
    assert heard.platform.probe()
    assert heard.platform.send(HELLO).outcome is Outcome.SENT
    assert sum(action["action"] == "get_group_member_list" for action in wire.actions) == 1


def test_broken_frames_are_skipped_and_fragments_joined(wire, heard):
    event = {
        "post_type": "message",
        "message_type": "private",
        "user_id": 1,
        "message": "在\ud83d吗",
        "time": "x",
    }
    broken = [{"message": None}, {"message": [1]}, {"message": [{"type": "text"}]}, {"user_id": None}]
    for frame in [
        "{",
        "[]",
        "null",
        b"\xff",
        "[" * 100_000,
        '{"echo": {}}',
        *(json.dumps(event | b) for b in broken),
    ]:
        wire.connection.send(frame)
    wire.connection.send([json.dumps(event)[:9], json.dumps(event)[9:]])
    assert heard.next().text == "在吗"


@pytest.mark.parametrize(
    ("code", "words", "outcome", "rest"),
    [
        (1200, "error", Outcome.FAILED, None),
        (1200, "操作频繁", Outcome.FAILED, 2),
        (1200, "Timeout: sendMsg", Outcome.UNKNOWN, None),
        (1400, "", Outcome.REFUSED, None),
    ],
)
def test_failures_are_told_apart(wire, heard, code, words, outcome, rest):
    wire.next_answers.append({"status": "failed", "retcode": code, "message": words})
    result = heard.platform.send(HELLO)
    assert (result.outcome, result.retry_after_s) == (outcome, rest)


def test_a_failed_mention_of_everyone_does_not_lose_the_message(wire, heard):
    wire.next_answers.append({"status": "failed", "retcode": 1200})
    for _ in range(3):
        heard.platform.send(Outgoing("key", CHAT, "开会", EVERYONE))
    wire.wait_for("@全体成员")
    assert [message[1:] for message in wire.delivered] == [("所有人：开会", []), ("@全体成员 开会", ["all"])]


def test_a_late_acknowledgement_is_reported_before_a_probe_returns(wire, start):
    heard = start(timeout_s=0.5)
    wire.next_answers.append(None)
    assert heard.platform.send(HELLO).outcome is Outcome.UNKNOWN
    echo = next(action["echo"] for action in wire.actions if action["action"] == "send_group_msg")
    wire.connection.send(json.dumps({"status": "ok", "retcode": 0, "echo": echo}))
    assert heard.platform.probe()
    assert heard.late == ["key"]


def test_a_logout_takes_the_link_down_until_the_next_login(wire, heard):
    wire.emit(post_type="meta_event", meta_event_type="heartbeat", status={"online": False})
    wait_until(lambda: "log in" in heard.platform.link.detail)
    assert heard.platform.send(HELLO).outcome is Outcome.FAILED
    wire.emit(post_type="meta_event", meta_event_type="heartbeat", status={"online": True})
    assert wait_until(heard.platform.probe)


def test_a_silent_peer_is_dropped(wire, start):
    platform = start(dial=False, timeout_s=0.2).platform
    with socket.create_connection(("127.0.0.1", wire.port)) as peer:
        peer.sendall(
            f"GET /onebot/v11/ws?access_token={TOKEN} HTTP/1.1\r\nHost: bot\r\nConnection: Upgrade\r\n"
            f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        wait_until(lambda: platform.link.up)
        assert not platform.probe()
        assert wait_until(lambda: not platform.link.up)
