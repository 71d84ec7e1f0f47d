"""Files on their way to or from WeChat, which takes and gives them by path."""

import hashlib
import shutil
import time
from contextlib import suppress
from pathlib import Path

from storage.files import File

KEPT_S = 3600
"""WeChat reads a file some time after it has acknowledged the send, and never says when."""


class Spool:
    def __init__(self, account_folder: Path) -> None:
        self._folder = account_folder.absolute() / "spool"

    def shelf(self, key: str) -> Path:
        """A folder for one message, so that two files of one name do not meet."""
        shelf = self._folder / hashlib.sha256(key.encode()).hexdigest()[:16]
        for folder in (self._folder.parent, self._folder, shelf):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        shelf.touch()
        return shelf

    def put(self, key: str, file: File) -> Path:
        path = self.shelf(key) / file.name
        # WeChat may still be reading an earlier attempt's copy.
        if not path.exists() or path.read_bytes() != file.content:
            path.write_bytes(file.content)
        return path

    def sweep(self) -> None:
        """What Windows will not let go of yet is left for the next time."""
        with suppress(OSError):
            for shelf in list(self._folder.iterdir()):
                if time.time() - shelf.stat().st_mtime > KEPT_S:
                    shutil.rmtree(shelf, ignore_errors=True)
