"""Requests to the server: one at a time, never resent, and never matched with another's answer.

Answers carry no request id, only the request's `func`, and come in order. So after a request has gone
unanswered, a marker with another `func` goes first: what arrives before the marker's answer is late.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from google.protobuf.message import DecodeError

from platforms.wechat.line import Line, LineClosed
from platforms.wechat.protocol import wcf

_QUICK_HOLD_S = 0.25
_BRIEF_WAIT_S = 2


class CommandError(Exception):
    """The request was not carried out."""


class Busy(CommandError):
    """Another request holds the line."""


class NoAnswer(CommandError):
    """The request left, and may yet be carried out."""


class _NotTaken(CommandError):
    """The empty reply, which is also how the server meets a `func` that it does not know."""


def status_of(response: Any) -> int | None:
    """None for an answer without a status, which protobuf would otherwise read as 0, the success code."""
    return int(response.status) if response.WhichOneof("msg") == "status" else None


class Commands:
    def __init__(self, line: Line, timeout_s: float, on_late_acknowledgement: Callable[[str], None]) -> None:
        self._line = line
        self._timeout_s = timeout_s
        self._on_late_acknowledgement = on_late_acknowledgement
        self._lock = threading.Lock()
        self._held_since = 0.0
        self._unanswered_func: int | None = None
        self._unanswered_key: str | None = None
        self._markers_sent = 0
        self._identity_func = wcf.FUNC_GET_SELF_WXID

    @property
    def ready(self) -> bool:
        """Connected, and owed no answer."""
        return bool(self._line.connection) and self._unanswered_func is None

    @contextmanager
    def turn(self, *, patient: bool = True) -> Iterator[None]:
        """Hold the line, as every `call` must. The impatient wait only behind a quick request."""
        if patient:
            acquired = self._lock.acquire(timeout=self._timeout_s)
        else:
            wait = self._held_since + _QUICK_HOLD_S - time.monotonic()
            acquired = self._lock.acquire(timeout=max(wait, 0.002))
        if not acquired:
            raise Busy("the server is still busy with an earlier request")
        self._held_since = time.monotonic()
        try:
            yield
        finally:
            self._lock.release()

    def call(self, request: Any, *, key: str | None = None, wait_s: float | None = None) -> Any:
        """The answer to `request`. A send gives the `key` under which a late success is reported."""
        wait_s = min(wait_s or self._timeout_s, self._timeout_s)
        self._resynchronise(wait_s)
        connection = self._write(request)
        for response in self._answers(connection, wait_s):
            if response.func == request.func:
                return response
            if not response.ByteSize():
                raise _NotTaken("the server could not take the request (empty reply)")
        self._unanswered_func, self._unanswered_key = request.func, key
        raise NoAnswer(self._silence(connection))

    def ask_briefly(self, request: Any) -> Any:
        """A turn of its own for one request that matters less than a send, and so waits less for its answer."""
        with self.turn():
            return self.call(request, wait_s=_BRIEF_WAIT_S)

    def self_id(self) -> str:
        """WeChatFerry answers `FUNC_GET_SELF_WXID` from freed memory, so it is only for a server without the other."""
        try:
            answer = self.call(wcf.Request(func=wcf.FUNC_GET_USER_INFO))
        except _NotTaken:
            answer = wcf.Response()
        if not answer.HasField("ui"):
            return str(self.call(wcf.Request(func=wcf.FUNC_GET_SELF_WXID)).str)
        self._identity_func = wcf.FUNC_GET_USER_INFO
        return str(answer.ui.wxid)

    def send_last(self, request: Any) -> None:
        """A parting request, for which neither the turn nor the answer is worth a long wait."""
        with suppress(CommandError), self.turn(patient=False):
            self.call(request, wait_s=0.2)

    def _resynchronise(self, wait_s: float) -> None:
        while self._unanswered_func is not None:
            is_login = self._unanswered_func == wcf.FUNC_IS_LOGIN
            marker = self._identity_func if is_login else wcf.FUNC_IS_LOGIN
            # Each attempt writes anew, since only a write reveals a peer that has rebooted.
            connection = self._write(wcf.Request(func=marker))
            self._markers_sent += 1
            self._read_up_to(marker, connection, wait_s)
            # Several markers may bring several answers, which a marker of the other kind then clears.
            self._unanswered_func = marker if self._markers_sent > 1 else None
            self._unanswered_key, self._markers_sent = None, 0

    def _read_up_to(self, marker: int, connection: int, wait_s: float) -> None:
        for response in self._answers(connection, wait_s):
            if response.func == marker:
                return
            delivered = response.func == self._unanswered_func and status_of(response) == 0
            if delivered and self._unanswered_key is not None:
                key, self._unanswered_key = self._unanswered_key, None
                # Within the turn, so that no probe can succeed before the listener knows.
                self._on_late_acknowledgement(key)
        raise CommandError(self._silence(connection))

    def _write(self, request: Any) -> int:
        connection = self._line.connection
        if not connection or not self._line.send(request.SerializeToString()):
            raise CommandError(self._silence(connection))
        return connection

    def _silence(self, connection: int) -> str:
        if connection and connection == self._line.connection:
            return f"no answer from {self._line.address}"
        # A server that has a client already accepts the next one and hangs up at once.
        return f"cannot reach the WeChatFerry server at {self._line.address}, or it has another client"

    def _answers(self, connection: int, wait_s: float) -> Iterator[Any]:
        """What arrives until the time is up or the connection ends."""
        deadline = time.monotonic() + wait_s
        while time.monotonic() < deadline:
            try:
                frame = self._line.receive()
                if frame is not None:
                    yield wcf.Response.FromString(frame)
                elif self._line.connection != connection:
                    return
            except DecodeError:
                continue
            except LineClosed:
                return
