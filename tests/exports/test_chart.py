import io
import sys

import pytest
from PIL import Image

from runtime.health.checks import Unchecked, check_charts
from services import canvas
from tests.standins.model import ModelServer, calls, says


@pytest.fixture
def alone(bot):
    member = bot.member("zhang", "张三")
    for bill in ("午饭 75", "打车 25"):
        member.says(bill)
    return member


@pytest.fixture(autouse=True)
def _fonts_are_looked_for_again():
    canvas._faces.cache_clear()


def test_the_report_comes_with_bars_in_proportion(alone):
    try:
        assert check_charts().startswith("drawn with")
    except Unchecked as missing:
        pytest.skip(str(missing))
    reply = alone.says("记账月报")
    picture = Image.open(io.BytesIO(reply.file.content))
    pixels = {colour: count for count, colour in picture.getcolors(10_000)}
    assert (picture.format, picture.width) == ("PNG", 1080)
    assert pixels[0x2A, 0x9D, 0x7F] / pixels[0xF0, 0xA3, 0x3F] == pytest.approx(3, rel=0.05)


def test_other_answers_and_empty_months_have_no_chart(alone):
    assert [alone.says(words).file for words in ("本月花了多少", "上个月的账单")] == [None, None]


@pytest.mark.parametrize(("missing", "remedy"), [("extra", r"\.\[charts\]"), ("font", "Noto Sans CJK")])
def test_without_the_means_the_text_is_the_same_and_doctor_says_why(alone, monkeypatch, missing, remedy):
    text = alone.says("记账月报").text
    canvas._faces.cache_clear()
    if missing == "extra":
        monkeypatch.setitem(sys.modules, "PIL", None)
    else:
        monkeypatch.setattr(canvas, "_FONTS", [("no-such-font.ttc",)])
    reply = alone.says("记账月报")
    assert (reply.text, reply.file) == (text, None)
    with pytest.raises(Unchecked, match=remedy):
        check_charts()


@pytest.mark.parametrize("period", [{}, {"period": "本月"}])
def test_a_report_that_a_model_asks_for_keeps_its_chart(make_bot, period):
    with ModelServer() as server:
        me = make_bot(models=[{"base_url": server.base_url, "model": "m"}]).member("zhang", "张三")
        me.says("午饭 75")
        direct = me.says("记账月报")
        server.script(calls(("ledger_query", {"view": "report", **period})), says("这个月主要是吃饭。"))
        reply = me.says("给我盘一盘，看看我是不是个败家子")
        assert server.requests
    assert (reply.text, reply.file) == (direct.text, direct.file)
