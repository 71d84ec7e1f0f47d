"""The ledger's pages."""

import html
import io
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from python_calamine import CalamineWorkbook

from tests.dashboard.office import BILL
from tests.ledger.bill_files import purchase, wechat, zipped
from tests.ledger.calling import adds


class Desk:
    """The operator, at one book."""

    def __init__(self, client, bot, chat):
        self.client, self.ledger, self.chat = client, bot.services.ledger, chat

    def get(self, path="", **query):
        return self.client.get(f"/ledger{path}", query_string={"chat": self.chat, **query})

    def post(self, path, fields=None):
        return self.client.post(f"/ledger{path}?chat={self.chat}", data=fields, follow_redirects=True)

    def upload(self, data=BILL, **fields):
        return self.post("/import", {"file": (io.BytesIO(data), "账单.csv")} | fields)

    def press(self, page, what):
        action = re.search(f'action="(/outcomes/[^"]+/{what})"', page.text)[1]
        return self.client.post(action, data={"answer": 0, "back": f"/ledger?chat={self.chat}"})

    def entries(self, field):
        found = sorted(self.ledger.books.everything(self.chat), key=lambda entry: entry.number)
        return [getattr(entry, field) for entry in found]


@pytest.fixture
def desk(client, bot, zhang):
    """张三 has spoken in a group, and has no book yet."""
    zhang.says("帮助")
    return Desk(client, bot, zhang.chat.member("zhang").private_chat)


def bill(*shops, month="02", first=0):
    rows = [
        purchase(place, f"2026-{month}-01 08:{place % 60:02}:00", party=shop)
        for place, shop in enumerate(shops, first)
    ]
    return wechat(rows).encode()


def links(page):
    return [html.unescape(url) for url in re.findall(r'(?:href|action)="(/ledger[^"]*|\?[^"]*)"', page.text)]


def test_no_book_is_opened_unless_it_is_named(desk, client, bot):
    bot.member("li", "李四").says("记账 看病 300")
    bot.member("li2", "李四").says("帮助")
    shelf = client.get("/ledger?q=").text
    assert "看病" not in shelf
    assert {"李四（尾号 li）的私人账本", "李四（尾号 li2）的私人账本", "张三的私人账本"} < set(
        re.findall("<b>(.+?)</b>", shelf)
    )
    assert "李四" not in client.get("/ledger?q=张").text
    for path in ("add", "classify", "categories", "1", "1/delete", "1/category", "imports/1/undo"):
        assert client.post(f"/ledger/{path}", data={"category": "购物"}).status_code == 404, path


def test_every_link_form_and_error_carries_the_book(desk, bot):
    desk.upload(bill(*["星巴克"] * 51))
    bot.member("li", "李四").says("记账 看病 300")
    locked = desk.upload(zipped({"a.csv": BILL}, "246810"))
    pages = [desk.get(), desk.get(q="星"), desk.get("/1"), desk.get("/imports"), desk.get(month="x"), locked]
    for page in pages:
        assert "<h1>张三的私人账本</h1>" in page.text
        named = [parse_qs(urlsplit(url).query).get("chat") for url in links(page) if url != "/ledger"]
        assert {key and key[0] for key in named} == {str(desk.chat)}
    assert f'href="/ledger?chat={desk.chat}">返回' in locked.text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"data": b""}, "文件是空的"),
        ({"data": b"%PDF-1.7"}, "PDF"),
        ({"data": bytes(range(256))}, "没有导入"),
        ({"data": zipped({"a.csv": BILL})[:200]}, "损坏"),
        ({"data": zipped({"a.csv": BILL}, "246810")}, "解压密码"),
        ({"file": ""}, "请选一个账单文件"),
        ({"member": "li"}, "不是同一个人"),
    ],
)
def test_a_bad_upload_names_its_cause(desk, fields, cause):
    response = desk.upload(**fields)
    assert (response.status_code, cause in response.text, desk.entries("fen")) == (400, True, [])


def test_an_upload_shows_its_months_however_often_it_is_sent(desk, bot):
    member = bot.member("zhang", "张三")
    member.says("记账 午饭 25")
    for page in (desk.upload(once="same").text, desk.upload(once="same").text):
        assert "已导入 67 笔" in page
        assert 'aria-current="page">2026年2月 <small>7 笔' in page
        assert "2025年4月 <small>6 笔" in page
        assert "2,299.00" in page
    assert "没有新的要导入" in desk.upload().text
    assert "2299" in member.says("上个月花了多少").text.replace(",", "")


