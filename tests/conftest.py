import gc
import os
import shutil
from contextlib import closing

import pytest
from sqlalchemy import event
from sqlalchemy.util import LRUCache

from runtime.settings import Settings
from storage.database import Database, sqlite_url
from storage.migrate import open_database
from tests.dialogue import START, TestBot
from tests.postgresql.server import empty, new_database
from tests.standins.web import WebServer


def pytest_configure(config):
    gc.set_threshold(20_000)  # Full collections of so large a heap are slow, and the default asks for many.
    config.addinivalue_line("markers", "database: uses the `database` fixture, so it can run on PostgreSQL")
    config.addinivalue_line("markers", "sqlite: about SQLite itself, so `database` is never PostgreSQL")


def pytest_itemcollected(item):
    if "database" in item.fixturenames and not item.get_closest_marker("sqlite"):
        item.add_marker("database")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))


def _refuse_skip(report):
    if report.skipped and os.environ.get("DINGNING_NO_SKIPS") == "1" and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"DINGNING_NO_SKIPS forbids this skip: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("schema") / "empty.db"
    open_database(sqlite_url(path)).close()
    return path


@pytest.fixture(scope="session")
def worker_postgresql():
    with new_database() as url, closing(open_database(url, durable=False)) as database:
        yield url, database


@pytest.fixture(scope="session")
def share_statements():
    """Compiling the same statements anew for each test's engine would take a fifth of the tests' time."""
    compiled, dialects = LRUCache(2000), {}

    def share(engine):
        engine.connect().close()  # A dialect learns its server's ways at the first connection.
        engine.dialect = dialects.setdefault(engine.name, engine.dialect)  # It is part of a statement's key.
        engine.update_execution_options(compiled_cache=compiled)

    return share


@pytest.fixture
def database(request, migrated_file, share_statements, tmp_path):
    """On SQLite, unless DINGNING_TEST_POSTGRES holds a server's URL."""
    if os.environ.get("DINGNING_TEST_POSTGRES") and not request.node.get_closest_marker("sqlite"):
        url, cleaner = request.getfixturevalue("worker_postgresql")
        empty(cleaner)
    else:
        url = sqlite_url(shutil.copy(migrated_file, tmp_path / "test.db"))
    # A new engine each time, or the listeners of all earlier bots would hear every statement.
    database = Database(url, durable=False)
    if database.is_sqlite:  # PostgreSQL keeps no order unless asked, so relying on one must fail here too.
        event.listen(
            database.engine, "connect", lambda link, _: link.execute("PRAGMA reverse_unordered_selects=ON")
        )
    share_statements(database.engine)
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
