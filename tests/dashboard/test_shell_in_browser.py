"""What every page shares, in Chromium against the running daemon."""

from playwright.sync_api import expect

from tests.dashboard.live import fits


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
