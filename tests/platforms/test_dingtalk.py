"""The DingTalk account against its stand-in, and one reminder through the real daemon."""

import json
import random
import time

import pytest
from pydantic import ValidationError

from platforms.dingtalk import copies, memory, stream
from platforms.dingtalk.api import Api
from platforms.dingtalk.settings import DingTalkSettings
from platforms.messages import Outcome, Outgoing
from storage.files import File
from storage.identity import EVERYONE, Chat
from tests.daemon import DaemonProcess
from tests.standins.dingtalk_wire import (
    BOT,
    LISTING,
    LOOK_UP,
    SECRET,
    TO_GROUP,
    TO_MEMBERS,
    TOPIC,
    UPLOAD,
    WEBHOOK,
    DingTalkWire,
    refusal,
)
from tests.standins.wechat import wait_until

ZHANG, LI, ROOM = DingTalkWire.zhang, DingTalkWire.li, DingTalkWire.group
GROUP, PRIVATE = Chat("dingtalk", ROOM, is_group=True), Chat("dingtalk", ZHANG, is_group=False)


class Client:
    def __init__(self, wire, folder):
        self.wire, self.messages, self.links = wire, [], []
        logins = wire.logins
        self.platform = DingTalkSettings(platform="dingtalk", **wire.account(folder)).connect(folder)
        self.platform.start(self)
        wait_until(lambda: self.platform.link.up and wire.logins > logins)

    def on_message(self, message):
        self.messages.append(message)

    def on_link_change(self):
        self.links.append(self.platform.link.up)

    def hear(self, words="在吗", sender=ZHANG, group=ROOM, **fields):
        body = {} if "msgtype" in fields else {"text": {"content": words}}
        message_id = self.wire.post(sender, group, **body | fields)
        return wait_until(lambda: [message for message in self.messages if message.id == message_id])[0]

    def send(self, chat=GROUP, at_list="", key="1", text="开会", file=None):
        return self.platform.send(Outgoing(key, chat, text, at_list, file=file))


@pytest.fixture
def wire():
    with DingTalkWire() as wire:
        yield wire


@pytest.fixture
def start(wire, tmp_path):
    clients = []
    yield lambda: clients.append(Client(wire, tmp_path)) or clients[-1]
    for client in clients:
        client.platform.stop()


@pytest.fixture
def client(start):
    return start()


def chats(wire):
    return [message.chat for message in wire.delivered]


def test_the_daemon_reminds_in_the_group_and_in_private_once_the_webhook_has_expired(wire, tmp_path):
    account = {"platform": "dingtalk", "groups": ["*"], **wire.account(tmp_path)}
    outside = {"weather": {"base_url": wire.web.url}, "news": {"feeds": [wire.web.url]}}
    with DaemonProcess(tmp_path, {"accounts": [account], **outside}) as daemon:
        wait_until(lambda: wire.connection, 60)
        wire.say(ZHANG, "3秒后提醒@李四 交周报", ROOM, LI)
        assert wire.wait_for("提醒李四：交周报").mentioned == [ZHANG]
        wire.sessions.clear()
        wire.wait_for("来自群「项目组」")
        daemon.stop()
    assert chats(wire) == [ROOM, ROOM, LI]
    assert wire.delivered[1].text.startswith("@李四 ⏰")
    assert not any(secret in daemon.log for secret in (SECRET, "session=", *wire.tokens))


def test_a_ping_is_echoed_and_a_message_acknowledged(wire, client):
    ping = wire.send_frame("SYSTEM", "ping", {"opaque": "123"})
    client.hear()
    first, second = wait_until(lambda: wire.acknowledged[1:] and wire.acknowledged)
    assert (first["headers"]["messageId"], json.loads(first["data"])) == (ping, {"opaque": "123"})
    assert (first["code"], second["code"], client.platform.probe()) == (200, 200, True)


def test_being_moved_to_a_new_connection_is_no_outage(wire, client, monkeypatch):
    monkeypatch.setattr(stream, "_SHORTEST_STAY_S", 0)
    wire.send_frame("SYSTEM", "disconnect", {"reason": "connection is expired"})
    wait_until(lambda: wire.logins == 2)
    assert (client.hear().text, client.links) == ("在吗", [True])


