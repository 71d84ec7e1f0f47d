"""Files, pictures, voice, quotes and history over OneBot, with and without NapCat's actions."""

import time
from datetime import UTC, datetime

import pytest

from platforms.base import Historian, Transcriber
from platforms.messages import Attachment, Outcome, Outgoing, Quote
from platforms.onebot import incoming, quotes
from storage.files import File
from storage.identity import EVERYONE, Chat
from tests.platforms.test_onebot import BOT, CHAT, GROUP, LI, ZHANG, heard, start, wire  # noqa: F401
from tests.standins.onebot_wire import at, plain, reply
from tests.standins.web import TRICKLE
from tests.standins.wechat import wait_until

# ruff: noqa: F811
PRIVATE = Chat("onebot", ZHANG, is_group=False)
LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


def asked(wire, name):
    return [action["params"] for action in wire.actions if action["action"] == name]


@pytest.mark.parametrize("chat", [CHAT, PRIVATE])
@pytest.mark.parametrize("name", ["考勤.xlsx", "picture.png"])
def test_a_file_goes_whole_in_place_of_the_text(wire, heard, chat, name):
    file = File(name, bytes(range(256)) * 5000)
    assert heard.platform.send(Outgoing("key", chat, "附件", EVERYONE, file=file)).outcome is Outcome.SENT
    assert (wire.files, wire.delivered) == ([(chat.id, file)], [])


def test_an_upload_that_the_implementation_lacks_is_refused(wire, heard):
    wire.lacks.add("upload_group_file")
    assert (
        heard.platform.send(Outgoing("key", CHAT, "", file=File("a.xlsx", b"x"))).outcome is Outcome.REFUSED
    )


@pytest.mark.parametrize("group", [None, GROUP])
@pytest.mark.parametrize("way", ["address", "expired address", "base64"])
def test_a_file_is_fetched_by_whichever_way_is_open_and_no_further_than_the_cap(wire, heard, group, way):
    wire.store.gives_addresses, wire.store.gives_base64 = way != "base64", way == "base64"
    wire.post_file(ZHANG, b"0123456789", "账单.csv", group)
    if way == "expired address":
        wire.store.web.routes.clear()
    message = heard.next()
    assert (message.kind, message.attachment.name) == ("file", "账单.csv")
    assert [heard.platform.fetch(message.attachment, cap) for cap in (10, 3)] == [b"0123456789", b"0123"]


@pytest.mark.parametrize("group", [None, GROUP])
def test_a_notice_counts_only_when_it_is_the_only_sign(wire, heard, group, monkeypatch):
    monkeypatch.setattr(incoming, "TWIN_WAIT_S", 0.5)
    first, second, alone = (wire.store.file(name.encode(), name) for name in "abc")
    wire.announce_file(ZHANG, first, group)
    wire.post(ZHANG, [first], group)
    wire.post(ZHANG, [second], group)
    wire.announce_file(ZHANG, second, group)
    wire.announce_file(BOT, alone, group)
    wire.announce_file(ZHANG, alone, group)
    wire.post(ZHANG, "完", group)
    *files, last = (heard.next() for _ in range(4))
    assert [heard.platform.fetch(file.attachment, 9) for file in files] == [b"a", b"b", b"c"]
    assert (files[2].to_bot, last.text) == (not group, "完")


@pytest.mark.parametrize("segment", ["file", "image", "record"])
def test_a_local_path_is_neither_read_nor_passed_on(wire, heard, tmp_path, segment):
    (path := tmp_path / "notes.txt").write_text("mine")
    for named in str(path), path.as_uri():
        wire.post(
            ZHANG, [{"type": segment, "data": {"file": named, "url": named, "path": named, "file_size": 4}}]
        )
        with pytest.raises(OSError, match="neither"):
            heard.platform.fetch(heard.next().attachment, 99)
    assert "notes" not in str(wire.actions)


def test_a_path_in_an_answer_is_not_read_and_the_setting_is_named(wire, heard):
    wire.store.gives_addresses = False
    wire.post_file(ZHANG, b"bill")
    with pytest.raises(OSError, match="enableLocalFile2Url"):
        heard.platform.fetch(heard.next().attachment, 99)
    with pytest.raises(OSError, match="did not come from"):
        heard.platform.fetch(Attachment(name="a", ref=__file__), 99)


def test_a_file_too_large_for_one_frame_is_not_asked_for_as_base64(wire, heard):
    wire.post(ZHANG, f"[CQ:file,file=a.zip,file_id=gone,file_size={20 * 2**20}]")
    with pytest.raises(OSError, match="get_private_file_url"):
        heard.platform.fetch(heard.next().attachment, 50 * 2**20)
    assert not asked(wire, "get_file")


def test_a_download_that_never_ends_meets_its_deadline(wire, start):
    heard = start(timeout_s=0.3)
    wire.store.web.routes["/slow"] = TRICKLE
    wire.post(ZHANG, f"[CQ:file,file=a.zip,url={wire.store.address('slow')}]")
    with pytest.raises(OSError, match=r"too long|Timeout"):
        heard.platform.fetch(heard.next().attachment, 2**20)


def test_a_picture_keeps_its_words_and_a_sticker_beside_words_is_none(wire, heard):
    picture = wire.store.picture(b"PNG")
    wire.post(ZHANG, [at(BOT), plain(" 看看"), picture], GROUP)
    wire.post(ZHANG, [plain("好的"), {"type": "image", "data": picture["data"] | {"sub_type": 1}}])
    shown, said = heard.next(), heard.next()
    assert (shown.kind, shown.text, said.kind, said.attachment) == ("picture", "看看", "text", None)
    wire.store.web.routes.clear()
    assert heard.platform.fetch(shown.attachment, 9) == b"PNG"


