"""The agent-wechat adapter, against its stand-in on loopback."""

import queue
import threading
import time
from datetime import UTC, datetime

import pytest
from pydantic import ValidationError

from platforms.agent_wechat import account, sending
from platforms.agent_wechat.settings import AgentWeChatSettings
from platforms.messages import Mention, Outcome, Outgoing, Quote
from platforms.state import AccountState
from storage.files import File
from storage.identity import EVERYONE, Chat
from tests.daemon import DaemonProcess
from tests.platforms.test_contract import make_wire, running
from tests.standins.agent_wechat import AgentWeChatServer, Refusal
from tests.standins.web import WebServer
from tests.standins.wechat import Sent, wait_until

ROOM, MEMBERS = "1@chatroom", {"zhang": "张三", "li": "李四"}
GROUP = Chat("agent-wechat", ROOM, is_group=True)


class Bot:
    def __init__(self, platform):
        self.platform, self.heard = platform, queue.SimpleQueue()

    def on_message(self, message):
        self.heard.put(message)

    def on_link_change(self):
        pass

    def hear(self):
        return self.heard.get(timeout=20)

    def send(self, text="开会", at_list="", key="1-a", **fields):
        return self.platform.send(Outgoing(key, GROUP, text, at_list, **fields))


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(account, "POLL_S", 0.02)
    monkeypatch.setattr(account, "_RETRY_S", 0.02)
    with AgentWeChatServer() as server:
        server.add_group(ROOM, "项目组", MEMBERS, aliases={"li": "老李 (财务)"})
        yield server


@pytest.fixture
def start(server, tmp_path):
    """Each start stops the bot before, and keeps its folder."""
    bots = []

    def start(**settings):
        for old in bots:
            old.platform.stop()
        bots.append(bot := Bot(AgentWeChatSettings(**server.entry | settings).connect(tmp_path)))
        bot.platform.start(bot)
        wait_until(lambda: bot.platform.link.up, 20)
        return bot

    yield start
    bots[-1].platform.stop()


@pytest.fixture
def bot(start):
    return start()


def saved_cursor(folder):
    return AccountState(folder).get("cursor")


def test_mentions_are_read_by_id_and_only_the_bots_own_is_removed(bot, server):
    server.say("zhang", "@叮咛\u2005提醒@老李 (财务)\u2005交表", ROOM, [server.self_id, "li"])
    server.say("li", "@所有人\u2005@叮咛 只是打的字", ROOM, [EVERYONE])
    first, second = bot.hear(), bot.hear()
    assert (first.text, first.to_bot, first.sender_name) == ("提醒@老李 (财务) 交表", True, "张三")
    assert first.mentions == (Mention(id="li", name="老李 (财务)"),)
    assert (second.to_bot, second.mentions) == (False, ())


def test_a_roster_is_read_to_its_last_page_without_the_bot_or_private_remarks(bot, server):
    members = {f"m{number}": f"成员{number}号" for number in range(450)}
    server.add_group("2@chatroom", "大群", members)
    server.unsaved_groups.add("2@chatroom")
    roster = bot.platform.roster("2@chatroom")
    assert (roster.title, roster.names) == ("大群", members)
    assert bot.platform.roster("3@chatroom") is None


def test_quotes_joins_and_recalls_are_heard(bot, server):
    quoted = {
        "serverId": "7",
        "type": 1,
        "direction": "outgoing",
        "embeddedText": "⏰ 喝水",
        "senderName": "叮咛",
    }
    said = server.say("zhang", "完成", ROOM, type=49, appMessageType=57, quote=quoted)
    assert bot.hear().quote == Quote(text="⏰ 喝水", author_name="叮咛", from_bot=True)
    server.recall(said)
    server.say(None, '"张三"邀请"王五"加入了群聊', ROOM, type=10000, direction=None)
    recall, join = bot.hear(), bot.hear()
    assert (recall.kind, recall.recalled_id) == ("recall", said)
    assert (join.kind, join.mentions) == ("join", (Mention(id="", name="王五"),))


def test_what_is_not_a_members_message_is_passed_over(bot, server):
    server.contacts["weixin"] = {"classification": {"category": "system"}}
    server.say("weixin", "登录提醒")
    server.say("gh_news", "推送")
    server.say(server.self_id, "自己写的", ROOM, direction="outgoing")
    server.say("zhang", "去年的", origin="profile_import")
    server.say("zhang", None, type=47)
    server.say("zhang", "坏的", createdAt="yesterday")
    server.emit("message.committed", messageId="missing")
    server.say("zhang", "你好")
    assert bot.hear().text == "你好"


def test_the_first_start_reads_nothing_old_and_a_later_one_reads_its_backlog(start, server, tmp_path):
    for _ in range(20):
        server.say("zhang", "装好之前")
    server.drop_events()
    bot = start()
    server.say("zhang", "一")
    assert bot.hear().text == "一"
    wait_until(lambda: saved_cursor(tmp_path) == 22)
    bot.platform.stop()
    written = datetime(2026, 3, 2, 1, tzinfo=UTC)
    for _ in range(250):
        server.emit("thread.updated")
    server.say("zhang", "二", ts=written.timestamp(), origin="catchup")
    late = start().hear()
    assert (late.text, late.at) == ("二", written)


