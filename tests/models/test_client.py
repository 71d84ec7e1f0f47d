import subprocess
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from services.models import ModelError, Trouble
from tests.standins.model import ModelServer, blank_lines, error, hangs, raw, says

HELLO = [{"role": "user", "content": "你好"}]


def vendor(status, **fields):
    return error(status, {"error": fields})


def failure(client, messages=HELLO):
    with pytest.raises(ModelError) as caught:
        client.complete(messages)
    return caught.value


FAULTS = {
    Trouble.CREDIT: [
        vendor(402, message="Insufficient Balance"),
        error(402, ""),
        vendor(400, code="Arrearage", message="Access denied"),
        vendor(429, message="余额不足或无可用资源包,请充值。"),
        vendor(429, type="exceeded_current_quota_error"),
        vendor(429, code="insufficient_quota", message="You exceeded your current quota."),
        vendor(200, code=402),
    ],
    Trouble.KEY: [
        vendor(401, message="Authentication Fails"),
        vendor(403, message="Forbidden"),
        error(400, [{"error": {"code": 400, "message": "API key not valid."}}]),
    ],
    Trouble.MODEL: [
        vendor(404, code="model_not_found", message="The model `qwen-plus` does not exist"),
        vendor(400, message="Model Not Exist"),
        vendor(404, message='model "qwen3:8b" not found, try pulling it first'),
    ],
    Trouble.RATE: [
        vendor(
            429, code="insufficient_quota", message="You exceeded your quota. See /error-code#token-limit"
        ),
        vendor(429, code="insufficient_quota", message="Allocated quota exceeded, please increase it."),
        vendor(429, message="Too many requests"),
        error(429, [{"error": {"code": 429, "status": "RESOURCE_EXHAUSTED"}}], {"Retry-After": "60"}),
    ],
    Trouble.FILTER: [
        vendor(400, message="Content Exists Risk", code="invalid_request_error"),
        vendor(400, code="data_inspection_failed"),
        vendor(400, code="1301"),
        vendor(200, code=1301),
        vendor(400, type="content_filter"),
        says("一半", "sensitive"),
        says(None, "content_filter"),
    ],
    Trouble.UNAVAILABLE: [
        vendor(400, message="1301 tokens is too long \ud83d"),
        vendor(200, message="overloaded"),
        error(502, "<html>Bad Gateway</html>"),
        error(403, "<html>Blocked</html>"),
        error(200, "{", {"Content-Length": "100"}),
        says("一半", "network_error"),
        says("长" * 200_000),
        *map(raw, ["<html></html>", "", "\n\n", b"\xff\xfe", "[" * 100_000, None, [], 7]),
        *(raw({"choices": choices}) for choices in (None, [], [None], [{"message": None}], "x")),
    ],
}


@pytest.mark.parametrize(("trouble", "step"), [(kind, step) for kind in FAULTS for step in FAULTS[kind]])
def test_faults_are_told_apart(server, connect, notices, monkeypatch, trouble, step):
    monkeypatch.setattr("services.models.endpoint._RETRY_PAUSE_S", 0)
    server.always(step)
    assert failure(connect(server)).trouble is trouble
    assert notices == [("a", trouble)]
    if trouble in (Trouble.CREDIT, Trouble.KEY, Trouble.FILTER):
        assert len(server.requests) == 1


@pytest.mark.parametrize("step", [hangs(), blank_lines()])
def test_the_deadline_ends_a_stall(server, connect, step):
    server.always(step)
    assert failure(connect(server, deadline_s=0.3)).trouble is Trouble.TIMEOUT


def test_a_passing_failure_is_retried(server, connect, notices):
    server.script(error(503, ""), says("好"))
    assert connect(server).complete(HELLO).text == "好"
    assert notices == []


def test_a_server_that_is_down_or_no_provider_at_all(connect):
    with ModelServer() as gone:
        client = connect(gone)
    assert failure(client).trouble is Trouble.UNAVAILABLE
    assert failure(connect()).trouble is Trouble.UNAVAILABLE


@pytest.mark.parametrize(("status", "rest_s"), [(404, 60), (402, 600), (401, 600)])
def test_a_failing_provider_rests(server, backup, connect, status, rest_s):
    now = 0
    server.script(error(status, ""), says("好"))
    backup.always(says("好"))
    client = connect(server, backup, monotonic=lambda: now)
    assert client.complete(HELLO).provider == "b"
    now = rest_s - 1
    assert client.complete(HELLO).provider == "b"
    now = rest_s
    assert client.complete(HELLO).provider == "a"


