"""Files, pictures and voice, to and from a WeChat on the same machine."""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from platforms.messages import Attachment, Outcome, Outgoing
from platforms.wechat import attachments, spool
from platforms.wechat.settings import WeChatSettings
from storage.files import File
from tests.platforms.wechat_bot import GROUP, ROOM
from tests.standins.wechat import SentFile, wait_until

ZHANG = "wxid_zhang"
PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) + b"IEND\xaeB`\x82"
JPEG = b"\xff\xd8\xff\xe0" + bytes(300) + b"\xff\xd9"
SHARED = [("picture", PNG), ("picture", JPEG), ("voice", b"ID3 voice"), ("file", b"a,b\n1,2\n")]


@pytest.fixture
def local(server, start_bot, tmp_path, monkeypatch):
    monkeypatch.setattr(attachments, "_POLL_S", 0.01)
    settings = WeChatSettings(
        platform="wechat", host="127.0.0.1", port=server.port, same_machine=True, timeout_s=1
    )
    return start_bot(platform=settings.connect(tmp_path)).wait_until_up()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(attachments, "FETCH_S", 0.3)


def send(bot, name, content=b"x", key="key"):
    return bot.platform.send(Outgoing(key, GROUP, "", file=File(name, content))).outcome


def fetch_next(bot, max_bytes=1000):
    return bot.platform.fetch(bot.next_message().attachment, max_bytes)


