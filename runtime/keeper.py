"""Competes with other daemons for one account."""

import threading
from collections.abc import Callable

from loguru import logger
from sqlalchemy import URL
from sqlalchemy.exc import OperationalError

from storage.postgresql import AccountLock

CHECK_S = 1.0
_REST_AFTER_FAULT_S = 5.0
"""A daemon that cannot start the account leaves it to the others for this long."""


class Keeper:
    def __init__(
        self,
        url: URL,
        account: str,
        take: Callable[[Callable[[], None]], None],
        give_up: Callable[[], None],
    ) -> None:
        """`take` gets a function that raises once the lock is lost."""
        self.standby = False
        """Whether another daemon is known to hold the account."""
        self._url = url
        self._account = account
        self._take = take
        self._give_up = give_up
        self._lock = AccountLock(url, account)
        self._holding = False
        self._cut_off = False

    def step(self) -> None:
        try:
            if self._holding:
                self._lock.confirm()
            elif self._lock.acquire():
                logger.info("This daemon now holds {}", self._account)
                self._holding = True
                self._take(self._lock.confirm)
                self.standby = False
            elif not self.standby:
                logger.info("Another daemon holds {}; standing by", self._account)
                self.standby = True
            self._cut_off = False
        except OperationalError as error:
            if not self._cut_off:
                logger.error(
                    "The lock on {} is out of reach, so it rests here: {}", self._account, error.orig
                )
            self._cut_off = True
            self._let_go()

    def run(self, stopping: threading.Event) -> None:
        while not stopping.wait(CHECK_S):
            try:
                self.step()
            except Exception:
                logger.exception("{} could not be started", self._account)
                self._let_go()
                stopping.wait(_REST_AFTER_FAULT_S)

    def close(self) -> None:
        self._lock.close()

    def _let_go(self) -> None:
        if self._holding:
            with logger.catch(message="An account could not be stopped"):
                self._give_up()
        self._holding = self.standby = False
        self._lock.close()
        self._lock = AccountLock(self._url, self._account)
