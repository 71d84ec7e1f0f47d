"""Keeping a link up: dial, serve until it breaks, wait, and dial again."""

import random
import threading
import time
import traceback
from abc import ABC, abstractmethod

from loguru import logger

from platforms.base import Listener
from platforms.calls import CallError
from platforms.network import LinkReporter


class Backoff:
    """Waits that double. Each is cut a little at random, so that accounts do not dial in step."""

    def __init__(self, first_s: float = 0.5, longest_s: float = 60) -> None:
        self._first_s = self._due_s = first_s
        self.longest_s = longest_s

    def next_s(self) -> float:
        wait_s, self._due_s = self._due_s, min(self._due_s * 2, self.longest_s)
        return wait_s * random.uniform(0.8, 1)

    def reset(self) -> None:
        self._due_s = self._first_s


class LinkError(Exception):
    """Why a link ended, for the operator. The next try waits `rest_s` at least."""

    def __init__(self, detail: str, rest_s: float = 0) -> None:
        super().__init__(detail)
        self.rest_s = rest_s


class Redialler(LinkReporter, ABC):
    """Runs `_serve` on a thread of its own, again and again until the link is stopped."""

    def __init__(
        self, account: str, peer: str, backoff: Backoff | None = None, steady_s: float | None = None
    ) -> None:
        """`peer` names the other side. After a link that lasted `steady_s`, the waits start over."""
        super().__init__()
        self._account = account
        self._peer = peer
        self._backoff = backoff or Backoff()
        self._steady_s = steady_s or self._backoff.longest_s
        self._thread = threading.Thread(target=self._redial, name=f"link-{account}", daemon=True)

    def start(self, listener: Listener) -> None:
        self._listener = listener
        self._thread.start()

    @abstractmethod
    def _serve(self) -> None:
        """Connect, report the link up, and read until it ends. A poller resets `_backoff` after each answer.

        The text of a `LinkError` or a `CallError` goes to the operator. Of any other error only the type
        does, since libraries quote addresses and tokens.
        """

    def _on_lost(self, detail: str) -> None:
        self._set_link(False, detail)

    def _redial(self) -> None:
        while not self._stopping.is_set():
            began = time.monotonic()
            ending = self._serve_once()
            if time.monotonic() - began > self._steady_s:
                self._backoff.reset()
            self._on_lost(str(ending))
            self._stopping.wait(max(ending.rest_s, self._backoff.next_s()))

    def _serve_once(self) -> LinkError:
        try:
            self._serve()
        except LinkError as error:
            return error
        except CallError as error:
            return LinkError(str(error))
        except Exception as error:
            kind = type(error).__name__
            if not (self._stopping.is_set() or _is_the_network(error)):
                frames = "".join(traceback.format_tb(error.__traceback__))
                logger.error("The link of {} broke with {}\n{}", self._account, kind, frames)
            return LinkError(f"the link to {self._peer} failed ({kind})")
        return LinkError(f"{self._peer} closed the connection")


def _is_the_network(error: Exception) -> bool:
    from websockets.exceptions import WebSocketException

    return isinstance(error, OSError | WebSocketException)
