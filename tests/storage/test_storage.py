import sqlite3
from datetime import timedelta
from importlib import import_module
from pkgutil import iter_modules

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import select

import storage.tables
from storage.database import StorageError, sqlite_url
from storage.migrate import known_revisions, open_database, stored_revision
from storage.outbox import Letter
from storage.pruning import delete_in_chunks, prune
from storage.splitting import split_text
from storage.tables.base import Base
from storage.tables.chats import TokenUseRow
from storage.tables.queues import Delivery, OutboxRow, Priority, RequestRow
from storage.tables.reminders import ReminderRow


def column(database, column):
    with database.read() as session:
        return list(session.scalars(select(column)))


def test_the_migrations_build_exactly_the_tables(database):
    for module in iter_modules(storage.tables.__path__):
        import_module(f"storage.tables.{module.name}")
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []
    assert stored_revision(database) == known_revisions()[-1]


def test_a_commit_is_durable(tmp_path):
    database = open_database(sqlite_url(tmp_path / "new.db"))
    with database.engine.connect() as connection:
        modes = [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")
        ]
    database.close()
    assert modes == ["wal", 2]


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / "notes.db").write_bytes(b"my notes" * 100)
    with pytest.raises(StorageError, match="not a database"):
        open_database(sqlite_url(tmp_path / "notes.db"))
    assert (tmp_path / "notes.db").read_bytes() == b"my notes" * 100


def test_a_unit_that_fails_writes_nothing_and_calls_nobody(database, zhang):
    called = []

    def fail():
        with database.unit():
            database.upsert(TokenUseRow, [{"chat": zhang.chat, "day": "2026-03-02", "tokens": 1}])
            database.after_commit(lambda: called.append(True))
            raise KeyError

    with pytest.raises(KeyError):
        fail()
    assert (column(database, TokenUseRow.day), called) == ([], [])


def test_pruning_keeps_all_that_is_still_owed(bot, zhang, database):
    zhang.says("10分钟后提醒我开会")
    zhang.says("100天后早上9点提醒我续费")
    bot.wait(hours=1)
    unfinished = bot.conversation.bot.store(zhang.message("帮助"))
    outbox = bot.services.outbox
    outbox.put(Letter(zhang.chat, "也许没送到", priority=Priority.PUSH), Letter(zhang.chat, "还在排队"))
    in_doubt = outbox.next_batch(zhang.chat.account)
    outbox.claim(in_doubt)
    outbox.settle(in_doubt, Delivery.UNKNOWN)
    database.upsert(TokenUseRow, [{"chat": zhang.chat, "day": "2026-03-02", "tokens": 1}])

    prune(database, bot.now - timedelta(days=1))
    assert len(column(database, RequestRow.id)) == 3
    prune(database, bot.now + timedelta(days=1))
    assert column(database, RequestRow.id) == [unfinished.id]
    assert sorted(column(database, OutboxRow.text)) == ["也许没送到", "还在排队"]
    assert column(database, ReminderRow.content) == ["续费"]
    assert column(database, TokenUseRow.day) == []


def test_deleting_goes_on_past_one_chunk(database, zhang):
    database.upsert(TokenUseRow, [{"chat": zhang.chat, "day": str(n), "tokens": n} for n in range(1201)])
    assert delete_in_chunks(database, TokenUseRow, TokenUseRow.tokens > 0) == 1200


@settings(derandomize=True, deadline=None)
@given(st.text("字a。，. \n", max_size=200), st.integers(4, 40))
def test_splitting_loses_only_white_space(text, limit):
    parts = split_text(text, limit)
    assert all(0 < len(part) <= limit for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


def test_an_old_sqlite_is_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(StorageError, match=r"older than 3\.35"):
        open_database(sqlite_url(tmp_path / "old.db"))
    assert not list(tmp_path.iterdir())
