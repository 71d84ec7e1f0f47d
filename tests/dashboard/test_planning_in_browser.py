"""Reminders, tasks, lists and the calendar, in Chromium against the running daemon."""

from playwright.sync_api import expect

from tests.dashboard.live import TITLE, fits, sign_in
from tests.standins.wechat import wait_until


def test_planning_with_the_link_up_and_down(live, page):
    live.say("zhang", "记个任务：3天后交方案")
    live.say("li", "购物清单加上鸡蛋、牛奶")
    page.goto(f"/reminders?q={TITLE}")
    page.get_by_role("link", name="添加提醒").click()
    form = page.get_by_role("region", name="填表")
    form.get_by_label("记在谁名下").select_option(label="张三")
    form.get_by_label("提醒什么").fill("盘点库存")
    form.get_by_label("几点").fill("21:30")
    form.get_by_label("重复").select_option(label="每天")
    form.get_by_label("李四", exact=True).check()
    fits(page, "new-reminder")
    form.get_by_role("button", name="添加").dblclick()
    expect(page.get_by_role("searchbox")).to_have_value(TITLE)
    expect(page.get_by_role("row").filter(has_text="盘点库存")).to_have_count(1)
    assert "@李四" in live.hears("盘点库存").text

    page.goto("/agenda")
    page.get_by_role("link", name="下个月").click()
    expect(page.get_by_role("link", name="21:30 盘点库存").nth(27)).to_be_visible()
    fits(page, "agenda")
    page.goto("/lists")
    page.get_by_role("button", name="划掉：牛奶").press("Enter")
    assert "@李四" in live.hears("已划掉：牛奶").text
    fits(page, "lists")
    page.goto("/tasks")
    fits(page, "tasks")

    live.server.stop()
    page.goto("/reminders/new")
    form = page.get_by_role("region", name="写一句话")
    form.get_by_label("记在谁名下").select_option(label="张三")
    form.get_by_role("textbox").fill("1秒后提醒@李四 关火")
    form.get_by_role("button").click()
    expect(page.get_by_role("status")).to_contain_text("已替张三办好")
    wait_until(lambda: "还没送到" in page.request.get("/reminders").text())
    page.reload()
    expect(page.get_by_role("row").filter(has_text="关火")).to_contain_text("张三 → 李四")
    fits(page, "reminders")
    page.get_by_role("link", name="修改").click()
    page.get_by_label("改到什么时候").fill("每周一早上8点")
    fits(page, "reminder")
    page.get_by_role("button", name="保存").click()
    expect(page.get_by_role("row").filter(has_text="盘点库存")).to_contain_text("每周一")


def test_changes_are_told_and_outlast_a_refusal_and_a_restart(live, page):
    live.say("zhang", "后天下午3点提醒我开会")
    live.say("li", "后天下午4点提醒我取件")
    live.say("boss", "@李四\u2005 3天后交报价单", at=["li"])
    page.goto("/tasks")
    page.get_by_role("link", name="修改").click()
    fits(page, "task")
    page.get_by_label("改到什么时候截止").fill("10天后")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("交报价单")
    assert {"boss", "li"} <= set(live.hears("【管理后台】").aters.split(","))

    page.goto("/reminders")
    page.get_by_role("searchbox").fill("张三")
    page.keyboard.press("Enter")
    rows = page.get_by_role("row").filter(has_text=TITLE)
    expect(rows).to_contain_text(["开会"])
    page.get_by_role("button", name="取消").dblclick()
    expect(rows).to_have_count(0)
    expect(page.get_by_role("searchbox")).to_have_value("张三")
    assert "@张三" in live.hears("已取消").text
    page.get_by_role("button", name="撤销").click()
    expect(rows).to_contain_text(["开会"])
    assert "@张三" in live.hears("已恢复").text

    live.refuse_next()
    page.get_by_role("button", name="暂停").click()
    expect(rows).to_contain_text("已暂停")
    wait_until(lambda: "平台拒收了" in page.request.get("/deliveries").text())
    page.goto("/deliveries")
    page.get_by_role("row").filter(has_text="已暂停").get_by_role("button", name="重发").click()
    assert "@张三" in live.hears("已暂停").text

    live.server.stop()
    live.restart()
    sign_in(page)
    page.goto("/reminders?q=张三")
    expect(rows).to_contain_text(["已暂停"])
    page.get_by_role("button", name="取消").click()
    expect(rows).to_have_count(0)
    before = len(live.server.sent)
    live.server.start()
    wait_until(lambda: any("已取消" in sent.text for sent in live.server.sent[before:]), 60)
