"""The ledger's pages, in Chromium against the running daemon."""

from playwright.sync_api import expect

from tests.dashboard.live import fits
from tests.dashboard.office import BILL
from tests.ledger.bill_files import zipped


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