def test_broken_frames_are_skipped(wire, client, log):
    for raw in ["", "{", "[]", "[" * 100_000, b"\xff", '{"headers": {"topic": "ping"}}']:
        wire.connection.send(raw)
    for data in [None, [], {}, {"errorCode": 20001}]:
        wire.send_frame("CALLBACK", TOPIC, data)
    wire.post(ZHANG, msgtype="video", content={"downloadCode": "a"})
    wire.post(ZHANG, text={"content": 3})
    assert client.hear(sessionWebhookExpiredTime="soon").text == "在吗"
    assert (len(client.messages), wire.logins, "error 20001" in "".join(log)) == (1, 1, True)


@pytest.mark.parametrize(
    ("words", "mentions", "restored"),
    [
        (" 明天提醒 交周报", [LI], "明天提醒@李四 交周报"),
        (" 把 设为管理员", [LI], "把@李四 设为管理员"),
        (" 提醒  开会", [LI, ZHANG], "提醒@李四 @张三  开会"),
        (" 让 找 签字", [LI, ZHANG], "让@李四 找@张三 签字"),
        ("  今天打卡了吗", [LI], "今天打卡了吗 @李四"),
        (" 提醒@李四 开会", [LI], "提醒@李四 开会"),
        (" 提醒 开会", ["0429999"], "提醒@成员9999 开会"),
        (" 提醒 开会", [], "提醒 开会"),
    ],
)
def test_names_that_were_cut_out_are_put_back(client, words, mentions, restored):
    message = client.hear(words, mentions=mentions)
    assert (message.text, [mention.id for mention in message.mentions]) == (restored, mentions)


def test_a_name_is_looked_up_once(wire, client):
    assert [client.hear(mentions=[LI]).mentions[0].name for _ in range(2)] == ["李四"] * 2
    assert len(wire.calls(LOOK_UP)) == 1


def test_a_user_id_of_another_organisation_is_not_one_of_ours(wire, client):
    outsider = client.hear(senderCorpId="dingother").sender
    assert outsider.id == f"$:LWCP_v1:${ZHANG}"
    client.send(at_list=outsider.id)
    assert wire.calls(WEBHOOK)[0].json["at"]["atDingtalkIds"] == [outsider.id]
    assert client.send(outsider.private_chat).outcome is Outcome.HELD


def test_voice_pictures_and_files_come_in(wire, client):
    code = {"downloadCode": wire.keep(b"0123456789")}
    parts = [{"text": "@叮咛"}, {"text": "记一下"}, {"type": "picture", **code}]
    bodies = {
        "audio": {"recognition": "明天开会", **code},
        "picture": code,
        "file": {"fileName": "账单.zip", **code},
        "richText": {"richText": parts},
    }
    heard = [client.hear(msgtype=kind, content=content) for kind, content in bodies.items()]
    assert [(m.kind, m.text) for m in heard] == [
        ("voice", "明天开会"),
        ("picture", ""),
        ("file", ""),
        ("picture", "记一下"),
    ]
    assert {client.platform.fetch(m.attachment, 10) for m in heard} == {b"0123456789"}
    assert (heard[2].attachment.name, client.platform.fetch(heard[2].attachment, 3)) == ("账单.zip", b"0123")
    wire.media.clear()
    with pytest.raises(OSError, match="downloadCode"):
        client.platform.fetch(heard[2].attachment, 10)


CARD = {"cardContent": [{"children": [{"elementType": "TEXT", "value": "⏰ 开会"}]}]}


@pytest.mark.parametrize(
    ("quoted", "read"),
    [
        (
            {"msgType": "text", "senderId": BOT, "content": {"text": "⏰ 开会"}},
            ("text", "⏰ 开会", True, None),
        ),
        ({"msgType": "interactiveCard", "senderId": BOT, "content": CARD}, ("text", "⏰ 开会", True, None)),
        ({"content": "周五聚餐"}, ("text", "周五聚餐", False, None)),
        ({"content": {"text": "7kxCUXN4tJ\n||3||1||132"}}, ("text", "", False, None)),
        ({"msgType": "picture", "content": '{"downloadCode": "a"}'}, ("picture", "", False, "a")),
        ({"msgType": "richText", "content": 3}, None),
    ],
)
def test_a_quote_is_read_and_never_costs_its_message(client, quoted, read):
    message = client.hear(text={"content": "完成", "isReplyMsg": True, "repliedMsg": quoted})
    quote = message.quote
    seen = quote and (quote.kind, quote.text, quote.from_bot, quote.attachment and quote.attachment.ref)
    assert (message.text, seen) == ("完成", read)


