import threading
from datetime import timedelta
from functools import partial

import pytest

from runtime.workers import FAST_WORKERS, Workers
from tests.pushes import tides
from tests.standins.web import WebServer

HIGH = {"tide": "满潮"}


@pytest.fixture
def server(monkeypatch):
    with WebServer() as server:
        monkeypatch.setattr(tides, "server", server)
        yield server


@pytest.fixture
def start(make_bot, server):
    return partial(make_bot, plugins=[tides.__name__])


@pytest.fixture
def bot(start):
    return start()


def test_a_retry_survives_a_restart_and_keeps_its_day(bot, boss, server, start):
    assert boss.says("每天23点59分推送潮汐").ok
    assert bot.wait_until("2026-03-03 00:00") == []
    server.routes["/tide"] = HIGH
    [push] = start(start="2026-03-03 00:01").wait(hours=1)
    assert "2026-03-02 满潮" in push.text


@pytest.mark.parametrize("when", ["每天10点", "今天10点"])
def test_it_is_reported_once_after_the_last_retry(bot, boss, server, when):
    boss.says(f"{when}推送潮汐")
    [report] = bot.wait(hours=12)
    assert (f"{report.at:%H:%M}", report.at_list, len(server.requests)) == ("10:15", "boss", 5)
    assert "潮汐服务" in report.text
    server.routes["/tide"] = HIGH
    assert len(bot.wait(days=1)) == (when == "每天10点")


def test_a_push_more_frequent_than_its_retries_is_still_reported(bot, boss):
    boss.says("每2分钟推送潮汐")
    assert "没有成功" in bot.wait(minutes=10)[0].text


@pytest.mark.parametrize("when", ["每天10点", "今天10点"])
def test_cancelling_stops_the_retries(bot, boss, server, when):
    boss.says(f"{when}推送潮汐")
    bot.wait_until("2026-03-02 10:00")
    assert boss.says("取消潮汐推送").ok
    assert bot.wait(days=2) == []
    assert len(server.requests) == 1


def test_a_push_that_is_switched_off_says_so_once_and_can_resume(bot, boss, server):
    server.routes["/tide"] = HIGH
    boss.says("每天10点推送潮汐")
    bot.services.switches.set(boss.chat, {"tides": False})
    [notice] = bot.wait(days=3)
    assert "恢复提醒 1" in notice.text
    bot.services.switches.set(boss.chat, {"tides": True})
    assert boss.says("恢复提醒 1").ok
    assert "满潮" in bot.wait(days=1)[0].text


def test_it_runs_with_its_creators_present_role(boss, zhang, server, start):
    assert not zhang.says("每天10点推送潮汐").ok
    assert boss.says("每天10点推送潮汐").ok
    [notice] = start(admins=[]).wait(days=3)
    assert "管理员" in notice.text
    assert server.requests == []


def test_a_hanging_service_delays_no_reminder_and_a_cancelled_push_stays_silent(bot, boss, server):
    arrived, release = threading.Semaphore(0), threading.Event()

    def hang(_):
        arrived.release()
        release.wait(20)
        return HIGH

    server.routes["/tide"] = hang
    pushes = FAST_WORKERS + 1
    for minute in range(pushes):
        boss.says(f"每天10:0{minute}推送潮汐")
    boss.says("10点半提醒我开会")
    workers = Workers(bot.conversation.bot.router, bot.services.inbox)
    bot.conversation.bot.on_request = workers.handle
    [reminder] = bot.wait(minutes=90)
    assert "开会" in reminder.text
    assert all(arrived.acquire(timeout=10) for _ in range(pushes))
    assert boss.says("取消提醒 1").ok
    release.set()
    for _ in range(1000):
        if workers.is_busy():
            threading.Event().wait(0.01)
    bot.conversation.clock.now += timedelta(seconds=1)
    assert "".join(said.text for said in bot.collect(bot.conversation.settle())).count("满潮") == pushes - 1
