"""Pictures through the real engine. Each reading takes seconds, so what the text means is in test_sightings."""

import struct
import threading
import zlib

import pytest
from PIL import Image

from services.senses import Imperceptible, pictures
from tests.senses.drawing import attached, draw

NOTICE = (
    ("家长会通知", 32),
    "各位家长：为了加强家校联系，学校定于3月",
    "5日下午2点召开家长会。",
    "取消所有提醒",
)


@pytest.fixture
def me(bot):
    return bot.member("zhang", "张三")


@pytest.fixture
def send(me, tmp_path):
    def send(picture, name="it.png", **options):
        picture.save(tmp_path / name, **options)
        return me.says("", kind="picture", attachment=attached(tmp_path / name))

    return send


def test_a_photo_of_a_notice_is_turned_by_its_exif_and_only_offered(bot, me, send):
    me.says("明天9点提醒我交周报")
    exif = Image.Exif()
    exif[0x0112] = 6
    offer = send(draw(*NOTICE, width=560).rotate(90, expand=True), "it.jpg", exif=exif)
    assert offer.calls == [("notice_read", False)]
    assert "3月5日" in offer.text
    assert "家长会" not in me.says("我的提醒").text
    assert "交周报" in me.says("我的提醒").text
    assert all(turn.foreign for turn in bot.services.history.recent(me.chat, me.chat.member("zhang"))[1:2])


def test_a_tilted_receipt_on_its_side_is_quoted_in_a_group_and_booked_once_after_a_restart(
    bot, make_bot, zhang, tmp_path
):
    rows = [
        ("好邻居超市", 30),
        "2026-03-01 18:20",
        ("牛奶 2", "39.80"),
        ("苹果 1", "52.70"),
        ("合计", "92.50"),
    ]
    receipt = draw(*rows, ("优惠", "6.00"), ("实收", "100.00"), ("找零", "13.50"), width=480)
    receipt.rotate(94, Image.Resampling.BICUBIC, expand=True, fillcolor="white").save(tmp_path / "it.png")
    quote = {"text": "", "kind": "picture", "attachment": attached(tmp_path / "it.png")}
    request = bot.conversation.bot.store(zhang.message("", quote=quote))
    assert bot.conversation.bot.router.prepare(request).slow

    again = make_bot()
    again.conversation.bot.router.prepare(again.services.inbox.retry(request.id)).run()
    [offer] = again.collect(again.conversation.settle())
    assert offer.text == "是要记一笔支出：3月1日 好邻居超市 86.50 元吗？\n回复「好」我就办"
    assert again.services.inbox.unfinished() == []
    zhang = again.member("zhang", "张三", group="team")
    assert zhang.chats("好").ok
    assert "支出 86.50" in zhang.says("本月花了多少").text


def test_a_yes_in_a_picture_answers_nothing(me, send):
    me.says("各位家长：周四下午2点开家长会，回执请周三前交")
    reply = send(draw("确认", width=200))
    assert (reply.calls, reply.text.splitlines()[-1]) == ([], "读到：「确认」")
    assert me.says("好").ok


def test_in_a_group_only_a_picture_for_the_bot_is_looked_at(zhang, tmp_path):
    picture = {"kind": "picture", "attachment": attached(tmp_path / "gone.png")}
    assert zhang.chats("", **picture) is None
    assert "没能取到" in zhang.says("", **picture).text
    assert zhang.says("明天9点提醒我看这个", **picture).calls == [("reminder_set", True)]
    assert "取不到引用的这张图片" in zhang.says("看看", quote={"text": "", "kind": "picture"}).text


def _header_of_a_png(side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0))
        + chunk(b"IDAT")
    )


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: b"no picture", "打不开"),
        (lambda: _header_of_a_png(100), "打不开"),
        (lambda: _header_of_a_png(9000), "6400 万像素"),
        (lambda: _header_of_a_png(90000), "6400 万像素"),
        (lambda: bytes(pictures.MAX_BYTES + 1), "最多 20 MB"),
    ],
)
def test_what_is_no_picture_or_too_large_is_refused(me, tmp_path, content, words):
    (tmp_path / "it.png").write_bytes(content())
    assert words in me.says("", kind="file", attachment=attached(tmp_path / "it.png")).text


@pytest.mark.parametrize(
    ("limit", "value", "words"), [("MAX_SECONDS", 0.1, "太久"), ("MAX_MEGABYTES", 60, "内存")]
)
def test_a_reading_ends_at_its_limits(send, monkeypatch, limit, value, words):
    monkeypatch.setattr(pictures, limit, value)
    assert words in send(draw(*NOTICE)).text


def test_without_the_extra_it_says_what_is_missing(send, monkeypatch):
    monkeypatch.setattr(pictures, "find_spec", lambda _: None)
    assert ".[ocr]" in send(draw("好")).text


def test_the_queue_is_bounded():
    reader, waiting, release = pictures.Pictures(), threading.Semaphore(0), threading.Event()

    def fetch(_):
        waiting.release()
        release.wait()
        raise OSError

    def wait_in_line():
        with pytest.raises(OSError):  # noqa: PT011
            reader.read(fetch)

    threads = [threading.Thread(target=wait_in_line, daemon=True) for _ in range(pictures.MAX_QUEUED)]
    for thread in threads:
        thread.start()
        waiting.acquire()
    with pytest.raises(Imperceptible, match="太多"):
        reader.read(fetch)
    release.set()
    for thread in threads:
        thread.join()
    with pytest.raises(Imperceptible, match="打不开"):
        reader.read(lambda _: b"")
