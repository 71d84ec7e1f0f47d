"""Keeps the groups' titles while the link is up. Asking may wait on the platform, so no request does it."""

import time
from collections.abc import Callable
from contextlib import suppress

from loguru import logger
from sqlalchemy.exc import SQLAlchemyError

from services.directory import Directory
from storage.identity import Chat

_TICK_S = 2
_RETRY_S = 30
_REFRESH_S = 3600


class Titles:
    def __init__(self, directory: Directory, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._directory = directory
        self._monotonic = monotonic
        self._due: dict[Chat, float] = {}

    def run(self) -> None:
        while True:
            time.sleep(_TICK_S)
            # The health checks tell of a database that fails.
            with logger.catch(message="A group's title could not be kept"), suppress(SQLAlchemyError):
                self.keep()

    def keep(self) -> None:
        now = self._monotonic()
        for chat in self._directory.groups():
            if self._due.get(chat, now) <= now:
                self._due[chat] = now + _RETRY_S
                if self._directory.keep_title(chat):
                    self._due[chat] = now + _REFRESH_S