def test_any_import_can_be_undone_but_only_from_its_own_book(desk, bot, client):
    desk.upload(wechat([purchase(1, "2026-01-01 08:00:00")]).encode())
    refunded = purchase(1, "2026-01-01 08:00:00", status="已全额退款")
    desk.upload(wechat([refunded, purchase(2, party="盒马")]).encode())
    other = bot.member("li", "李四")
    other.says("记账 看病 300")
    assert Desk(client, bot, other.chat).post("/imports/1/undo").status_code == 404
    assert "去掉了 1 笔" in desk.post("/imports/1/undo").text
    assert desk.entries("summary") == ["盒马"]
    assert desk.post("/imports/1/undo").status_code == 404
    assert "还没有导入过" in desk.post("/imports/2/undo").text
    assert desk.entries("summary") == []


def test_a_wrong_merge_is_taken_apart(desk, bot):
    bot.member("zhang", "张三").says("记账 2月1日 拿铁 38")
    page = desk.upload(bill("星巴克"))
    assert "#1 拿铁 ↔ 星巴克（2月1日 38.00 元）" in page.text
    assert "可以说" not in page.text
    [split] = [url for url in links(page) if "/split" in url]
    desk.client.post(split)
    assert desk.entries("summary") == ["拿铁", "星巴克"]


def test_rows_are_saved_together_and_a_members_later_change_stands(desk, bot):
    desk.upload(bill("甲记", "乙记", "星巴克"))
    bot.member("zhang", "张三").says("第3笔改成娱乐")
    rows = {"category-1": "购物", "category-2": "交通", "category-3": "餐饮", "was-category-3": "餐饮"}
    assert desk.post("/categories", rows | {"category-2": "工资"}).status_code == 400
    assert desk.post("/categories", rows | {"id-2": "99"}).status_code == 404
    assert desk.entries("category") == [None, None, "娱乐"]
    page = desk.post("/categories", rows)
    assert desk.entries("category") == ["购物", "交通", "娱乐"]
    desk.press(page, "undo")
    assert desk.entries("category") == [None, None, "娱乐"]


def test_a_correction_offers_the_rest_of_the_merchant(desk):
    desk.upload(bill("甲记", "甲记", "甲记(二店)", "甲记", "乙记"))
    desk.post("/4/category", {"category": "交通"})
    page = desk.post("/categories", {"category-1": "购物"})
    assert "还有 2 笔带「甲记」的账，也归到购物吗？" in page.text
    assert desk.entries("category") == ["购物", None, None, "交通", None]
    desk.press(page, "answer")
    assert desk.entries("category") == ["购物", "购物", "购物", "交通", None]


def test_a_groups_merchant_is_corrected_for_every_member(client, bot, zhang, li):
    for member in (zhang, li):
        adds(member, "expense", 20, "甲记")
    desk = Desk(client, bot, zhang.chat)
    assert desk.post("/add", {"amount": "9", "summary": "甲记"}).status_code == 400
    desk.post("/add", {"amount": "9", "summary": "甲记", "payer": "li"})
    desk.press(desk.post("/1/category", {"category": "购物"}), "answer")
    assert (desk.entries("category"), desk.entries("member_id")) == (["购物"] * 3, ["zhang", "li", "li"])
    assert desk.upload().status_code == 400


def test_the_rest_is_classified(desk):
    desk.upload(bill("甲记", "甲记"))
    desk.post("/1/category", {"category": "购物"})
    assert desk.get(all=1, category="未分类").text.count('<tr id="entry-') == 1
    assert "已分类 1 笔" in desk.post("/classify").text
    assert desk.entries("category") == ["购物", "购物"]


@pytest.mark.parametrize(("amount", "fen"), [("0.01", 1), ("38.5", 3850), ("2026", 202600), ("12.10", 1210)])
def test_an_entry_is_added_corrected_and_deleted(desk, amount, fen):
    page = desk.post("/add", {"summary": "<b>2号店", "amount": amount, "date": "2025-12-31"})
    assert (desk.entries("fen"), '<td class="main">&lt;b&gt;2号店' in page.text) == ([fen], True)
    desk.post("/1", {"summary": "卖旧书", "amount": "45", "date": "2026-01-05", "type": "income"})
    [entry] = desk.ledger.books.everything(desk.chat)
    assert (entry.summary, entry.fen, str(entry.day), entry.type) == ("卖旧书", 4500, "2026-01-05", "income")
    page = desk.post("/1/delete")
    assert (desk.entries("fen"), "回复「" in page.text) == ([], False)
    desk.press(page, "undo")
    assert desk.entries("fen") == [4500]


