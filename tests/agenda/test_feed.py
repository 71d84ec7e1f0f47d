"""The feed for calendar apps, read back as an app would."""

import re
from datetime import date

import pytest
from icalendar import Calendar
from sqlalchemy import select

from dashboard.app import create_app
from dashboard.settings import DashboardSettings
from dashboard.site import Site
from storage.tables.base import Base

TOKEN = "a-long-enough-token"


@pytest.fixture
def web(bot):
    bot.services.feeds.address = "https://bot.example.com"
    site = Site(bot.services, bot.conversation.bot.router.registry, [bot.conversation.account])
    return create_app(site, TOKEN).test_client()


@pytest.fixture
def me(bot):
    return bot.member("zhang", "张三")


def link_in(reply):
    return re.search(r"(?m)^https://bot.example.com(/\S+)$", reply.text)[1]


def events(bot, web, link):
    response = web.get(link)
    assert response.content_type == "text/calendar; charset=utf-8"
    found = Calendar.from_ical(response.data).walk("vevent")
    assert len({event["uid"] for event in found}) == len(found)
    return [(event.decoded("dtstart").astimezone(bot.zone), str(event["summary"])) for event in found]


def test_it_follows_the_working_calendar_and_the_moon(bot, web, me):
    me.says("每个工作日9点半提醒我站会")
    me.says("每年农历八月十五提醒我给家里打电话")
    found = events(bot, web, link_in(me.says("日历订阅")))
    working = {at.date() for at, text in found if text == "站会"}
    assert date(2026, 10, 10) in working  # A Saturday that is worked.
    assert not working & {date(2026, 10, 1), date(2026, 5, 4), date(2026, 3, 7)}
    assert [f"{at:%F %R}" for at, text in found if text != "站会"] == ["2026-09-25 09:00"]


def test_it_holds_what_rings_for_the_member_as_it_now_stands(bot, web, me, zhang, li):
    link = link_in(me.says("日历订阅"))
    me.says("周五下午2点面试，提前半小时提醒我")
    me.says("明天9点提醒我修车")
    me.says("修车的取消")
    me.says("每天7点推送杭州天气")
    li.says("明天10点提醒@张三 交表")
    li.says("明天11点提醒我取件")
    assert [(f"{at:%d %R}", text) for at, text in events(bot, web, link)] == [
        ("06 14:00", "面试"),
        ("03 10:00", "交表"),
    ]


def test_a_members_text_stays_text(bot, web, me):
    me.says("明天9点提醒我开会")
    me.says("把提醒 1 的内容改成 a;b,c\\d END:VEVENT")
    assert [text for _, text in events(bot, web, link_in(me.says("日历订阅")))] == ["a;b,c\\d END:VEVENT"]


def test_a_dense_repeat_crowds_nothing_out(bot, web, me):
    me.says("每5分钟提醒我喝水")
    me.says("2030年5月1日提醒我换护照")
    texts = [text for _, text in events(bot, web, link_in(me.says("日历订阅")))]
    assert (texts.count("喝水"), texts.count("换护照")) == (400, 1)


@pytest.mark.parametrize(
    "ending",
    [
        ["取消日历订阅"],
        ["重置日历订阅"],
        ["撤销"],
        ["日历订阅", "好"],
        ["删除我的数据", "确认"],
        ["关闭日程"],
    ],
)
def test_a_link_can_be_ended(web, me, ending):
    link = link_in(me.says("日历订阅"))
    for text in ending:
        assert web.get(link).status_code == 200
        me.says(text)
    assert web.get(link).status_code == 404


def test_only_the_key_opens_it_and_it_opens_nothing_else(web, me):
    link = link_in(me.says("日历订阅"))
    assert web.get(f"/reminders?{link.partition('?')[2]}").status_code == 401
    me.says("取消日历订阅")
    assert {web.get(f"/calendar.ics{query}").status_code for query in ("", "?key=", "?key=钥匙")} == {404}


def test_the_key_is_only_in_the_message_that_gives_it(bot, database, web, me):
    key = link_in(me.says("日历订阅")).partition("=")[2]
    with database.read() as session:
        tables = Base.metadata.tables.items()
        assert [name for name, table in tables if key in str(session.execute(select(table)).all())] == [
            "outbox"
        ]
        request_id = session.scalar(select(Base.metadata.tables["inbox"].c.id))
    page = web.get(f"/requests/{request_id}", headers={"Authorization": f"Bearer {TOKEN}"}).text
    assert "calendar.ics" in page
    assert key not in page


def test_a_failure_does_not_log_the_key(bot, web, me, caplog, monkeypatch):
    link = link_in(me.says("日历订阅"))
    monkeypatch.setattr(bot.services, "ahead", None)
    assert web.get(link).status_code == 503
    assert "/calendar.ics" in caplog.text
    assert link.partition("=")[2] not in caplog.text


def test_a_group_gets_no_link(bot, web, zhang):
    assert zhang.says("日历订阅").text.endswith("这个请私聊我。")
    assert not bot.services.feeds.is_open(zhang.chat.member("zhang"))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (None, "管理后台，这里没有开"),
        ({"listen": "0.0.0.0:8700"}, "填上 dashboard.url"),
        ({}, "只在运行我的那台电脑上能打开"),
        (
            {"listen": "0.0.0.0:8700", "url": "https://example.com/bot/"},
            "\nhttps://example.com/bot/calendar.ics?key=",
        ),
    ],
)
def test_it_says_what_the_settings_allow(bot, me, settings, words):
    if settings is not None:
        bot.services.feeds.address = DashboardSettings(token=TOKEN, **settings).address
    assert words in me.says("日历订阅").text
