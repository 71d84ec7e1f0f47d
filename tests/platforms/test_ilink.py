"""What is particular to WeChat's official bot."""

import os
import random
import sys
import time
from contextlib import ExitStack
from datetime import timedelta

import pytest
from sqlalchemy import select

from platforms.base import PlatformError
from platforms.ilink import account, api, files, login
from platforms.ilink.settings import ILinkSettings
from platforms.messages import Outcome, Outgoing, Quote
from platforms.state import AccountState
from storage.files import File
from storage.identity import Chat
from storage.tables.queues import Delivery, OutboxRow
from tests.platforms.test_contract import running
from tests.standins.ilink_wire import HANG_UP, NOT_NOW, ILinkWire
from tests.standins.wechat import wait_until


class Bot:
    def __init__(self, wire, folder):
        self.wire, self.messages = wire, []
        self.platform = ILinkSettings(platform="ilink", **wire.account(folder)).connect(folder)
        self.on_message = self.messages.append
        self.platform.start(self)

    def on_link_change(self):
        pass

    def heard(self, count):
        wait_until(lambda: len(self.messages) >= count)
        return self.messages

    def send(self, text="你好"):
        return self.platform.send(Outgoing("key-1", Chat("ilink", self.wire.zhang, False), text))

    def send_file(self, name="表.xlsx", content=b"cells"):
        chat = Chat("ilink", self.wire.zhang, False)
        return self.platform.send(Outgoing("key-1", chat, "", file=File(name, content)))


def held(database):
    with database.read() as session:
        return session.scalars(select(OutboxRow.id).where(OutboxRow.state == Delivery.HELD)).all()


@pytest.fixture
def wire(monkeypatch):
    monkeypatch.setattr(login, "PAUSE_S", 0.02)
    with ILinkWire() as wire:
        yield wire


@pytest.fixture
def start(wire, tmp_path):
    with ExitStack() as stack:

        def start():
            bot = Bot(wire, tmp_path)
            stack.callback(bot.platform.stop)
            return bot

        yield start


@pytest.fixture
def bot(wire, start):
    """With 张三's first message heard."""
    wire.say(wire.zhang, "在吗")
    bot = start()
    bot.heard(1)
    return bot


