"""The threads of a running bot."""

import threading
import time
from collections.abc import Callable
from datetime import datetime
from functools import partial

from loguru import logger
from sqlalchemy.exc import OperationalError

from platforms.messages import Message
from runtime.bot import Bot
from runtime.intake import Intake
from runtime.scheduler import Scheduler
from runtime.sender import Sender
from runtime.upkeep import follow_the_calendar, tidy
from runtime.workers import Workers
from services.monitor import AccountStatus, Status
from storage.inbox import Request

_FIRST_TIDY_S = 60
_TIDY_EVERY_S = 3600
_STOP_WAIT_S = 2.0
_STALLED_S = 15
"""With no good sweep for this long, the scheduler or its database is gone."""


class Daemon:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.stopping = threading.Event()
        self.workers = Workers(bot.router, bot.services.inbox)
        self.scheduler = Scheduler(bot.services)
        self.senders = {name: Sender(name, account, bot.services) for name, account in bot.accounts.items()}
        self._intake = Intake(bot, bot.settings.limits.commands_per_minute)
        self._sender_threads: list[threading.Thread] = []
        self._started_at = bot.services.clock()
        self._last_heard: dict[str, datetime] = {}
        bot.on_request = self._on_request
        bot.on_scheduled = self.scheduler.arm
        bot.on_queued = self._on_queued
        bot.services.monitor.status = self.status

    def status(self) -> Status:
        platforms = {account.id: account.platform for account in self.bot.settings.accounts}
        accounts = [
            AccountStatus(name, platforms.get(name, name), link.up, link.detail, self._last_heard.get(name))
            for name, link in ((name, account.platform.link) for name, account in self.bot.accounts.items())
        ]
        return Status(accounts, time.monotonic() - self.scheduler.last_sweep < _STALLED_S, self._started_at)

    def start(self) -> None:
        follow_the_calendar(self.bot)
        for request in self.bot.services.inbox.unfinished():
            if request.chat.account in self.bot.accounts:
                self.workers.resume(request)
        # Before any sender runs, so that all that was missed in a chat leaves as one message.
        self.scheduler.sweep()
        _spawn("scheduler", partial(self.scheduler.run, self.stopping))
        _spawn("upkeep", self._keep_up)
        for name, account in self.bot.accounts.items():
            account.platform.start(_Listener(self, name))
            self._sender_threads.append(
                _spawn(f"{name}-sender", partial(self.senders[name].run, self.stopping))
            )

    def stop(self) -> None:
        """A send in flight gets a moment to be acknowledged, so that it is not repeated at the next start."""
        self.stopping.set()
        self.workers.stop()
        deadline = time.monotonic() + _STOP_WAIT_S
        for sender in self.senders.values():
            sender.wake.set()
        for thread in self._sender_threads:
            thread.join(max(0, deadline - time.monotonic()))
        closers = [_spawn("stop", account.platform.stop) for account in self.bot.accounts.values()]
        for thread in closers:
            thread.join(max(0, deadline + 1.5 - time.monotonic()))

    def receive(self, message: Message) -> None:
        self._last_heard[message.chat.account] = message.at
        message = self._intake.address(message)
        lane, admit = (message.chat, message.sender), partial(self._intake.admit, message)
        try:
            # A request that is still being handled may open a follow-up, or let this chat in.
            if self.workers.is_busy(lane) and not (
                message.to_bot and self.bot.services.access.allows(message.chat)
            ):
                self.workers.submit(lane, admit)
                return
            request = admit()
        except OperationalError:  # It waits in memory until the database is back.
            self.workers.submit(lane, admit)
            return
        if request:
            self.workers.handle(request)

    def _on_request(self, request: Request) -> None:
        if request.chat.account in self.bot.accounts:
            self.workers.handle(request)

    def _on_queued(self, account: str) -> None:
        if sender := self.senders.get(account):
            sender.wake.set()

    def _keep_up(self) -> None:
        wait_s = _FIRST_TIDY_S
        while not self.stopping.wait(wait_s):
            wait_s = _TIDY_EVERY_S
            with logger.catch(message="Tidying up failed"):
                tidy(self.bot)


class _Listener:
    def __init__(self, daemon: Daemon, account: str) -> None:
        self._daemon = daemon
        self._account = account
        self._sender = daemon.senders[account]

    def on_message(self, message: Message) -> None:
        try:
            self._daemon.receive(message)
            self._sender.heard_from(message.chat)
        except Exception:
            logger.exception("A message on {} could not be taken in", self._account)

    def on_link_change(self) -> None:
        link = self._daemon.bot.accounts[self._account].platform.link
        if link.up:
            logger.info("{} is connected", self._account)
        else:
            logger.warning("{} is down: {}", self._account, link.detail)
        self._sender.wake.set()

    def on_late_acknowledgement(self, key: str) -> None:
        with logger.catch(message="A late acknowledgement could not be recorded"):
            self._sender.acknowledge_late(key)


def _spawn(name: str, target: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=target, name=name, daemon=True)
    thread.start()
    return thread
