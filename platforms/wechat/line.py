"""One socket to the server, which redials by itself for ever."""

from collections.abc import Callable

import pynng

from platforms.base import PlatformError

_MAX_FRAME_BYTES = 32 * 2**20


class Line:
    def __init__(self, host: str, port: int, redial_cap_ms: int, on_change: Callable[[], None]) -> None:
        self.address = f"[{host.strip('[]')}]:{port}" if host.count(":") > 1 else f"{host}:{port}"
        self.connection = 0
        """0 while disconnected, and never the same twice, so that even the quickest restart shows."""
        self.socket = pynng.Pair1(
            reconnect_time_min=50, reconnect_time_max=redial_cap_ms, recv_max_size=_MAX_FRAME_BYTES
        )
        self.socket.tcp_keepalive = True
        self._on_change = on_change
        self.socket.add_post_pipe_connect_cb(self._connected)
        self.socket.add_post_pipe_remove_cb(self._disconnected)

    def dial(self) -> None:
        """Drop the present connection, if any, and keep dialling in the background."""
        for dialer in self.socket.dialers:
            dialer.close()
        self.connection = 0
        try:
            self.socket.dial(f"tcp://{self.address}", block=False)
        except pynng.Closed:
            return
        except (pynng.AddressInvalid, pynng.InvalidOperation) as error:
            raise PlatformError(
                f"{self.address} is not an address. Set `host` to a bare name or IP address."
            ) from error

    def receive(self) -> bytes:
        # pynng's plain recv() raises RuntimeError on an empty frame, which the server does send.
        return bytes(self.socket.recv_msg().bytes)

    def _connected(self, pipe: pynng.Pipe) -> None:
        self.connection = pipe.id
        self._on_change()

    def _disconnected(self, pipe: pynng.Pipe) -> None:
        if self.connection == pipe.id:
            self.connection = 0
            self._on_change()