@pytest.mark.parametrize(
    ("keys", "files"),
    [
        ({}, True),
        ({"same_machine": False}, False),
        ({"host": "127.0.0.1"}, False),
        ({"host": "127.0.0.1", "same_machine": True}, True),
    ],
)
def test_a_loopback_host_may_be_a_tunnel_so_only_no_host_means_this_machine(
    keys, files, tmp_path, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(WeChatSettings, "_require_host", lambda _: None)
        platform = WeChatSettings(platform="wechat", **keys).connect(tmp_path)
    platform.stop()
    assert (platform.capabilities.files, platform.capabilities.max_upload > 0) == (files, files)


def test_from_another_machine_nothing_is_offered_or_claimed(bot, server):
    server.quote(ZHANG, "看看", server.share(ZHANG, "picture", PNG))
    picture, quote = bot.next_message(), bot.next_message().quote
    assert (picture.kind, picture.attachment, quote.kind, quote.attachment) == ("picture", None) * 2
    assert send(bot, "账单.xlsx") is Outcome.REFUSED
    with pytest.raises(OSError, match="same machine"):
        bot.platform.fetch(Attachment(name="a", ref=f"{picture.id}/{ZHANG}"), 10)


def test_files_and_pictures_go_by_path_and_are_swept_later(local, server, tmp_path):
    assert [send(local, "../账单.xlsx", b"1", "a"), send(local, "图.png", PNG, "b")] == [Outcome.SENT] * 2
    assert server.sent_files == [
        SentFile(ROOM, "_账单.xlsx", b"1", False),
        SentFile(ROOM, "图.png", PNG, True),
    ]
    (old,), (new,) = tmp_path.glob("spool/*/*.xlsx"), tmp_path.glob("spool/*/*.png")
    os.utime(old.parent, (time.time() - spool.KEPT_S - 1,) * 2)
    wait_until(lambda: not old.parent.exists())
    assert new.exists()


def test_a_file_that_cannot_be_written_is_not_sent(local, server, tmp_path):
    (tmp_path / "spool").touch()
    assert send(local, "a.xlsx") is Outcome.FAILED
    assert "FUNC_SEND_FILE" not in server.funcs


def test_a_files_late_acknowledgement_is_reported(local, server):
    server.delay_next_answer("FUNC_SEND_FILE", 1.3)
    assert send(local, "a.xlsx") is Outcome.UNKNOWN
    assert wait_until(lambda: local.late) == ["key"]


@pytest.mark.parametrize(("kind", "content"), SHARED, ids=["png", "jpeg", "voice", "file"])
def test_what_is_sent_or_quoted_is_fetched_up_to_the_limit(local, server, kind, content, tmp_path):
    server.share(ZHANG, kind, content, "账单.csv")
    message = local.next_message()
    assert (message.kind, local.platform.fetch(message.attachment, len(content))) == (kind, content)
    assert len(local.platform.fetch(message.attachment, 5)) == 6

    unseen = server.share("wxid_li", kind, content, "旧账单.csv", ROOM, live=False)
    server.quote(ZHANG, "看看", unseen, ROOM)
    quote = local.next_message().quote
    assert (quote.kind, local.platform.fetch(quote.attachment, 1000)) == (kind, content)
    assert not list(tmp_path.rglob("*.mp3"))


def test_voice_is_read_although_the_answer_is_garbled(local, server):
    server.freed_memory = b"\xff\xfe\xdd"
    server.share(ZHANG, "voice", b"ID3")
    assert fetch_next(local) == b"ID3"


@pytest.mark.parametrize("kind", ["picture", "file"])
def test_a_slow_download_is_awaited_whole_and_lets_reminders_pass(local, server, kind):
    server.disk.stalled, server.disk.downloads_files = True, False
    server.share(ZHANG, kind, PNG, "bill.csv")
    with ThreadPoolExecutor() as pool:
        fetching = pool.submit(fetch_next, local)
        wait_until(lambda: server.funcs.count("FUNC_GET_DB_NAMES") > 4)
        assert local.send("⏰ 喝水") is Outcome.SENT
        assert not fetching.done()
        server.disk.finish()
        assert fetching.result() == PNG
    assert server.funcs.count("FUNC_DOWNLOAD_ATTACH") == 1


def test_no_download_is_asked_for_that_is_too_large_or_could_crash_wechat(local, server, impatient):
    server.disk.downloads_files = False
    server.share(ZHANG, "file", bytes(2000), "large.csv")
    assert len(fetch_next(local)) == 1001
    server.share(ZHANG, "file", b"1", "账单.csv")
    with pytest.raises(TimeoutError, match="automatic download"):
        fetch_next(local)
    assert "FUNC_DOWNLOAD_ATTACH" not in server.funcs


def test_another_members_file_of_the_same_name_is_not_taken(local, server, impatient):
    server.share("wxid_li", "file", b"li", "bill.csv", live=False)
    server.share(ZHANG, "file", b"zh", "bill.csv")
    with pytest.raises(TimeoutError):
        fetch_next(local)


def test_a_quote_cannot_reach_into_another_chat(local, server, impatient):
    server.quote(ZHANG, "导入", server.share("wxid_li", "file", b"private", "bill.csv"))
    local.next_message()
    with pytest.raises(TimeoutError):
        local.platform.fetch(local.next_message().quote.attachment, 1000)


@pytest.mark.parametrize(
    "path",
    ["{secret}", "wxid_bot/Msg/secret", "wxid_bot/FileStorage/../Msg/secret", "wxid_bot/FileStorage/link"],
)
def test_a_path_outside_wechats_file_storage_is_not_read(local, server, path):
    secret = server.disk.home / "wxid_bot/Msg/secret"
    secret.parent.mkdir(parents=True)
    secret.write_bytes(PNG)
    (server.disk.home / server.disk.storage).mkdir()
    if path.endswith("link"):
        if sys.platform == "win32":
            pytest.skip("a link needs a privilege")
        (server.disk.home / path).symlink_to(secret)
    server.say(ZHANG, "<msg/>", type=3, path=path.format(secret=secret))
    with pytest.raises(OSError, match="outside"):
        fetch_next(local)


@pytest.mark.parametrize("ref", ["", "/a/path", "1 OR 1/wxid_li", f"{2**64}/wxid_li", "1"])
def test_a_reference_is_a_message_and_never_a_path(local, ref):
    with pytest.raises(OSError, match="names no WeChat message"):
        local.platform.fetch(Attachment(name="a", ref=ref), 10)
