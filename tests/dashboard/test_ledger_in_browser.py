"""The ledger's pages, in Chromium against the running daemon."""

from playwright.sync_api import expect

from tests.dashboard.live import fits
from tests.dashboard.office import BILL
from tests.ledger.bill_files import purchase, wechat, zipped


def upload(page, password):
    bill = {"name": "账单.zip", "mimeType": "application/zip", "buffer": zipped({"账单.csv": BILL}, "246810")}
    page.get_by_label("账单文件").set_input_files(bill)
    page.get_by_label("解压密码").fill(password)
    page.get_by_role("button", name="导入给张三").dblclick()


def test_a_bill_goes_into_the_chosen_book_is_corrected_and_is_taken_back(live, page):
    live.say("zhang", "帮助")
    page.goto("/ledger")
    fits(page, "books")
    page.get_by_role("link", name="张三的私人账本").click()
    page.get_by_role("link", name="导入账单").click()
    live.say("li", "记账 看病 300", group=None)
    live.server.stop()  # Nothing from here on needs the link.

    upload(page, "wrong")
    page.get_by_role("link", name="返回").click()
    expect(page.locator("h1")).to_have_text("张三的私人账本")
    upload(page, "246810")
    expect(page.get_by_role("status")).to_contain_text("已导入 67 笔")
    fits(page, "uploaded")

    page.get_by_role("link", name="2026年1月").click()
    rows = [page.get_by_role("row").filter(has_text=shop) for shop in ("老王的店", "星巴克")]
    rows[0].get_by_label("分类").select_option("购物")
    rows[1].get_by_label("分类").select_option("娱乐")
    rows[1].get_by_role("button", name="保存").click()
    page.get_by_role("button", name="这 20 笔也改").click()
    expect(page.get_by_role("status")).to_contain_text("已有的 10 笔也改了")
    expect(rows[1]).to_be_in_viewport()
    expect(rows[0].get_by_label("分类")).to_have_value("购物")

    page.get_by_role("searchbox").fill("老王")
    page.keyboard.press("Enter")
    page.wait_for_url("**q=*")
    rows[0].first.get_by_role("link", name="修改").click()
    page.get_by_label("金额").fill("12.5")
    fits(page, "entry")
    page.keyboard.press("Enter")
    expect(rows[0].first).to_contain_text("12.50")
    expect(page.get_by_role("searchbox")).to_have_value("老王")

    page.get_by_role("link", name="导入账单").click()
    page.get_by_text("撤销导入", exact=True).click()
    fits(page, "imports")
    page.get_by_role("button", name="确定撤销导入").click()
    expect(page.get_by_role("status")).to_contain_text("去掉了 67 笔")


def tab_to(page, target):
    element = target.element_handle()
    for _ in range(200):
        if element.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def press(page, target):
    tab_to(page, target)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_a_long_book_is_kept_by_keyboard_on_a_phone(live, page, tmp_path):
    def link(name):
        return page.get_by_role("link", name=name, exact=True)

    def choose(path):
        tab_to(page, page.get_by_label("账单文件"))
        page.get_by_label("账单文件").set_input_files(path)

    bill, huge = tmp_path / "账单.csv", tmp_path / "huge.csv"
    shops = ["甲记"] * 26 + ["乙记"] * 2 + ["星巴克"] * 50
    rows = [
        purchase(n, f"2026-01-{28 - n // 3:02} 08:00:00", f"{n + 1}.00", shop) for n, shop in enumerate(shops)
    ]
    bill.write_bytes(wechat(rows).encode())
    with huge.open("wb") as file:
        file.truncate(110 * 2**20)
    live.say("zhang", "记账 午饭 25", group=None)
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/ledger")
    press(page, page.get_by_role("link", name="张三的私人账本"))
    press(page, link("导入账单"))

    choose(huge)
    assert "最多 50 MB" in page.get_by_label("账单文件").evaluate("input => input.validationMessage")
    with page.expect_navigation():  # As a browser without script would send it.
        page.get_by_label("账单文件").evaluate("input => input.form.submit()")
    expect(page.locator("main")).to_contain_text("最多 50 MB")
    press(page, link("返回"))
    choose(bill)
    press(page, page.get_by_role("button", name="导入给张三"))
    expect(page.locator(".imported [aria-current]")).to_have_text("2026年1月 78 笔")

    row = page.get_by_role("row").filter(has_text="乙记").last
    tab_to(page, row.get_by_label("分类"))
    page.keyboard.press("ArrowDown")
    press(page, row.get_by_role("button", name="保存"))
    expect(page.get_by_role("status")).to_contain_text("还有 1 笔带「乙记」")
    expect(page.get_by_role("status")).to_be_in_viewport()
    expect(row).to_be_in_viewport()
    press(page, page.get_by_role("button", name="自动分类"))
    expect(page.get_by_role("status")).to_contain_text("已分类 1 笔")

    live.say("li", "记账 看病 300", group=None)
    press(page, page.get_by_role("link", name="下一页"))
    expect(page.locator("h1")).to_have_text("张三的私人账本")
    expect(page.locator("tr[id]")).to_have_count(28)

    press(page, link("所有未分类的"))
    row = page.get_by_role("row").filter(has_text="甲记").first
    tab_to(page, row.get_by_label("分类"))
    page.keyboard.press("ArrowDown")
    press(page, row.get_by_role("button", name="保存"))
    press(page, page.get_by_role("button", name="这 25 笔也改"))
    expect(page.locator("tr[id]")).to_have_count(0)

    tab_to(page, link("导出整本：CSV"))
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "张三的私人账本_全部.csv"
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 80

    press(page, link("导入账单"))
    tab_to(page, page.get_by_text("撤销导入", exact=True))
    page.keyboard.press("Enter")
    press(page, page.get_by_role("button", name="确定撤销导入"))
    expect(page.get_by_role("status")).to_contain_text("去掉了 78 笔")
