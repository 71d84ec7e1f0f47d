"""Hands messages over in each chat's order, though some must wait for a frame that the reader has yet to read."""

import threading
from collections import Counter, deque
from collections.abc import Callable
from typing import NamedTuple

from platforms.messages import Message
from storage.identity import Chat


class Arrival(NamedTuple):
    message: Message
    finish: Callable[[], Message | None] | None = None
    """Gives the whole message, or None to drop it. Its deadline runs from the arrival, so waits do not add up."""

    def wait(self) -> Message | None:
        return self.finish() if self.finish else self.message


class Arrivals:
    def __init__(self, on_message: Callable[[Message], None]) -> None:
        self._on_message = on_message
        self._held: deque[Arrival] = deque()
        self._held_in: Counter[Chat] = Counter()
        self._lock = threading.Lock()

    def put(self, arrival: Arrival) -> None:
        with self._lock:
            if arrival.finish or arrival.message.chat in self._held_in:
                self._held.append(arrival)
                self._held_in[arrival.message.chat] += 1
                if len(self._held) == 1:
                    threading.Thread(target=self._release, name="onebot-held", daemon=True).start()
                return
        self._on_message(arrival.message)

    def _release(self) -> None:
        while True:
            arrival = self._held[0]
            if message := arrival.wait():
                self._on_message(message)
            with self._lock:
                self._held.popleft()
                self._held_in -= Counter([arrival.message.chat])
                if not self._held:
                    return
