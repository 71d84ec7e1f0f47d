import json
import random
import socket
import time
from contextlib import suppress
from dataclasses import replace

import pytest
from pydantic import ValidationError

from platforms.calls import CallError
from platforms.messages import Outcome, Outgoing, Quote
from platforms.state import AccountState
from platforms.wecom import markdown, uploads
from platforms.wecom.account import WeComAccount
from platforms.wecom.link import Login, Timing
from platforms.wecom.quota import Quota
from platforms.wecom.settings import WeComSettings
from storage.files import File
from storage.identity import EVERYONE, Chat
from tests.standins.wechat import wait_until
from tests.standins.wecom_wire import WeComWire, rendered

GROUP = Chat("wecom", WeComWire.group, is_group=True)
QUICK = Timing(answer_s=5, first_retry_s=0.01)


class Client:
    def __init__(self, wire, folder, timing):
        self.wire, self.messages, self.late = wire, [], []
        settings = WeComSettings(platform="wecom", **wire.account(folder))
        self.platform = WeComAccount(
            Login(settings.id, settings.url, settings.bot_id, settings.secret), folder, timing
        )
        self.platform.start(self)
        wait_until(lambda: self.platform.link.up)

    def on_message(self, message):
        self.messages.append(message)

    def on_link_change(self):
        pass

    def on_late_acknowledgement(self, key):
        self.late.append(key)

    def hear(self, words="@叮咛 在吗", group=GROUP.id, **content):
        id = self.wire.post("zhangsan", group, **(content or {"msgtype": "text", "text": {"content": words}}))
        return wait_until(lambda: [message for message in self.messages if message.id == id])[0]

    def send(self, text="开会", at_list=""):
        return self.platform.send(Outgoing("key", GROUP, text, at_list))

    def send_file(self, name="表.xlsx", content=b"cells"):
        return self.platform.send(Outgoing("key", GROUP, "", file=File(name, content)))


@pytest.fixture
def wire():
    with WeComWire() as wire:
        yield wire


@pytest.fixture
def start(wire, tmp_path):
    clients = []

    def start(**timing):
        clients.append(Client(wire, tmp_path, replace(QUICK, **timing)))
        return clients[-1]

    yield start
    for client in clients:
        client.platform.stop()


@pytest.mark.parametrize("code", [1000, 1001])
def test_it_reconnects_after_a_clean_close(wire, start, code):
    client = start()
    wire.connection.close(code)
    wait_until(lambda: wire.logins == 2 and client.platform.probe())
    assert client.hear().text == "在吗"


def test_answered_heartbeats_keep_the_link_and_missed_ones_end_it(wire, start):
    client = start(heartbeat_s=0.02, answer_s=0.4)
    wait_until(lambda: wire.commands.count("ping") >= 3)
    assert wire.logins == 1
    wire.silent = True
    wait_until(lambda: "heartbeats" in client.platform.link.detail)
    assert client.send().outcome is Outcome.FAILED
    wire.silent = False
    wait_until(client.platform.probe)


def test_an_evicted_daemon_says_so_and_does_not_fight_back(wire, start):
    first, second = start(), start()
    wait_until(lambda: "evicted" in first.platform.link.detail)
    time.sleep(0.2)
    assert (wire.logins, first.platform.link.up, second.platform.probe()) == (2, False, True)


def test_groups_are_still_heard_after_a_restart(start):
    start().platform.stop()
    assert start().hear().text == "在吗"


def test_a_quote_of_its_own_words_is_known_even_after_a_restart(wire, start):
    first = start()
    first.hear()
    first.send("⏰ 看 *重点* [1]\n看到请回「收到」", "zhangsan")
    first.platform.stop()
    client, shown = start(), wire.delivered[0].text

    def quote(words, group=GROUP.id):
        id = wire.say(wire.zhang, "取消", group, quoting=words)
        return wait_until(lambda: [message for message in client.messages if message.id == id])[0].quote

    assert quote(shown) == quote(wire.contents[0]) == Quote(text=shown, from_bot=True)
    assert not quote("看 *重点* [1]").from_bot
    assert not quote(shown, group="another").from_bot