def test_the_cursor_stays_behind_a_message_until_it_has_been_taken(start, server, tmp_path):
    bot, taking, done = start(), threading.Event(), threading.Event()
    before = saved_cursor(tmp_path)
    bot.on_message = lambda _: (taking.set(), done.wait(20))
    server.say("zhang", "一")
    assert taking.wait(20)
    assert saved_cursor(tmp_path) == before
    assert start().hear().text == "一"
    done.set()


def test_an_expired_cursor_goes_on_from_the_oldest_event_left(start, server, log):
    start().platform.stop()
    for _ in range(37):
        server.say("zhang", "丢了")
    server.drop_events()
    server.say("zhang", "还在")
    assert start().hear().text == "还在"
    assert any("dropped events" in line for line in log)


def test_the_cursor_of_another_server_is_not_used(start, server, tmp_path):
    AccountState(tmp_path).update(log="gone/main", cursor=5000)
    server.say("zhang", "重装之后")
    assert start().hear().text == "重装之后"


@pytest.mark.parametrize(("refusals", "heard"), [(2, "一"), (3, "二")])
def test_a_message_that_cannot_be_read_is_asked_for_again_but_not_for_ever(
    bot, server, monkeypatch, refusals, heard
):
    monkeypatch.setattr(account, "MAX_REFUSED_READS", 3)
    server.refused_reads["shard/1"] = [Refusal(500, "internal")] * refusals
    server.say("zhang", "一", id=1)
    server.say("zhang", "二")
    assert bot.hear().text == heard


def test_a_logout_takes_the_link_down_until_the_next_login(bot, server):
    server.logged_in = False
    assert not bot.platform.probe()
    wait_until(lambda: "not logged in" in bot.platform.link.detail)
    server.logged_in = True
    wait_until(bot.platform.probe)


def test_files_pictures_and_voice_are_fetched_in_their_readable_copy(bot, server):
    bill = {"kind": "file", "variant": "original", "filename": "账单.csv", "content": b"0123456789"}
    thumbnail = {"kind": "image", "variant": "thumbnail", "state": "available", "content": b"tiny"}
    photo = {"kind": "image", "variant": "original", "contentType": "image/x-wxgf", "still": b"jpeg"}
    voices = [{"kind": "voice", "variant": name, "content": name.encode()} for name in ("encoded", "normal")]
    said = server.say("zhang", None, type=49, appMessageType=6, copies=[bill])
    server.say("zhang", None, type=3, copies=[thumbnail, photo])
    server.say("zhang", None, type=34, copies=voices)
    reply = {"type": 49, "appMessageType": 57}
    server.say("zhang", "导入", quote={"serverId": said, "type": 49, "appMessageType": 6}, **reply)
    server.say(
        "zhang", "看", quote={"serverId": "7", "type": 3, "embeddedImage": True}, copies=[photo], **reply
    )
    server.say("zhang", None, type=49, appMessageType=6, copies=[bill | {"state": "expired"}])
    heard = [bot.hear() for _ in range(6)]
    *held, expired = [message.quote or message for message in heard]
    assert [(part.kind, bot.platform.fetch(part.attachment, 6)) for part in held] == [
        ("file", b"0123456"),
        ("picture", b"jpeg"),
        ("voice", b"normal"),
        ("file", b"0123456"),
        ("picture", b"jpeg"),
    ]
    assert held[0].attachment.name == "账单.csv"
    with pytest.raises(OSError, match="expired"):
        bot.platform.fetch(expired.attachment, 6)


def test_a_file_and_a_picture_are_sent_once(start, server):
    for bot in (start(), start()):
        for name in ("考勤.xlsx", "月报.png"):
            assert bot.send("", key=str(len(name)), file=File(name, b"\0\r\n\xff")).outcome is Outcome.SENT
    assert server.sent_files == [
        (ROOM, "考勤.xlsx", b"\0\r\n\xff", False),
        (ROOM, "月报.png", b"\0\r\n\xff", True),
    ]


def test_whoever_cannot_be_mentioned_is_named_and_the_message_still_goes(bot, server):
    bot.send(at_list="zhang,left1234,zhang", key="1")
    bot.send(at_list=EVERYONE, key="2")
    server.may_mention_all = False
    bot.send(at_list=EVERYONE, key="3")
    server.next_sends.append(("failed", "mention_member_unavailable"))
    assert [bot.send(at_list="zhang", key="4").outcome for _ in range(2)] == [Outcome.FAILED, Outcome.SENT]
    assert [(text.replace("\u2005", " "), aters) for _, text, aters in server.sent] == [
        ("@张三 @成员1234 开会", "zhang"),
        ("@all 开会", EVERYONE),
        ("@所有人 开会", ""),
        ("@张三 开会", ""),
    ]


