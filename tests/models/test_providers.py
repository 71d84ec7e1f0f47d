"""The real bot against each provider's known strictness."""

import re
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from runtime.settings_file import load_settings
from services.history import MAX_TURN
from services.models import ModelError
from tests.daemon import ROOT
from tests.llm.scripts import ASK, SET, TALK, stored
from tests.standins.model import ModelServer, answers, calls, error, says
from tests.standins.providers import DEEPSEEK, GLM, KIMI, QWEN, STRICT, ollama

TEMPLATE = (ROOT / "config.yaml.template").read_text(encoding="utf-8")
OLLAMA_CONTEXT = int(re.search(r"OLLAMA_CONTEXT_LENGTH=(\d+)", TEMPLATE)[1])
BY_HOST = {
    "api.deepseek.com": DEEPSEEK,
    "dashscope.aliyuncs.com": QWEN,
    "open.bigmodel.cn": GLM,
    "api.moonshot.cn": KIMI,
    "127.0.0.1": ollama(OLLAMA_CONTEXT),
}
LOOK = calls(("reminder_list", {}))
TOOLS = [{"type": "function", "function": {"name": "f"}}]
HISTORY = [{"role": role, "content": "话"} for role in ("user", "assistant", "user")]


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda provider: stack.enter_context(ModelServer(provider))


@pytest.fixture
def entries(tmp_path, monkeypatch):
    """The template's models by host, read as the daemon reads them."""
    for name in re.findall(r"\$\{(\w+)\}", TEMPLATE):
        monkeypatch.setenv(name, "sk-key")
    block = re.search(r"(?m)^# models:\n(?:#  .*\n)+", TEMPLATE)[0]
    (tmp_path / "config.yaml").write_text(re.sub(r"(?m)^# ", "", block), encoding="utf-8")
    models = load_settings(tmp_path / "config.yaml").models
    return {urlsplit(model.base_url).hostname: model.model_dump() for model in models}


def member_of(make_bot, *models):
    return make_bot(models=list(models)).member("zhang", "张三")


def talk_twice(zhang, server):
    server.script(says("从前有座山。"), LOOK, calls(SET))
    assert "从前有座山。" in zhang.says(TALK).text
    assert "开会" in zhang.says(ASK).text
    assert stored(zhang) == ["03-03 15:00"]
    roles = [message["role"] for message in server.requests[-1]["messages"]]
    assert roles == ["system", "user", "assistant", "user", "assistant", "tool"]


def test_each_entry_of_the_template_has_a_stand_in_and_needs_no_proxy(entries):
    assert entries.keys() == BY_HOST.keys()
    assert not any(entry["proxy"] for entry in entries.values())


@pytest.mark.parametrize("bare", [False, True], ids=["template", "bare"])
@pytest.mark.parametrize("host", BY_HOST)
def test_two_turns_with_a_call_are_never_refused(make_bot, serve, entries, host, bare):
    server = serve(BY_HOST[host])
    entry = (
        entries[host] | {"base_url": server.base_url, "proxy": None} | ({"extra_body": {}} if bare else {})
    )
    talk_twice(member_of(make_bot, entry), server)
    assert server.refusals == []
    assert {BY_HOST[host].thinks(request) for request in server.requests} == {bare}


@pytest.mark.parametrize("host", BY_HOST)
def test_an_agents_options_and_second_try_are_answered(connect, serve, entries, host):
    server = serve(BY_HOST[host])
    server.always(says("好"))
    client = connect(server, model=entries[host]["model"], extra_body=entries[host]["extra_body"])
    assert client.complete(HISTORY, temperature=0, max_tokens=200).text == "好"


@pytest.mark.parametrize(("provider", "model"), [(DEEPSEEK, "alias"), (STRICT, "deepseek-flash")])
def test_a_misleading_name_costs_one_refusal(make_bot, serve, provider, model):
    server = serve(provider)
    talk_twice(member_of(make_bot, {"base_url": server.base_url, "model": model}), server)
    assert len(server.refusals) == 1


def test_deepseek_gets_its_own_reasoning_back_and_a_space_for_stored_turns(make_bot, serve):
    server = serve(DEEPSEEK)
    talk_twice(member_of(make_bot, {"base_url": server.base_url, "model": "deepseek-flash"}), server)
    turns = [message for message in server.requests[-1]["messages"] if message["role"] == "assistant"]
    assert [turn["reasoning_content"] for turn in turns] == [" ", "想一想"]


@pytest.mark.parametrize(
    ("first", "second"), [(STRICT, DEEPSEEK), (STRICT, KIMI), (DEEPSEEK, STRICT), (ollama(None), STRICT)]
)
def test_another_provider_takes_over_within_a_request(make_bot, serve, first, second):
    servers = serve(first), serve(second)
    servers[0].script(says("从前有座山。"), LOOK, error(402, ""))
    servers[1].script(calls(SET))
    zhang = member_of(
        make_bot, *({"base_url": s.base_url, "model": n} for s, n in zip(servers, "ab", strict=True))
    )
    zhang.says(TALK)
    zhang.sends(ASK)
    assert stored(zhang) == ["03-03 15:00"]


def test_a_strict_provider_gets_no_foreign_field_within_a_call(connect, serve, server):
    call = {"id": "1", "function": {"name": "f", "arguments": "{}"}, "extra_content": {"signature": "s"}}
    server.script(answers({"tool_calls": [call]}))
    turn = connect(server).complete(HISTORY, tools=TOOLS).message
    strict = serve(STRICT)
    strict.script(says("好"))
    result = {"role": "tool", "tool_call_id": "1", "content": "有"}
    assert connect(strict).complete([*HISTORY, turn, result], tools=TOOLS).text == "好"


def test_a_refusal_for_another_reason_keeps_its_words(connect, serve):
    server = serve(DEEPSEEK)
    server.script(error(400, {"error": {"message": "too long"}}), says("好"))
    client = connect(server, model="deepseek-flash")
    with pytest.raises(ModelError, match="too long"):
        client.complete(HISTORY, tools=TOOLS)
    assert client.complete(HISTORY, tools=TOOLS).text == "好"
    assert len(server.refusals) == 1


@pytest.mark.parametrize(("context", "whole"), [(4096, False), (OLLAMA_CONTEXT, True)])
def test_ollama_needs_the_templates_context_for_a_full_history(make_bot, serve, context, whole):
    server, seen = serve(ollama(context)), []
    server.always(lambda body: (seen.append(body["messages"]), says("山" * MAX_TURN))[1])
    zhang = member_of(make_bot, {"base_url": server.base_url, "model": "qwen3:8b"})
    for _ in range(11):
        zhang.sends(TALK + "哈" * MAX_TURN, quoting="水" * MAX_TURN)
    assert len(server.requests[-1]["messages"]) == 22
    assert (len(seen[-1]) == 22) is whole