def test_a_lost_subscription_is_renewed(wire, start):
    client = start()
    wire.errors.append(846609)
    assert client.send().outcome is Outcome.FAILED
    wait_until(lambda: wire.logins == 2)


def test_a_chat_that_never_wrote_is_held(start):
    client = start()
    assert client.send().outcome is Outcome.HELD
    client.hear()
    assert client.send().outcome is Outcome.SENT


def test_a_refused_push_goes_as_a_reply_even_after_a_restart(wire, start):
    first = start()
    first.hear()
    first.platform.stop()
    wire.refuse_pushes = True
    client = start()
    assert client.send().outcome is Outcome.SENT
    wire.req_ids.clear()
    assert client.send().outcome is Outcome.HELD
    assert [message.text for message in wire.delivered] == ["开会"]


def test_no_reply_is_tried_after_a_day(wire, start, tmp_path):
    AccountState(tmp_path).update(windows={str(GROUP): ["old", time.time() - 86_401]})
    assert start().send().outcome is Outcome.HELD
    assert "aibot_respond_msg" not in wire.commands


def test_an_unanswered_send_is_unknown_and_its_late_answer_is_not_taken_for_another(wire, start):
    client = start(answer_s=0.5)
    client.hear()
    wire.withhold_answers = True
    assert client.send().outcome is Outcome.UNKNOWN
    wire.withhold_answers = False
    assert client.send().outcome is Outcome.SENT
    wire.connection.send(wire.withheld[0])
    assert client.platform.probe()
    assert (client.late, len(wire.delivered)) == (["key"], 2)


def test_the_31st_message_of_a_minute_does_not_leave(wire, start):
    client = start()
    client.hear()
    *_, last = [client.send() for _ in range(31)]
    assert (last.outcome, len(wire.delivered)) == (Outcome.FAILED, 30)
    assert 0 < last.retry_after_s <= 61


def test_the_hourly_limit_is_per_chat():
    now = 0
    quota = Quota(lambda: now)
    for _ in range(1000):
        assert quota.wait_s(GROUP) == 0
        quota.spend(GROUP)
        now += 3
    assert (quota.wait_s(GROUP), quota.wait_s(replace(GROUP, id="other"))) == (601, 0)
    assert [quota.rest_s(GROUP) for _ in range(7)] == [2, 4, 8, 16, 32, 60, 60]


def test_members_are_named_in_the_text(wire, start):
    client = start()
    client.hear(msgtype="text", **{"from": {"userid": "lisi", "name": "*李四*"}})
    client.send("@所有人 开会", f"zhangsan,lisi,{EVERYONE}")
    assert wire.delivered[0].text == "@zhangsan @*李四* @所有人 所有人 开会"


def test_an_at_names_whoever_has_written_before_if_it_fits_only_one(start):
    client = start()
    senders = [{"userid": "lisi"}, {"userid": "w1", "name": "王芳"}, {"userid": "w2", "name": "王芳"}]
    for sender in [*senders, {"userid": "chen", "name": "陈晓"}, {"userid": "chen"}]:
        client.hear(msgtype="text", **{"from": sender})
    mentions = client.hear("@叮咛 提醒@lisi @王芳 @陈晓 @路人 开会").mentions
    assert [(mention.id, mention.name) for mention in mentions] == [("lisi", "lisi"), ("chen", "陈晓")]


def test_any_text_is_shown_as_it_was_typed():
    chance = random.Random(8)
    pieces = [*"\\`*_[]()<>~|$&#-+=!:.@1a米 ", "&amp;", "1. ", "---", "<b>", "    "]
    for _ in range(1000):
        lines = ["".join(chance.choices(pieces, k=chance.randint(1, 6))).rstrip() or "米" for _ in range(3)]
        text = "米\n{}\n{}\n\n米\n{}".format(*lines) if chance.random() < 0.5 else "\n".join(lines).lstrip()
        assert rendered(markdown.escape(text)).replace("\u200b", "").replace("\u00a0", " ") == text


