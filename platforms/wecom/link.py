"""The one WebSocket of a bot: logging in, heartbeats, reconnecting, and matching answers to requests."""

import json
import threading
import time
import uuid
from abc import abstractmethod
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from loguru import logger
from pydantic import BaseModel, SecretStr
from websockets.exceptions import WebSocketException
from websockets.sync.connection import Connection

from platforms.calls import CallError
from platforms.redial import Backoff, LinkError, Redialler
from platforms.websocket import cut_after, dial, hang_up

NOT_SUBSCRIBED = 846609
BUSY = -1


@dataclass(frozen=True, slots=True)
class Timing:
    answer_s: float = 10
    heartbeat_s: float = 30
    first_retry_s: float = 0.5
    last_retry_s: float = 60
    refused_s: float = 60
    evicted_s: float = 900


class _Headers(BaseModel):
    req_id: str = ""


class Frame(BaseModel):
    cmd: str | None = None
    headers: _Headers = _Headers()
    body: dict[str, Any] | None = None
    errcode: int | None = None
    errmsg: str | None = None


@dataclass(slots=True)
class _Request:
    key: str
    at: float = field(default_factory=time.monotonic)
    done: threading.Event = field(default_factory=threading.Event)
    answer: Frame | None = None
    abandoned: bool = False


@dataclass(frozen=True)
class Login:
    account: str
    url: str
    bot_id: str
    secret: SecretStr


class Link(Redialler):
    def __init__(self, login: Login, timing: Timing) -> None:
        backoff = Backoff(timing.first_retry_s, timing.last_retry_s)
        super().__init__(login.account, "WeCom", backoff, steady_s=timing.heartbeat_s)
        self._login = login
        self._timing = timing
        self._lock = threading.Lock()
        self._socket: Connection | None = None
        self._requests: dict[str, _Request] = {}

    def stop(self) -> None:
        self._mark_stopped()
        if connection := self._socket:
            hang_up(connection)

    def ask(self, cmd: str, body: object = None, *, req_id: str = "", key: str = "") -> Frame | None:
        """The answer, or None if none came in time. A later success is reported under `key`.

        It raises `CallError` if the request did not leave.
        """
        req_id, request = req_id or _new_id(cmd), _Request(key)
        with self._lock:
            connection, earlier = self._socket, self._requests.get(req_id)
            if connection is None or not self.link.up:
                raise CallError("the link is down")
            # Replies to one message share its id, so one's late answer would be taken for the next one's.
            if earlier and request.at - earlier.at < 3 * self._timing.answer_s:
                raise CallError("an earlier reply is still unanswered")
            self._requests[req_id] = request
        with suppress(OSError, WebSocketException):  # Part of it may have left, so the outcome is unknown.
            with cut_after(connection, 3 * self._timing.answer_s):
                _write(connection, cmd, req_id, body)
            request.done.wait(self._timing.answer_s)
        with self._lock:
            request.abandoned = True
            if not key:
                self._requests.pop(req_id, None)
            return request.answer

    @abstractmethod
    def _on_callback(self, frame: Frame) -> None:
        """A message has come. It is called on the reading thread."""

    def _on_lost(self, detail: str) -> None:
        super()._on_lost(detail)
        with self._lock:
            self._socket = None
            for request in self._requests.values():
                request.done.set()
            self._requests.clear()

    def _serve(self) -> None:
        # WeCom has a heartbeat of its own.
        with dial(self._login.url, self._timing.answer_s, ping_s=None) as connection:
            self._socket = connection
            if not self._stopping.is_set():
                self._log_in(connection)
                self._set_link(True)
                self._listen(connection)

    def _log_in(self, connection: Connection) -> None:
        credentials = {"bot_id": self._login.bot_id, "secret": self._login.secret.get_secret_value()}
        # Users report that without a constant device, groups' messages keep going to a dead connection.
        device = {"device_id": uuid.uuid5(uuid.NAMESPACE_OID, self._login.bot_id).hex}
        answer = self._exchange(connection, "aibot_subscribe", credentials | device)
        if answer is None or answer.errcode == BUSY:
            raise LinkError("WeCom is busy or does not answer")
        if answer.errcode:
            detail = f"WeCom refused the login (error {answer.errcode}); check bot_id and secret"
            raise LinkError(detail, self._timing.refused_s)

    def _listen(self, connection: Connection) -> None:
        while not self._stopping.is_set():
            self._read(connection, self._timing.heartbeat_s)
            # A missed heartbeat is repeated at once, and a second one ends the connection.
            answer = self._exchange(connection, "ping") or self._exchange(connection, "ping")
            if answer is None:
                raise LinkError("WeCom stopped answering heartbeats")
            if answer.errcode:
                raise LinkError(f"WeCom rejected a heartbeat (error {answer.errcode})")

    def _exchange(self, connection: Connection, cmd: str, body: object = None) -> Frame | None:
        """A request of the reading thread's own, which goes on reading while it waits."""
        req_id = _new_id(cmd)
        _write(connection, cmd, req_id, body)
        return self._read(connection, self._timing.answer_s, req_id)

    def _read(self, connection: Connection, seconds: float, awaited: str | None = None) -> Frame | None:
        deadline = time.monotonic() + seconds
        while (left_s := deadline - time.monotonic()) > 0:
            try:
                frame = Frame.model_validate(json.loads(connection.recv(left_s)))
            except TimeoutError:
                break
            except (ValueError, RecursionError):
                logger.warning("{} got a frame that it cannot read", self._login.account)
                continue
            if frame.cmd == "aibot_msg_callback":
                began = time.monotonic()
                self._on_callback(frame)
                if awaited:  # A slow database is not WeCom's silence.
                    deadline += time.monotonic() - began
            elif frame.cmd == "aibot_event_callback":
                self._on_event((frame.body or {}).get("event"))
            elif frame.errcode is not None:
                if frame.headers.req_id == awaited:
                    return frame
                self._on_answer(frame)
        return None

    def _on_event(self, event: object) -> None:
        if isinstance(event, dict) and event.get("eventtype") == "disconnected_event":
            raise LinkError(
                "evicted by another connection with this bot_id; stop the other program. "
                f"The next try is {self._timing.evicted_s / 60:g} minutes after the eviction",
                self._timing.evicted_s,
            )

    def _on_answer(self, frame: Frame) -> None:
        with self._lock:
            request = self._requests.pop(frame.headers.req_id, None)
            late = request is not None and request.abandoned
            if request:
                request.answer = frame
                request.done.set()
        if request and late and not frame.errcode:
            self._listener.on_late_acknowledgement(request.key)
        if frame.errcode == NOT_SUBSCRIBED:
            raise LinkError("WeCom dropped the subscription")


def _new_id(cmd: str) -> str:
    return f"{cmd}_{uuid.uuid4().hex}"


def _write(connection: Connection, cmd: str, req_id: str, body: object) -> None:
    frame = {"cmd": cmd, "headers": {"req_id": req_id}} | ({"body": body} if body else {})
    connection.send(json.dumps(frame, ensure_ascii=False))
