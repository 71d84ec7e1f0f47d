from contextlib import closing

import pytest
from pydantic import RootModel
from sqlalchemy import inspect, select, text

from runtime.settings import Settings
from services.records import Records
from storage.copying import copy_database
from storage.database import StorageError, sqlite_url
from storage.migrate import open_database
from storage.outbox import Letter
from storage.tables.base import Base
from tests.daemon import run_robot
from tests.dialogue import START, TestBot
from tests.plugins import papers
from tests.postgresql.server import needs_server

pytestmark = needs_server


@pytest.fixture
def source(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(open_database(sqlite_url(tmp_path / "data" / "dingning.db"), durable=False)) as database:
        bot = TestBot(Settings(), database, START, True)
        for words in ("每天9点提醒我站会", "上班打卡", "记账 午饭 35", "明天9点提醒我交周报"):
            bot.member("zhang", "张三", group="team").says(words)
        chat = bot.member("zhang", "张三").chat
        owner = (chat, chat.member("zhang"), "张三")
        Records(database, bot.services.clock, RootModel[list[str]], "notes", *owner, True).add(
            RootModel(["看海"])
        )
        bot.services.parcels.put(Letter(chat, "名单"), papers.sheet())
        bot.services.close()
        with database.write() as session:
            session.execute(text("DELETE FROM reminders WHERE id = 2"))
        yield database


def contents(database):
    with database.read() as session:
        return {
            name: session.execute(select(table).order_by(*table.primary_key)).all()
            for name, table in Base.metadata.tables.items()
        }


def test_every_row_and_counter_is_copied_and_only_into_an_empty_database(source, url, tmp_path):
    (tmp_path / "config.yaml").write_text(f"database: {url.render_as_string(False)}", encoding="utf-8")
    first, second = run_robot(tmp_path, "copy-database"), run_robot(tmp_path, "copy-database")

    assert (first.returncode, second.returncode) == (0, 2), first.stderr
    assert "not empty" in second.stderr
    with closing(open_database(url)) as target, target.read() as session:
        copied = contents(target)
        assert copied == contents(source)
        assert len(copied["reminders"]) == len(copied["records"]) == 1
        assert copied["outbox"][-1].file_content == papers.sheet().content
        assert {*copied, "alembic_version"} == set(inspect(target.engine).get_table_names())
        assert session.scalar(text("SELECT nextval('reminders_id_seq')")) == 3


def test_a_copy_that_fails_leaves_nothing(source, url):
    with source.write() as session:
        session.execute(text("UPDATE reminders SET number = 'many'"))
    with closing(open_database(url)) as target:
        with pytest.raises(StorageError, match="nothing was copied"):
            copy_database(source, target)
        assert not any(contents(target).values())
