"""The latest downloads. A file's address lasts five minutes, and finding a zip's password may take longer."""

import threading

from platforms.recent import Recent

KEPT_S = 3600
_FILES = 4


class KeptFiles:
    """In memory alone. They are all dropped `KEPT_S` after the last one came."""

    def __init__(self) -> None:
        self._files: Recent[str, bytes] = Recent(_FILES)
        self._expiry: threading.Timer | None = None
        self._lock = threading.Lock()

    def get(self, ref: str) -> bytes | None:
        return self._files.get(ref)

    def keep(self, ref: str, content: bytes) -> None:
        with self._lock:
            if self._expiry:
                self._expiry.cancel()
            self._files.remember(ref, content)
            self._expiry = threading.Timer(KEPT_S, self._drop)
            self._expiry.daemon = True
            self._expiry.start()

    def _drop(self) -> None:
        self._files = Recent(_FILES)
