"""The attendance pages, in Chromium against the running daemon."""

from playwright.sync_api import expect

from tests.dashboard.live import fits


def test_an_owner_runs_attendance_from_a_phone(live, page):
    live.say("boss", "开启打卡")
    live.say("boss", "开启请假审批")
    live.say("zhang", "上班打卡")
    live.say("li", "下周三请事假")
    status = page.get_by_role("status")

    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/attendance")
    today = page.locator(".sheet a[tabindex='0']")
    expect(today).to_be_in_viewport(ratio=1)
    assert min(today.bounding_box()[side] for side in ("width", "height")) >= 44
    fits(page, "attendance")
    with page.expect_download() as download:
        page.get_by_role("button", name="下载 Excel").click()
    assert download.value.suggested_filename.endswith("考勤表.xlsx")

    page.locator(".sheet td a").first.focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="张三")).to_contain_text("月2日")
    page.get_by_text("记加班").click()
    page.get_by_label("加班从").fill("19:00")
    page.get_by_label("加班到").fill("21:00")
    page.get_by_role("button", name="记下加班").dblclick()
    expect(status).to_contain_text("已记下张三加班")
    expect(page.get_by_role("cell", name="管理后台")).to_have_count(1)
    assert "@张三" in live.hears("【管理后台】已记下张三加班").text
    fits(page, "attendance-day")

    page.get_by_role("link", name="班次", exact=True).click()
    for label, value in {"名字": "早班", "上班": "08:00", "下班": "16:00"}.items():
        page.get_by_label(label).first.fill(value)
    page.get_by_role("button", name="添加").click()
    expect(status).to_contain_text("已添加班次")
    fits(page, "attendance-shifts")

    page.get_by_role("link", name="排班", exact=True).click()
    page.get_by_label("李四 周日").select_option(label="早班")
    page.get_by_role("button", name="保存排班").click()
    expect(page.get_by_label("李四 周日").locator(":checked")).to_have_text("早班")
    fits(page, "attendance-plan")

    page.get_by_role("link", name="规则").click()
    page.get_by_label("迟到宽限").fill("10")
    page.get_by_role("button", name="保存规则").click()
    expect(status).to_contain_text("宽限10分钟")
    fits(page, "attendance-rules")

    live.server.stop()
    page.get_by_role("link", name="审批").click()
    fits(page, "attendance-approvals")
    page.get_by_label("驳回的理由").fill("人手不够")
    page.keyboard.press("Enter")
    expect(status).to_contain_text("已驳回申请 1：李四事假")
