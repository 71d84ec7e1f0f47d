"""What waits in memory while the database fails, and what waits in the database for months."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from sqlalchemy import event, select
from sqlalchemy.exc import OperationalError

from runtime import daemon as daemon_module
from runtime import workers
from runtime.daemon import Daemon
from runtime.intake import Intake
from runtime.tenure import Tenure
from runtime.upkeep import tidy
from storage.outbox import Letter
from storage.pruning import prune
from storage.tables.base import Base
from storage.tables.queues import OutboxRow, Priority
from storage.tables.reminders import ReminderRow
from tests.standins.wechat import wait_until


@contextmanager
def unwritable(database):
    setting = "ON"
    event.listen(
        database.engine, "begin", lambda each: each.connection.execute(f"PRAGMA query_only={setting}")
    )
    yield
    setting = "OFF"


def column(database, which):
    with database.read() as session:
        return list(session.scalars(select(which).order_by(which.class_.id)))


@pytest.mark.sqlite
def test_trying_one_message_again_does_not_use_up_the_rate_limit(bot, database):
    intake, message = Intake(bot.conversation.bot, 3), bot.member("li", "李四").message("10分钟后提醒我开会")
    with unwritable(database):
        for _ in range(10):
            with pytest.raises(OperationalError):
                intake.admit(message)
    assert intake.admit(message) is not None


@pytest.mark.sqlite
def test_only_so_many_messages_wait_in_memory_and_chatter_gives_way(bot, database, monkeypatch):
    monkeypatch.setattr(daemon_module, "MAX_UNSTORED", 6)
    monkeypatch.setattr(workers, "_DATABASE_RETRY_S", 0.02)
    daemon, li = Daemon(bot.conversation.bot), bot.member("li", "李四")
    daemon.tenures[li.chat.account] = Tenure(li.chat.account, daemon.bot, None)
    for days in (10, 30):  # The room is there again for a second outage.
        with unwritable(database):
            daemon.receive(li.message(f"{days}天后9点提醒我办事{days}"))
            for _ in range(50):
                daemon.receive(li.message("哈哈", to_bot=False))
            for day in range(days + 1, days + 10):
                daemon.receive(li.message(f"{day}天后9点提醒我办事{day}"))
        wait_until(lambda: not daemon.is_busy())
    assert column(database, ReminderRow.content) == [f"办事{n}" for n in (10, 11, 12, 13, 30, 31, 32, 33)]


def test_a_reply_that_never_left_is_dropped_at_last_but_never_a_push(bot, zhang, database):
    bot.services.outbox.put(Letter(zhang.chat, "回复"), Letter(zhang.chat, "提醒", priority=Priority.PUSH))
    prune(database, bot.now + timedelta(days=365))
    assert column(database, OutboxRow.text) == ["提醒"]


def test_rows_level_off(bot, boss, zhang, li, database):
    assert boss.says("开启群聊记录").ok
    assert zhang.says("每天8点提醒@李四 吃药，没回就再叫").ok
    counts = []
    for _ in range(24):
        assert zhang.says("10分钟后提醒我开会").ok
        assert zhang.says("20分钟后提醒@李四 交表，没回就再叫").ok
        li.chats("今天天气不错")
        bot.wait(days=1)
        tidy(bot.conversation.bot)
        with database.read() as session:
            counts.append(
                {name: session.query(table).count() for name, table in Base.metadata.tables.items()}
            )
    # What was done is kept for longer than this test runs.
    assert counts[-1] | {"marks": 0} == counts[-5] | {"marks": 0}
    assert all(counts[-1][name] > counts[0][name] for name in ("inbox", "outbox", "reminders", "chat_lines"))
