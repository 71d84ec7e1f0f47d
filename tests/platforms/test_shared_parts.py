"""Redialling, tokens and HTTP calls, which the adapters share."""

import socket
import time
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest

from platforms.calls import CallError, NoAnswerError, TokenRefusedError
from platforms.messages import Outcome
from platforms.redial import Backoff, LinkError, Redialler
from platforms.tokens import AccessToken
from platforms.web_api import WebApi
from tests.standins.ilink_wire import HANG_UP, ILinkWire
from tests.standins.wechat import wait_until


def test_waits_double_up_to_the_longest_and_start_over():
    backoff = Backoff(1, 5)
    assert all(0.8 * due <= backoff.next_s() <= due for due in (1, 2, 4, 5, 5))
    backoff.reset()
    assert backoff.next_s() <= 1


def test_a_link_is_dialled_again_however_it_ends_and_tells_no_secret(log):
    secret = "ticket=1234"
    endings = [LinkError("evicted", 0.2), CallError("refused"), OSError(secret), KeyError(secret), None]
    times, details = [], []

    class Link(Redialler):
        def _serve(self):
            times.append(time.monotonic())
            self._set_link(True)
            if not endings:
                self._mark_stopped()
            elif ending := endings.pop(0):
                raise ending

    link = Link("main", "Peer", Backoff(0.001, 0.002))
    link.start(SimpleNamespace(on_link_change=lambda: details.append(link.link.detail)))
    wait_until(lambda: not link._thread.is_alive())
    assert list(filter(None, details)) == [
        "evicted",
        "refused",
        "the link to Peer failed (OSError)",
        "the link to Peer failed (KeyError)",
        "Peer closed the connection",
    ]
    assert times[1] - times[0] > 0.15
    assert ["KeyError" in line and secret not in line for line in log] == [True]


def test_a_token_is_kept_until_it_nears_its_end_or_is_refused():
    numbers, now = count(1), [0]
    token = AccessToken("Peer", lambda _: (f"t{next(numbers)}", 7200), lambda: now[0])

    def used_at(second):
        now[0] = second
        with token.use() as value:
            return value

    def refuse(meanwhile=lambda: None):
        with token.use():
            meanwhile()
            raise TokenRefusedError("refused")

    assert [used_at(second) for second in (0, 6599, 6600)] == ["t1", "t1", "t2"]
    with pytest.raises(TokenRefusedError):
        refuse()
    assert used_at(6601) == "t3"
    with pytest.raises(TokenRefusedError):
        refuse(meanwhile=lambda: used_at(20_000))
    assert used_at(20_001) == "t4"


@pytest.mark.parametrize("trouble", [NoAnswerError("silence"), KeyError("token")])
def test_a_call_that_got_no_token_certainly_did_not_leave(trouble):
    def fetch(_):
        raise trouble

    with pytest.raises(CallError) as caught, AccessToken("Peer", fetch).use():
        pass
    assert caught.value.as_result().outcome is Outcome.FAILED


def outcome_of(web, timeout_s=10, **request):
    with pytest.raises(CallError) as caught:
        web.call("POST", "getupdates?ticket=1234", timeout_s, **request)
    assert "1234" not in str(caught.value)
    return caught.value.as_result().outcome


def test_only_an_answer_that_rules_delivery_out_is_a_certain_failure():
    certain, in_doubt = [400, 401, 429, 503], [HANG_UP, 500, 502, b"<html>", [], b"[" * 100_000]
    with ILinkWire() as wire, closing(WebApi("Peer", wire.url)) as web:
        wire.next_polls += certain + in_doubt
        headers = {
            "iLink-App-Id": "bot",
            "AuthorizationType": "ilink_bot_token",
            "Authorization": f"Bearer {wire.token}",
        }
        outcomes = [
            outcome_of(web, json={"get_updates_buf": ""}, headers=headers) for _ in certain + in_doubt
        ]
    assert outcomes == [Outcome.FAILED] * len(certain) + [Outcome.UNKNOWN] * len(in_doubt)


def test_a_shut_port_or_a_stopped_account_is_certain_and_silence_is_not():
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        web = WebApi("Peer", f"http://127.0.0.1:{server.getsockname()[1]}")
        assert outcome_of(web) is Outcome.FAILED
        server.listen()
        assert outcome_of(web, 0.3) is Outcome.UNKNOWN
        web.close()
        assert outcome_of(web) is Outcome.FAILED
