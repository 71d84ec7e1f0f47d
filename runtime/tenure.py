"""One stretch of time in which this daemon holds one account."""

import threading
from collections.abc import Callable
from functools import partial

from function_calls.llm.loop import MAX_ROUNDS
from platforms.base import Historian
from runtime.bot import Bot
from runtime.catching_up import CatchUp
from runtime.sender import Sender
from runtime.workers import Workers

_LONGEST_JOB_S = 600
"""An import or a search may take this long, besides what the models and MCP servers are allowed."""


class Tenure:
    """Its workers and its sender end with it, so nothing that they remember reaches the next one."""

    def __init__(self, name: str, bot: Bot, confirm: Callable[[], None] | None) -> None:
        """`confirm` raises once the account's lock is lost. A daemon on SQLite has no rival, and needs none."""
        self.checks = [confirm] if confirm else []
        self._fenced = partial(bot.services.database.fenced, self.checks)
        models_s = (MAX_ROUNDS + 1) * sum(model.deadline_s for model in bot.settings.models)
        tools_s = MAX_ROUNDS * sum(2 * server.connect_s + server.deadline_s for server in bot.settings.mcp)
        patience_s = _LONGEST_JOB_S + models_s + tools_s
        self.workers = Workers(bot.router, bot.services.inbox, self._fenced, patience_s)
        self.sender = Sender(name, bot.accounts[name], bot.services)
        self._has_history = isinstance(bot.accounts[name].platform, Historian)
        self._ended = threading.Event()
        self._sending = threading.Thread(target=self._send, name=f"{name}-sender", daemon=True)

    def start(self, catch_up: CatchUp) -> None:
        self._sending.start()
        catch_up.note_link()
        if self._has_history:
            threading.Thread(target=catch_up.run, args=(self._ended,), name="catch-up", daemon=True).start()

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
