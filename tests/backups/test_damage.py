import os
import shutil
from argparse import Namespace
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text

from runtime.commands import start_afresh
from runtime.data_folder import stored_database
from runtime.health.checks import check_database
from runtime.recovery import with_remedy
from runtime.settings import Settings
from runtime.upkeep import back_up_daily
from storage import soundness
from storage.backups import back_up, newest_good
from storage.database import sqlite_url
from storage.migrate import known_revisions, open_database
from storage.soundness import LostDatabase, examine
from tests.backups.damages import (
    DAMAGES,
    cut_off,
    fingerprints,
    paste,
    printed_command,
    root_pages,
    zero_page,
)
from tests.backups.test_backups import names, sql
from tests.daemon import run_robot

pytestmark = pytest.mark.sqlite
OWNERS = "SELECT owner FROM preferences WHERE section = 'test'"


def store(file, owner):
    sql(file, f"INSERT INTO preferences (section, owner, value) VALUES ('test', '{owner}', '{{}}')")


def start(file):
    open_database(sqlite_url(file), durable=False).close()


@pytest.fixture
def live(tmp_path, migrated_file):
    folder = tmp_path / "我的  数据"
    folder.mkdir()
    file = Path(shutil.copy(migrated_file, folder / "dingning.db"))
    store(file, "zhang")
    back_up(file, folder / "backups" / "daily-2026-03-01.db")
    return file


@pytest.fixture(params=["small", "large"])
def any_size(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(soundness, "READ_WHOLE_BELOW", 0)


@pytest.mark.parametrize("damage", DAMAGES)
def test_the_start_and_the_doctor_refuse_it_and_touch_nothing(live, damage, any_size):
    DAMAGES[damage](live)
    before = fingerprints(live)
    with pytest.raises(LostDatabase):
        start(live)
    with pytest.raises(LostDatabase):
        check_database(Settings(), live.parent)
    assert fingerprints(live) == before


def test_no_table_or_index_can_lose_its_root_unseen(live, any_size):
    whole, unseen = live.read_bytes(), set(root_pages(live))
    for name, page in root_pages(live).items():
        live.write_bytes(whole)
        zero_page(live, page)
        try:
            examine(live)
        except LostDatabase:
            unseen.remove(name)
    assert not unseen


def test_half_a_page_cut_off_is_seen(live, any_size):
    cut_off(2000, live)
    with pytest.raises(LostDatabase):
        start(live)


def test_damage_that_a_command_trips_over_is_named(live):
    opened = stored_database(Settings(), live.parent)
    zero_page(live, root_pages(live)["records"])
    with pytest.raises(LostDatabase), opened as database:
        database.rows(text("SELECT * FROM records"))


def test_an_operators_own_tables_are_no_damage(live, any_size):
    sql(live, "CREATE TABLE mine (name TEXT PRIMARY KEY, size) WITHOUT ROWID")
    sql(live, "CREATE INDEX big ON mine (size)\nwhere size > 9")
    assert examine(live) == known_revisions()[-1]


@pytest.fixture
def crashed(live, tmp_path):
    """As a kill leaves it: the latest writes, and pages past the file's end, are only in the log."""
    with closing(soundness.connect(live)) as writer:
        writer.execute(
            "INSERT INTO preferences (section, owner, value) VALUES ('test', 'li', zeroblob(99999))"
        )
        return shutil.copytree(live.parent, tmp_path / "crashed") / live.name


def test_a_crash_is_no_damage(crashed, any_size):
    start(crashed)
    assert sorted(sql(crashed, OWNERS)) == ["li", "zhang"]


@pytest.mark.parametrize("damage", ["inbox's root zeroed", "emptied", "missing"])
def test_the_log_of_a_crash_is_kept_too(crashed, damage):
    DAMAGES[damage](crashed)
    before = fingerprints(crashed)
    with pytest.raises(LostDatabase):
        start(crashed)
    assert "dingning.db-wal" in before
    assert fingerprints(crashed) == before


def test_the_printed_command_restores_the_newest_good_backup_from_any_folder(live, tmp_path):
    store(live, "li")
    for day in (2, 3):
        back_up(live, live.parent / "backups" / f"daily-2026-03-0{day}.db")
    DAMAGES["outbox's root zeroed"](live.parent / "backups" / "daily-2026-03-03.db")
    DAMAGES["emptied"](live)
    refusal, doctor = (
        run_robot(tmp_path, name, "--data-dir", live.parent.name) for name in ("run", "doctor")
    )
    assert (refusal.returncode, doctor.returncode) == (2, 1)
    assert "unusable: daily-2026-03-03.db" in refusal.stderr
    command = printed_command(refusal.stderr, "restore")
    assert command == printed_command(doctor.stdout, "restore")
    assert "daily-2026-03-02.db" in paste(command, live.parent).stdout
    start(live)
    assert sorted(sql(live, OWNERS)) == ["li", "zhang"]


def test_the_newest_is_found_though_copying_renewed_the_files_times(live):
    folder = live.parent / "backups"
    for name in ("manual-20260305T010000Z.db", "daily-2026-03-02.db", "replaced-20260309T010000Z.db"):
        back_up(live, folder / name)
        os.utime(folder / name, (2e9, 2e9))
    assert newest_good(folder, known_revisions()) == (folder / "manual-20260305T010000Z.db", [])


def test_with_no_good_backup_none_is_named(live):
    for file in (live, live.parent / "backups" / "daily-2026-03-01.db"):
        DAMAGES["garbage"](file)
    with pytest.raises(LostDatabase) as refusal:
        start(live)
    remedy = with_remedy(refusal.value, Namespace(config=None, data_dir=live.parent))
    assert "no good backup" in remedy
    assert " restore FILE " in remedy


def test_starting_afresh_deletes_nothing(live):
    DAMAGES["garbage"](live)
    before = fingerprints(live)
    start_afresh.run(Namespace(data_dir=live.parent), Settings())
    start(live)
    assert sql(live, OWNERS) == []
    [kept] = (live.parent / "backups").iterdir()
    assert names(kept) == sorted(before)
    assert fingerprints(kept / live.name)[live.name] == before[live.name]


def test_only_our_own_backups_stop_a_first_start(live):
    folder = live.parent / "backups"
    sql(folder / "shop.db", "CREATE TABLE stock (name)")
    (folder / "daily-2026-03-01.db").rename(folder / "mine.db")
    live.unlink()
    with pytest.raises(LostDatabase, match="missing"):
        start(live)
    (folder / "mine.db").unlink()
    start(live)
    assert examine(live) == known_revisions()[-1]


@pytest.fixture
def database(live):
    with closing(open_database(sqlite_url(live), durable=False)) as database:
        yield database


def test_damage_while_it_runs_displaces_no_backup_and_is_told_daily(make_bot, live):
    bot, folder = make_bot(backups={"keep": 1}), live.parent / "backups"
    bot.services.database.drop_old_pages()
    zero_page(live, root_pages(live)["records"])
    told = []
    for _ in range(2):
        back_up_daily(bot.conversation.bot)
        back_up_daily(bot.conversation.bot)
        told += bot.collect(bot.conversation.settle())
        bot.wait(hours=24)
    assert [notice.text.count("已损坏") for notice in told] == [1, 1]
    assert names(folder) == ["daily-2026-03-01.db"]
