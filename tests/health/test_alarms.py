import threading
from datetime import timedelta

import pytest
from pydantic import SecretStr
from sqlalchemy.exc import OperationalError

from runtime.health import outside
from runtime.health.alarms import Alarms
from runtime.health.settings import NoticeSettings
from services.monitor import AccountStatus, Status
from storage.identity import Chat
from storage.outbox import Letter
from storage.tables.queues import Delivery, Priority
from tests.standins.smtp import SmtpServer
from tests.standins.web import WebServer
from tests.standins.wechat import wait_until


@pytest.fixture
def told(bot):
    texts = []
    bot.services.notices.send_outside = texts.append
    return texts


def report(bot, scheduler=True, **state):
    status = Status([AccountStatus("wx", "wechat", **state)], scheduler, bot.now)
    bot.services.monitor.status = lambda: status


def watch(bot, minutes, alarms=None):
    alarms = alarms or Alarms(bot.services, NoticeSettings())
    for _ in range(minutes):
        alarms.check_links()
        alarms.check_reminders()
        bot.wait(minutes=1)
    return alarms


def queue_push(bot, state, chat="team"):
    outbox = bot.services.outbox
    outbox.put(Letter(Chat("wx", chat, is_group=True), "喝水", priority=Priority.PUSH))
    batch = outbox.next_batch("wx")
    outbox.claim(batch)
    outbox.settle(batch, state)


def break_database(bot):
    with bot.services.database.engine.begin() as connection:
        connection.exec_driver_sql("ALTER TABLE outbox RENAME TO away")


def test_an_outage_is_told_once_and_so_is_its_end(bot, told):
    report(bot, up=False, detail="refused")
    alarms = watch(bot, 5)
    assert told == []
    watch(bot, 20, alarms)
    report(bot, up=True)
    watch(bot, 3, alarms)
    down, back = told
    assert "账号 wx" in down
    assert "refused" in down
    assert back == "账号 wx 已恢复连接。"


def test_an_outage_is_still_told_if_the_clock_is_put_back(bot, told):
    report(bot, up=False)
    alarms = watch(bot, 1)
    bot.conversation.clock.now -= timedelta(days=3)
    watch(bot, 6, alarms)
    assert len(told) == 1


def test_short_drops_and_standby_are_not_outages(bot, told):
    alarms = None
    for up in (False, True, False, True):
        report(bot, up=up)
        alarms = watch(bot, 4, alarms)
    report(bot, up=False, standby=True)
    queue_push(bot, Delivery.HELD)
    watch(bot, 15, alarms)
    assert told == []


def test_reminders_behind_a_dead_link_make_one_notice(bot, told):
    report(bot, up=False)
    alarms = None
    for _ in range(3):
        queue_push(bot, Delivery.UNKNOWN)
        alarms = watch(bot, 12, alarms)
    assert sum("还没送达" in text for text in told) == 1


def test_held_reminders_are_told_once_even_across_a_restart(bot, told):
    report(bot, up=True)
    queue_push(bot, Delivery.HELD)
    queue_push(bot, Delivery.HELD)
    watch(bot, 9)
    assert told == []
    watch(bot, 5)
    watch(bot, 5)
    [notice] = told
    assert "2 条提醒还没送达" in notice
    queue_push(bot, Delivery.HELD, chat="family")
    watch(bot, 12)
    assert "family" in told[1]


def test_a_notice_goes_outside_only_after_its_commit(bot, told):
    def rolled_back():
        with bot.services.database.write():
            bot.services.notices.tell_admins("作废")
            raise ValueError("undo")

    with pytest.raises(ValueError, match="undo"):
        rolled_back()
    with bot.services.database.write():
        bot.services.notices.tell_admins("算数")
        assert told == []
    assert told == ["算数"]


@pytest.mark.sqlite
def test_notices_go_outside_once_when_the_database_has_failed(bot, told):
    break_database(bot)
    for _ in range(3):
        with pytest.raises(OperationalError):
            bot.services.notices.tell_admins("模型没钱了")
    report(bot, scheduler=False, up=True)
    alarms = Alarms(bot.services, NoticeSettings.model_construct(down_after_s=0))
    alarms.check_work()
    alarms.check_work()
    assert len(told) == 2
    assert "数据库" in told[1]


def test_a_webhook_is_tried_again_and_mail_arrives(monkeypatch):
    monkeypatch.setattr(outside, "RETRY_AFTER_S", [0.01])
    with WebServer() as web, SmtpServer() as smtp:
        web.routes["/hook"] = lambda _: (503 if len(web.requests) == 1 else 200, "")
        mail = f"mailto://127.0.0.1:{smtp.port}?from=bot@example.com&to=ops@example.com"
        for url in (web.url.replace("http", "json") + "/hook", mail):
            outside.Courier("a URL", SecretStr(url), "叮咛", threading.Event()).post("掉线 <b>")
        wait_until(lambda: len(web.requests) == 2 and smtp.mails, 20)
    assert web.requests[1].json["message"] == "掉线 <b>"
    assert "掉线 <b>" in smtp.mails[0].get_body(["plain"]).get_content()


def test_status_is_for_admins_and_keeps_the_reason_out_of_groups(bot, boss, zhang):
    report(bot, up=False, detail="192.168.1.20 refused")
    assert not zhang.says("状态").ok
    assert "账号 wx：掉线\n" in boss.says("状态").text
    private = bot.member("boss", "王总").says("查看运行状态").text
    assert private.startswith("运行有异常")
    assert "192.168.1.20" in private