@pytest.mark.parametrize(
    "bad", [{"amount": "-5"}, {"amount": "0"}, {"amount": "很多"}, {"date": "2099-01-01"}, {"type": "x"}]
)
def test_a_bad_value_changes_nothing(desk, bad):
    desk.post("/add", {"summary": "午饭", "amount": "25"})
    for path in ("/add", "/1"):
        assert 'role="alert"' in desk.post(path, {"summary": "晚饭", "amount": "30"} | bad).text, path
    assert desk.entries("summary") == ["午饭"]


def test_a_search_looks_through_every_month(desk):
    desk.upload()
    assert desk.get(q="老王").text.count('<tr id="entry-') == 11
    assert desk.get(q="老王", month="2026-01").text.count('<tr id="entry-') == 1
    assert "没有找到" in desk.get(q="%").text


def test_a_book_or_a_month_is_exported(desk):
    assert desk.get("/export.csv").status_code == 404
    desk.upload()
    desk.post("/add", {"summary": "=1+1", "amount": "5"})
    lines = desk.get("/export.csv").data.decode("utf-8-sig").splitlines()
    assert (len(lines), "'=1+1" in lines[-1]) == (69, True)
    sheet = CalamineWorkbook.from_filelike(io.BytesIO(desk.get("/export.xlsx", month="2026-02").data))
    assert len(sheet.get_sheet_by_name("明细").to_python()) == 8


def test_each_kind_and_party_is_named(client, bot, zhang):
    adds(zhang, "lend", 500, party="<b>小王")
    adds(zhang, "expense", 86, "打车", claim=True, party="爸爸")
    adds(zhang, "reimbursed", 50)
    desk = Desk(client, bot, zhang.chat)
    shown = ("借出 500.00", "对方：&lt;b&gt;小王", "可报销 86.00", "付款人：爸爸", "报销到账 50.00")
    assert [words for words in shown if words not in desk.get().text] == []
    assert [desk.get(f"/{number}").status_code for number in (1, 2, 3, 4)] == [200, 200, 200, 404]


def test_odd_addresses_get_an_answer(desk):
    statuses = {
        **dict.fromkeys(["month=2026-13", "month=0000-01", "month=三月", "month=9999-12"], 400),
        **dict.fromkeys(["month=1900-01", "month=2099-12", "month=", "page=-1", "category=%00"], 200),
        **dict.fromkeys(["q=%00", "all=1", f"import={10**30}"], 200),
    }
    got = {query: desk.client.get(f"/ledger?chat={desk.chat}&{query}").status_code for query in statuses}
    assert got == statuses
    assert {desk.get(chat=key).status_code for key in ("x", "a:group:\0", "local:private:nobody")} == {404}


def test_entries_are_found_by_what_their_rows_show(client, zhang, li):
    adds(zhang, "expense", 3000, "三月房租")
    adds(li, "expense", 38.5, "Costa 咖啡")
    adds(li, "expense", 20, "2号线地铁")
    desk = Desk(client, zhang.bot, zhang.chat)
    wanted = {
        "3000": "1",
        "￥3,000.00": "1",
        "38.5元": "2",
        "#3": "3",
        "＃１": "1",
        "李四": "32",
        "2号线": "3",
    }
    wanted |= {"李四 costa": "2", "房租 三月": "1", "张三 咖啡": "", "%": "", "9" * 30: ""}
    assert {q: "".join(re.findall(r'<tr id="entry-(\d)', desk.get(q=q).text)) for q in wanted} == wanted
    assert "<b>58.50</b>" in desk.get(q="李四").text
    assert desk.get(q="一 二 三 四 五 六").status_code == 400


def test_a_book_that_is_switched_off_says_where_to_switch_it_on(client, bot, zhang):
    desk = Desk(client, bot, zhang.chat)
    adds(zhang, "expense", 20, "甲记")
    assert "没有开启记账" not in desk.get().text
    bot.member("boss", "王总", group=zhang.chat.id).says("关闭记账")
    assert "没有开启记账" in desk.get().text
    refusal = desk.post("/1", {"amount": "9"}).text
    assert "什么都没有做。可以在「群和成员」里开启" in refusal
    assert desk.entries("fen") == [2000]
