"""The pages 投递 and 请求."""

import re

import pytest
from playwright.sync_api import expect
from sqlalchemy import update

from platforms.messages import Outcome, SendResult
from storage.tables.queues import Delivery, OutboxRow
from tests.dashboard.live import fits
from tests.standins.wechat import wcf


def rows(client, path):
    return [int(key) for key in re.findall(r'<tr id="row-(\d+)"', client.get(path).text)]


def post(client, path):
    return client.post(path, follow_redirects=True).text


@pytest.fixture
def refused(client, bot, zhang, li, monkeypatch):
    """The id of a daily reminder's push to 李四, which the platform has refused."""
    zhang.says("每天10点提醒@李四 浇花")
    send, refusal = bot.conversation.platform.send, SendResult(Outcome.REFUSED, "status -1")
    with monkeypatch.context() as patch:
        patch.setattr(bot.conversation.platform, "send", lambda m: refusal if "⏰" in m.text else send(m))
        bot.wait(hours=2)
    [row_id] = rows(client, "/deliveries")
    return row_id


@pytest.fixture
def broken(bot, zhang, monkeypatch):
    """Request 1 has failed for a cause that is over."""
    with monkeypatch.context() as patch:
        patch.setattr(bot.services.reminders, "add", lambda *_: 1 / 0)
        assert not zhang.says("明天下午3点提醒我开会").ok


def test_a_refused_push_names_its_recipient_and_its_cause(client, refused):
    page = client.get("/deliveries").text
    assert ("李四 · " in page, "平台拒收了" in page) == (True, True)
    assert "<summary>技术细节</summary><code>status -1" in page
    found = [rows(client, f"/deliveries?q={words}") for words in ("李四", "浇花 李四", "王总", "%25")]
    assert found == [[refused], [refused], [], []]


@pytest.mark.parametrize("change", ["取消提醒 1", "暂停提醒 1", "提醒 1 改到11点"])
def test_a_refused_push_goes_with_its_reminder(client, bot, zhang, refused, change):
    assert zhang.says(change).ok
    assert rows(client, "/deliveries") == []
    assert "不需要重发" in post(client, f"/deliveries/{refused}/retry")
    assert bot.collect(bot.conversation.settle()) == []


def test_so_does_one_that_an_older_release_left_refused(client, bot, zhang, refused):
    zhang.says("取消提醒 1")
    bot.services.database.execute(update(OutboxRow).filter_by(id=refused).values(state=Delivery.REFUSED))
    assert (rows(client, "/deliveries"), bot.services.outbox.retry(refused)) == ([], False)


def test_dismissing_a_push_leaves_its_reminder_alone(client, bot, refused):
    assert "不再发送了" in post(client, f"/deliveries/{refused}/dismiss")
    assert "没有改动" in post(client, "/deliveries/1/dismiss")
    assert (rows(client, "/deliveries"), refused in rows(client, "/deliveries?show=all")) == ([], True)
    assert ["浇花" in push.text for push in bot.wait(days=1)] == [True]


def test_failed_calls_are_listed_searched_and_dismissed(client, zhang, li, broken):
    li.says("停用本群")
    li.says('记一下 "ok":false')
    li.says("阿巴阿巴")
    failed = "/requests?route=unanswered"
    assert rows(client, failed) == [4, 2, 1]
    assert [rows(client, f"{failed}&q={words}") for words in ("张三", "李四 停用", "王总")] == [[1], [2], []]
    post(client, "/requests/2/dismiss")
    assert (rows(client, failed), rows(client, "/requests")) == ([4, 1], [4, 3, 2, 1])


def test_steps_are_chinese_outside_their_folds(client, broken):
    page = client.get("/requests/1").text.partition("<h2>经过")[2]
    plain = re.sub(r"<details.*?</details>|<[^>]*>", "", page, flags=re.DOTALL)
    assert "程序出错了" in plain
    assert not re.search("[A-Za-z{]", plain)


def test_an_agents_own_steps_stay_in_the_fold(client, zhang):
    zhang.says("记账 水费 30")
    page = client.get("/requests/1").text
    lines = re.findall(r'<li>\s*<span class="">(.+?)</span>', page)
    assert lines == ["读这句话", "判断要办什么", "办理：记一笔已发生的账", "写好回复，排队发送"]
    assert "tool.guess_category" in page


def test_what_the_operator_did_in_a_members_name_is_not_shown_as_theirs(client, zhang):
    zhang.says("记账 水费 30")
    client.post(f"/ledger/add?chat={zhang.chat}", data={"amount": "9", "summary": "甲记", "payer": "zhang"})
    askers = re.findall('data-label="来自">(.+?) ·', client.get("/requests").text)
    assert askers == ["管理后台替张三", "张三"]


def test_a_request_is_retried_once(client, bot, zhang, broken):
    assert "办好了" in post(client, "/requests/1/retry")
    assert "没有重办" in post(client, "/requests/1/retry")
    assert "没有重办" in post(client, "/requests/2/retry")
    assert [(reply.at_list, reply.ok) for reply in bot.collect(bot.conversation.settle())] == [
        ("zhang", True)
    ]
    assert len(bot.services.reminders.in_chat(zhang.chat)) == 1
    assert rows(client, "/requests?route=unanswered") == []


def test_not_after_the_member_has_said_it_again_anywhere(client, bot, broken):
    bot.member("zhang", "张三").says("明天下午3点提醒我开会")
    assert "可能已经办过了" in post(client, "/requests/1/retry")


def test_not_on_another_day(client, bot, broken):
    bot.wait(days=1)
    assert "不是今天的消息" in post(client, "/requests/1/retry")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("加油300，顺便提醒我周五上午9点去年检", "重办会重复"),
        ("提醒我买菜", "等对方自己回答"),
        ("明天3点提醒我" + "长" * 4000, "没有完整保存"),
    ],
    ids=["half done", "a question", "cut short"],
)
def test_not_where_it_could_do_harm(client, bot, zhang, monkeypatch, text, reason):
    monkeypatch.setattr(bot.services.reminders, "add", lambda *_: 1 / 0)
    zhang.sends(text)
    assert rows(client, "/requests?route=unanswered") == [1]
    assert reason in post(client, "/requests/1/retry")


def test_in_a_browser_with_the_link_up_refusing_and_down(live, page):
    live.say("zhang", "帮助")
    live.server.replace_next_ack(wcf.Response(func=wcf.FUNC_SEND_TXT, status=-1).SerializeToString())
    live.say("li", "停用本群")
    live.hears("没能送达")
    page.goto("/deliveries?q=幸福")
    row = page.get_by_role("row").filter(has_text="李四 · 幸福小店")
    expect(row).to_contain_text("平台拒收了")
    fits(page, "deliveries")
    row.get_by_role("button", name="重发").dblclick()
    expect(page.get_by_role("status")).to_contain_text("已重新排队")
    expect(page.get_by_role("searchbox")).to_have_value("幸福")
    assert "@李四" in live.hears("管理员能操作").text

    page.goto("/requests?route=unanswered")
    fits(page, "requests")
    page.get_by_role("link", name="停用本群").click()
    expect(page.get_by_text("没有办：")).to_be_visible()
    fits(page, "request")

    live.server.stop()
    page.get_by_role("link", name="试一试").click()
    page.get_by_label("谁来说").select_option(label="张三")
    page.get_by_label("说什么").fill("后天下午3点提醒@李四 开会")
    page.keyboard.press("Enter")
    expect(page.locator(".reply")).to_contain_text("提醒李四")
    fits(page, "trial")
