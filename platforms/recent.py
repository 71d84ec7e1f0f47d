"""The latest few of something, such as the messages that a quote or a recall may name by id alone."""

import threading
from collections import OrderedDict
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Recent(Generic[Key, Value]):
    """In memory alone, and for any thread. The oldest makes room."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[Key, Value] = OrderedDict()
        self._lock = threading.RLock()

    def get(self, key: Key) -> Value | None:
        return self._values.get(key)

    def remember(self, key: Key, value: Value) -> None:
        with self._lock:
            self._values[key] = value
            if len(self._values) > self._size:
                self._values.popitem(last=False)

    def setdefault(self, key: Key, value: Value) -> Value:
        """Threads that come with one key all get the first one's value."""
        with self._lock:
            if key in self._values:
                return self._values[key]
            self.remember(key, value)
            return value

    def forget(self, key: Key) -> None:
        with self._lock:
            self._values.pop(key, None)
