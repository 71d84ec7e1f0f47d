"""Ways to reach the operator that need neither an account nor the database."""

import logging
import queue
import threading
from typing import TYPE_CHECKING

from loguru import logger
from pydantic import SecretStr

if TYPE_CHECKING:
    from apprise import Apprise

RETRY_AFTER_S = (5.0, 30.0, 120.0, 600.0)
_MAX_WAITING = 100
_PING_TIMEOUT_S = 10
_loading = threading.Lock()


def open_channel(url: SecretStr) -> "Apprise | None":
    """None if Apprise cannot use the URL. Nothing is sent."""
    with _loading:
        from apprise import Apprise

        # Its complaints quote pieces of a URL, which the log's redaction would not recognise.
        logging.getLogger("apprise").propagate = False
        channel = Apprise()
        return channel if channel.add([url.get_secret_value()]) else None


class Courier:
    """Carries notices to one URL in order, on a thread of its own, so that a dead URL delays no other."""

    def __init__(self, label: str, url: SecretStr, title: str, stopping: threading.Event) -> None:
        self._label = label
        self._url = url
        self._title = title
        self._stopping = stopping
        self._waiting: queue.Queue[str] = queue.Queue(_MAX_WAITING)
        threading.Thread(target=self._run, name="courier", daemon=True).start()

    def post(self, text: str) -> None:
        try:
            self._waiting.put_nowait(text)
        except queue.Full:
            logger.error("Too many notices wait for {}; one was dropped", self._label)

    def _run(self) -> None:
        while not self._stopping.is_set():
            text = self._waiting.get()
            with logger.catch(message=f"A notice to {self._label} failed"):
                self._deliver(text)

    def _deliver(self, text: str) -> None:
        if (channel := open_channel(self._url)) is None:
            logger.error("Apprise cannot use {}", self._label)
            return
        for pause_s in (0, *RETRY_AFTER_S):
            if self._stopping.wait(pause_s) or channel.notify(text, self._title, body_format="text"):
                return
            logger.warning("{} did not take a notice", self._label)
        logger.error("A notice to {} was given up", self._label)


def ping(url: SecretStr) -> None:
    import httpx2

    try:
        # Streamed and left unread, since a body may never end.
        with httpx2.stream(
            "GET", url.get_secret_value(), timeout=_PING_TIMEOUT_S, follow_redirects=True
        ) as response:
            if not response.is_success:
                logger.warning("The heartbeat URL answered HTTP {}", response.status_code)
    except httpx2.HTTPError as error:
        logger.warning("The heartbeat URL cannot be reached ({})", type(error).__name__)
