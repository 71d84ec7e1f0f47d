"""One socket to the server, which redials by itself for ever."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import pynng

from platforms.base import PlatformError

_MAX_FRAME_BYTES = 32 * 2**20
_RECEIVE_WAIT_MS = 50
_SEND_WAIT_MS = 250


class LineClosed(Exception):
    """The line was closed on our side, for good."""


class Line:
    """NNG aborts the process if a call begins while its socket is closing. So calls are short, and `close`
    waits for them."""

    def __init__(self, host: str, port: int, redial_cap_ms: int, on_change: Callable[[], None]) -> None:
        self.address = f"[{host.strip('[]')}]:{port}" if host.count(":") > 1 else f"{host}:{port}"
        self.connection = 0
        """0 while disconnected, and never the same twice, so that even the quickest restart shows."""
        self._on_change = on_change
        self._closed = False
        self._transferring = threading.Lock()
        self._dialling = threading.Lock()
        self._socket = pynng.Pair1(
            reconnect_time_min=50,
            reconnect_time_max=redial_cap_ms,
            recv_max_size=_MAX_FRAME_BYTES,
            recv_timeout=_RECEIVE_WAIT_MS,
            send_timeout=_SEND_WAIT_MS,
        )
        self._socket.tcp_keepalive = True
        self._socket.add_post_pipe_connect_cb(self._connected)
        self._socket.add_post_pipe_remove_cb(self._disconnected)

    def dial(self) -> None:
        """Drop the present connection, if any, and keep dialling in the background."""
        with suppress(LineClosed), self._open(self._dialling):
            for dialer in self._socket.dialers:
                dialer.close()
            self.connection = 0
            try:
                self._socket.dial(f"tcp://{self.address}", block=False)
            except (pynng.AddressInvalid, pynng.InvalidOperation) as error:
                raise PlatformError(
                    f"{self.address} is not an address. Set `host` to a bare name or IP address."
                ) from error

    def send(self, frame: bytes) -> bool:
        """False if the frame has not left, and never will."""
        with suppress(LineClosed, pynng.NNGException), self._open(self._transferring):
            self._socket.send(frame)
            return True
        return False

    def receive(self) -> bytes | None:
        """The next frame, or None after a short wait. Raises `LineClosed`."""
        with suppress(pynng.Timeout), self._open(self._transferring):
            # pynng's plain recv() raises RuntimeError on an empty frame, which the server does send.
            return bytes(self._socket.recv_msg().bytes)
        return None

    def close(self) -> None:
        self._closed = True
        with self._dialling, self._transferring:
            self._socket.close()

    @contextmanager
    def _open(self, lock: threading.Lock) -> Iterator[None]:
        with lock:
            if self._closed:
                raise LineClosed
            yield

    def _connected(self, pipe: pynng.Pipe) -> None:
        self.connection = pipe.id
        self._on_change()

    def _disconnected(self, pipe: pynng.Pipe) -> None:
        if self.connection == pipe.id:
            self.connection = 0
            self._on_change()
