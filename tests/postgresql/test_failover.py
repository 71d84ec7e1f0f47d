"""Real daemons on one database."""

import time
from collections import Counter
from contextlib import closing

import pytest
from sqlalchemy import text

from storage.migrate import open_database
from tests.daemon import DaemonProcess, wechat_settings
from tests.postgresql.server import administer, needs_server
from tests.standins.wechat import WeChatServer, wait_until

pytestmark = needs_server

PEOPLE = {f"member{number}": f"成员{number}" for number in range(8)}


@pytest.fixture
def server():
    with WeChatServer() as server:
        for member, name in PEOPLE.items():
            server.add_contact(member, name)
        yield server


def daemon_in(folder, server, url):
    folder.mkdir()
    return DaemonProcess(folder, wechat_settings(server, database=url.render_as_string(hide_password=False)))


def pushes(server):
    return Counter(sent.receiver for sent in server.sent if "喝水" in sent.text and "好的" not in sent.text)


def test_a_standby_takes_over_from_a_killed_daemon_and_loses_no_reminder(server, url, tmp_path):
    with daemon_in(tmp_path / "a", server, url) as active:
        active.wait_for_output("is connected")
        with daemon_in(tmp_path / "b", server, url) as standby:
            standby.wait_for_output("standing by")
            for number, member in enumerate(PEOPLE):
                server.say(member, f"{4 + number // 2}秒后提醒我喝水")
            server.wait_for(len(PEOPLE))
            wait_until(lambda: pushes(server), 20)
            before = len(server.sent)
            server.delay_next_ack(1)
            server.wait_for(before + 1)
            assert "is connected" not in standby.output
            active.kill()
            standby.wait_for_output("is connected", timeout=10)
            wait_until(lambda: len(pushes(server)) == len(PEOPLE), 20)
            with closing(open_database(url)) as database, database.read() as session:
                wait_until(lambda: not session.scalar(text("SELECT 1 FROM outbox WHERE state != 'sent'")))

    assert pushes(server).total() <= len(PEOPLE) + 1
    assert "Traceback" not in active.output + standby.output


def test_a_daemon_rests_while_the_database_is_away_and_then_carries_on(server, url, tmp_path):
    with daemon_in(tmp_path / "a", server, url) as daemon:
        daemon.wait_for_output("is connected")
        server.say("member0", "5秒后提醒我喝水")
        server.wait_for(1)
        administer(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS false")
        administer(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{url.database}'")
        daemon.wait_for_output("out of reach")
        time.sleep(5)
        assert not pushes(server)
        administer(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS true")
        wait_until(lambda: pushes(server), 20)
        server.say("member1", "1小时后提醒我下班")
        server.wait_for(lambda sent: "下班" in sent.text)
        assert daemon.stop() == 0

    assert pushes(server) == {"member0": 1}
