import shutil

import pytest

from runtime.settings import Settings
from storage.database import sqlite_url
from storage.migrate import open_database
from tests.dialogue import START, TestBot
from tests.standins.web import WebServer


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("schema") / "empty.db"
    open_database(sqlite_url(path)).close()
    return path


@pytest.fixture
def database(migrated_file, tmp_path):
    database = open_database(sqlite_url(shutil.copy(migrated_file, tmp_path / "test.db")), durable=False)
    yield database
    database.close()


@pytest.fixture(scope="session")
def no_internet():
    """Settings that send the outside services to a loopback server which has nothing."""
    with WebServer() as server:
        yield {"weather": {"base_url": server.url}, "news": {"feeds": [f"{server.url}/feed"]}}


@pytest.fixture
def make_bot(database, no_internet):
    """Takes settings as keywords. A second bot shares the first one's database, as after a restart."""
    bots = []

    def make(start=START, groups_start_full=True, **settings):
        bot = TestBot(
            Settings.model_validate({"admins": ["boss"], **no_internet, **settings}),
            database,
            start,
            groups_start_full,
        )
        if bots:
            bot.message_ids = bots[-1].message_ids
        bots.append(bot)
        return bot

    yield make
    for bot in bots:
        bot.services.close()


@pytest.fixture
def bot(make_bot):
    return make_bot()


@pytest.fixture
def zhang(bot):
    return bot.member("zhang", "张三", group="team")


@pytest.fixture
def li(bot):
    return bot.member("li", "李四", group="team")


@pytest.fixture
def boss(bot):
    """The bot's admin."""
    return bot.member("boss", "王总", group="team")