@pytest.mark.parametrize("unit", ["😀", "*", "😀\n", "<@", "<@\n", " 😀\n", "-\n"])
def test_the_longest_text_fits_with_any_number_of_names(unit):
    text = (unit * markdown.MAX_TEXT)[: markdown.MAX_TEXT]
    content = markdown.content(text, ",".join(f"_member{n}" for n in range(2000)), {})
    assert content.startswith("@")
    assert len(content.encode()) <= markdown.MAX_BYTES


def test_only_the_bots_own_mention_is_removed(start):
    client = start()
    assert client.hear("提醒@李四 开会 @叮咛").text == "提醒@李四 开会"
    assert client.hear("写信给 a@b.example @叮咛").text == "写信给 a@b.example"
    assert client.hear("@李四 @叮咛 提醒他").text == "@李四 提醒他"
    assert client.hear("@李四 是谁", group=None).text == "@李四 是谁"


def test_quotes_voice_and_pictures(start):
    client = start()
    words, picture = {"msgtype": "text", "text": {"content": "@叮咛 看\ud83d"}}, {"msgtype": "image"}
    voice = {"msgtype": "voice", "voice": {"content": "明天开会"}}
    assert client.hear(**words, quote=voice).quote.text == "明天开会"
    bodies = [
        voice,
        {"msgtype": "voice"},
        picture,
        {"msgtype": "mixed", "mixed": {"msg_item": [picture, voice]}},
    ]
    heard = [client.hear(group=None, **body) for body in bodies]
    assert [(m.kind, m.text) for m in heard] == [
        ("voice", "明天开会"),
        ("voice", ""),
        ("picture", ""),
        ("picture", "明天开会"),
    ]


@pytest.mark.parametrize("size", [0, 5, 32, 200_000])
def test_a_file_is_decrypted_up_to_the_limit(wire, start, size):
    client, content = start(), random.Random(size).randbytes(size)
    wire.post_file(wire.zhang, content)
    attachment = wait_until(lambda: client.messages)[0].attachment
    assert client.platform.fetch(attachment, size) == content
    assert client.platform.fetch(attachment, 3) == content[:4]


def test_a_file_that_is_damaged_or_gone_is_an_error(wire, start, monkeypatch):
    monkeypatch.setattr("platforms.wecom.kept_files.KEPT_S", 0)
    client = start()
    wire.post_file(wire.zhang, b"bill")
    attachment = wait_until(lambda: client.messages)[0].attachment
    assert client.platform.fetch(attachment, 10) == b"bill"
    time.sleep(0.2)
    wire.files = {path: body[:-1] for path, body in wire.files.items()}
    with pytest.raises(OSError, match="decrypt"):
        client.platform.fetch(attachment, 10)
    wire.let_five_minutes_pass()
    with pytest.raises(OSError, match="404"):
        client.platform.fetch(attachment, 10)


def test_broken_frames_are_skipped(wire, start):
    client = start()
    bodies = [None, [], {}, {"msgid": "1", "chattype": "group", "from": {"userid": "a"}}, {"event": 3}]
    frames = [{"cmd": f"aibot_{kind}_callback", "body": body} for kind in ("msg", "event") for body in bodies]
    for raw in ["", "{", "[]", "[" * 100_000, b"\xff", '{"errcode": 0}', *map(json.dumps, frames)]:
        wire.connection.send(raw)
    assert client.hear().text == "在吗"
    assert (len(client.messages), wire.logins) == (1, 1)


@pytest.mark.parametrize(
    "wrong", [{"url": "ws://wecom.example"}, {"url": "https://a.example"}, {"secret": ""}]
)
def test_settings_that_cannot_work_are_refused(wrong):
    with pytest.raises(ValidationError, match=next(iter(wrong))):
        WeComSettings(**{"platform": "wecom", "bot_id": "a", "secret": "b"} | wrong)


