"""The real daemon, while its database cannot be written."""

import sqlite3
import sys
import time
from contextlib import closing, contextmanager

import pytest

from tests.daemon import DaemonProcess, wechat_settings
from tests.standins.wechat import WeChatServer, wait_until

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's file size")


@pytest.fixture
def server():
    with WeChatServer() as server:
        yield server


@pytest.fixture
def daemon(server, tmp_path):
    with DaemonProcess(tmp_path, wechat_settings(server, admins=["boss"])) as daemon:
        server.wait_for_subscriber(60)
        yield daemon


@contextmanager
def full_disk(daemon):
    """No file can be written: neither the database, nor the log, nor standard error."""
    import resource

    pid = daemon._process.pid
    soft, hard = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, hard))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (soft, hard))


@contextmanager
def write_lock(daemon):
    with closing(sqlite3.connect(daemon.database_file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def stored(daemon, query):
    with closing(sqlite3.connect(daemon.database_file)) as connection:
        return [value for [value] in connection.execute(query)]


def wait_until_settled(daemon, messages):
    wait_until(lambda: stored(daemon, "SELECT state FROM outbox") == ["sent"] * messages, 20)


@pytest.mark.parametrize(
    ("outage", "lasts_s"),
    [pytest.param(full_disk, 4, marks=linux_only), (write_lock, 11)],  # SQLite gives up on a lock after 10 s.
)
def test_nothing_is_confirmed_or_lost_while_the_database_fails(server, daemon, outage, lasts_s):
    server.say("zhang", "3秒后提醒我喝水")
    wait_until_settled(daemon, 1)
    with outage(daemon):
        server.say("li", "3天后早上9点提醒我续费")
        time.sleep(lasts_s)
        assert len(server.sent) == 1
        assert stored(daemon, "SELECT content FROM reminders") == ["喝水"]
    wait_until_settled(daemon, 3)
    [confirmation, push] = sorted(server.sent[1:])
    assert (confirmation.receiver, push.receiver) == ("li", "zhang")
    assert "续费" in confirmation.text
    assert "喝水" in push.text
    assert stored(daemon, "SELECT content FROM reminders") == ["喝水", "续费"]
    assert stored(daemon, "PRAGMA integrity_check") == ["ok"]
    assert daemon.stop() == 0
    assert "Stopped" in daemon.log


@linux_only
def test_a_send_whose_result_cannot_be_recorded_is_not_repeated(server, daemon):
    server.say("zhang", "3秒后提醒我喝水")
    server.wait_for(1)
    server.delay_next_ack(0.5)
    server.wait_for(2)
    with full_disk(daemon):
        time.sleep(1.5)
    wait_until_settled(daemon, 2)
    assert len(server.sent) == 2