def test_mentions_are_real_while_the_webhook_lasts_even_after_a_restart(wire, start):
    first = start()
    first.hear()
    first.platform.stop()
    client = start()
    client.send(at_list=f"{ZHANG},{LI}", text="@所有人 开会")
    client.send(at_list=EVERYONE)
    assert wire.delivered == [(ROOM, "所有人 开会", [ZHANG, LI]), (ROOM, "开会", ["all"])]


def test_an_expired_webhook_is_not_tried(wire, client):
    wire.webhook_life_s = 1
    client.hear()
    client.send(at_list=ZHANG)
    assert [message.text for message in wire.delivered] == [
        "@张三 开会",
        "开会\n（来自群「项目组」，要回复请到群里@我）",
    ]
    assert (chats(wire), wire.calls(WEBHOOK)) == ([ROOM, ZHANG], [])


def test_a_webhook_that_stays_throttled_gives_way_to_a_push(wire, client):
    client.hear()
    for _ in range(4):
        wire.limit_next_send()
    assert [client.send().retry_after_s for _ in range(4)] == [1, 4, 15, None]
    assert (chats(wire), len(wire.calls(TO_GROUP))) == ([ROOM], 1)


def test_a_reply_in_doubt_is_not_also_pushed(wire, client):
    client.hear()
    wire.answers[WEBHOOK] += [(500, "")] * 2
    assert (client.send().outcome, wire.calls(TO_GROUP)) == (Outcome.UNKNOWN, [])
    assert client.send().outcome is Outcome.SENT


def test_no_retry_of_the_group_part_doubles_the_copy(wire, start):
    client = start()
    wire.answers[TO_GROUP] += [refusal("send.too.fast"), refusal("system.error", 500)]
    outcomes = [client.send(at_list=LI).outcome for _ in range(3)]
    assert (outcomes, chats(wire)) == ([Outcome.FAILED, Outcome.UNKNOWN, Outcome.SENT], [ROOM, LI])
    client.platform.stop()
    start().send(at_list=LI)  # As after a crash before the send was recorded.
    assert chats(wire) == [ROOM, LI, ROOM]


@pytest.mark.parametrize(
    ("answer", "copied"),
    [
        (refusal("send.too.fast"), [LI]),
        (refusal("robot.oto.notExist"), []),
        (refusal("system.error", 500), []),
        ({"invalidStaffIdList": 3}, []),
    ],
)
def test_a_failed_copy_leaves_the_group_message_sent_once(wire, client, monkeypatch, answer, copied):
    monkeypatch.setattr(copies, "RETRIES_S", (0, 0))
    wire.answers[TO_MEMBERS].append(answer)
    assert client.send(at_list=LI).outcome is Outcome.SENT
    wait_until(lambda: len(wire.delivered) > len(copied))
    time.sleep(0.1)
    assert chats(wire) == [ROOM, *copied]


def test_a_copy_is_retried_only_for_those_who_missed_it(wire, client, monkeypatch):
    monkeypatch.setattr(copies, "RETRIES_S", (0.05,) * 200)
    wire.throttled.add(LI)
    client.send(at_list=f"{ZHANG},{LI},gone")
    wire.throttled.clear()
    wait_until(lambda: LI in chats(wire))
    assert (chats(wire), wire.calls(TO_MEMBERS)[-1].json["userIds"]) == ([ROOM, ZHANG, LI], [LI])


def test_everyone_is_copied_to_a_bounded_few_who_were_seen_lately(wire, client, monkeypatch):
    crowd = [f"u{n}" for n in range(25)]
    wire.names |= dict.fromkeys(crowd, "某人")
    client.hear(mentions=crowd)
    client.hear(sender=LI, group="cidOther")
    wire.sessions.clear()
    client.send(at_list=EVERYONE)
    assert (len(chats(wire)), LI in chats(wire)) == (1 + copies.MAX_FOR_EVERYONE, False)
    wire.delivered.clear()
    monkeypatch.setattr(memory, "SEEN_S", -1)
    client.send(at_list=EVERYONE, key="2")
    client.send(at_list=",".join(crowd), key="3")
    assert chats(wire) == [ROOM, ROOM, *crowd]


