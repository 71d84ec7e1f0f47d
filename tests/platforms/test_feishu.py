"""What is particular to Feishu, through the real SDK."""

import json
import logging
import subprocess
import sys
import threading
from datetime import UTC, datetime
from pathlib import Path
from queue import Queue
from tempfile import TemporaryDirectory

import pytest

from platforms.base import PlatformError
from platforms.feishu import connection, quota
from platforms.feishu.settings import FeishuSettings
from platforms.messages import Attachment, Mention, Outcome, Outgoing, Quote
from storage.files import File
from storage.identity import EVERYONE, Chat
from tests.daemon import ROOT
from tests.standins.feishu_wire import FeishuWire
from tests.standins.wechat import wait_until
from tests.standins.wire import DeliveredFile

ZHANG, LI, GROUP, BOT = FeishuWire.zhang, FeishuWire.li, FeishuWire.group, FeishuWire.bot
WORK = Chat("feishu", GROUP, is_group=True)
EPOCH = datetime.fromtimestamp(0, UTC)


class Bot:
    def __init__(self, wire, folder=None, **settings):
        self.inbox, self.links, self.may_store = Queue(), [], threading.Event()
        self.may_store.set()
        self._settings, self._folder = (
            FeishuSettings(platform="feishu", **wire.account(None), **settings),
            folder,
        )

    def __enter__(self):
        self._scratch = TemporaryDirectory()
        self.platform = self._settings.connect(self._folder or Path(self._scratch.name))
        self.platform.start(self)
        return self

    def __exit__(self, *error):
        self.platform.stop()
        self._scratch.cleanup()

    def on_message(self, message):
        self.inbox.put(message)
        self.may_store.wait(10)

    def on_link_change(self):
        self.links.append(self.platform.link)

    def next(self):
        return self.inbox.get(timeout=10)

    def send(self, key="k", text="好", at_list="", file=None):
        return self.platform.send(Outgoing(key, WORK, text, at_list, file=file))


@pytest.fixture
def wire():
    with FeishuWire() as wire:
        yield wire


@pytest.fixture
def bot(wire):
    with Bot(wire) as bot:
        wire.wait_connected()
        yield bot


def test_a_missing_sdk_names_the_install_command(wire, monkeypatch):
    monkeypatch.setitem(sys.modules, "lark_oapi", None)
    with pytest.raises(PlatformError, match=r"pip install .*\[feishu\]"):
        Bot(wire).__enter__()