def test_pictures_and_quoted_files_can_be_fetched(wire, start):
    client, words = start(), {"msgtype": "text", "text": {"content": "@叮咛 记一下"}}
    mixed = {"msgtype": "mixed", "mixed": {"msg_item": [words, wire.stored("image", b"mixed")]}}
    heard = [
        client.hear(group=None, **wire.stored("image", b"alone")),
        client.hear(**mixed),
        client.hear(**words, quote=mixed).quote,
        client.hear(**words, quote=wire.stored("image", b"quoted")).quote,
        client.hear(**words, quote=wire.stored("file", b"bill")).quote,
    ]
    assert [(one.kind, one.text, client.platform.fetch(one.attachment, 99)) for one in heard] == [
        ("picture", "", b"alone"),
        ("picture", "记一下", b"mixed"),
        ("picture", "@叮咛 记一下", b"mixed"),
        ("picture", "", b"quoted"),
        ("file", "", b"bill"),
    ]


def test_pictures_do_not_push_out_a_file_that_waits_for_its_password(wire, start):
    client = start()
    stored = [wire.stored("file", b"zip"), *(wire.stored("image", b"photo") for _ in range(5))]
    attachments = [client.hear(group=None, **content).attachment for content in stored]
    for attachment in attachments:
        client.platform.fetch(attachment, 99)
    wire.let_five_minutes_pass()
    assert client.platform.fetch(attachments[0], 99) == b"zip"


@pytest.mark.parametrize(
    ("name", "size", "is_picture"),
    [("表.xlsx", 2**19, False), ("图.png", 2**20 + 1, True), ("图.png", uploads.MAX_PICTURE + 1, False)],
)
def test_a_file_arrives_whole_and_a_picture_too_large_to_show_as_a_file(wire, start, name, size, is_picture):
    client, content = start(), random.Random(size).randbytes(size)
    client.hear()
    assert client.send_file(name, content).outcome is Outcome.SENT
    assert wire.delivered_files == [(GROUP.id, name, content, is_picture)]


def test_a_group_that_refuses_pushes_gets_its_file_as_a_reply(wire, start):
    client, wire.refuse_pushes = start(), True
    assert client.send_file().outcome is Outcome.HELD
    client.hear()
    assert client.send_file().outcome is Outcome.SENT
    assert (len(wire.delivered_files), wire.commands[-1]) == (1, "aibot_respond_msg")


@pytest.mark.parametrize("step", ["init", "chunk", "finish"])
def test_a_failed_upload_is_never_in_doubt(wire, start, step):
    client, results = start(answer_s=0.5), []
    client.hear()
    for answer in (None, -1, 45009, 40006):
        wire.upload_answers[step] = answer
        results.append(client.send_file())
    assert [result.outcome for result in results] == [Outcome.FAILED] * 3 + [Outcome.REFUSED]
    assert [result.retry_after_s for result in results] == [None, None, 2, None]
    assert not wire.delivered_files


def test_an_upload_without_an_id_or_past_its_limits_sends_nothing(wire, start, monkeypatch):
    client = start()
    client.hear()
    for size in (0, uploads.MAX_FILE + 1):
        assert client.send_file(content=bytes(size)).outcome is Outcome.REFUSED
    wire.upload_answers["finish"] = {}
    assert "media_id" in client.send_file().detail
    monkeypatch.setattr(uploads, "UPLOAD_S", -1)
    assert "too long" in client.send_file().detail
    assert "aibot_send_msg" not in wire.commands


def test_a_write_that_is_stuck_ends_the_connection(wire, start):
    client = start(answer_s=0.3)
    client.platform._socket.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    wire.reading.clear()
    for _ in range(30):  # Until every buffer on the way is full.
        with suppress(CallError):
            client.platform.ask("ping", {"filling": "x" * 900_000})
        if wire.commands.count("aibot_subscribe") > 1:
            break
    wire.reading.set()
    wait_until(lambda: wire.logins > 1 and client.platform.probe())
