"""The morning brief."""

import pytest

from tests.standins.web import WebServer
from tests.weather.test_weather import FORECAST


@pytest.fixture
def server():
    with WebServer() as server:
        server.routes = {"/v1/forecast": FORECAST}
        yield server


@pytest.fixture
def bot(make_bot, server):
    return make_bot(weather={"base_url": server.url})


@pytest.fixture
def me(bot):
    person = bot.member("zhang", "张三")
    person.says("设置城市 杭州")
    person.says("明天下午3点提醒我开会")
    return person


def briefs(bot, until):
    return {f"{push.at:%d %R}": push.text for push in bot.wait_until(until) if "安排" in push.text}


def test_it_tells_the_day_and_its_weather(bot, me):
    assert me.says("每天早上7点给我发晨报").ok
    busy, empty = briefs(bot, "2026-03-04 08:00").values()
    assert "· 下午3:00 开会（提醒 1）\n\n杭州今天" in busy
    assert "中雨" in busy
    assert "没有安排" in empty


@pytest.mark.parametrize(
    "said",
    [
        ["每天7点告诉我今天的安排，没事就别发"],
        ["每天7点推送晨报，没事就别发"],
        ["每天早上7点给我发晨报", "没事就别发了"],
        ["我要订晨报", "每天早上7点", "晨报没事就别发"],
    ],
)
def test_it_is_silent_on_an_empty_day_if_asked(bot, me, said):
    for text in said:
        me.says(text)
    assert list(briefs(bot, "2026-03-05 08:00")) == ["03 07:00"]


def test_the_silence_can_be_taken_back(bot, me):
    me.says("每天早上7点给我发晨报")
    me.says("没事就别发了")
    me.says("撤销")
    assert len(briefs(bot, "2026-03-05 08:00")) == 3


def test_a_weather_outage_does_not_hold_it_up(bot, me, server):
    server.routes = {}
    me.says("每天早上7点给我发晨报")
    [(at, text)] = briefs(bot, "2026-03-03 09:00").items()
    assert at == "03 07:00"
    assert text.endswith("开会（提醒 1）\n\n天气暂时没查到。")


def test_in_the_evening_it_tells_of_tomorrow(bot, me):
    me.says("每天晚上9点告诉我明天的安排")
    [text] = briefs(bot, "2026-03-02 22:00").values()
    assert "开会" in text
    assert "中雨" in text


def test_without_a_city_it_says_so_once(bot, zhang, li):
    li.says("明天下午3点提醒我开会")
    assert "设置城市" in zhang.says("每天早上7点在群里发大家今天的安排").text
    [text] = briefs(bot, "2026-03-03 08:00").values()
    assert text.endswith("李四：开会（李四设的）")


@pytest.mark.parametrize("ending", ["取消晨报", "关闭晨报", "取消提醒 2"])
def test_it_is_moved_and_cancelled_like_any_push(bot, me, ending):
    me.says("每天早上7点给我发晨报")
    assert me.says("晨报改到6点半").ok
    assert list(briefs(bot, "2026-03-03 08:00")) == ["03 06:30"]
    assert me.says(ending).ok
    assert briefs(bot, "2026-03-05 08:00") == {}


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("每天10点发晨报，连续3天", 3),
        ("每天10点发晨报，周末除外", 5),
        ("每天10点给我发晨报，周末不用发", 5),
        ("每天10点发晨报到周四为止", 4),
    ],
)
def test_a_limit_bounds_its_schedule(bot, me, text, count):
    assert me.says(text).ok
    assert len(briefs(bot, "2026-03-09 09:00")) == count


def test_a_second_one_names_the_first(me):
    me.says("每天早上7点给我发晨报")
    assert "也还在：2. 每天早上7:00 推送晨报" in me.says("每天早上8点给我发晨报").text
