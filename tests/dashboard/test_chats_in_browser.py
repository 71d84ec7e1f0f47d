"""From a group that is not enabled to its reports, in Chromium against the running daemon."""

import pytest
from playwright.sync_api import expect

from tests.dashboard.live import GROUP, TITLE, Live, fits, sign_in
from tests.standins.wechat import WeChatServer, wait_until


@pytest.fixture
def live(chromium, tmp_path, no_internet):
    """Its settings list no group."""
    with WeChatServer() as server:
        live = Live(tmp_path, server, account={"groups": []}, **no_internet)
        with live.daemon:
            live.wait_until_up()
            yield live


def test_a_group_is_enabled_set_up_and_nudged(live, page):
    live.server.say("zhang", "有人吗", GROUP)
    live.daemon.wait_for_output("not enabled")
    page.get_by_role("link", name="群和成员").click()
    fits(page, "chats")
    page.get_by_role("button", name=f"启用：{TITLE}").dblclick()
    page.get_by_role("link", name=f"设置：{TITLE}").click()

    ledger = page.get_by_role("switch", name="记账")
    expect(ledger).not_to_be_checked()
    ledger.press("Space")
    expect(ledger).to_be_checked()
    page.get_by_role("button", name="撤销").click()
    expect(ledger).not_to_be_checked()
    page.get_by_role("button", name="设为工作群").click()
    page.get_by_role("button", name="设为管理员：李四").click()
    assert "@李四" in live.hears("现在是本群管理员").text
    page.get_by_role("link", name="关闭").click()
    page.get_by_text("免打扰：").click()
    fits(page, "chat")
    settings = page.url

    live.say("zhang", "记录：盘点了仓库<script>")
    live.say("zhang", "记录：明天计划去市场进货")
    page.get_by_role("link", name="日报").click()
    expect(page.get_by_role("article")).to_contain_text("盘点了仓库<script>")
    page.get_by_role("button", name="导出这一天").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="下载").click()
    assert download.value.suggested_filename.endswith("工作记录.xlsx")

    fits(page, "reports")
    page.get_by_role("link", name="张三").click()
    expect(page.get_by_role("article")).to_contain_text("去市场进货")
    fits(page, "reports-person")

    page.goto(settings)
    live.refuse_next()
    page.get_by_role("button", name="设为管理员：张三").click()
    expect(page.get_by_role("row").filter(has_text="张三")).to_contain_text("群管理员")
    wait_until(lambda: "平台拒收了" in page.request.get("/deliveries?q=张三").text())

    page.goto("/reports?day=2026-03-02")  # Today may be no workday.
    live.server.stop()
    page.get_by_role("button", name="在群里催一下").dblclick()
    expect(page.get_by_role("status")).to_contain_text("已排队，会在群里@")

    live.restart()
    sign_in(page)
    page.goto(settings)
    expect(page.get_by_role("heading", level=1)).to_contain_text(TITLE)
    for name in ("张三", "李四"):
        expect(page.get_by_role("row").filter(has_text=name)).to_contain_text("群管理员")
