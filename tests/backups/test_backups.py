import os
import sqlite3
from argparse import Namespace
from contextlib import closing

import pytest

from runtime.commands import backup, restore
from runtime.errors import UsageError
from runtime.settings import Settings
from runtime.upkeep import back_up_daily
from storage.backups import back_up
from storage.database import Database, StorageError, sqlite_url
from storage.migrate import MIGRATIONS, known_revisions, open_database
from tests.daemon import DaemonProcess, run_robot, wechat_settings
from tests.standins.wechat import WeChatServer


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [value for [value] in connection.execute(statement)]


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def live(tmp_path, migrated_file):
    path = tmp_path / "数据 #1%20" / "dingning.db"
    back_up(migrated_file, path)
    return path


@pytest.fixture
def copy(tmp_path, migrated_file):
    back_up(migrated_file, tmp_path / "copy.db")
    return tmp_path / "copy.db"


def test_back_up_a_running_daemon_and_restore_after_it_is_killed(tmp_path):
    contents = "SELECT content FROM reminders"
    with WeChatServer() as server, DaemonProcess(tmp_path, wechat_settings(server)) as daemon:
        server.say("zhang", "3天后9点提醒我续费")
        server.wait_for(1)
        copy = tmp_path / run_robot(tmp_path, "backup").stdout.strip()
        assert names(tmp_path / "data" / "backups") == [copy.name]
        if os.name == "posix":
            files = [copy, *daemon.database_file.parent.glob("dingning.db*")]
            assert [path.stat().st_mode & 0o777 for path in files] == [0o600] * 4
        server.say("zhang", "4天后9点提醒我开会")
        server.wait_for(2)
        refused = run_robot(tmp_path, "restore", str(copy))
        assert refused.returncode == 2
        assert "stop it" in refused.stderr
    assert "already sent" in run_robot(tmp_path, "restore", str(copy)).stdout
    assert [path.name for path in (tmp_path / "data").glob("*dingning*.[dp]*")] == ["dingning.db"]
    assert sql(daemon.database_file, contents) == ["续费"]
    [kept] = copy.parent.glob("replaced-*.db")
    assert sql(kept, contents) == ["续费", "开会"]


def scribble(path):
    with path.open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda path: path.write_bytes(b""), "not a database"),
        (lambda path: path.write_bytes(b"name: x\n" * 200), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:20000]), "malformed|damaged"),
        (scribble, "malformed|damaged"),
        (lambda path: sql(path, "DROP TABLE reminders"), "it lacks reminders"),
        (lambda path: sql(path, "UPDATE alembic_version SET version_num='9999'"), "newer"),
        (lambda path: path.unlink(), "no file"),
    ],
)
def test_a_bad_backup_replaces_nothing(live, copy, spoil, why):
    spoil(copy)
    before = live.read_bytes()
    with pytest.raises((StorageError, UsageError), match=why):
        restore.run(Namespace(file=copy, data_dir=live.parent), Settings())
    assert live.read_bytes() == before
    assert set(names(live.parent)) <= {"dingning.db", "dingning.lock"}


def test_a_corrupt_database_is_replaced_and_kept_each_time(live, copy):
    for rubbish in (b"first", b"second"):
        live.write_bytes(rubbish)
        restore.run(Namespace(file=copy, data_dir=live.parent), Settings())
        assert sql(live, "PRAGMA integrity_check") == ["ok"]
    assert {path.read_bytes() for path in (live.parent / "backups").iterdir()} == {b"first", b"second"}


def test_a_backup_overwrites_only_an_earlier_one(live, copy, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_bytes(b"mine")
    for target in (notes, live, f"{live}-wal", notes / "below.db"):
        with pytest.raises((UsageError, StorageError)):
            backup.run(Namespace(file=str(target), data_dir=live.parent), Settings())
    assert notes.read_bytes() == b"mine"
    sql(live, "INSERT INTO preferences VALUES ('a', 'b', '{}')")
    backup.run(Namespace(file=str(copy), data_dir=live.parent), Settings())
    assert sql(copy, "SELECT owner FROM preferences") == ["b"]


@pytest.mark.parametrize("command", [backup, restore])
def test_postgresql_is_left_to_its_own_tools(command, tmp_path):
    with pytest.raises(UsageError, match="pg_dump"):
        command.run(Namespace(file=None, data_dir=tmp_path), Settings(database="postgresql://127.0.0.1/x"))


@pytest.fixture
def database(live):
    with closing(open_database(sqlite_url(live), durable=False)) as database:
        yield database


def test_daily_backups_rotate_and_spare_all_others(make_bot, live):
    bot, folder = make_bot(backups={"keep": 2}), live.parent / "backups"
    back_up(live, folder / "daily-mine.db")
    for _ in range(8):
        back_up_daily(bot.conversation.bot)
        bot.wait(hours=12)
    assert names(folder) == ["daily-2026-03-04.db", "daily-2026-03-05.db", "daily-mine.db"]


def test_the_admins_hear_once_that_backups_fail(bot, live):
    (live.parent / "backups").write_bytes(b"")
    for _ in range(3):
        back_up_daily(bot.conversation.bot)
    [notice] = bot.collect(bot.conversation.settle())
    assert notice.text.count("备份没有成功") == 1


def test_an_upgrade_takes_a_backup_first_or_does_not_happen(tmp_path):
    from alembic import command
    from alembic.config import Config

    path, revision = tmp_path / "old.db", "SELECT version_num FROM alembic_version"
    with closing(Database(sqlite_url(path))) as old, old.write() as session:
        config = Config(attributes={"connection": session.connection()})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0001")
    (tmp_path / "backups").write_bytes(b"")
    with pytest.raises(StorageError, match="not upgraded"):
        open_database(sqlite_url(path))
    assert sql(path, revision) == ["0001"]
    (tmp_path / "backups").unlink()
    open_database(sqlite_url(path)).close()
    assert sql(path, revision) == known_revisions()[-1:]
    assert sql(tmp_path / "backups" / "before-upgrade-0001.db", revision) == ["0001"]
