"""The pages in a real Chromium, served on loopback."""

import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from services.monitor import AccountStatus, Status
from tests.dashboard.office import live_through

WIDTHS = {"desktop": 1200, "phone": 360}
PATHS = [
    "/",
    "/reminders",
    "/deliveries",
    "/requests?text=明天9点提醒我开会",
    "/requests/2",
    "/attendance",
    "/ledger",
]


@pytest.fixture
def address(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
    server.server_close()


def test_an_operators_visit(page, bot, tmp_path):
    def fits(name):
        for screen, width in WIDTHS.items():
            page.set_viewport_size({"width": width, "height": 800})
            page.screenshot(path=tmp_path / f"{screen}-{name}.png", full_page=True, caret="initial")
            assert page.evaluate("document.documentElement.scrollWidth") <= width, (name, screen)

    started = bot.now
    live_through(bot)
    accounts = [AccountStatus("wechat", "wechat", True), AccountStatus("office", "feishu", True)]
    bot.services.monitor.status = lambda: Status(accounts, True, started)

    page.goto("/")
    expect(page.locator("h1")).to_contain_text("运行正常")

    for number, path in enumerate(PATHS):
        assert page.goto(path).status == 200
        fits(number)

    page.goto("/attendance")
    page.get_by_title("3月4日 上班 09:20").click()
    fits("day")

    page.goto("/reminders")
    page.get_by_role("row").filter(has_text="开会").get_by_role("button", name="取消").click()
    expect(page.get_by_role("status")).to_contain_text("已取消提醒")
    assert not any("开会" in push.text and "已取消" not in push.text for push in bot.wait(days=2))

    page.get_by_role("button", name="退出").click()
    expect(page.get_by_label("口令")).to_be_visible()
    assert page.goto("/ledger").status == 401
