"""One WebSocket connection, read by one thread.

The threaded API of `websockets` reports a pong ahead of the messages that came before it. Driving its protocol
directly keeps them in order, which a probe relies on, and saves a hand-over between threads for every event.
"""

import json
import socket
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import Event, State
from websockets.server import ServerProtocol

MAX_MESSAGE_BYTES = 16 * 2**20
"""Room for the member list of the largest group."""
_SILENT_TIMEOUTS = 4

Answer = Callable[[dict[str, Any] | None], None]
"""Called on the reading thread with an action's answer, or with None if the connection ends first."""


class Line:
    def __init__(self, connection: socket.socket, timeout_s: float) -> None:
        self.protocol = ServerProtocol(max_size=MAX_MESSAGE_BYTES)
        self._socket = connection
        self._timeout_s = timeout_s
        self._lock = threading.Lock()
        self._reader = threading.current_thread()
        self._awaited: dict[str, Answer] = {}
        self._closed = False

    @property
    def is_reader(self) -> bool:
        return threading.current_thread() is self._reader

    def request(self) -> Request | None:
        """The opening request, or None if the peer does not make one in time."""
        self._reader = threading.current_thread()
        deadline = time.monotonic() + self._timeout_s
        with suppress(OSError):
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            self._socket.settimeout(self._timeout_s)
            while time.monotonic() < deadline and (events := self._read()) is not None:
                if events and isinstance(events[0], Request):
                    return events[0]
        return None

    def respond(self, response: Response) -> bool:
        """Whether the connection is now open."""
        with suppress(OSError), self._lock:
            self.protocol.send_response(response)
            self._flush()
        return self.protocol.state is State.OPEN

    def messages(self) -> Iterator[bytearray]:
        """Each whole message, until the connection ends or falls silent."""
        message = bytearray()
        for frame in self._frames():
            if frame.opcode is Opcode.PONG:
                self.answer(str(frame.data, errors="replace"), {})
            elif frame.opcode in DATA_OPCODES:
                message += frame.data
                if len(message) > MAX_MESSAGE_BYTES:
                    return
                if frame.fin:
                    yield message
                    message = bytearray()

    def call(self, action: str, params: dict[str, Any], on_answer: Answer) -> bool:
        """False if the action certainly did not leave whole."""
        echo = uuid.uuid4().hex
        frame = json.dumps({"action": action, "params": params, "echo": echo}, ensure_ascii=False)
        return self._ask(echo, on_answer, lambda: self.protocol.send_text(frame.encode(errors="ignore")))

    def ping(self, on_answer: Answer) -> bool:
        echo = uuid.uuid4().hex
        return self._ask(echo, on_answer, lambda: self.protocol.send_ping(echo.encode()))

    def answer(self, echo: str, answer: dict[str, Any] | None) -> None:
        if on_answer := self._awaited.pop(echo, None):
            on_answer(answer)

    def hang_up(self) -> None:
        """From any thread, without waiting. The reading thread then comes to its end."""
        if self._lock.acquire(timeout=0.1):
            with suppress(OSError):
                if self.protocol.state is State.OPEN:
                    self.protocol.send_close(CloseCode.GOING_AWAY)
                    self._socket.setblocking(False)
                    self._flush()
            self._lock.release()
        self._cut()

    def close(self) -> None:
        """The reading thread's last step."""
        self._cut()
        with self._lock:
            self._socket.close()
        for echo in list(self._awaited):
            self.answer(echo, None)

    def _cut(self) -> None:
        self._closed = True
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _ask(self, echo: str, on_answer: Answer, write: Callable[[], None]) -> bool:
        with self._lock:
            if self._closed or self.protocol.state is not State.OPEN:
                return False
            self._awaited[echo] = on_answer
            write()
            try:
                self._flush()
            except OSError:
                self._awaited.pop(echo, None)
                self._cut()  # Nothing can follow half a frame.
                return False
        return True

    def _frames(self) -> Iterator[Frame]:
        silences = 0
        while silences < _SILENT_TIMEOUTS and self.protocol.state is State.OPEN and not self._closed:
            try:
                events = self._read()
            except TimeoutError:
                silences += 1
                self.ping(lambda _: None)
                continue
            except OSError:
                return
            if events is None:
                return
            silences = 0
            yield from (event for event in events if isinstance(event, Frame))

    def _read(self) -> list[Event] | None:
        """None at the end of the stream."""
        if not (data := self._socket.recv(65536)):
            return None
        with self._lock:
            self.protocol.receive_data(data)
            try:
                self._flush()
            except OSError:
                self._cut()  # What has been read still counts.
            events = self.protocol.events_received()
        return None if self.protocol.parser_exc and not events else events

    def _flush(self) -> None:
        if data := b"".join(self.protocol.data_to_send()):
            self._socket.sendall(data)
