"""What each release stored opens in this one. `scripts/release_dump.py` writes the dumps."""

import itertools
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from services.preferences import Preference
from storage.database import sqlite_url
from storage.migrate import known_revisions, open_database, stored_revision
from storage.tables.base import Base

DUMPS = sorted(Path(__file__).with_name("releases").glob("*.sql"))


@pytest.fixture(params=DUMPS, ids=lambda path: path.stem)
def released(request):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(request.param.read_text(encoding="utf-8"))
        yield connection


@pytest.fixture
def database(released, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as file:
        released.backup(file)
    with closing(open_database(sqlite_url(tmp_path / "old.db"), durable=False)) as database:
        yield database


@pytest.fixture
def bot(make_bot):
    bot = make_bot(start="2026-03-02 09:02")
    bot.message_ids = itertools.count(1000)  # Lower ones are in the dump, and would count as redelivered.
    return bot


def test_the_newest_schema_has_a_dump():
    assert DUMPS[-1].stem == known_revisions()[-1]


def test_every_row_is_still_there(released, database):
    assert stored_revision(database) == known_revisions()[-1]
    tables = {name for [name] in released.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    with database.read() as session:
        for name in tables - {"alembic_version", "sqlite_sequence"}:
            cursor = released.execute(f"SELECT * FROM {name}")
            rows, columns = cursor.fetchall(), ", ".join(f'"{column[0]}"' for column in cursor.description)
            assert rows, name
            assert session.connection().exec_driver_sql(f"SELECT {columns} FROM {name}").all() == rows
            assert len(session.execute(Base.metadata.tables[name].select()).all()) == len(rows)


def test_every_preference_reads_as_it_was_written(released, bot):
    kinds = {kind.section: kind for kind in Preference.__subclasses__()}
    for section, owner, value in released.execute("SELECT section, owner, value FROM preferences"):
        read = bot.services.preferences.get(owner, kinds[section]).model_dump(mode="json")
        assert read.items() >= json.loads(value).items()


def test_reminders_still_fire(bot):
    pushes = bot.wait_until("2026-03-03 16:00")

    def times(word):
        return [f"{push.at:%d %H:%M}" for push in pushes if word in push.text]

    assert times("站会") == ["02 10:00", "03 10:00"]
    assert times("开会") == ["03 15:00"]
    assert times("吃药")
    assert "给家里打电话" in bot.member("zhang", "张三").says("我的提醒").text


def test_totals_are_the_same(bot, boss, zhang, li):
    alone = bot.member("zhang", "张三")
    assert "63" in alone.says("这个月花了多少").text
    assert "2937" in alone.says("预算还剩多少").text.replace(",", "")
    assert "100" in zhang.says("AA结算").text
    assert "09:00" in zhang.says("打卡了吗").text
    assert "修好了导出乱码" in zhang.says("生成日报").text
    assert "报销单" in li.says("谁提到过报销").text


@pytest.mark.parametrize("released", [dump for dump in DUMPS if dump.stem >= "0010"], indirect=True)
def test_tasks_the_household_and_shifts_are_the_same(bot, boss, zhang, li):
    alone = bot.member("zhang", "张三")
    for member, question, word in [
        (li, "我有哪些任务", "报价单"),
        (li, "我这周什么班", "早班"),
        (boss, "待审批", "3月20日"),
        (zhang, "今天轮到谁", "洗碗"),
        (zhang, "拒收名单", "王总"),
        (alone, "还有啥没买", "鸡蛋"),
        (alone, "护照在哪", "书房"),
        (alone, "生日列表", "三月初八"),
        (alone, "谁还欠我钱", "500"),
        (alone, "我有哪些自动记账", "房租"),
        (alone, "有哪些项目账", "三亚游"),
    ]:
        assert word in member.says(question).text, question
