"""The answers, and the bot that runs on them."""

import threading
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from loguru import logger
from sqlalchemy.exc import OperationalError

from platforms.base import LinkState, PlatformError
from runtime.bot import Bot
from runtime.commands.run import accounts_of, offer_binding, running, serve_dashboard
from runtime.daemon import Daemon
from runtime.data_folder import stored_database
from runtime.errors import UsageError
from runtime.logs import configure_logs
from runtime.settings import Settings
from runtime.setup.answers import Answers
from runtime.setup.document import SettingsFile
from runtime.setup.fields import Setback
from runtime.setup.first_reminder import FirstReminder
from services.clock import real_clock
from storage.database import StorageError


@dataclass(slots=True)
class Run:
    daemon: Daemon
    account: str
    first_reminder: FirstReminder
    codes: dict[str, str] = field(default_factory=dict)
    """The binding code of each account."""
    has_connected: bool = False
    """From then on the answers are final, for the dashboard cannot be stopped once it is served."""
    dashboard_fault: str = ""

    @property
    def link(self) -> LinkState:
        return self.daemon.bot.accounts[self.account].platform.link


class Wizard:
    def __init__(self, stored: Settings, path: Path, folder: Path) -> None:
        self.answers = Answers(stored, folder)
        self.file = SettingsFile(path)
        self.folder = folder
        self.run: Run | None = None
        self.lock = threading.RLock()
        """Held by whatever uses `run`, so that the bot is not stopped under it."""
        self._stack = ExitStack()

    def start(self, account: str) -> None:
        with self.lock:
            if self.run:
                return
            try:
                settings = self.file.save(self.answers.write_into)
            except (OSError, UsageError) as error:
                raise Setback(
                    "设置没能保存，原来的文件没有动。请检查文件夹能不能写入、硬盘满没满。", error
                ) from None
            try:
                self.run = self._launch(settings, account)
            except (UsageError, PlatformError, StorageError) as error:
                raise Setback("设置已经保存，但叮咛没能启动。", error) from None

    def _launch(self, settings: Settings, account: str) -> Run:
        configure_logs(
            [*self.answers.secrets, *settings.secrets()], level="INFO", folder=self.folder / "logs"
        )
        with ExitStack() as stack:
            database = stack.enter_context(stored_database(settings, self.folder))
            daemon = Daemon(Bot(settings, database, real_clock, accounts_of(settings, self.folder)))
            stack.callback(daemon.bot.services.close)
            run = Run(daemon, account, FirstReminder(database, account))
            stack.enter_context(running(daemon, self.folder))
            self._stack = stack.pop_all()
        return run

    def tend(self) -> None:
        with self.lock, suppress(OperationalError):
            if (run := self.run) is None:
                return
            if run.link.up and not run.has_connected:
                run.has_connected = True
                self._open_dashboard(run)
            run.codes |= offer_binding(run.daemon)

    def _open_dashboard(self, run: Run) -> None:
        if settings := run.daemon.bot.settings.dashboard:
            try:
                serve_dashboard(run.daemon.bot, settings)
            except UsageError as error:
                logger.error("{}", error)
                run.dashboard_fault = str(error)

    def take_back(self) -> None:
        """Stop a bot that has never connected, so that its details can be corrected."""
        with self.lock:
            if self.run and not self.run.has_connected:
                self.close()

    def close(self) -> None:
        with self.lock:
            self.run = None
            self._stack.close()
