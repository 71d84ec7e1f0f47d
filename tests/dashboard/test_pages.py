import re

import pytest
from prometheus_client.parser import text_string_to_metric_families

from dashboard.guard import FREE_GUESSES
from services.monitor import AccountStatus, Status
from storage.outbox import Letter
from storage.tables.queues import Delivery
from tests.dashboard.conftest import TOKEN

HOSTILE = "<script>alert(1)</script>"


def csrf(page):
    return re.search('name="csrf" value="(.+?)"', page.text)[1]


def test_every_page_but_the_health_check_needs_the_token(app, zhang):
    zhang.says("明天下午3点提醒我开会")
    stranger = app.test_client()
    for rule in app.url_map.iter_rules():
        if rule.endpoint not in ("static", "login", "health.healthz"):
            response = stranger.open(re.sub("<.+?>", "1", rule.rule), method=min(rule.methods))
            assert response.status_code == (404 if rule.endpoint == "calendar.feed" else 401), rule
            assert "开会" not in response.text
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_a_login_lasts_and_its_forms_cannot_be_forged(app, bot, zhang):
    zhang.says("明天下午3点提醒我开会")
    browser = app.test_client()
    assert browser.post("/login", data={"token": TOKEN}).status_code == 403
    assert browser.post("/login", data={"token": TOKEN, "csrf": csrf(browser.get("/"))}).status_code == 303
    assert browser.post("/reminders/1/cancel", data={"csrf": "猜"}).status_code == 403
    assert "开会" in zhang.says("我的提醒").text
    assert (
        browser.post("/reminders/1/cancel", data={"csrf": csrf(browser.get("/reminders"))}).status_code == 303
    )
    assert ["已取消" in heard.text for heard in bot.collect(bot.conversation.settle())] == [True]
    assert bot.wait(days=2) == []


def test_guessing_is_slowed_down(app):
    def get(token):
        return app.test_client().get("/", headers={"Authorization": f"Bearer {token}"}).status_code

    assert [get("wrong") for _ in range(FREE_GUESSES)] == [401] * FREE_GUESSES
    assert get(TOKEN) == 429


@pytest.mark.parametrize(
    "path", ["/reminders", "/requests", "/requests/1", f"/requests?text={HOSTILE}", "/deliveries"]
)
def test_a_members_text_stays_text(client, bot, path):
    member = bot.member("x", HOSTILE, group="team")
    member.says(f"明天下午3点提醒我{HOSTILE}")
    bot.services.outbox.put(Letter(member.chat, HOSTILE))
    page = client.get(path).text
    assert "&lt;script&gt;" in page
    assert "<script>" not in page


def test_long_lists_are_paged(client, zhang):
    for number in range(51):
        zhang.says(f"{number + 1}小时后提醒我办事")
    assert [client.get(f"/reminders?page={page}").text.count("办事") for page in (1, 2, "x", 10**30)] == [
        50,
        1,
        50,
        0,
    ]


@pytest.mark.parametrize("number", [7, 10**30])
def test_an_unknown_number_is_not_found(client, number):
    assert client.get(f"/requests/{number}").status_code == 404
    assert client.post(f"/reminders/{number}/cancel").status_code == 404


def test_a_reminder_that_has_rung_is_not_said_to_be_cancelled(client, bot, zhang):
    zhang.says("10分钟后提醒我喝水")
    bot.wait(minutes=11)
    page = client.post("/reminders/1/cancel", follow_redirects=True).text
    assert ("已经响过" in page, "已取消" in page) == (True, False)


def test_a_failed_delivery_can_be_retried(client, bot, zhang):
    outbox = bot.services.outbox
    outbox.put(Letter(zhang.chat, "交周报"))
    batch = outbox.next_batch(zhang.chat.account)
    outbox.claim(batch)
    outbox.settle(batch, Delivery.REFUSED, "not in the group")
    assert "not in the group" in client.get("/deliveries").text
    client.post(f"/deliveries/{batch[0].id}/retry")
    client.post(f"/deliveries/{batch[0].id}/retry")
    assert [message.text for message in bot.collect(bot.conversation.settle())] == ["交周报"]


def test_the_overview_and_the_metrics_agree_with_what_happened(client, bot, zhang):
    zhang.says("10分钟后提醒我喝水")
    zhang.says("明天下午3点提醒我开会")
    bot.wait(minutes=11)
    assert "100%" in client.get("/").text
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(client.get("/metrics").text)
        for sample in family.samples
    }
    assert samples["dingning_reminders_active",] == 1
    assert samples["dingning_requests_last_day", "direct"] == 2
    assert samples["dingning_reminder_lateness_seconds", "1"] == 0


@pytest.mark.parametrize(
    ("up", "scheduler", "code"), [(True, True, 200), (False, True, 503), (True, False, 503)]
)
def test_the_health_check_follows_the_links_and_the_scheduler(app, bot, up, scheduler, code):
    bot.services.monitor.status = lambda: Status([AccountStatus("a", "wechat", up)], scheduler, bot.now)
    assert app.test_client().get("/healthz").status_code == code


@pytest.mark.parametrize("call", ["", "@叮咛 ", "叮咛，"])
def test_a_pasted_message_is_read_with_or_without_the_bots_name(client, call):
    page = client.get("/requests", query_string={"text": f"{call}明天3点提醒我开会"}).text
    assert "<code>reminder_set" in page