def test_a_voice_is_transcribed_by_qq_or_handed_over_as_mp3(wire, heard):
    assert isinstance(heard.platform, Transcriber)
    wire.post_voice(ZHANG, "提醒我喝水")
    wire.post_voice(ZHANG, mp3=b"ID3 mumble")
    clear, mumbled = heard.next().attachment, heard.next().attachment
    assert heard.platform.transcribe(clear) == "提醒我喝水"
    with pytest.raises(OSError, match="转文字"):
        heard.platform.transcribe(mumbled)
    assert (mumbled.name, heard.platform.fetch(mumbled, 99)) == ("voice.mp3", b"ID3 mumble")


@pytest.mark.parametrize(
    ("peer", "reason"), [("lacks", "has no"), ("ignore", "did not answer"), ("ok", "gave"), ("gone", "down")]
)
def test_an_implementation_without_the_actions_fails_clearly(wire, start, peer, reason):
    heard = start(timeout_s=0.4)
    wire.post_voice(ZHANG, "你好")
    platform, voice = heard.platform, heard.next().attachment
    if peer == "lacks":
        wire.lacks |= {"fetch_ptt_text", "get_record", "get_friend_msg_history"}
    elif peer == "gone":
        wire.stop_dialling()
        wire.drop_link()
        wait_until(lambda: not platform.link.up)
    else:
        wire.queries = peer
    for ask in (
        lambda: platform.transcribe(voice),
        lambda: platform.fetch(voice, 99),
        lambda: platform.history(PRIVATE, LONG_AGO, 9),
    ):
        with pytest.raises(OSError, match=reason):
            ask()


@pytest.mark.parametrize("before_the_start", [False, True])
def test_a_quoted_picture_or_file_can_be_fetched(wire, heard, before_the_start):
    for kind, segment in ("picture", wire.store.picture(b"it")), ("file", wire.store.file(b"it", "a.csv")):
        quoted = wire.post(LI, [segment], GROUP, missed=before_the_start)
        wire.post(ZHANG, [reply(quoted), at(BOT)], GROUP)
        quote = [heard.next() for _ in range(1 if before_the_start else 2)][-1].quote
        assert (quote.kind, quote.author_name, heard.platform.fetch(quote.attachment, 9)) == (
            kind,
            "李四",
            b"it",
        )
    assert len(asked(wire, "get_msg")) == 2 * before_the_start


def test_an_old_quote_of_the_bot_reads_as_it_was_sent_and_another_chats_is_not_shown(wire, heard):
    own = wire.post(BOT, [at(ZHANG), plain(" ⏰ 喝水")], GROUP, missed=True)
    elsewhere = wire.post(LI, "悄悄话", missed=True)
    for quoted, group in (own, GROUP), (elsewhere, GROUP), (elsewhere, None), (404, GROUP):
        wire.post(ZHANG, [reply(quoted), plain("好")], group)
    assert [heard.next().quote for _ in range(4)] == [Quote(text="⏰ 喝水", from_bot=True), None, None, None]


def test_an_unanswered_quote_holds_only_its_own_chat_and_keeps_its_order(wire, heard, monkeypatch):
    monkeypatch.setattr(quotes, "WAIT_S", 60)
    wire.queries = "ignore"
    wire.post(ZHANG, "[CQ:reply,id=404,text=周五交]一", GROUP)
    wire.post(ZHANG, "二", GROUP)
    wire.post(LI, "别处")
    assert heard.next().text == "别处"
    assert heard.platform.probe()
    wire.drop_link()
    assert [(m.text, m.quote) for m in (heard.next(), heard.next())] == [
        ("一", Quote(text="周五交")),
        ("二", None),
    ]


def test_a_message_goes_on_without_a_quote_that_does_not_come(wire, heard, monkeypatch):
    monkeypatch.setattr(quotes, "WAIT_S", 0.05)
    wire.queries = "ignore"
    wire.post(ZHANG, [reply(404), plain("好")])
    assert heard.next().quote is None


@pytest.mark.parametrize("chat", [CHAT, PRIVATE])
def test_history_is_paged_back_to_its_bounds(wire, heard, chat):
    assert isinstance(heard.platform, Historian)
    assert heard.platform.history(chat, LONG_AGO, 9) == []
    group, began = GROUP if chat.is_group else None, int(time.time()) - 1000
    ids = [str(wire.post(ZHANG, f"第{n}句", group, missed=True, time=began + n // 3)) for n in range(130)]
    heard.platform.send(Outgoing("key", chat, "机器人的话"))
    wire.post(ZHANG, [{"no": "type"}], group, missed=True)

    def history(since, limit):
        return [message.id for message in heard.platform.history(chat, since, limit)]

    assert history(LONG_AGO, 999) == ids
    assert history(LONG_AGO, 70) == ids[-70:]
    assert history(datetime.fromtimestamp(began + 10.5, UTC), 999) == ids[30:]


def test_history_reads_as_live_did_and_brings_nobody_back_into_the_group(wire, heard):
    earlier = int(time.time()) - 60
    wire.post("10009", "我退群了", GROUP, missed=True, time=earlier)
    quoted = wire.post(LI, "周五交", GROUP, missed=True, time=earlier)
    wire.post(ZHANG, [reply(quoted), at(BOT), plain(" 提醒"), at(LI)], GROUP, time=earlier)
    live = heard.next()
    assert live.quote.text == "周五交"
    assert heard.platform.history(CHAT, LONG_AGO, 9)[2:] == [live]
    assert "10009" not in str(heard.platform.roster(GROUP))
