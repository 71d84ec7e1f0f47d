"""What the platforms that keep a connection have in common."""

import threading

from platforms.base import LinkState, Listener

MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError, OSError)
"""What reading an event of an unexpected shape can raise. A time out of range is an `OSError` on Windows."""


class LinkReporter:
    """Holds a link's state, and tells the listener of each change until the link is stopped."""

    _listener: Listener

    def __init__(self) -> None:
        self.link = LinkState(False, "connecting")
        self._stopping = threading.Event()

    def _set_link(self, up: bool, detail: str = "") -> None:
        if (link := LinkState(up, detail)) != self.link and not self._stopping.is_set():
            self.link = link
            self._listener.on_link_change()

    def _mark_stopped(self) -> None:
        self._stopping.set()
        self.link = LinkState(False, "stopped")
