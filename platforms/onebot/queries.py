"""What the sender asks about a group before or after a send. A peer that does not answer is not waited for again."""

import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from platforms.onebot.directory import Directory
from platforms.onebot.line import Line

WAIT_S = 1.0
_GRACE_S = 0.25
"""After a connection opens, how long a peer that has given no list yet has the benefit of the doubt."""


class Query(NamedTuple):
    action: str
    params: dict[str, Any]
    take: Callable[[dict[str, Any]], None]
    """Gets the answer's data on the reading thread, also when it comes after `ask` has returned."""


class Queries:
    def __init__(self, directory: Directory) -> None:
        self._directory = directory
        self._ignored: set[str] = set()
        self._grace_ends = 0.0

    def connected(self) -> None:
        self._ignored, self._grace_ends = set(), time.monotonic() + _GRACE_S

    def ask(self, line: Line, *queries: Query) -> None:
        """All of them leave before any is waited for."""
        for answered in filter(None, [self._send(line, query) for query in queries]):
            answered.wait(WAIT_S if self._directory.gives_lists else self._grace_ends - time.monotonic())

    def _send(self, line: Line, query: Query) -> threading.Event | None:
        """What to wait for, if waiting is worth it."""
        answered = threading.Event()

        def on_answer(answer: dict[str, Any] | None) -> None:
            if answer and isinstance(data := answer.get("data"), dict):
                query.take(data)
            answered.set()
            self._ignored.discard(query.action)

        worth_waiting = query.action not in self._ignored
        self._ignored.add(query.action)
        return answered if line.call(query.action, query.params, on_answer) and worth_waiting else None
