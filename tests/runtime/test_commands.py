import json
import sqlite3
import sys
from contextlib import closing

import pytest

import robot
from runtime.logs import configure_logs
from tests.daemon import ROOT, DaemonProcess, run_robot

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
NOW = "2026-03-02T09:00:00"
REQUEST = {"at": NOW, "sender": "zhang", "name": "张三", "group": "team"}


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, which is quicker, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["robot.py", *arguments])
        return robot.main(), *capsys.readouterr()

    yield run
    with capsys.disabled():
        configure_logs([], level="WARNING")


def jsonl(*lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


def parsed(output):
    return [json.loads(line) for line in output.splitlines()]


def test_replay_reads_and_writes_utf8_in_any_locale_and_stores_nothing(tmp_path):
    request = REQUEST | {"text": "明天下午3点提醒@李四 开会", "mentions": {"li": "李四"}}
    script = "\ufeff" + json.dumps(request, ensure_ascii=False) + "\r\n\r\n"
    script += jsonl(REQUEST | {"text": "中午吃什么", "to_bot": False}, {"at": "2026-03-04T00:00:00"})
    reply, push = parsed(run_robot(tmp_path, "replay", "-", stdin=script, env=ASCII_LOCALE).stdout)

    assert "开会" in reply.pop("text")
    assert "开会" in push.pop("text")
    calls = [{"name": "reminder_set", "via": "direct", "ok": True, "writes": True}]
    assert reply == {"at": NOW, "line": 1, "chat": "team", "at_list": "zhang", "calls": calls}
    assert push == {"at": "2026-03-03T15:00:00", "line": None, "chat": "team", "at_list": "li", "calls": []}
    assert not list(tmp_path.iterdir())


def test_replay_takes_numeric_ids_and_half_an_emoji(command, tmp_path):
    script = jsonl({"at": NOW, "sender": 7, "text": "1小时后提醒我喝水\ud83d"}, REQUEST | {"text": ""})
    (tmp_path / "talk.jsonl").write_text(script, encoding="utf-8")
    confirmation, greeting = parsed(command("replay", "talk.jsonl")[1])
    assert (confirmation["chat"], confirmation["calls"][0]["ok"]) == ("7", True)
    assert greeting["line"] == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{oops", "line 2: not JSON"),
        (b"[]", "line 2"),
        (b'{"text": "x"}', "line 2: `at`"),
        (b'{"at": "2026-03-03T09:00", "text": "x"}', "needs a `sender`"),
        (b'{"at": "2026-03-01T09:00"}', "line 2: `at` is earlier"),
        (b'{"at": "9999-12-31T23:59"}', "line 2: the time"),
        ('{"text": "开会"}'.encode("gbk"), "not UTF-8"),
    ],
)
def test_replay_names_a_mistake_before_it_plays_anything(command, tmp_path, line, cause):
    (tmp_path / "talk.jsonl").write_bytes(jsonl(REQUEST | {"text": "帮助"}).encode() + line)
    status, output, errors = command("replay", "talk.jsonl")
    assert (status, output) == (2, "")
    assert cause in errors


def test_explain_reads_its_argument_in_any_locale_and_changes_nothing(tmp_path):
    text = "叮咛，明天下午3点提醒我开会"
    [reading] = parsed(run_robot(tmp_path, "explain", text, "--now", NOW, env=ASCII_LOCALE).stdout)
    assert reading["text"] == text
    assert reading["times"] == [{"text": "明天下午3点", "kind": "instant", "start": "2026-03-03T15:00:00"}]
    assert reading["call"]["name"] == "reminder_set"
    assert "叮咛" not in str(reading["call"])
    assert not list(tmp_path.iterdir())


def test_explain_answers_each_line(tmp_path):
    lines = jsonl({"text": "周五"}, {"text": "周五", "prefer": "past"}, {"text": "啊" * 4001}, {"text": ""})
    future, past, long, empty = parsed(run_robot(tmp_path, "explain", "-", "--now", NOW, stdin=lines).stdout)
    assert (future["times"][0]["start"], past["times"][0]["start"]) == ("2026-03-06", "2026-02-27")
    assert (long["call"], empty["times"]) == (None, [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["replay", "absent.jsonl"], "cannot read absent.jsonl"),
        (["explain", "帮助", "--config", "absent.yaml"], "cannot read absent.yaml"),
        (["explain", "帮助", "--now", "0001-01-01"], "must lie between"),
        (["explain", "啊" * 4001], "longer than 4000"),
        (["init", "--config", "absent/config.yaml"], "cannot write"),
        (["trace", "1"], "no database"),
    ],
)
def test_a_mistake_ends_with_status_2_and_one_line(command, tmp_path, arguments, cause):
    status, output, errors = command(*arguments)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "url", ["mysql://me:hunter2@db/x", "sqlite://", "hunter2", "postgresql://me:hunter2@db:x/y"]
)
def test_a_database_of_another_kind_is_refused_without_its_password(command, tmp_path, url):
    (tmp_path / "config.yaml").write_text(f"database: {url}", encoding="utf-8")
    status, _, errors = command("trace", "1")
    assert status == 2
    assert "must be a URL" in errors
    assert "hunter2" not in errors


def test_init_writes_the_template_and_never_overwrites(command, tmp_path):
    assert command("init")[0] == 0
    assert (tmp_path / "config.yaml").read_bytes() == (ROOT / "config.yaml.template").read_bytes()
    (tmp_path / "config.yaml").write_bytes(b"mine")
    assert command("init")[0] == 2
    assert (tmp_path / "config.yaml").read_bytes() == b"mine"


def test_the_terminal_chat_fires_live_and_leaves_a_trace(command, tmp_path):
    with DaemonProcess(tmp_path) as daemon:
        daemon.type("1秒后提醒我喝茶")
        daemon.wait_for_output("⏰ 喝茶")
    status, output, _ = command("trace", "1")
    assert status == 0
    assert "function reminder_set: ok" in output
    assert "delivery: sent" in output
    assert command("trace", "99")[0] == 2


def test_piped_lines_are_all_answered_and_a_newer_database_is_left_untouched(tmp_path):
    folder = tmp_path / "my {data} 100%"
    chat = run_robot(tmp_path, "--data-dir", folder, stdin="1小时后提醒我喝茶\n我的提醒\n", env=ASCII_LOCALE)
    assert (chat.returncode, chat.stderr, chat.stdout.count("喝茶")) == (0, "", 2)

    with closing(sqlite3.connect(folder / "dingning.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    before = (folder / "dingning.db").read_bytes()
    refused = run_robot(tmp_path, "--data-dir", folder)
    assert refused.returncode == 2
    assert "newer" in refused.stderr
    assert (folder / "dingning.db").read_bytes() == before
