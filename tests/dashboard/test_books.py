"""The attendance and ledger pages."""

import io
import re

import pytest

from services.ledger.book import Selection
from storage.identity import Chat
from tests.dashboard.office import BILL, live_through
from tests.ledger.bill_files import purchase, wechat, zipped
from tests.ledger.calling import adds


def upload(client, data=BILL, **fields):
    form = {"member": "wxid_new", "file": (io.BytesIO(data), "账单.csv")} | fields
    return client.post("/ledger/import", data=form, follow_redirects=True)


@pytest.fixture
def book(bot):
    return Chat(bot.conversation.account, "wxid_new", is_group=False)


def test_the_grid_tells_each_day(client, bot):
    live_through(bot)
    rows = re.findall(r'<th scope="row" title="(.+?)">(.+?)</tr>', client.get("/attendance").text, re.S)
    assert {name: "".join(re.findall(">([^休])</a>", row)) for name, row in rows} == {
        "王总": "✓✓✓✓✓✓✓",
        "张三": "✓✓迟✓✓✓迟",
        "李四": "✓✓✓差差缺✓",
        "陈晓雯": "✓假✓✓✓✓✓",
    }
    assert "上班 09:20，下班 18:10，迟到 20 分钟" in dict(rows)["张三"]
    assert "这个月没有考勤记录" in client.get("/attendance?month=2026-02").text


@pytest.mark.parametrize("path", ["/attendance", "/ledger"])
def test_odd_addresses_get_an_answer(client, zhang, path):
    assert "还没有" in client.get(path).text
    zhang.says("打卡")
    zhang.says("记账 午饭 25")
    statuses = {
        **dict.fromkeys(["month=2026-13", "month=0000-01", "month=三月", "month=9999-12"], 400),
        **dict.fromkeys(["chat=x", "chat=a:group:%00"], 404),
        **dict.fromkeys(["month=1900-01", "month=2099-12", "month=", "page=-1", "category=%00"], 200),
    }
    assert {query: client.get(f"{path}?{query}").status_code for query in statuses} == statuses


def test_an_upload_opens_a_book_that_its_member_can_ask_about(client, bot):
    page = upload(client, zipped({"a.csv": BILL}, "246810"), password="246810", name="<i>小新").text
    assert "已导入 67 笔" in page
    assert "<option selected>交通" in page
    assert "<i>" not in page
    assert "没有新的要导入" in upload(client).text
    assert "2,299.00" in page
    assert "2299" in bot.member("wxid_new", "小新").says("上个月花了多少").text.replace(",", "")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"data": b""}, "文件是空的"),
        ({"data": b"%PDF-1.7"}, "PDF"),
        ({"data": bytes(range(256))}, "没有导入"),
        ({"data": zipped({"a.csv": BILL})[:200]}, "损坏"),
        ({"data": zipped({"a.csv": BILL}, "246810")}, "解压密码"),
        ({"file": ""}, "请选一个账单文件"),
        ({"member": "张三"}, "不是昵称"),
        ({"account": "nowhere"}, "没有这个账号"),
    ],
)
def test_a_bad_upload_names_its_cause(client, bot, book, fields, cause):
    response = upload(client, **fields)
    assert (response.status_code, cause in response.text) == (400, True)
    assert bot.services.ledger.books.totals(Selection(book)) == {}


def test_entries_are_paged_and_a_correction_keeps_the_place(client, bot, book):
    upload(client, wechat([purchase(number) for number in range(51)]).encode())
    [action] = re.findall(r'action="(/ledger/\d+/category.+?)"', client.get("/ledger?page=2").text)
    action = action.replace("&amp;", "&")
    assert client.post(action, data={"category": "工资"}).status_code == 400
    assert client.post(f"/ledger/99/category?chat={book}", data={"category": "购物"}).status_code == 404
    assert client.post("/ledger/1/category", data={"category": "购物"}).status_code == 404
    assert "page=2" in client.post(action, data={"category": "购物"}).location
    [entry] = bot.services.ledger.books.latest(Selection(book, category="购物"), 5)
    assert entry.category_source == "user"


def test_the_ledger_names_each_kind_and_party(client, zhang):
    adds(zhang, "lend", 500, party="<b>小王")
    adds(zhang, "expense", 86, "打车", claim=True, party="爸爸")
    adds(zhang, "reimbursed", 50)
    page = client.get("/ledger").text
    shown = ("借出 500.00", "对方：&lt;b&gt;小王", "可报销 86.00", "付款人：爸爸", "报销到账 50.00")
    assert [words for words in shown if words not in page] == []


def test_an_upload_names_what_it_merged(client, bot):
    bot.member("wxid_new", "小新").says("记账 2月1日 拿铁 38")
    assert "#1 拿铁 ↔ 星巴克（2月1日 38.00 元）" in upload(client, wechat([purchase(1)]).encode()).text
