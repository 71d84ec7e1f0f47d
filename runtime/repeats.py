"""Counts the warnings and errors that the log has just shown, in place of showing them again."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

COUNT_EVERY_S = 60.0
MAX_KINDS = 1000
_MAX_QUOTED = 300
_MAX_REQUESTS = 20


@dataclass
class _Kind:
    level: str
    gist: str
    count: int = 0
    requests: list[str] = field(default_factory=list)


class Repeats:
    """Only the very same text is a repeat, traceback included, so no error hides behind another."""

    def __init__(self, write: Callable[[str, str], None]) -> None:
        """`write` takes a level and a line."""
        self._write = write
        self._kinds: dict[int, _Kind] = {}
        self._lock = threading.Lock()
        self._timer: threading.Timer | None = None

    def is_repeat(self, level: str, text: str, request: str | None) -> bool:
        key = hash((level, text))
        with self._lock:
            if kind := self._kinds.get(key):
                kind.count += 1
                if request and request not in kind.requests and len(kind.requests) < _MAX_REQUESTS:
                    kind.requests.append(request)
            elif len(self._kinds) < MAX_KINDS:
                self._kinds[key] = _Kind(level, text.partition("\n")[0][:_MAX_QUOTED])
                self._arm()
        return kind is not None

    def write_counts(self) -> None:
        """What has not come again since the last count is forgotten, and so is news the next time."""
        with self._lock:
            counted = {key: kind for key, kind in self._kinds.items() if kind.count}
            self._kinds = {key: _Kind(kind.level, kind.gist) for key, kind in counted.items()}
            if self._timer:
                self._timer.cancel()
                self._timer = None
            self._arm()
        for kind in counted.values():
            times = "1 more time" if kind.count == 1 else f"{kind.count} more times"
            requests = f" (requests include {', '.join(kind.requests)})" if kind.requests else ""
            self._write(kind.level, f"{times}: {kind.gist}{requests}")

    def _arm(self) -> None:
        if self._kinds and self._timer is None:
            self._timer = threading.Timer(COUNT_EVERY_S, self.write_counts)
            self._timer.daemon = True
            self._timer.start()
