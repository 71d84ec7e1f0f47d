import socket
import sqlite3
import threading
from argparse import Namespace
from contextlib import closing

import pytest
from filelock import FileLock

from runtime.commands import doctor
from runtime.data_folder import sole_daemon
from runtime.health import checks, otlp
from runtime.settings import Settings
from tests.daemon import run_robot
from tests.standins.model import ModelServer, error, hangs, says
from tests.standins.web import WebServer


@pytest.fixture
def examine(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(checks.Workdays, "knows", lambda *_: True)  # Whatever year it is.

    def run(**settings):
        status = doctor.run(
            Namespace(config=None, data_dir=tmp_path / "data"), Settings.model_validate(settings)
        )
        return status, capsys.readouterr().out

    return run


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def test_a_fresh_install_is_well_and_nothing_is_created(examine, tmp_path):
    status, out = examine()
    assert (status, len(out.splitlines())) == (0, 7)
    assert list(tmp_path.iterdir()) == []


def test_broken_settings_are_a_fault(tmp_path):
    (tmp_path / "config.yaml").write_text("timezone: Mars/Base", encoding="utf-8")
    done = run_robot(tmp_path, "doctor")
    assert done.returncode == 1
    assert done.stdout.startswith("FAIL  settings:")
    assert "Asia/Shanghai" in done.stdout


def test_the_database_is_judged_and_left_as_it_was(examine, tmp_path):
    file = tmp_path / "my.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    for content, status, words in [
        (file.read_bytes(), 1, "upgrade Dingning"),
        (b"junk" * 500, 1, " restore FILE "),
        (b"", 0, "will be migrated"),
    ]:
        file.write_bytes(content)
        result = examine(database=f"sqlite:///{file}")
        assert (result[0], words in result[1], file.read_bytes()) == (status, True, content)


def test_each_model_gets_a_line_in_bounded_time_and_no_key_shows(examine, monkeypatch):
    monkeypatch.setattr(checks, "_MODEL_DEADLINE_S", 2)
    with ModelServer() as good, ModelServer() as locked, ModelServer() as stuck:
        good.always(says("ok"))
        locked.always(error(401, {"error": {"message": "bad key sk-secret"}}))
        stuck.always(hangs())
        servers = {"good": good, "locked": locked, "stuck": stuck}
        status, out = examine(
            models=[{"model": n, "base_url": s.base_url, "api_key": "sk-secret"} for n, s in servers.items()]
        )
    good_line, locked_line, stuck_line = out.splitlines()[-3:]
    assert (status, good_line[:2], stuck_line[:4]) == (1, "ok", "FAIL")
    assert "`api_key`" in locked_line
    assert "sk-secret" not in out


def test_accounts_are_reached_without_logging_in(examine, listener, tmp_path):
    port = listener.getsockname()[1]
    with WebServer() as web:
        status, out = examine(
            accounts=[
                {"platform": "wechat", "host": "127.0.0.1", "port": port},
                {"platform": "wecom", "bot_id": "b", "secret": "hush", "url": web.url.replace("http", "ws")},
                {"platform": "ilink", "base_url": web.url},
                {"platform": "onebot", "listen": f"127.0.0.1:{port}", "token": "hush"},
            ]
        )
    assert [line.split()[0] for line in out.splitlines()[-4:]] == ["ok", "ok", "FAIL", "FAIL"]
    assert (status, "scan the code" in out, "another program" in out) == (1, True, True)
    assert [(request.path, request.body) for request in web.requests] == [("/", b"")] * 2
    assert list(tmp_path.iterdir()) == []


def test_a_dashboard_port_that_is_taken_is_a_fault(examine, listener):
    listen = f"127.0.0.1:{listener.getsockname()[1]}"
    status, out = examine(dashboard={"listen": listen, "token": "hush"})
    assert (status, f"FAIL  dashboard: another program listens on {listen}" in out) == (1, True)


def test_no_platform_is_touched_where_a_daemon_may_run(examine, listener, tmp_path, monkeypatch):
    monkeypatch.setattr(doctor, "_STARTING_S", 0)
    accounts = [{"platform": "wechat", "host": "127.0.0.1", "port": listener.getsockname()[1]}]
    with sole_daemon(tmp_path / "data"):
        status, out = examine(accounts=accounts)
    assert (status, "FAIL  daemon" in out) == (1, True)
    with WebServer() as no_database:
        url = no_database.url.replace("http://", "postgresql://u:hush-hush@") + "/db?connect_timeout=2"
        status, out = examine(accounts=accounts, database=url)
    assert (status, "skip  account wechat" in out, "hush" in out) == (1, True, False)
    with pytest.raises(BlockingIOError):
        listener.accept()


def test_a_starting_daemon_outwaits_a_look_at_the_lock(tmp_path):
    look = FileLock(tmp_path / "dingning.lock", thread_local=False)
    taken = threading.Thread(target=look.acquire)
    taken.start()
    taken.join()
    threading.Timer(0.1, look.release).start()
    with sole_daemon(tmp_path):
        assert doctor.is_in_use(tmp_path)


def test_a_missing_extra_and_a_useless_url_say_how_to_mend_them(examine, monkeypatch):
    monkeypatch.setattr(otlp, "find_spec", lambda _: None)
    assert 'pip install ".[otlp]"' in examine(otlp={"endpoint": "http://127.0.0.1:4318"})[1]
    status, out = examine(notices={"urls": ["nosuch://token-123"]})
    assert (status, "entry 1" in out, "token-123" in out) == (1, True, False)