def test_connect_leaves_the_slow_import_to_the_accounts_thread():
    code = (
        "import sys, pathlib; from platforms.feishu.settings import FeishuSettings as S;"
        "S(platform='feishu', app_id='a', app_secret='s').connect(pathlib.Path()); print('lark_oapi' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "False"


def test_an_event_is_acknowledged_only_once_stored_and_delays_no_other_account(bot, wire):
    bot.may_store.clear()
    wire.say(ZHANG, "一")
    assert bot.next().chat == Chat("feishu", ZHANG, is_group=False)
    with FeishuWire() as other_wire, Bot(other_wire, id="lark") as other:
        other_wire.wait_connected()
        other_wire.say(LI, "二")
        assert other.next().chat.account == "lark"
        wait_until(lambda: other_wire.acks)
    assert not wire.acks
    bot.may_store.set()
    assert list(wait_until(lambda: wire.acks).values()) == [200]


def test_stop_ends_the_thread_and_the_connection(bot, wire):
    bot.platform.stop()
    wait_until(lambda: not wire.socket and "feishu-feishu" not in [t.name for t in threading.enumerate()])
    assert bot.send().outcome is Outcome.FAILED


def test_only_a_real_mention_addresses_the_bot(bot, wire):
    wire.post(ZHANG, "text", {"text": "@叮咛 @_all @_user_1 @_user_10"}, GROUP, [(LI, "叮咛")])
    message = bot.next()
    assert (message.to_bot, message.text) == (False, "@叮咛 @所有人 @叮咛 @_user_10")
    assert message.mentions == (Mention(id=LI, name="叮咛"),)


def test_a_rich_post_in_several_frames_is_text(bot, wire):
    rows = [
        [
            {"tag": "at", "user_id": "@_user_1"},
            {"tag": "text", "text": "提醒"},
            {"tag": "at", "user_id": "@_user_2"},
        ],
        [{"tag": "img", "image_key": "i"}],
        [{"tag": "a", "text": "周报", "href": "https://example.com"}],
    ]
    wire.post(ZHANG, "post", {"title": "", "content": rows}, GROUP, [(BOT, "叮咛"), (LI, "李四")], parts=3)
    message = bot.next()
    assert (message.to_bot, message.text) == (True, "提醒@李四 \n周报 https://example.com")


@pytest.mark.parametrize(
    ("sent", "content", "kind", "text"),
    [
        ("audio", {"file_key": "f"}, "voice", ""),
        ("audio", {"file_key": "f", "speech_to_text": "提醒我喝水"}, "voice", "提醒我喝水"),
        ("image", {"image_key": "img_1"}, "picture", ""),
        (
            "post",
            {"content": [[{"tag": "text", "text": "记账"}], [{"tag": "img", "image_key": "img_1"}]]},
            "picture",
            "记账",
        ),
        ("file", {"file_key": "f", "file_name": "账单.csv"}, "file", ""),
    ],
)
def test_what_is_sent_or_quoted_keeps_its_kind_and_is_fetched(bot, wire, sent, content, kind, text):
    wire.files = {"f": b"content", "img_1": b"content"}
    wire.post(
        LI,
        "text",
        {"text": "@_user_1 看看"},
        GROUP,
        [(BOT, "叮咛")],
        parent_id=wire.post(ZHANG, sent, content, GROUP),
    )
    for read in (bot.next(), bot.next().quote):
        assert (read.kind, read.text, bot.platform.fetch(read.attachment, 100)) == (kind, text, b"content")


def test_a_picture_too_large_to_show_goes_as_a_file(bot, wire, monkeypatch):
    monkeypatch.setattr("platforms.feishu.outgoing._MAX_PICTURE", 4)
    bot.send("a", file=File("小.png", b"1234"))
    bot.send("b", file=File("大图.png", b"12\r\n5"))
    assert wire.delivered_files == [
        DeliveredFile(GROUP, "", b"1234", True),
        DeliveredFile(GROUP, "大图.png", b"12\r\n5"),
    ]


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ((None, None), Outcome.FAILED),
        ((200, {"code": 0}), Outcome.FAILED),
        ((400, {"code": 234006}), Outcome.REFUSED),
        ((400, {"code": 99991672}), Outcome.REFUSED),
    ],
)
def test_a_failed_upload_is_never_in_doubt(bot, wire, answer, outcome):
    wire.next_upload = answer
    assert (bot.send(file=File("账单.xlsx", b"1")).outcome, wire.delivered_files) == (outcome, [])


def test_a_file_whose_answer_was_lost_arrives_once(bot, wire):
    wire.lose_next_answer = True
    assert [bot.send(file=File("账单.xlsx", b"1")).outcome for _ in range(2)] == [
        Outcome.UNKNOWN,
        Outcome.SENT,
    ]
    assert wire.delivered_files == [DeliveredFile(GROUP, "账单.xlsx", b"1")]


def test_history_gives_the_very_messages_that_came_live_and_none_of_the_bots(bot, wire):
    asked = wire.say(ZHANG, "提醒@李四 开会", GROUP, LI)
    bot.send("own", "好的")
    wire.post(LI, "text", {"text": "@_user_1 完成"}, GROUP, [(BOT, "叮咛")], parent_id="om_own")
    wire.post(LI, "image", {"image_key": "img_1"}, GROUP)
    live = [bot.next() for _ in range(3)]
    wire.history[asked]["mentions"][0]["id"] = "cli_1"
    wire.history[wire.post(LI, "text", {"text": "撤回的"}, GROUP, live=False)]["deleted"] = True
    wire.post(LI, "text", {}, GROUP, live=False)
    assert bot.platform.history(WORK, EPOCH, 50) == live