def test_a_failed_send_takes_a_new_key_and_an_accepted_one_is_not_repeated_in_other_words(start, server):
    server.next_sends.append(("failed", "send_rejected"))
    assert start().send().outcome is Outcome.FAILED
    assert start().send().outcome is Outcome.SENT
    assert start().send("开会（送晚了）").outcome is Outcome.SENT
    assert (server.sent, list(server.receipts)) == ([Sent(ROOM, "开会", "")], ["1-a.0", "1-a.1"])


def test_a_send_that_lands_just_before_its_own_repeat_is_not_doubled(start, server):
    bot, arrived = start(timeout_s=1), threading.Event()

    def overtake():
        server.before_admitting = lambda: (arrived.set(), wait_until(lambda: server.sent))
        arrived.wait(20)

    server.before_admitting = overtake
    assert bot.send().pending
    assert bot.send("开会（送晚了）").outcome is Outcome.SENT
    assert server.sent == [Sent(ROOM, "开会", "")]


def test_a_send_whose_fate_the_server_does_not_know_is_reported_before_it_goes_again(bot, server):
    server.next_sends.append(("needs_review", "no_answer"))
    result = bot.send()
    assert (result.outcome, result.pending) == (Outcome.UNKNOWN, False)
    assert bot.send().outcome is Outcome.SENT


def test_a_send_that_stays_queued_is_cancelled_in_the_end(start, server, monkeypatch):
    monkeypatch.setattr(sending, "MAX_WAITS", 1)
    bot = start(timeout_s=0.5)
    server.next_sends.append(("queued", None))
    assert bot.send().pending
    assert [bot.send().outcome for _ in range(2)] == [Outcome.FAILED, Outcome.SENT]


def test_a_kill_in_mid_send_doubles_nothing_though_the_push_is_now_late_and_has_company(server, tmp_path):
    with WebServer() as web:
        entry = server.entry | {"private": ["*"], "send_per_minute": 0}
        settings = {"accounts": [entry], "weather": {"base_url": web.url}, "news": {"feeds": [web.url]}}
        with DaemonProcess(tmp_path, settings) as daemon:
            server.wait_for_subscriber(60)
            killed = threading.Event()
            server.before_answering = lambda: "⏰" in server.sent[-1].text and killed.wait(20)
            server.say("zhang", "3秒后提醒我喝水")
            server.say("zhang", "5秒后提醒我关火")
            wait_until(lambda: any("⏰" in sent.text for sent in server.sent), 30)
            daemon.kill()
            killed.set()
            time.sleep(3)
            daemon.start()
            server.say("zhang", "1秒后提醒我出门")
            wait_until(lambda: any("⏰ 出门" in sent.text for sent in server.sent), 60)
    told = "".join(sent.text for sent in server.sent)
    assert [told.count(f"⏰ {what}") for what in ("喝水", "关火", "出门")] == [1, 1, 1]


def test_a_reply_and_its_file_come_once_though_every_answer_is_lost(database, tmp_path):
    def hang_up():
        raise ConnectionAbortedError

    with make_wire("agent-wechat") as wire, running({"agent-wechat": wire}, database, tmp_path):
        wire.server.before_answering = hang_up
        wire.wait_connected()
        wire.say(wire.zhang, "午饭25")
        wire.say(wire.zhang, "导出账单")
        wait_until(lambda: wire.delivered_files, 30)
        wire.say(wire.zhang, "我的提醒")
        wire.wait_for("没有提醒")
    assert (len(wire.delivered), len(wire.delivered_files)) == (3, 1)


def test_reminders_carry_over_from_a_wcferry_account_with_the_same_id(database, tmp_path):
    with make_wire("wechat") as old, make_wire("agent-wechat") as new:
        with running({"wechat": old}, database, tmp_path):
            old.wait_connected()
            old.say(old.zhang, "2小时后提醒我开会", old.group)
            old.wait_for("好的")
        new.server.add_group(old.group, "项目组", {old.zhang: "张三"})
        entry = new.account(tmp_path) | {"id": "wechat"}
        with running({}, database, tmp_path, accounts=[entry]):
            new.wait_connected()
            new.say(old.zhang, "我的提醒", old.group)
            assert "开会" in new.wait_for("共有 1 条").text


def test_the_check_tries_the_token_and_the_login_and_changes_nothing(server, tmp_path):
    def check(**changes):
        return AgentWeChatSettings(**server.entry | changes).check(tmp_path)

    assert "3.0.0-beta.3" in check()
    with pytest.raises(OSError, match="refused the token"):
        check(token="wrong")
    with pytest.raises(OSError, match="no account 'other'"):
        check(account="other")
    server.scopes.remove("send")
    with pytest.raises(OSError, match="scopes"):
        check()
    assert (server.polls, server.receipts, list(tmp_path.iterdir())) == (0, {}, [])


@pytest.mark.parametrize(
    "mistake", [{"url": "http://hub.invalid:6174"}, {"token": "两 行\n的"}, {"account": ""}]
)
def test_a_setting_that_cannot_work_or_would_expose_the_token_is_refused(server, mistake):
    with pytest.raises(ValidationError, match=next(iter(mistake))):
        AgentWeChatSettings(**server.entry | mistake)
