"""A month that release f1ac0a2 stored gives the tables that it gave there.

It holds hours that were changed in mid-month, a grace, six-day and alternating weeks, a holiday, leave, 补卡, a
correction, an undone punch, a member taken off the roster, a night turnover, a group without hours and a private chat.
"""

import csv
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from storage.database import sqlite_url
from storage.migrate import open_database
from tests.clock.test_team import export

MONTH = Path(__file__).with_name("released")
SCHEMA = Path(__file__).parents[1] / "backups" / "releases" / "0005.sql"

pytestmark = pytest.mark.sqlite


def released(name):
    return (MONTH / name).read_text(encoding="utf-8")


@pytest.fixture
def database(tmp_path):
    with closing(sqlite3.connect(":memory:")) as old, closing(sqlite3.connect(tmp_path / "old.db")) as file:
        old.executescript(SCHEMA.read_text(encoding="utf-8"))
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'alembic_version'"
        old.executescript("".join(f"DELETE FROM {name};" for [name] in old.execute(tables)))
        old.executescript(released("rows.sql"))
        old.backup(file)
    with closing(open_database(sqlite_url(tmp_path / "old.db"), durable=False)) as database:
        yield database


@pytest.fixture
def bot(make_bot):
    bot = make_bot("2026-05-02 13:00")
    for member in ("zhang 张三 shop", "li 李四 shop", "wang 王五 shop", "zhao 赵六 night"):
        bot.member(*member.split())
    return bot


def tables(bot):
    askers = ("boss 王总 shop", "boss 王总 night", "li 李四 club", "zhang 张三")
    texts = (bot.member(*asker.split()).says("上月考勤表").text for asker in askers)
    # The note on hours to check stands below a table, and changes no row of it.
    return "\n\n".join(text.partition("\n工时待核对：")[0] for text in texts) + "\n"


def test_the_chat_shows_the_same_tables(bot):
    assert tables(bot) == released("chat.txt")


def test_a_new_rule_leaves_them_alone(bot):
    assert bot.member("boss", "王总", "shop").says("设置上班时间 7:00-20:00").ok
    assert tables(bot) == released("chat.txt")


def test_the_csv_starts_with_the_same_columns(database, tmp_path):
    before = list(csv.reader(released("days.csv").splitlines()))
    now = csv.reader(export(database, tmp_path, "--month", "2026-04").stdout.decode("utf-8-sig").splitlines())
    assert [row[: len(before[0])] for row in now] == before
