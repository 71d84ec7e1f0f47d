"""What every page shares, in Chromium against the running daemon."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.dashboard.live import TITLE, TOKEN, fits
from tests.standins.wechat import wait_until


def test_an_action_is_told_keeps_the_search_and_can_be_undone(live, page):
    live.say("zhang", "明天下午3点提醒我开会")
    page.goto("/reminders?q=开会")
    page.get_by_role("row").filter(has_text="开会").get_by_role("button", name="取消").dblclick()
    expect(page.get_by_role("status")).to_contain_text("已取消")
    expect(page.get_by_role("searchbox")).to_have_value("开会")
    assert "@张三" in live.hears("【管理后台】").text
    fits(page, "cancelled")

    page.get_by_role("button", name="撤销").click()
    expect(page.get_by_role("row").filter(has_text="开会")).to_be_visible()
    fits(page, "undone")


def test_a_dropped_link_and_a_restart(live, page):
    live.say("zhang", "明天下午3点提醒我开会")
    live.say("li", "明天下午4点提醒我吃药", group=None)
    with closing(sqlite3.connect(live.daemon.database_file)) as stored:
        wait_until(lambda: stored.execute("SELECT 1 FROM preferences WHERE section = 'title'").fetchall())
    live.server.stop()
    wait_until(lambda: page.goto("/") and page.get_by_role("alert").count(), 30)
    expect(page.get_by_role("alert")).to_contain_text("电脑版微信")
    expect(page.get_by_role("alert")).to_contain_text("开始于")
    fits(page, "down")
    with page.expect_download() as download:
        page.get_by_role("button", name="下载备份").click()
    with closing(sqlite3.connect(download.value.path())) as copy:
        assert copy.execute("SELECT count(*) FROM reminders").fetchone() == (2,)

    page.get_by_role("button", name="退出").click()
    page.goto("/reminders")
    fits(page, "login")
    live.restart()
    page.get_by_label("口令").fill(TOKEN)
    page.get_by_role("button", name="登录").click()
    expect(page.get_by_role("row").filter(has_text="开会")).to_contain_text(TITLE)
    expect(page.get_by_role("row").filter(has_text="吃药")).to_contain_text("李四（私聊）")