def test_a_first_login_shows_codes_until_one_is_scanned_and_is_kept_private(wire, start, tmp_path, capsys):
    AccountState(tmp_path).update(bot_id="none yet")
    wire.scans += [{"status": "expired"}, 502, {"status": "scaned"}, wire.confirmation()]
    bot = start()
    wait_until(lambda: bot.platform.link.up)
    shown = capsys.readouterr().out
    assert shown.count(wire.link) == 2
    assert "█" in shown
    assert wire.token not in shown
    assert AccountState(tmp_path).get("token") == wire.token
    assert sys.platform == "win32" or (tmp_path / "state.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("status", ["need_verifycode", "confirmed_but_need_verifycode"])
def test_the_number_on_the_phone_is_typed_in_the_terminal(wire, start, monkeypatch, capsys, status):
    wire.verify_status = status
    reading, writing = os.pipe()
    os.write(writing, b"11\n42\r\n")
    os.close(writing)
    login._typed_lines.cache_clear()
    wire.refuse_credentials()
    wire.verify_code, wire.scans = "42", [wire.confirmation()]
    with os.fdopen(reading, encoding="utf-8") as keyboard:
        monkeypatch.setattr(sys, "stdin", keyboard)
        bot = start()
        wait_until(lambda: bot.platform.link.up)
    assert "wrong" in capsys.readouterr().out


@pytest.mark.parametrize(("bot_id", "outcome"), [("1@im.bot", Outcome.SENT), ("2@im.bot", Outcome.HELD)])
def test_an_expired_login_asks_for_a_new_scan(wire, bot, bot_id, outcome):
    wire.refuse_credentials()
    assert bot.send().outcome is Outcome.FAILED
    wait_until(lambda: wire.codes_shown)
    assert "log in" in bot.platform.link.detail
    wire._messages.clear()
    wire.scans.append(wire.confirmation(bot_id))
    wait_until(lambda: bot.platform.link.up)
    assert bot.send().outcome is outcome


@pytest.mark.parametrize("restarts", [False, True])
def test_a_refused_token_is_kept_and_tried_again(wire, bot, start, tmp_path, monkeypatch, restarts):
    monkeypatch.setattr(login, "CODE_LIFE_S", 0.1)
    monkeypatch.setattr(account, "TOKEN_REST_S", 3600 if restarts else 2)
    token = wire.token
    wire.refuse_credentials()
    wait_until(lambda: wire.codes_shown)
    with pytest.raises(PlatformError, match="not logged in"):
        ILinkSettings(platform="ilink", **wire.account(tmp_path)).check(tmp_path)
    wire.token = token
    if restarts:
        bot.platform.stop()
        bot = start()
    wait_until(lambda: not AccountState(tmp_path).get("refused") and bot.platform.link.up)
    assert bot.send().outcome is Outcome.SENT


def test_the_tenth_message_says_so_and_the_next_is_held_even_after_a_restart(wire, bot, start):
    wait_until(lambda: "1" in wire.cursors)
    wire.next_sends += [NOT_NOW, 403]  # What did not leave is not counted.
    assert [bot.send().outcome for _ in range(8)].count(Outcome.SENT) == 6
    bot.platform.stop()
    bot = start()
    wire.put(wire._messages[0])  # Nor does a message that comes twice renew anything.
    bot.heard(1)
    longest = "米" * bot.platform.capabilities.max_text
    assert [bot.send(longest).outcome for _ in range(6)] == [Outcome.SENT] * 4 + [Outcome.HELD] * 2
    assert ["最后一条" in message.text for message in wire.delivered] == [False] * 9 + [True]
    assert (len(wire.delivered[-1].text), wire.refusals, bot.platform.link.up) == (4000, 0, True)
    wire.say_item(wire.zhang, {"type": 2, "image_item": {}})
    bot.heard(2)
    assert bot.send().outcome is Outcome.SENT


def test_a_tenth_message_that_got_no_answer_may_go_again(wire, bot):
    for _ in range(9):
        bot.send()
    wire.next_sends.append(HANG_UP)
    assert [bot.send().outcome for _ in range(3)] == [Outcome.UNKNOWN, Outcome.SENT, Outcome.HELD]
    assert "最后一条" in wire.delivered[-1].text


def test_a_chat_that_shuts_sooner_than_counted_is_seldom_tried(wire, bot):
    wire.allowed_in_a_row = 0
    results = [bot.send() for _ in range(7)]
    assert [result.retry_after_s for result in results] == [2, 4, 8, 16, 32, 900, 900]
    assert results[-1].outcome is Outcome.HELD


def test_what_the_cap_held_comes_in_one_message_when_the_user_writes(wire, database, tmp_path):
    with running({"ilink": wire}, database, tmp_path) as platforms:
        for errand in ("吃药", "关火", "收衣服"):
            wire.say(wire.zhang, f"3秒后提醒我{errand}")
        wire.wait_for("收衣服")
        filler = Outgoing("filler", Chat("ilink", wire.zhang, False), "占一条")
        while platforms["ilink"].send(filler).outcome is Outcome.SENT:
            pass
        wait_until(lambda: len(held(database)) == 3, 10)
    wire.delivered.clear()
    with running({"ilink": wire}, database, tmp_path):
        wire.say(wire.zhang, "在吗")
        push, _ = wire.wait_for("⏰"), wire.wait_for("在的")
    assert all(errand in push.text for errand in ("吃药", "关火", "收衣服"))
    assert (len(wire.delivered), wire.refusals) == (2, 0)


def test_a_restart_keeps_the_token_the_cursor_and_the_context(wire, bot, start):
    wait_until(lambda: "1" in wire.cursors)
    bot.platform.stop()
    again = start()
    wait_until(lambda: again.platform.link.up)
    assert again.send().outcome is Outcome.SENT
    assert (wire.sent[0]["client_id"], wire.sent[0]["context_token"]) == ("key-1", wire.contexts[wire.zhang])
    wire.say(wire.zhang, "第二条")
    assert [message.text for message in again.heard(1)] == ["第二条"]
    assert wire.codes_shown == 0


def test_without_a_context_token_a_push_is_held(wire, start):
    bot = start()
    wire.wait_connected()
    assert bot.send().outcome is Outcome.HELD


def test_only_a_clean_answer_counts_as_sent(wire, bot):
    for answer, outcome, rest_s in [
        (NOT_NOW, Outcome.FAILED, 2),
        ({"ret": 0, "errcode": -2}, Outcome.FAILED, 4),
        (429, Outcome.FAILED, 8),
        ({"ret": -1}, Outcome.FAILED, None),
        ({"ret": 0, "errcode": 7}, Outcome.FAILED, None),
        (403, Outcome.FAILED, None),
        (504, Outcome.UNKNOWN, None),
        (b"<html>", Outcome.UNKNOWN, None),
        (HANG_UP, Outcome.UNKNOWN, None),
        ({}, Outcome.SENT, None),
        (NOT_NOW, Outcome.FAILED, 2),
    ]:
        wire.next_sends.append(answer)
        result = bot.send()
        assert (result.outcome, result.retry_after_s) == (outcome, rest_s), answer
    assert not wire.sent


def test_voice_pictures_and_quotes(wire, bot):
    bot.send("⏰ 喝水")
    wire.say_item(wire.zhang, {"type": 3, "voice_item": {"text": "提醒我买菜"}})
    wire.say_item(wire.zhang, {"type": 3, "voice_item": {}})
    wire.say_item(wire.zhang, {"type": 2, "image_item": {}})
    for reference in ({"svr_id": 1}, {"message_item": {"text_item": {"text": "周五开会"}}}, {"svr_id": 99}):
        wire.say_item(wire.zhang, {"type": 1, "text_item": {"text": "这个"}, "ref_msg": reference})
    messages = bot.heard(7)
    assert [(m.kind, m.text) for m in messages[1:4]] == [
        ("voice", "提醒我买菜"),
        ("voice", ""),
        ("picture", ""),
    ]
    assert [m.quote for m in messages[4:]] == [
        Quote(text="⏰ 喝水", from_bot=True),
        Quote(text="周五开会"),
        None,
    ]


@pytest.mark.parametrize("hex_key", [True, False])
def test_a_file_is_decrypted_up_to_the_limit(wire, bot, hex_key):
    content = bytes(range(256)) * 1000
    wire.say_file(wire.zhang, "账单.csv", content, hex_key)
    file = bot.heard(2)[1].attachment
    assert file.name == "账单.csv"
    assert bot.platform.fetch(file, len(content)) == content
    assert bot.platform.fetch(file, 100) == content[:101]
    wire.files = {name: data[:-5] for name, data in wire.files.items()}
    with pytest.raises(OSError, match="decrypt"):
        bot.platform.fetch(file, len(content))
    wire.files.clear()
    with pytest.raises(OSError, match="404"):
        bot.platform.fetch(file, len(content))


def test_broken_and_foreign_messages_cost_no_other(wire, bot):
    wire.next_polls += [b"\xff{", {"msgs": 5}]
    wait_until(lambda: not wire.next_polls)
    for broken in (
        None,
        "text",
        {},
        {"from_user_id": 5, "message_id": 1},
        {"from_user_id": "a", "item_list": [1]},
    ):
        wire.put(broken)
    wire.say(wire.zhang, "坏时间", create_time_ms=10**30)
    wire.say(wire.zhang, "自己的", message_type=2)
    wire.say(wire.zhang, "群里的", group_id="1")
    wire.say(wire.zhang, "还在\ud83d")
    assert [message.text for message in bot.heard(2)] == ["在吗", "还在"]


def test_a_silent_server_takes_the_link_down_until_it_answers(wire, bot, monkeypatch):
    monkeypatch.setattr(account, "LONG_POLL_S", 0.3)
    monkeypatch.setattr(api, "CALL_S", 0.3)
    wire.frozen = True
    wait_until(lambda: "in time" in bot.platform.link.detail, 10)
    wire.frozen = False
    wait_until(bot.platform.probe, 10)


def test_groups_are_refused_in_the_settings():
    with pytest.raises(ValueError, match="cannot join groups"):
        ILinkSettings(platform="ilink", groups=["*"])


def test_only_a_far_reminder_warns_of_the_window(wire, database, tmp_path):
    with running({"ilink": wire}, database, tmp_path):
        wire.say(wire.zhang, "2小时后提醒我开会")
        wire.say(wire.zhang, "3天后提醒我交租")
        assert "超过12小时没给我发消息" in wire.wait_for("交租").text
        assert "没给我发消息" not in wire.wait_for("开会").text


def test_a_held_push_goes_once_and_marked_late_when_the_user_writes(wire, database, tmp_path, monkeypatch):
    monkeypatch.setattr("runtime.composing.LATE", timedelta(0))  # Spares the test half a minute.

    with running({"ilink": wire}, database, tmp_path):
        wire.say(wire.zhang, "2秒后提醒我吃药")
        wire.wait_for("好的")
        wire.closed_windows.add(wire.zhang)
    long_ago = {"token": wire.contexts[wire.zhang], "at": time.time() - 16 * 3600}
    AccountState(tmp_path / "ilink").update(contexts={wire.zhang: long_ago})
    with running({"ilink": wire}, database, tmp_path):
        wait_until(lambda: held(database), 10)
        assert len(wire.delivered) == 1
        wire.say(wire.zhang, "我的提醒")
        assert "送晚了" in wire.wait_for("⏰").text
        wire.say(wire.zhang, "2小时后提醒我开会")
        wire.wait_for("开会")
    assert sum("⏰" in message.text for message in wire.delivered) == 1


def test_pictures_and_voice_can_be_fetched(wire, bot):
    wire.files["plain"] = b"open"
    voice = {"type": 3, "voice_item": {"media": wire.stored(b"silk"), "encode_type": 6, "text": "买菜"}}
    plain = {"type": 2, "image_item": {"media": {"encrypt_query_param": "plain"}}}
    for item in (wire.picture_item(b"photo"), plain, voice):
        wire.say_item(wire.zhang, item)
    assert [
        (m.kind, m.text, m.attachment.name, bot.platform.fetch(m.attachment, 99)) for m in bot.heard(4)[1:]
    ] == [
        ("picture", "", "图片", b"photo"),
        ("picture", "", "图片", b"open"),
        ("voice", "买菜", "voice.silk", b"silk"),
    ]


def test_a_quoted_file_or_picture_can_be_fetched_even_by_its_id_alone(wire, bot):
    bot.send_file(content=b"own")
    photo = wire.say_item(wire.zhang, wire.picture_item(b"photo"))
    for reference in (
        {"svr_id": photo},
        {"message_item": wire.file_item("账单.csv", b"bill")},
        {"svr_id": 1},
    ):
        wire.say_item(wire.zhang, {"type": 1, "text_item": {"text": "这个"}, "ref_msg": reference})
    quotes = [message.quote for message in bot.heard(5)[2:]]
    assert [(q.kind, q.from_bot, bot.platform.fetch(q.attachment, 99)) for q in quotes] == [
        ("picture", False, b"photo"),
        ("file", False, b"bill"),
        ("file", True, b"own"),
    ]


@pytest.mark.parametrize(("size", "full_urls"), [(1, False), (16, True), (200_001, False)])
def test_files_and_pictures_arrive_whole(wire, bot, size, full_urls):
    content, wire.gives_full_urls = random.Random(size).randbytes(size), full_urls
    assert [bot.send_file(name, content).outcome for name in ("表.xlsx", "图.png")] == [Outcome.SENT] * 2
    assert wire.delivered_files == [(wire.zhang, "表.xlsx", content, False), (wire.zhang, "", content, True)]


def test_files_count_towards_the_ten_and_the_note_takes_the_last_place(wire, bot):
    assert [bot.send_file().outcome for _ in range(11)] == [Outcome.SENT] * 9 + [Outcome.HELD] * 2
    assert [message.text for message in wire.delivered] == [account.FILE_WAITS]
    assert (len(wire.uploads), wire.refusals) == (9, 0)
    wire.say(wire.zhang, "在吗")
    bot.heard(2)
    assert bot.send_file().outcome is Outcome.SENT
    assert wire.sent[-1]["client_id"] != wire.sent[-2]["client_id"]


def test_a_note_that_may_be_lost_goes_again_and_leaves_its_file_in_no_doubt(wire, bot):
    for _ in range(9):
        bot.send()
    wire.next_sends.append(HANG_UP)
    assert [bot.send_file().outcome for _ in range(2)] == [Outcome.FAILED, Outcome.HELD]
    assert wire.delivered[-1].text == account.FILE_WAITS


def test_a_failed_upload_is_never_in_doubt_and_uses_none_of_the_ten(wire, bot, monkeypatch):
    wire.next_places += [HANG_UP, 502, {}, {"upload_full_url": "nowhere"}]
    wire.next_uploads += [HANG_UP, 500, 401, 200, 413]
    assert [bot.send_file().outcome for _ in range(9)] == [Outcome.FAILED] * 8 + [Outcome.REFUSED]
    assert bot.send_file(content=bytes(files.MAX_UPLOAD + 1)).outcome is Outcome.REFUSED
    monkeypatch.setattr(files, "UPLOAD_S", -1)
    assert bot.send_file().outcome is Outcome.FAILED
    assert [bot.send().outcome for _ in range(10)] == [Outcome.SENT] * 10
    assert not wire.delivered_files
