"""The threads of a running bot."""

import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING

from loguru import logger
from sqlalchemy.exc import OperationalError

from platforms.messages import Message
from runtime.bot import Bot
from runtime.catching_up import CatchUp
from runtime.health.onsets import Onsets
from runtime.health.vitals import Vitals
from runtime.intake import Intake
from runtime.logs import each_time
from runtime.scheduler import Scheduler
from runtime.tenure import Tenure
from runtime.upkeep import back_up_daily, follow_the_calendar, tidy
from services.monitor import AccountStatus, Status
from storage.inbox import Request

if TYPE_CHECKING:
    from runtime.keeper import Keeper

MAX_UNSTORED = 5000
"""Messages that may wait in memory for the database. Those not for the bot get half the room."""
_UNSTORED_LIFE = timedelta(minutes=10)
_FIRST_TIDY_S = 60
_TIDY_EVERY_S = 3600
_STOP_WAIT_S = 2.0
_STALLED_S = 15
"""With no good sweep for this long, the scheduler or its database is gone."""


class Daemon:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.stopping = threading.Event()
        self.scheduler = Scheduler(bot.services, self._share)
        self.tenures: dict[str, Tenure] = {}
        """By account, for those that this daemon holds. On SQLite it holds them all."""
        self.catch_ups = {
            name: CatchUp(name, bot, self.receive, partial(self.has_stored_all, name))
            for name in bot.accounts
        }
        self._vitals = Vitals(bot, self.tenures)
        self._onsets = Onsets()
        self._keepers: dict[str, Keeper] = {}
        self._running: set[str] = set()
        self._spent: set[str] = set()
        """The accounts whose platform has been stopped."""
        self._unstored: dict[int, Message] = {}
        """What waits for the database, by `id`. It outlasts a tenure, since no other daemon knows of it."""
        self._intake = Intake(bot, bot.settings.limits.commands_per_minute)
        self._started_at = bot.services.clock()
        self._last_heard: dict[str, datetime] = {}
        bot.on_request = self._on_request
        bot.on_scheduled = self.scheduler.arm
        bot.on_queued = self._on_queued
        bot.services.monitor.status = self.status

    def status(self) -> Status:
        platforms = {account.id: account.platform for account in self.bot.settings.accounts}
        accounts = [self._status_of(name, platforms.get(name, name)) for name in self.bot.accounts]
        sweeping = time.monotonic() - self.scheduler.last_sweep < _STALLED_S
        status = Status(accounts, sweeping, self._started_at, self._vitals.ailments())
        return self._onsets.dated(status, self.bot.services.clock())

    def _status_of(self, name: str, platform: str) -> AccountStatus:
        heard = self._last_heard.get(name)
        if (keeper := self._keepers.get(name)) and name not in self.tenures:
            detail = "standby" if keeper.standby else "waiting for the account's lock in the database"
            return AccountStatus(name, platform, False, detail, heard, standby=keeper.standby)
        link = self.bot.accounts[name].platform.link
        return AccountStatus(name, platform, link.up, link.detail, heard)

    def is_busy(self) -> bool:
        return any(tenure.workers.is_busy() for tenure in list(self.tenures.values()))

    def start(self) -> None:
        follow_the_calendar(self.bot)
        if self.bot.services.database.is_sqlite:
            self._take(self.bot.accounts)
        else:
            self._compete()
        _spawn("scheduler", partial(self.scheduler.run, self.stopping))
        _spawn("vitals", partial(self._vitals.run, self.stopping))
        _spawn("upkeep", self._keep_up)

    def stop(self) -> None:
        """A send in flight gets a moment to be acknowledged, so that it is not repeated at the next start."""
        self.stopping.set()
        deadline = time.monotonic() + _STOP_WAIT_S
        tenures = list(self.tenures.values())
        for tenure in tenures:
            tenure.end()
        for tenure in tenures:
            tenure.wait_for_sender(deadline - time.monotonic())
        closers = [_spawn("stop", self.bot.accounts[name].platform.stop) for name in list(self._running)]
        for thread in closers:
            thread.join(max(0, deadline + 1.5 - time.monotonic()))
        for keeper in self._keepers.values():
            keeper.close()

    def receive(self, message: Message) -> None:
        self._last_heard[message.chat.account] = message.at
        if tenure := self.tenures.get(message.chat.account):
            self._take_in(message, tenure)
        else:
            self._keep(message)

    def has_stored_all(self, account: str) -> bool:
        return all(message.chat.account != account for message in self._unstored.copy().values())

    def _take_in(self, message: Message, tenure: Tenure) -> None:
        workers, lane = tenure.workers, (message.chat, message.sender)
        try:
            message = self._intake.address(message)
            # A request that is still being handled may open a follow-up, or let this chat in.
            if not workers.is_busy(lane) or (
                message.to_bot and self.bot.services.access.allows(message.chat)
            ):
                with self.bot.services.database.fenced(tenure.checks):
                    request = self._intake.admit(message)
                if request:
                    workers.handle(request)
                return
        except OperationalError:  # It waits in memory until the database is back.
            pass
        except Exception:  # A worker tries a command again, and counts it as unanswered if that fails too.
            if not message.to_bot:
                raise
        if self._keep(message):
            workers.submit(lane, partial(self._admit_late, message))

    def _keep(self, message: Message) -> bool:
        if len(self._unstored) >= (MAX_UNSTORED if message.to_bot else MAX_UNSTORED // 2):
            logger.error("Too many messages wait to be stored, so one in {} is dropped", message.chat)
            return False
        self._unstored[id(message)] = message
        return True

    def _admit_late(self, message: Message) -> Request | None:
        try:
            request = self._intake.admit(message)
        except Exception as error:
            if not isinstance(error, OperationalError):  # Else the workers try it again.
                self._unstored.pop(id(message), None)
            raise
        self._unstored.pop(id(message), None)
        return request

    def _compete(self) -> None:
        from runtime.keeper import Keeper

        url = self.bot.services.database.engine.url
        for name in self.bot.accounts:
            keeper = Keeper(url, name, partial(self._take, [name]), partial(self._give_up, name))
            self._keepers[name] = keeper
            keeper.step()
            _spawn(f"{name}-keeper", partial(keeper.run, self.stopping))

    def _take(self, names: Collection[str], confirm: Callable[[], None] | None = None) -> None:
        services = self.bot.services
        # A write transaction waits for the last one of the daemon before.
        with services.database.write() if confirm else services.database.read():
            unfinished = services.inbox.unfinished()
        services.preferences.drop_cache()
        services.topics.drop_cache()
        for name in names:
            account = self.bot.accounts[name]
            if name in self._spent and account.reconnect:
                account.platform = account.reconnect()
            tenure = Tenure(name, self.bot, confirm)
            for request in unfinished:
                if request.chat.account == name:
                    tenure.workers.resume(request)
            self.tenures[name] = tenure
            for key, message in self._unstored.copy().items():
                if message.chat.account == name:
                    # A missed message is old by nature. The copy waits under a key of its own, if it must.
                    if message.missed or services.clock() - message.at < _UNSTORED_LIFE:
                        self._take_in(message.model_copy(), tenure)
                    self._unstored.pop(key, None)
        # Before any sender runs, so that all that was missed in a chat leaves as one message.
        self.scheduler.sweep()
        for name in names:
            if name not in self._running:
                self._running.add(name)
                self.bot.accounts[name].platform.start(_Listener(self, name))
            self.tenures[name].start(self.catch_ups[name])

    def _give_up(self, name: str) -> None:
        if tenure := self.tenures.pop(name, None):
            tenure.end()
        account = self.bot.accounts[name]
        if account.reconnect and name in self._running:
            self._running.remove(name)
            self._spent.add(name)
            account.platform.stop()
            self.catch_ups[name].note_link()

    @contextmanager
    def _share(self) -> Iterator[Collection[str] | None]:
        """A daemon fires only its own accounts' rows, so a scheduled call is handled where it is queued."""
        database, held = self.bot.services.database, self.tenures.copy()
        with database.fenced([check for tenure in held.values() for check in tenure.checks]):
            yield None if database.is_sqlite else held

    def _on_request(self, request: Request) -> None:
        if tenure := self.tenures.get(request.chat.account):
            tenure.workers.handle(request)

    def _on_queued(self, account: str) -> None:
        if tenure := self.tenures.get(account):
            tenure.sender.wake.set()

    def _keep_up(self) -> None:
        wait_s = _FIRST_TIDY_S
        while not self.stopping.wait(wait_s):
            wait_s = _TIDY_EVERY_S
            with logger.catch(message="Tidying up failed"):
                tidy(self.bot)
            with logger.catch(message="The daily backup failed"):
                back_up_daily(self.bot)


class _Listener:
    def __init__(self, daemon: Daemon, account: str) -> None:
        self._daemon = daemon
        self._account = account

    def on_message(self, message: Message) -> None:
        try:
            self._daemon.receive(self._daemon.catch_ups[self._account].label(message))
            if tenure := self._daemon.tenures.get(self._account):
                tenure.sender.heard_from(message.chat)
        except Exception:
            logger.exception("A message on {} could not be taken in", self._account)

    def has_stored_all(self) -> bool:
        return self._daemon.has_stored_all(self._account)

    def on_link_change(self) -> None:
        self._daemon.catch_ups[self._account].note_link()
        link = self._daemon.bot.accounts[self._account].platform.link
        if link.up:
            logger.info("{} is connected", self._account)
        else:
            each_time.warning("{} is down: {}", self._account, link.detail)
        self._daemon.bot.on_queued(self._account)

    def on_late_acknowledgement(self, key: str) -> None:
        with logger.catch(message="A late acknowledgement could not be recorded"):
            if tenure := self._daemon.tenures.get(self._account):
                tenure.sender.acknowledge_late(key)


def _spawn(name: str, target: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=target, name=name, daemon=True)
    thread.start()
    return thread