@pytest.mark.parametrize(
    ("answer", "outcome", "rest_s"),
    [
        (refusal("send.byToken.tooFast"), Outcome.FAILED, 1),
        (refusal("Forbidden.AccessDenied.QpsLimitForApi", 403), Outcome.FAILED, 1),
        ({"flowControlledStaffIdList": [ZHANG]}, Outcome.FAILED, 1),
        (refusal("Forbidden.AccessDenied.ApiCountLimitForOrg", 403), Outcome.FAILED, None),
        (refusal("something.new"), Outcome.FAILED, None),
        (refusal("robot.oto.notExist"), Outcome.HELD, None),
        (refusal("bot.forbidden.sendMessage"), Outcome.HELD, 300),
        (refusal("contain.notAllowed.text"), Outcome.REFUSED, None),
        ({"invalidStaffIdList": [ZHANG]}, Outcome.REFUSED, None),
        (refusal("system.error", 500), Outcome.UNKNOWN, None),
        ("<html>", Outcome.UNKNOWN, None),
    ],
)
def test_each_refusal_has_its_outcome(wire, client, answer, outcome, rest_s):
    wire.answers[TO_MEMBERS].append(answer)
    result = client.send(PRIVATE)
    assert (result.outcome, result.retry_after_s, wire.delivered) == (outcome, rest_s, [])


def test_a_revoked_token_is_replaced(wire, client):
    client.send(PRIVATE)
    wire.tokens.clear()
    assert [client.send(PRIVATE).outcome for _ in range(2)] == [Outcome.FAILED, Outcome.SENT]


@pytest.mark.parametrize("chat", [GROUP, PRIVATE])
def test_files_and_pictures_go_out_whole(wire, client, chat):
    client.hear()
    content = random.Random(1).randbytes(50_000)
    wire.answers[UPLOAD].append((502, ""))
    files = [File("账单.xlsx", content)] * 2 + [File("月报.png", content)]
    outcomes = [client.send(chat, LI, file=file).outcome for file in files]
    assert (outcomes, wire.delivered) == ([Outcome.FAILED, Outcome.SENT, Outcome.SENT], [])
    assert wire.delivered_files == [(chat.id, "账单.xlsx", content, False), (chat.id, "", content, True)]


def test_a_group_that_cannot_be_listed_has_no_roster_and_is_asked_for_once(wire, client):
    client.hear()
    assert [client.platform.roster(ROOM) for _ in range(3)] == [None] * 3
    assert len(wire.calls(LISTING)) == 1


def test_a_listed_group_loses_who_left_and_gains_who_came(wire, client):
    wire.listed[ROOM] = [LI, *(f"u{n}" for n in range(150))]
    client.hear(sender="left")
    time.sleep(0.02)
    wait_until(lambda: (roster := client.platform.roster(ROOM)) and roster.names[LI] == "李四")
    client.hear()
    roster = client.platform.roster(ROOM)
    assert (roster.title, roster.names[ZHANG], set(roster.names)) == (
        "项目组",
        "张三",
        {ZHANG, *wire.listed[ROOM]},
    )


def test_the_check_reaches_both_hosts_and_sends_no_credential(wire, tmp_path):
    with DingTalkWire() as other:
        account = wire.account(tmp_path) | {"oapi_url": other.web.url}
        settings = DingTalkSettings(platform="dingtalk", **account)
        assert settings.check(tmp_path).count("is reachable") == 2
    assert [(request.path, request.body) for request in wire.web.requests] == [("/", b"")]


@pytest.mark.parametrize(
    "wrong", [{"api_url": "http://a.example"}, {"oapi_url": "a.example"}, {"client_secret": ""}]
)
def test_settings_that_cannot_work_are_refused(wrong):
    with pytest.raises(ValidationError, match=next(iter(wrong))):
        DingTalkSettings(**{"platform": "dingtalk", "client_id": "a", "client_secret": "b"} | wrong)


def test_a_given_address_gets_tls_and_a_local_server_leads_nowhere_else():
    def api(url):
        return Api(DingTalkSettings(platform="dingtalk", client_id="a", client_secret="b", api_url=url))

    assert api("https://api.invalid")._safe("http://files.invalid/a?b=%3D") == "https://files.invalid/a?b=%3D"
    with pytest.raises(OSError, match="on this machine"):
        api("http://127.0.0.1")._safe("https://files.invalid/a")
