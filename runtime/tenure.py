"""One stretch of time in which this daemon holds one account."""

import threading
from collections.abc import Callable
from functools import partial

from runtime.bot import Bot
from runtime.sender import Sender
from runtime.workers import Workers


class Tenure:
    """Its workers and its sender end with it, so nothing that they remember reaches the next one."""

    def __init__(self, name: str, bot: Bot, confirm: Callable[[], None] | None) -> None:
        """`confirm` raises once the account's lock is lost. A daemon on SQLite has no rival, and needs none."""
        self.checks = [confirm] if confirm else []
        self._fenced = partial(bot.services.database.fenced, self.checks)
        self.workers = Workers(bot.router, bot.services.inbox, self._fenced)
        self.sender = Sender(name, bot.accounts[name], bot.services)
        self._ended = threading.Event()
        self._sending = threading.Thread(target=self._send, name=f"{name}-sender", daemon=True)

    def start_sending(self) -> None:
        self._sending.start()

    def end(self) -> None:
        self._ended.set()
        self.workers.stop()
        self.sender.wake.set()

    def wait_for_sender(self, seconds: float) -> None:
        if self._sending.is_alive():
            self._sending.join(max(0, seconds))

    def _send(self) -> None:
        with self._fenced():  # A message is claimed by a write, so none leaves without the lock.
            self.sender.run(self._ended)
