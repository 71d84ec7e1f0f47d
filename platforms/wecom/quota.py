"""WeCom's limits on one chat, which replies and pushes share."""

import time
from collections import deque
from collections.abc import Callable

from storage.identity import Chat

# Each span has a second to spare, because WeCom counts from when a message arrives.
_LIMITS = ((30, 61), (1000, 3601))
_MOST, _LONGEST_S = _LIMITS[-1]


class Quota:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._sent: dict[Chat, deque[float]] = {}
        self._rests: dict[Chat, float] = {}

    def wait_s(self, chat: Chat) -> float:
        """How long until the chat may take another message."""
        sent = self._sent.get(chat, deque())
        waits = (sent[-count] + span_s - self._clock() for count, span_s in _LIMITS if len(sent) >= count)
        return max([0, *waits])

    def spend(self, chat: Chat) -> None:
        now = self._clock()
        self._sent = {other: sent for other, sent in self._sent.items() if now - sent[-1] < _LONGEST_S}
        self._sent.setdefault(chat, deque(maxlen=_MOST)).append(now)
        self._rests.pop(chat, None)

    def rest_s(self, chat: Chat) -> float:
        """WeCom itself said too many, and not for how long: rest twice as long each time in a row."""
        self._rests[chat] = min(self._rests.get(chat, 1) * 2, 60)
        return self._rests[chat]
