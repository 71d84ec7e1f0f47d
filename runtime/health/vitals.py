"""Whether work gets done: writes are stored, commands answered and messages sent."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping

from loguru import logger

from runtime.bot import Bot
from runtime.health.backlog import SAMPLE_EVERY_S, Backlog, count_waiting
from runtime.health.writing import Writing
from runtime.tenure import Tenure
from services.monitor import Ailment, Work

_RETRY_S = 2


class Vitals:
    def __init__(
        self, bot: Bot, tenures: Mapping[str, Tenure], monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        self._bot = bot
        self._tenures = tenures
        self._monotonic = monotonic
        self._writing = Writing(bot.services)
        self._backlogs: dict[str, Backlog] = {}

    def run(self, stopping: threading.Event) -> None:
        wait_s = _RETRY_S
        while not stopping.wait(wait_s):
            wait_s = SAMPLE_EVERY_S if self.examine() else _RETRY_S

    def examine(self) -> bool:
        """False if the database failed."""
        try:
            self._writing.try_out(self._monotonic())
            self._sample_backlogs()
        except Exception as error:
            logger.error("The database failed its health check: {}", getattr(error, "orig", error))
            self._backlogs = {}
            return False
        return True

    def ailments(self) -> list[Ailment]:
        """From memory alone, since it is asked just when the database hangs. A cause hides its effects."""
        if ailment := self._writing.ailment(self._monotonic()):
            return [ailment]
        return [ailment for held in list(self._tenures.items()) for ailment in self._of_account(*held)]

    def _of_account(self, name: str, tenure: Tenure) -> Iterator[Ailment]:
        if why := tenure.workers.trouble(self._monotonic()):
            yield Ailment(Work.ANSWERING, f"账号 {name} 收到的指令没有得到回复", f"{name}: {why}")
        if why := tenure.sender.sends.trouble:
            yield Ailment(Work.SENDING, f"账号 {name} 发消息一直失败", f"{name}: {why}")
        elif (backlog := self._backlogs.get(name)) and backlog.ailment:
            yield backlog.ailment

    def _sample_backlogs(self) -> None:
        backlogs = {}
        for name, tenure in list(self._tenures.items()):
            account = self._bot.accounts[name]
            if account.platform.link.up:
                backlog = backlogs[name] = self._backlogs.get(name) or Backlog(name, account.send_per_minute)
                backlog.note(count_waiting(self._bot.services.database, name), tenure.sender.sends.attempts)
        self._backlogs = backlogs
