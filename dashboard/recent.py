"""The latest few of something, in memory, for every thread."""

import threading
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    def __init__(self, most: int) -> None:
        self._most = most
        self._items: dict[str, T] = {}
        self._lock = threading.Lock()

    def get(self, key: str) -> T | None:
        return self._items.get(key)

    def setdefault(self, key: str, item: T) -> T:
        with self._lock:
            kept = self._items.setdefault(key, item)
            if len(self._items) > self._most:
                del self._items[next(iter(self._items))]
            return kept

    def drop(self, key: str) -> None:
        with self._lock:
            self._items.pop(key, None)
