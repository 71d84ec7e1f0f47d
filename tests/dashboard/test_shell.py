"""Logins, error pages, names and the overview."""

import re
from datetime import timedelta

import pytest

from dashboard.app import MAX_UPLOAD, create_app
from dashboard.pages.overview.cures import PLATFORMS, troubles
from dashboard.site import Site
from runtime.health.onsets import Onsets
from services.monitor import AccountStatus, Ailment, Status, Work
from tests.dashboard.live import TOKEN


def form_of(page):
    return dict(re.findall('type="hidden" name="(csrf|back)" value="(.*?)"', page.text))


def test_signing_out_ends_the_session_on_the_server(app):
    browser = app.test_client()
    browser.post("/login", data=form_of(browser.get("/")) | {"token": TOKEN})
    cookie = browser.get_cookie("dingning").value
    assert browser.post("/logout", data=form_of(browser.get("/"))).status_code == 303
    browser.set_cookie("dingning", cookie)
    assert browser.get("/").status_code == 401


def test_a_login_form_outlives_a_restart_and_leads_to_the_page_asked_for(app, bot):
    browser = app.test_client()
    form = form_of(browser.get("/reminders?q=a")) | {"token": TOKEN}
    browser.application = create_app(Site(bot.services, bot.conversation.bot.router.registry, []), TOKEN)
    assert browser.post("/login", data=form).location == "/reminders?q=a"
    assert browser.get("/reminders").status_code == 200


def test_an_unforeseen_error_has_a_chinese_page_that_gives_nothing_away(client, bot):
    bot.services.monitor.status = lambda: {}["a secret"]
    page = client.get("/")
    assert (page.status_code, "这边出错了" in page.text, "secret" in page.text) == (500, True, False)


def test_a_form_too_big_to_read_still_leads_back(client):
    sent = {"CONTENT_LENGTH": str(MAX_UPLOAD + 1), "HTTP_REFERER": "http://localhost/reminders?q=a"}
    page = client.post("/reminders/1/cancel", data={"a": "b"}, environ_overrides=sent)
    assert (page.status_code, 'href="/reminders?q=a"' in page.text) == (413, True)


def test_names_outlast_a_restart_and_go_with_their_owners_data(make_bot):
    bot = make_bot()
    zhang = bot.member("zhang", "张三", group="team")
    zhang.says("我的提醒")
    directory = make_bot().services.directory
    assert directory.known_members(zhang.chat) == {"zhang": "张三"}
    assert directory.title(zhang.chat.member("zhang").private_chat) == "张三"
    zhang.says("删除我的数据")
    zhang.sends("确认")
    assert make_bot().services.directory.called(zhang.chat, "zhang") == ""


def test_a_state_is_dated_from_its_change_and_not_from_the_start(bot):
    onsets, start = Onsets(), bot.now

    def at(minutes, up, detail=""):
        status = Status([AccountStatus("wx", "wechat", up, detail)], True, start)
        status = onsets.dated(status, start + timedelta(minutes=minutes))
        assert status.since == status.accounts[0].since
        return (status.since - start).seconds // 60

    assert [at(0, True), at(5, False, "a"), at(9, False, "b"), at(12, True), at(20, True)] == [
        0,
        5,
        5,
        12,
        12,
    ]


@pytest.mark.parametrize(
    ("platform", "reason", "cure"),
    [
        ("wechat", "WeChat is not logged in", "装微信的电脑上登录"),
        ("wechat", "no answer from tcp://127.0.0.1:10086", "重启微信"),
        ("agent-wechat", "WeChat is not logged in; run `wx auth login`", "wx auth login"),
        ("ilink", "iLink refused the token; log in again", "二维码"),
        ("onebot", "a connection was refused: the path must be /x", "地址和令牌"),
        ("feishu", "credentials refused; check app_id and app_secret (10014)", "App Secret"),
        ("feishu", "cannot reach Feishu (ConnectError)", "能不能上网"),
        ("dingtalk", "credentials refused; check client_id and client_secret (400)", "Client Secret"),
        ("wecom", "evicted by another connection with this bot_id", "关掉另一个程序"),
        ("wecom", "something new", "技术细节"),
    ],
)
def test_a_link_that_is_down_has_its_cure(bot, platform, reason, cure):
    [trouble] = troubles(Status([AccountStatus("a", platform, False, reason)], True, bot.now))
    assert (PLATFORMS[platform] in trouble.what, cure in trouble.cure) == (True, True)


def test_every_kind_of_work_has_its_own_cure(bot):
    found = troubles(Status([], False, bot.now, [Ailment(work, "坏了", "why") for work in Work]))
    assert len({trouble.cure for trouble in found}) == len(found) == len(Work)


@pytest.mark.sqlite
def test_a_downloaded_backup_leaves_no_copy_behind(client, database):
    with client.post("/backup") as response:
        assert response.data.startswith(b"SQLite format 3")
    assert list(database.file.parent.glob(".d*")) == []
