import subprocess
import sys
from pathlib import Path

import pytest

from function_calls.catalog import FEATURES
from function_calls.llm.tools import tool_schema
from function_calls.registry import Registry
from runtime.commands import eval as command
from runtime.conversation import Conversation
from runtime.errors import UsageError
from runtime.evaluation.casebook import Case, load_cases
from runtime.evaluation.trial import prepare
from runtime.settings import Settings
from tests.llm.scripts import ASK, SET, TALK, setting
from tests.standins.model import calls, error, says

OFFERED = {name: function for name, function in Registry(FEATURES).functions.items() if function.for_model}
LABELS = [call for case in load_cases() for call in case.calls]


def test_the_cases_cover_exactly_the_functions_that_a_model_is_offered():
    assert {call.name for call in LABELS} == set(OFFERED)


def test_a_label_names_only_arguments_and_choices_that_a_model_is_shown():
    for call in LABELS:
        shown = tool_schema(OFFERED[call.name])["function"]["parameters"]["properties"]
        for name, value in [*call.args.items(), *(call.or_args or {}).items()]:
            assert name in shown, call
            assert value in shown[name].get("enum", [value]), call


@pytest.mark.parametrize("case", load_cases(), ids=lambda case: case.text)
def test_a_case_reaches_the_model_and_its_label_passes_the_guards(
    case, server, models, database, no_internet
):
    settings = Settings.model_validate({"models": models, **no_internet})
    conversation = Conversation(settings, database, case.at.replace(tzinfo=settings.timezone))
    message = prepare(case, conversation)
    assert not server.requests
    if case.calls:
        server.script(calls(*((call.name, call.args) for call in case.calls)), says(""))
        entries = [entry for said in conversation.hear(message) for entry in said.calls]
        conversation.bot.services.close()
        functions = conversation.bot.router.registry.functions
        assert [entry["call"]["name"] for entry in entries] == [call.name for call in case.calls]
        # A query may find its service away, or its chat without history, but it must get that far.
        assert all(entry["ok"] for entry in entries if functions[entry["call"]["name"]].writes)
        assert not [
            m
            for request in server.requests
            for m in request["messages"]
            if str(m["content"]).startswith("错误：")
        ]


def test_the_report_tells_wrong_functions_from_wrong_arguments(server, models, monkeypatch, capsys):
    case = Case(feature="reminders", text=ASK, calls=[{"name": SET[0], "args": SET[1]}])
    monkeypatch.setattr(command, "load_cases", lambda: [case, case, case, Case(feature="chat", text=TALK)])
    server.script(calls(setting("明天15点", "去开会")), calls(setting(content="吃饭")), *[says("嗯哼")] * 3)
    command.run(None, Settings.model_validate({"models": models}))
    report = " ".join(capsys.readouterr().out.split())
    assert "all 4 75.0% 50.0% tokens: 550 in all" in report
    assert report.count("miss:") == 2


def test_a_dead_model_is_an_error_and_not_a_score(server, models):
    server.always(error(401, {}))
    with pytest.raises(UsageError, match="no model answered"):
        command.run(None, Settings.model_validate({"models": models}))


def test_without_a_model_it_exits_2(tmp_path):
    robot = Path(__file__).parents[2] / "robot.py"
    done = subprocess.run(
        [sys.executable, robot, "eval"], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert "no model is configured" in done.stderr
