"""What every page shares, in Chromium against the running daemon."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.dashboard.live import GROUP, TITLE, TOKEN, fits
from tests.standins.wechat import wait_until


def test_an_action_is_told_keeps_the_search_and_can_be_undone(live, page):
    live.say("zhang", "后天下午3点提醒我开会")
    page.goto("/reminders?q=开会")
    page.get_by_role("row").filter(has_text="开会").get_by_role("button", name="取消").dblclick()
    expect(page.get_by_role("status")).to_contain_text("已取消")
    expect(page.get_by_role("searchbox")).to_have_value("开会")
    assert "@张三" in live.hears("【管理后台】").text
    fits(page, "cancelled")

    page.get_by_role("button", name="撤销").click()
    expect(page.get_by_role("row").filter(has_text="开会")).to_be_visible()
    fits(page, "undone")


def test_the_keyboard_keeps_its_place(live, page):
    live.say("li", "购物清单加上鸡蛋、牛奶、面包")
    page.goto("/lists")
    adding = page.locator("[name=items]")
    for keys in (["Escape"], ["Tab"] * 3, ["Tab", "Tab", "Enter"]):
        adding.fill(f"{keys[-1]}牌酱油")
        adding.press("Enter")
        expect(page.locator(".flash:focus")).to_contain_text(f"已加到购物清单：{keys[-1]}")
        for key in keys:
            page.keyboard.press(key)
        expect(adding).to_be_focused()

    page.goto("/chats")
    page.get_by_role("link", name=f"设置：{TITLE}").click()
    switch = page.get_by_role("switch", name="记账")
    switch.press("Space")
    expect(page.locator(".flash:focus")).to_contain_text("记账")
    page.keyboard.press("Escape")
    expect(switch).to_be_focused()


def test_the_overview_tells_of_a_chat_that_refuses_until_that_is_dealt_with(live, page):
    live.refuse_next()
    live.server.say("zhang", "@叮咛\u2005我的提醒", GROUP, at=[live.server.self_id])
    wait_until(lambda: page.goto("/") and page.get_by_role("alert").count())
    expect(page.get_by_role("heading", level=1)).to_have_text("在运行，但有消息没送到")
    expect(page.get_by_role("alert")).to_contain_text(f"发给「{TITLE}」的 1 条消息没送到")
    expect(page.get_by_role("alert")).to_contain_text("平台拒收了")
    fits(page, "refusing")
    page.get_by_role("alert").get_by_role("link").click()
    page.get_by_role("button", name="重发").click()
    page.get_by_role("link", name="概览").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("运行正常")


def test_a_dropped_link_and_a_restart(live, page):
    live.say("zhang", "后天下午3点提醒我开会")
    live.say("li", "后天下午4点提醒我吃药", group=None)
    with closing(sqlite3.connect(live.daemon.database_file)) as stored:
        wait_until(lambda: stored.execute("SELECT 1 FROM preferences WHERE section = 'title'").fetchall())
    live.server.stop()
    wait_until(lambda: page.goto("/") and page.get_by_role("alert").count(), 30)
    expect(page.get_by_role("alert")).to_contain_text("电脑版微信")
    expect(page.get_by_role("alert")).to_contain_text("开始于")
    fits(page, "down")
    with page.expect_download() as download:
        page.get_by_role("button", name="下载备份").click()
    assert download.value.suggested_filename.startswith("dingning-20")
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


def test_a_second_click_that_lands_on_the_next_page_does_nothing(live, page):
    live.say("zhang", "后天下午3点提醒我开会")
    live.say("zhang", "后天下午4点提醒我取件")
    page.goto("/reminders")
    page.get_by_role("button", name="取消").first.click()
    expect(page.get_by_role("status")).to_contain_text("开会")
    # A hand is slower than loopback, so the next row has moved under the pointer by now.
    page.evaluate("addEventListener('submit', (event) => { event.preventDefault(); window.sent = true })")
    page.get_by_role("button", name="取消").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert page.evaluate("window.sent") is None
    page.get_by_role("button", name="取消").click()
    assert page.evaluate("window.sent") is True
