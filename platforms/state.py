"""What an account keeps across restarts, such as a login token. Only the file's owner can read it."""

import json
import os
import tempfile
import threading
from pathlib import Path
from typing import Any

from platforms.base import PlatformError


class AccountState:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "state.json"
        self._lock = threading.Lock()
        try:
            self._values: dict[str, Any] = dict(json.loads(self._path.read_bytes()))
        except FileNotFoundError:
            self._values = {}
        except (OSError, ValueError, TypeError):
            raise PlatformError(
                f"cannot read {self._path}; delete it, and log the account in again"
            ) from None

    def get(self, key: str, default: Any = None) -> Any:
        return self._values.get(key, default)

    def update(self, **values: Any) -> None:
        """Durable when it returns. A crash leaves either the old file or the new one."""
        with self._lock:
            self._values = self._values | values
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            handle, draft = tempfile.mkstemp(dir=self._path.parent)  # Made with mode 0600.
            try:
                with os.fdopen(handle, "w", encoding="utf-8") as file:
                    json.dump(self._values, file)
                    file.flush()
                    os.fsync(handle)
                Path(draft).replace(self._path)
            finally:
                Path(draft).unlink(missing_ok=True)  # On a full disk, each try would leave one.
