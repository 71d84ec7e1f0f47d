import threading

import pytest

from runtime.health import checks
from runtime.workers import Workers
from services.senses import speech
from tests.senses.drawing import attached
from tests.standins.web import TRICKLE, WebServer

ROUTE = "/v1/audio/transcriptions"
WAV = b"RIFF\0\0\0\0WAVEfmt "


@pytest.fixture
def endpoint():
    with WebServer() as server:
        server.routes[ROUTE] = {"text": "叮咛，明天下午3点提醒我开会。"}
        yield server


@pytest.fixture
def listening(make_bot, endpoint):
    def make(**more):
        return make_bot(
            transcription={"base_url": f"{endpoint.url}/v1", "model": "ear", "api_key": "k1", **more}
        )

    return make


@pytest.fixture
def voice(tmp_path):
    (tmp_path / "it.amr").write_bytes(WAV)
    return {"kind": "voice", "attachment": attached(tmp_path / "it.amr")}


def test_a_transcript_is_read_as_text_when_it_is_for_the_bot(listening, endpoint, voice):
    zhang = listening().member("zhang", "张三", group="team")
    reply = zhang.chats("叮咛，明天下午3点提醒我开会", **voice)
    assert reply.ok
    assert reply.text.startswith("听到：「明天下午3点提醒我开会」\n")
    assert zhang.chats("明天下午4点提醒我开会", **voice) is None
    assert zhang.chats("", **voice) is None
    assert endpoint.requests == []


def test_what_was_heard_is_shown_once_and_passes_for_no_figure(zhang):
    replies = zhang.sends("午饭 25，打车 18", kind="voice")
    assert "".join(reply.text for reply in replies).count("听到") == 1
    assert zhang.says("支出 30", kind="voice").text.startswith("听到：「支出30」\n")
    assert zhang.says("紫色的大象", kind="voice").text.startswith("听到：「紫色的大象」\n这句话我没听懂")


def test_a_spoken_password_is_not_repeated(bot):
    assert "246810" not in bot.member("zhang", "张三").says("解压密码是246810", kind="voice").text


def test_the_endpoint_gets_the_recording_under_its_real_format(listening, endpoint, voice):
    reply = listening(language="zh").member("zhang", "张三").says("", **voice)
    assert reply.calls == [("reminder_set", True)]
    assert reply.text.startswith("听到：「明天下午3点提醒我开会。」")
    [request] = endpoint.requests
    assert request.headers["Authorization"] == "Bearer k1"
    assert all(part in request.body for part in (b'filename="voice.wav"', WAV, b"\r\near\r\n", b"\r\nzh\r\n"))


def test_the_platform_is_asked_first_and_the_endpoint_if_it_fails(listening, endpoint, voice):
    def fail(_):
        raise OSError("no such action")

    bot = listening()
    me, bot.conversation.platform.transcribe = bot.member("zhang", "张三"), lambda _: "午饭25"
    assert (me.says("", **voice).calls, endpoint.requests) == ([("ledger_add", True)], [])
    bot.conversation.platform.transcribe = fail
    assert me.says("", **voice).calls == [("reminder_set", True)]


def test_a_restart_goes_on_with_the_words_already_heard(listening, endpoint, voice, monkeypatch):
    bot = listening()
    request = bot.conversation.bot.store(bot.member("zhang", "张三").message("", **voice))
    job = bot.conversation.bot.router.prepare(request)
    assert (job.slow, endpoint.requests) == (True, [])

    def die(*_, **__):
        raise SystemExit

    monkeypatch.setattr(bot.services.outbox, "put", die)
    with pytest.raises(SystemExit):
        job.run()
    again = listening()
    again.conversation.bot.router.prepare(again.services.inbox.retry(request.id)).run()
    [reply] = again.collect(again.conversation.settle())
    assert reply.text.count("听到") == len(endpoint.requests) == len(again.wait(days=2)) == 1


@pytest.mark.parametrize(
    "answer",
    [(500, "down"), (401, {"error": {}}), "<html>", {"text": " 。"}, {"text": 1}, TRICKLE, "x" * 300_000],
    ids=range(7),
)
def test_an_endpoint_that_fails_is_told_as_such(listening, endpoint, voice, answer):
    endpoint.routes[ROUTE] = answer
    reply = listening(deadline_s=0.5).member("zhang", "张三").says("", **voice)
    assert (reply.calls, reply.text[:18]) == ([], "这条语音没能转成文字，什么都没有做。")


@pytest.mark.parametrize(
    ("start", "size", "words"), [(WAV, speech.MAX_BYTES, "最多 5 MB"), (b"\x02#!SILK_V3", 9, "格式")]
)
def test_what_no_endpoint_would_take_is_not_sent(listening, endpoint, voice, tmp_path, start, size, words):
    (tmp_path / "it.amr").write_bytes(start + bytes(size))
    assert words in listening().member("zhang", "张三").says("", **voice).text
    assert endpoint.requests == []


def test_with_no_way_to_listen_it_says_so(bot, voice):
    assert "听不了语音" in bot.member("zhang", "张三").says("", **voice).text


@pytest.mark.parametrize(
    ("said", "calls"), [("取消所有提醒", []), ("周四下午2点开家长会", [("notice_read", False)])]
)
def test_a_quoted_voice_is_shown_and_is_never_a_request(listening, endpoint, voice, said, calls):
    endpoint.routes[ROUTE] = {"text": said}
    reply = listening().member("zhang", "张三", group="team").says("", quote={"text": "", **voice})
    assert (reply.calls, reply.text.splitlines()[0]) == (calls, f"听到：「{said}」")


def test_doctor_tries_the_endpoint(listening, endpoint):
    settings = listening().conversation.bot.settings
    assert checks.check_voice(settings) == "ear answers"
    endpoint.routes[ROUTE] = (401, {"error": {"message": "Incorrect API key k1"}})
    with pytest.raises(checks.Fault, match="copy `api_key` again"):
        checks.check_voice(settings)


def test_a_slow_transcription_holds_up_only_its_senders_next_message(listening, endpoint, voice):
    bot, may_answer, done = (
        listening(),
        threading.Event(),
        {"zhang": threading.Event(), "li": threading.Event()},
    )
    endpoint.routes[ROUTE] = lambda _: may_answer.wait(30) and {"text": "午饭25"}
    zhang, li, core = bot.member("zhang", "张三"), bot.member("li", "李四"), bot.conversation.bot
    workers = Workers(core.router, bot.services.inbox)
    for message in (zhang.message("", **voice), zhang.message("本月花了多少"), li.message("打车18")):
        workers.handle(core.store(message))
    for person in (zhang, li):
        workers.submit((person.chat, person.chat.member(person.id)), done[person.id].set)
    assert done["li"].wait(30)
    assert len(bot.services.inbox.unfinished()) == 2
    may_answer.set()
    assert done["zhang"].wait(30)
    assert "支出 25.00" in "".join(reply.text for reply in bot.collect(bot.conversation.settle()))
