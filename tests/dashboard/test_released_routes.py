"""What a script with the token could ask of the first release's dashboard."""

import io
import re

import pytest
from sqlalchemy import update

from services.ledger.book import Selection
from storage.identity import Chat
from storage.outbox import Letter
from storage.tables.ledger import EntryRow
from storage.tables.queues import Delivery
from storage.tables.reminders import ReminderRow
from tests.dashboard.live import TOKEN
from tests.dashboard.office import BILL
from tests.ledger.bill_files import zipped


def upload(client, data=BILL, **fields):
    return client.post("/ledger/import", data={"file": (io.BytesIO(data), "账单.csv")} | fields)


def entries(bot, book):
    return bot.services.ledger.books.latest(Selection(book), 99)


def switch(bot, member, words):
    assert bot.member("boss", "王总", group=member.chat.id).says(words).ok


def test_every_page_takes_its_parameters(client, zhang):
    for text in ("打卡", "记账 午饭 25", "记账 打车 30", "明天下午3点提醒我开会"):
        zhang.says(text)
    chat = f"chat={zhang.chat}"
    shown = {
        "/": "概览",
        "/metrics": "dingning_reminders_active 1.0",
        "/reminders?q=开会&page=1": "/reminders/1/cancel",
        "/deliveries?page=1": "投递",
        "/requests?route=direct&page=1": "记账 午饭 25",
        "/requests?text=8点提醒我喝水": "reminder_set",
        "/requests/2": "记账 午饭 25",
        "/attendance": "张三",
        f"/attendance?{chat}&month=2026-3": "张三",
        "/ledger": "25.00",
        "/ledger?month=2026-03&category=交通&page=1": "打车",
        f"/ledger?{chat}&month=2026-03": "55.00",
    }
    assert [path for path, words in shown.items() if words not in client.get(path).text] == []
    statuses = {"month=2026-13": 400, "chat=x": 404, "month=": 200, "page=-1": 200, "category=%00": 200}
    for path in ("/attendance", "/ledger"):
        assert {query: client.get(f"{path}?{query}").status_code for query in statuses} == statuses


@pytest.mark.parametrize(
    ("fields", "status", "name"),
    [
        ({"member": "zhang"}, 303, "张三"),
        ({"member": "wxid_new"}, 303, "wxid_new"[-4:]),
        ({"member": "wxid_new", "name": "<i>小新"}, 303, "<i>小新"),
        ({"member": "zhang", "data": zipped({"a.csv": BILL}, "2468"), "password": "2468"}, 303, "张三"),
        ({"member": "张三"}, 400, ""),
        ({"member": ""}, 400, ""),
        ({"member": "zhang", "account": "nowhere"}, 400, ""),
    ],
)
def test_a_bill_is_imported_for_any_member(client, bot, zhang, fields, status, name):
    zhang.says("帮助")
    response = upload(client, **fields)
    assert response.status_code == status
    found = entries(bot, zhang.chat.member(fields["member"]).private_chat)
    assert [name in entry.member_name for entry in found] == [True] * (67 if name else 0)
    if name:
        page = client.get(response.location).text
        assert ("已导入 67 笔" in page, "<i>" in page) == (True, False)


def test_a_browser_is_given_no_book_that_it_did_not_choose(app, bot, zhang):
    zhang.says("记账 午饭 25")
    browser = app.test_client()

    def csrf(path):
        return re.search('name="csrf" value="(.+?)"', browser.get(path).text)[1]

    browser.post("/login", data={"token": TOKEN, "csrf": csrf("/login")})
    assert "先选一本" in browser.get("/ledger").text
    assert upload(browser, member="zhnag", name="张三", csrf=csrf("/")).status_code == 404
    assert entries(bot, zhang.chat.member("zhnag").private_chat) == []


@pytest.mark.parametrize("then", ["", "关闭记账", "停用本群"])
@pytest.mark.parametrize("number", [1, 2])
def test_a_category_is_corrected(client, bot, zhang, then, number):
    zhang.says("记账 午饭 25")
    zhang.says("午饭退款 5")
    if then:
        switch(bot, zhang, then)
    assert bot.services.ledger.books.get(zhang.chat, 2).parent == 1

    def post(number, category, query=f"chat={zhang.chat}&page=2"):
        return client.post(f"/ledger/{number}/category?{query}", data={"category": category})

    refused = [post(number, "工资"), post(99, "购物"), post(number, "购物", "")]
    assert [response.status_code for response in refused] == [400, 404, 404]
    for _ in range(2):
        assert "page=2" in post(number, "购物").location
    entry = bot.services.ledger.books.get(zhang.chat, number)
    assert (entry.category, entry.category_source) == ("购物", "user")


@pytest.mark.parametrize("then", ["", "停用本群"])
def test_a_reminder_is_cancelled(client, bot, zhang, then):
    zhang.says("每天下午3点提醒我开会")
    if then:
        switch(bot, zhang, then)
    assert [client.post(f"/reminders/{n}/cancel").status_code for n in (1, 1, 99)] == [303, 303, 404]
    assert "/reminders/1/cancel" not in client.get("/reminders").text


def test_what_is_left_of_a_removed_account_is_still_changed(client, bot, zhang):
    zhang.says("每天下午3点提醒我开会")
    zhang.says("记账 午饭 25")
    gone = Chat("gone", "team", is_group=True)
    bot.services.database.execute(update(ReminderRow).values(chat=gone))
    bot.services.database.execute(update(EntryRow).values(book=gone))
    assert client.post("/reminders/1/cancel").status_code == 303
    assert "/reminders/1/cancel" not in client.get("/reminders").text
    assert client.post(f"/ledger/1/category?chat={gone}", data={"category": "购物"}).status_code == 303
    assert entries(bot, gone)[0].category == "购物"


def test_a_delivery_is_retried(client, bot, zhang):
    outbox = bot.services.outbox
    outbox.put(Letter(zhang.chat, "提醒：交周报"))
    [row] = batch = outbox.next_batch(zhang.chat.account)
    outbox.claim(batch)
    outbox.settle(batch, Delivery.REFUSED, "no")
    assert client.post(f"/deliveries/{row.id}/retry").location == "/deliveries"
    assert [again.id for again in outbox.next_batch(zhang.chat.account)] == [row.id]
