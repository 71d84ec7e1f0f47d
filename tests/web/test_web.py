from datetime import UTC, datetime, timedelta

import pytest

from services.clock import VirtualClock
from services.web import MAX_BYTES, Call, Unavailable, Web
from tests.standins.web import TRICKLE, WebServer


@pytest.fixture
def parts():
    clock = VirtualClock(datetime(2026, 3, 2, tzinfo=UTC))
    web = Web(clock)
    with WebServer() as server:
        call = Call("天气服务", f"{server.url}/x", deadline_s=1)
        yield server, clock, lambda: web.fetch(call, lambda response: response.json()["n"])
    web.close()


def test_an_answer_is_cached_for_a_while(parts):
    server, clock, fetch = parts
    server.routes["/x"] = lambda _: {"n": len(server.requests)}
    assert [fetch(), fetch()] == [1, 1]
    clock.now += timedelta(minutes=10)
    assert fetch() == 2


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (TRICKLE, "超时"),
        (b" " * (MAX_BYTES + 1), "太大"),
        ("<html>", "读不懂"),
        ((502, "bad gateway"), "HTTP 502"),
    ],
    ids=["slow", "large", "html", "error"],
)
def test_a_failure_names_the_service_and_is_not_cached(parts, answer, cause):
    server, _, fetch = parts
    server.routes["/x"] = answer
    with pytest.raises(Unavailable, match=f"天气服务.*{cause}"):
        fetch()
    server.routes["/x"] = {"n": 7}
    assert fetch() == 7
