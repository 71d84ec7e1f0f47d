"""The settings, `doctor`, and the two rehearsals that must call no tool."""

from argparse import Namespace

import pytest

from runtime.commands import doctor
from runtime.errors import UsageError
from runtime.evaluation.casebook import Case
from runtime.evaluation.trial import play
from runtime.rehearsing import rehearse
from runtime.settings import Settings
from runtime.settings_file import load_settings
from tests.mcp.servers import COUNT, DOWN, TOKEN
from tests.standins.model import calls, says


def test_doctor_checks_each_server_and_calls_no_tool(stock, plain, tmp_path, capsys):
    servers = [
        plain.settings,
        stock.settings | {"name": "web", "tools": ["count_stock"]},
        stock.settings | {"name": "typo", "read_only": ["count"]},
        stock.settings | {"name": "locked", "headers": {"Authorization": "Bearer wrong"}},
        {"name": "absent", "command": ["no-such-program --flag"]},
        {"name": "crash", "command": ["python", "-c", "import sys; sys.exit(sys.argv[2])", "--key", TOKEN]},
    ]
    status = doctor.run(Namespace(config=None, data_dir=tmp_path / "data"), Settings(mcp=servers))
    lines = capsys.readouterr().out.splitlines()[-6:]
    wanted = [
        ("ok    mcp stock", "2 tools; read-only: count_stock; need a confirmation: take_stock"),
        ("ok    mcp web", "1 tool; read-only: count_stock"),
        ("FAIL  mcp typo", "it offers no tool count"),
        ("FAIL  mcp locked", "HTTP 401"),
        ("FAIL  mcp absent", "no program no-such-program; write each word as an item"),
        ("FAIL  mcp crash", "(***)"),
    ]
    for line, (opening, words) in zip(lines, wanted, strict=True):
        assert (line.startswith(opening), words in line) == (True, True), line
    assert (status, stock.calls, plain.calls) == (1, [], [])


def test_the_dashboards_trial_calls_no_tool_and_leaves_the_question_open(bot, boss, stock):
    boss.says("调用 stock take_stock item=螺丝 count=1")
    for text in ("确认", "调用 stock count_stock item=螺丝", "帮助 stock"):
        trial = rehearse(bot.conversation.bot, boss.message(text))
        assert (trial.would_ask, [message.text for message in trial.messages]) == (["stock工具"], [DOWN])
    assert stock.calls == []
    assert boss.says("确认").ok


def test_eval_starts_no_server(plain, model, models, no_internet):
    model.script(calls((COUNT, {"item": "螺丝"})), says("查不了"))
    settings = Settings(mcp=[plain.settings | {"role": "member"}], models=models, **no_internet)
    play(Case(feature="chat", text="仓库里螺丝还剩多少"), settings)
    assert (len(model.requests), plain.pids) == (2, [])


@pytest.mark.parametrize(
    ("entries", "complaint"),
    [
        ("{name: a}", "either `command` or `url`"),
        ("{name: a, command: [x], url: 'http://127.0.0.1/mcp'}", "either `command` or `url`"),
        ("{name: a, url: 'ftp://127.0.0.1'}", "url"),
        ("{name: a, command: [x], readonly: [y]}", "read_only"),
        ("{name: a, command: python stock.py}", "list"),
        ("{name: a, command: [python，stock.py]}", "ASCII commas"),
        ("{name: a, command: [x], read_only: [b，c]}", "ASCII commas"),
        ("{name: a b, command: [x]}", "up to 20 letters"),
        ("{name: a, command: [x]}, {name: A, command: [y]}", "that name is taken"),
    ],
)
def test_a_mistake_in_the_settings_is_named(tmp_path, entries, complaint):
    (tmp_path / "config.yaml").write_text(f"mcp: [{entries}]", encoding="utf-8")
    with pytest.raises(UsageError, match=complaint):
        load_settings(tmp_path / "config.yaml").registry()


def test_a_command_runs_beside_the_settings_file(tmp_path):
    (tmp_path / "config.yaml").write_text("mcp: [{name: a, command: [python, a.py]}]", encoding="utf-8")
    assert load_settings(tmp_path / "config.yaml").mcp[0].folder == tmp_path