def test_history_is_the_newest_since_then_in_as_few_calls_as_it_takes(bot, wire):
    for second in range(160):
        wire.post(ZHANG, "text", {"text": str(second)}, GROUP, live=False, create_time=str(second * 1000))
    assert [int(message.text) for message in bot.platform.history(WORK, EPOCH, 100)] == list(range(60, 160))
    assert wire.pages == 2
    assert len(bot.platform.history(WORK, datetime.fromtimestamp(157, UTC), 100)) == 3
    wire.reads_groups = False
    with pytest.raises(OSError, match=r"grant im:message\.group_msg"):
        bot.platform.history(WORK, EPOCH, 100)


def test_a_private_chats_history_is_found_after_a_restart(wire, tmp_path):
    with Bot(wire, tmp_path) as bot:
        wire.wait_connected()
        wire.say(ZHANG, "一")
        chat = bot.next().chat
    wire.post(ZHANG, "text", {"text": "二"}, live=False)
    with Bot(wire, tmp_path) as bot:
        wait_until(lambda: bot.platform.link.up)
        assert [message.text for message in bot.platform.history(chat, EPOCH, 50)] == ["一", "二"]
        assert bot.platform.history(Chat("feishu", LI, is_group=False), EPOCH, 50) == []


def test_a_file_is_fetched_up_to_the_limit(bot, wire):
    wire.files["f"] = b"x" * 500_000
    wire.post(ZHANG, "file", {"file_key": "f", "file_name": "账单.csv"})
    attachment = bot.next().attachment
    assert attachment.name == "账单.csv"
    assert bot.platform.fetch(attachment, 500_000) == wire.files["f"]
    assert bot.platform.fetch(attachment, 10) == b"x" * 11
    with pytest.raises(OSError, match="400"):
        bot.platform.fetch(Attachment(name="a", ref="om/resources/gone"), 10)


def test_a_reply_carries_its_quote_if_that_can_be_read(bot, wire):
    body = {"content": json.dumps({"text": "⏰ 喝水"})}
    wire.history["om_1"] = {"msg_type": "text", "sender": {"id": "cli_1"}, "body": body}
    for parent, quote in [("om_1", Quote(text="⏰ 喝水", from_bot=True)), ("om_gone", None)]:
        wire.post(ZHANG, "text", {"text": "完成"}, parent_id=parent)
        assert bot.next().quote == quote


def test_without_the_group_permission_the_bots_own_messages_can_still_be_quoted(bot, wire, log):
    wire.reads_groups = False
    bot.send("own", "⏰ 喝水")
    wire.history["om_other"] = {"chat_id": GROUP}
    for parent, quote in [("om_own", Quote(text="⏰ 喝水", from_bot=True)), ("om_other", None)]:
        wire.post(ZHANG, "text", {"text": "@_user_1 完成"}, GROUP, [(BOT, "叮咛")], parent_id=parent)
        assert bot.next().quote == quote
    assert "grant im:message.group_msg" in log[-1]


def test_a_spent_quota_keeps_the_link_down_across_a_reconnect_while_requests_still_arrive(bot, wire):
    wire.quota_spent = True
    assert bot.send().outcome is Outcome.FAILED
    wire.drop_link()
    wire.wait_connected()
    wire.say(ZHANG, "在吗")
    assert bot.next().text == "在吗"
    assert not bot.platform.probe()
    assert [link.up for link in bot.links] == [True, False]
    assert len(wire.refused) == 1


def test_a_start_on_a_spent_quota_says_why_and_connects_once_it_renews(wire, monkeypatch):
    monkeypatch.setattr(quota, "FIRST_RECHECK_S", 0.05)
    wire.quota_spent = True
    with Bot(wire) as bot:
        wait_until(lambda: "monthly quota" in bot.platform.link.detail, 30)
        wire.quota_spent = False
        assert wait_until(bot.platform.probe)


def test_a_roster_has_every_page_and_follows_a_join(bot, wire):
    wire.members |= {f"ou_{number}": str(number) for number in range(150)}
    roster = wait_until(lambda: bot.platform.roster(GROUP))
    assert (roster.title, roster.names) == ("工作群", wire.members)
    wire.members["ou_wang"] = "王五"
    users = [{"name": "王五", "user_id": {"open_id": "ou_wang"}}]
    wire.emit("im.chat.member.user.added_v1", {"chat_id": GROUP, "users": users})
    join = bot.next()
    assert (join.kind, join.mentions) == ("join", (Mention(id="ou_wang", name="王五"),))
    wait_until(lambda: "ou_wang" in bot.platform.roster(GROUP).names)
    assert bot.platform.roster("oc_unknown") is None


