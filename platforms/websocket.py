"""A WebSocket that the bot dials, and reads on a thread."""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from websockets.sync.client import connect
from websockets.sync.connection import Connection

# At debug level the library logs the address and every frame, and those hold secrets.
_QUIET = logging.Logger(__name__, logging.CRITICAL)


def dial(url: str, open_s: float = 10, ping_s: float | None = 20) -> AbstractContextManager[Connection]:
    """A ping goes every `ping_s`, and the link is dead when its answer takes as long."""
    return connect(
        url,
        proxy=True if url.startswith("wss:") else None,
        open_timeout=open_s,
        close_timeout=0.3,
        ping_interval=ping_s,
        ping_timeout=ping_s,
        logger=_QUIET,
    )


def hang_up(connection: Connection) -> None:
    """Within half a second. Closing waits behind a stuck write, which only cutting the socket ends."""
    closer = threading.Thread(target=connection.close, daemon=True)
    closer.start()
    closer.join(0.5)
    _cut(connection)


@contextmanager
def cut_after(connection: Connection, seconds: float) -> Iterator[None]:
    """A large write to a dead peer blocks for many minutes, and the heartbeat waits behind it."""
    timer = threading.Timer(seconds, _cut, [connection])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _cut(connection: Connection) -> None:
    with suppress(OSError):
        connection.socket.shutdown(socket.SHUT_RDWR)
