"""What keeps processes on one database out of each other's way."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import text
from sqlalchemy.exc import OperationalError

from runtime.bot import Account, Bot
from runtime.daemon import Daemon
from runtime.settings import Settings
from services.clock import real_clock
from storage.identity import Chat
from storage.migrate import known_revisions, open_database, stored_revision
from storage.outbox import Letter
from storage.postgresql import AccountLock
from tests.daemon import wechat_settings
from tests.postgresql.server import administer, needs_server
from tests.standins.wechat import WeChatServer, wait_until


@needs_server
def test_processes_that_start_together_migrate_once_and_write_in_turn(url):
    with ThreadPoolExecutor(3) as pool:
        databases = list(pool.map(open_database, [url] * 3))
        with databases[0].write() as session:
            session.execute(text("CREATE TABLE numbers (number int)"))

        def count(database):
            for _ in range(30):
                with database.write() as session:
                    session.execute(
                        text("INSERT INTO numbers SELECT coalesce(max(number), 0) + 1 FROM numbers")
                    )

        list(pool.map(count, databases))
    with databases[0].read() as session:
        assert session.scalar(text("SELECT max(number) FROM numbers")) == 90
    assert stored_revision(databases[0]) == known_revisions()[-1]
    for database in databases:
        database.close()


@needs_server
def test_nothing_is_written_under_a_lock_that_was_lost(url):
    with closing(AccountLock(url, "a")) as lock, closing(AccountLock(url, "a")) as rival:
        assert lock.acquire()
        administer(
            f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{url.database}'"
        )
        assert rival.acquire()
        with closing(open_database(url)) as database, database.fenced([lock.confirm]):
            for _ in range(2):
                with pytest.raises(OperationalError), database.write():
                    pytest.fail("the transaction began")


@needs_server
def test_a_standby_says_so_and_sends_only_after_it_has_taken_over(url, tmp_path):
    with WeChatServer() as server, closing(open_database(url)) as database:
        settings = Settings.model_validate(wechat_settings(server))
        rival = AccountLock(url, "wechat")
        assert rival.acquire()
        accounts = {"wechat": Account(settings.accounts[0].connect(tmp_path))}
        daemon = Daemon(Bot(settings, database, real_clock, accounts))
        daemon.bot.services.outbox.put(Letter(Chat.parse("wechat:private:zhang"), "你\0好"))
        daemon.start()
        try:
            assert daemon.status().healthy
            assert daemon.status().accounts[0].standby
            assert not server.funcs
            rival.close()
            assert server.wait_for(1)[0].text == "你好"
            wait_until(lambda: daemon.status().accounts[0].up)
            assert not daemon.status().accounts[0].standby
        finally:
            daemon.stop()


def test_only_the_rows_of_held_accounts_are_due(bot, zhang):
    zhang.says("10分钟后提醒我喝水")
    firing, later = bot.services.firing, bot.now + timedelta(hours=1)
    for others in ([], ["term"], ["termina_"]):
        firing.fire_due(later, others)
        assert firing.next_due(others) is None
    assert firing.next_due(["other", "terminal"]) == bot.now + timedelta(minutes=10)
    firing.fire_due(later, ["terminal"])
    assert firing.next_due() is None