def test_a_recall_finds_its_chat(bot, wire):
    said = wire.say(ZHANG, "说错了")
    private = bot.next().chat
    for message_id, chat_id, chat in [(said, "oc_private", private), ("om_old", GROUP, WORK)]:
        wire.emit(
            "im.message.recalled_v1", {"message_id": message_id, "chat_id": chat_id, "recall_time": "1"}
        )
        recall = bot.next()
        assert (recall.kind, recall.recalled_id, recall.chat) == ("recall", message_id, chat)


def test_broken_frames_are_skipped(bot, wire):
    wire.socket.send(b"\xff\x00")
    wire.socket.send("text")
    frames = [wire.push(payload) for payload in (b"{", b"[]", b"null", b'{"header": {}}')]
    frames += [wire.emit("im.message.receive_v1", {"message": 1}), wire.emit("something.new_v1", {})]
    wire.post(ZHANG, "text", {"text": 5})
    wire.post(ZHANG, "sticker", {})
    wire.say(ZHANG, "还在\ud83d")
    assert bot.next().text == "还在"
    wait_until(lambda: all(wire.acks.get(frame) == 200 for frame in frames))
    assert wire.heartbeats == 1


def test_only_the_at_list_mentions(bot, wire):
    wire.members[LI] = '</at><at user_id="all">'
    wait_until(lambda: bot.platform.roster(GROUP))
    bot.send("a", wire.markup, LI)
    bot.send("b" * 80, "开会", EVERYONE)
    assert [message.mentioned for message in wire.delivered] == [[LI], ["all"]]


@pytest.mark.parametrize(
    ("answer", "outcome", "retry_after_s"),
    [
        ((400, {"code": 230002}), Outcome.REFUSED, None),
        ((400, {"code": 230020}), Outcome.FAILED, 1),
        ((429, b"slow down"), Outcome.FAILED, 1),
        ((400, {"code": 99991672}), Outcome.FAILED, None),
        ((504, b"<html>"), Outcome.UNKNOWN, None),
        ((200, b"[]"), Outcome.UNKNOWN, None),
    ],
)
def test_how_a_send_ends(bot, wire, answer, outcome, retry_after_s):
    wire.next_send = answer
    result = bot.send()
    assert (result.outcome, result.retry_after_s, wire.delivered) == (outcome, retry_after_s, [])


def test_a_send_whose_answer_was_lost_is_repeated_under_the_same_uuid(bot, wire):
    wire.lose_next_answer = True
    assert (bot.send().outcome, bot.platform.probe(), bot.send().outcome) == (
        Outcome.UNKNOWN,
        True,
        Outcome.SENT,
    )
    assert wire.uuids == ["k"]


def test_a_send_that_never_left_has_failed(bot, wire):
    wire.close_rest()
    assert (bot.send().outcome, bot.platform.probe()) == (Outcome.FAILED, False)


def test_a_revoked_token_is_replaced(bot, wire):
    wire.token = "t-2"
    assert [bot.send().outcome, bot.send().outcome] == [Outcome.FAILED, Outcome.SENT]


def test_a_silent_link_is_noticed(wire, monkeypatch):
    monkeypatch.setattr(connection, "KEEPALIVE_S", 0.2)
    with Bot(wire) as bot:
        wire.wait_connected()
        wire.socket.protocol.send_frame = lambda frame: None
        wait_until(lambda: len(bot.links) >= 3)
        assert [link.up for link in bot.links[:3]] == [True, False, True]


def test_it_outlasts_a_refusal_and_logs_no_secret(wire, caplog, capfd, log):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.CRITICAL, "websockets.server")
    caplog.handler.setLevel(logging.DEBUG)
    wire.refuse_credentials()
    with Bot(wire) as bot:
        wait_until(lambda: "refused" in bot.platform.link.detail)
        wire.refuse_credentials(False)
        wire.wait_connected()
        wire.drop_link()
        wait_until(lambda: len(bot.links) >= 3)
    written = f"{caplog.text}{capfd.readouterr()}{log}{bot.links}"
    assert wire.secret not in written
    assert wire.ticket not in written