def test_when_all_rest_one_is_still_tried(server, backup, connect):
    server.always(error(402, ""))
    backup.script(error(404, ""), says("好"))
    client = connect(server, backup)
    assert failure(client).trouble is Trouble.CREDIT
    assert client.complete(HELLO).provider == "b"
    assert len(server.requests) == 1


def test_the_preferred_provider_goes_first(server, backup, connect):
    server.always(says("好"))
    backup.always(says("好"))
    client = connect(server, backup)
    assert client.names == ["a", "b"]
    assert [client.complete(HELLO, prefer=name).provider for name in ("b", "gone")] == ["b", "a"]


def test_a_filter_is_the_requests_fault(server, backup, connect):
    server.script(vendor(400, code="1301"), says("好"))
    client = connect(server, backup)
    assert failure(client).trouble is Trouble.FILTER
    assert client.complete(HELLO).provider == "a"
    assert backup.requests == []


def test_one_notice_on_the_callers_thread_until_the_provider_answers(server, connect):
    seen = []
    client = connect(server, on_trouble=lambda _, trouble: seen.append((trouble, threading.get_ident())))
    server.script(error(402, ""), error(402, ""), error(401, ""), says("好"), error(402, ""))
    for _ in range(3):
        failure(client)
    client.complete(HELLO)
    failure(client)
    assert seen == [(kind, threading.get_ident()) for kind in (Trouble.CREDIT, Trouble.KEY, Trouble.CREDIT)]


def test_a_failing_notice_does_not_stop_the_request(server, backup, connect):
    backup.always(says("好"))
    assert connect(server, backup, on_trouble=lambda *_: 1 / 0).complete(HELLO).provider == "b"


@pytest.mark.parametrize("step", [vendor(400, message="bad sk-hush1"), vendor(401, message="bad sk-hush*")])
def test_errors_hold_no_key(server, connect, step):
    server.always(step)
    assert "hush" not in "".join(traceback.format_exception(failure(connect(server, api_key="sk-hush1"))))


def test_hanging_calls_block_nobody_and_close_releases_them(server, connect, notices):
    server.script(*[hangs()] * 60, says("好"))
    client = connect(server, deadline_s=60)
    with ThreadPoolExecutor(60) as pool:
        waiting = [pool.submit(failure, client) for _ in range(60)]
        while len(server.requests) < 60 and not any(call.done() for call in waiting):
            time.sleep(0.01)
        assert client.complete(HELLO).text == "好"
        client.close()
        assert all("closed" in str(call.result(10)) for call in waiting)
    assert "closed" in str(failure(client))
    assert notices == []


def test_only_what_is_set_is_sent(server, connect):
    server.always(says("好"))
    connect(server).complete(HELLO, tools=[])
    client = connect(server, api_key="sk-1", temperature=1, max_tokens=9, extra_body={"thinking": False})
    client.complete(HELLO, temperature=0)
    plain = {"model": "m", "messages": HELLO}
    assert server.requests == [plain, {**plain, "temperature": 0, "max_tokens": 9, "thinking": False}]
    assert server.headers[1]["Authorization"] == "Bearer sk-1"


def test_a_hint_that_a_provider_cannot_answer_under_is_dropped_for_good(server, connect, notices):
    def fussy_thinker(body):
        if "temperature" in body:
            return error(400, {"error": {"message": "invalid temperature: only 1 is allowed for this model"}})
        return says("<think>嗯", "length") if "max_tokens" in body else says("好")

    server.always(fussy_thinker)
    client = connect(server)
    answers = [client.complete(HELLO, temperature=0, max_tokens=200).text for _ in range(2)]
    assert (answers, len(server.requests), notices) == (["好", "好"], 4, [])


def test_requests_go_through_the_proxy(server, backup, connect):
    backup.always(says("经代理"))
    assert connect(server, proxy=backup.base_url.removesuffix("/v1")).complete(HELLO).text == "经代理"
    assert server.requests == []


def test_the_sdk_is_imported_on_first_use():
    code = "import sys, services.models; sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2]).returncode == 0
