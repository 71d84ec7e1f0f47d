"""`run`: the daemon, or with no accounts a chat in the terminal."""

import os
import signal
import threading
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from loguru import logger
from sqlalchemy.exc import OperationalError

from dashboard.settings import DashboardSettings
from function_calls.understanding import reader
from platforms.terminal import USER, Terminal
from runtime.bot import Account, Bot
from runtime.daemon import Daemon
from runtime.data_folder import account_folder, sole_daemon, stored_database
from runtime.errors import UsageError
from runtime.health.otlp import exporting_spans
from runtime.health.watcher import watching
from runtime.logs import configure_logs
from runtime.settings import TERMINAL, Settings
from services.access import AllowList
from services.clock import real_clock
from storage.identity import Member

TICK_S = 0.1
_EXIT_WITHIN_S = 4.0
_EXAMPLES = ("10秒后提醒我喝水", "每个工作日9点提醒我站会", "我的提醒", "帮助")


def run(options: Namespace, settings: Settings) -> None:
    signals = stop_signals()
    reader.load_ahead()
    saved = options.data_dir / "files"
    terminal = None if settings.accounts else Terminal(TERMINAL, settings.name, real_clock, saved)
    accounts = {TERMINAL: Account(terminal)} if terminal else accounts_of(settings, options.data_dir)
    with sole_daemon(options.data_dir), stored_database(settings, options.data_dir) as database:
        configure_logs(
            settings.secrets(), level="ERROR" if terminal else "INFO", folder=options.data_dir / "logs"
        )
        daemon = Daemon(
            Bot(settings, database, real_clock, accounts, [Member(TERMINAL, USER)] if terminal else [])
        )
        if terminal:
            print("想在微信、飞书、钉钉或 QQ 里用我？退出后运行 python robot.py setup。")
            print(
                f"我是{settings.name}。直接打字和我说话，按 Ctrl-C 退出。试试：",
                *_EXAMPLES,
                sep="\n  ",
                flush=True,
            )
        if settings.dashboard:
            serve_dashboard(daemon.bot, settings.dashboard)
        with running(daemon, options.data_dir):
            while not signals and not (terminal and terminal.ended and _is_idle(daemon)):
                with suppress(OperationalError):
                    offer_binding(daemon)
                time.sleep(TICK_S)


def stop_signals() -> list[int]:
    """Empty until the process is asked to stop. It is ended by force a few seconds later."""
    signals: list[int] = []
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):  # A handler that took a lock could interrupt the lock's own holder.
            signal.signal(getattr(signal, name), lambda number, _: signals.append(number))
    threading.Thread(target=_enforce_exit, args=(signals,), name="exit", daemon=True).start()
    return signals


@contextmanager
def running(daemon: Daemon, folder: Path) -> Iterator[None]:
    settings = daemon.bot.settings
    with exporting_spans(settings.otlp), watching(daemon.bot.services, settings, folder):
        try:
            daemon.start()
            yield
        finally:
            daemon.stop()
            logger.info("Stopped")


def serve_dashboard(bot: Bot, settings: DashboardSettings) -> None:
    from dashboard.app import serve
    from dashboard.site import Site
    from runtime.rehearsing import rehearse

    try:
        trial = partial(rehearse, bot)
        serve(Site(bot.services, bot.router.registry, list(bot.accounts), bot.capabilities, trial), settings)
    except OSError as error:
        raise UsageError(
            f"the dashboard cannot listen on {settings.listen}: {error.strerror or error}"
        ) from None


def _enforce_exit(signals: list[int]) -> None:
    """Python would wait for ever on a stuck name lookup or database. All that matters is committed already."""
    while not signals:
        time.sleep(TICK_S)
    time.sleep(_EXIT_WITHIN_S)
    os._exit(0)


def accounts_of(settings: Settings, folder: Path) -> dict[str, Account]:
    return {
        account.id: Account(
            account.connect(account_folder(folder, account.id)),
            AllowList(account.groups, account.private),
            account.send_per_minute,
            partial(account.connect, account_folder(folder, account.id)),
        )
        for account in settings.accounts
    }


def _is_idle(daemon: Daemon) -> bool:
    return not daemon.is_busy() and not daemon.bot.services.outbox.has_waiting(TERMINAL)


def offer_binding(daemon: Daemon) -> dict[str, str]:
    """The new codes, by account. They are printed and not logged: whoever has one becomes the admin."""
    codes = {}
    for account in list(daemon.tenures):
        if code := daemon.bot.services.access.renew_code(account):
            codes[account] = code
            print(
                f"{account} has no admin yet. Within 10 minutes, send the bot in private: 绑定 {code}",
                flush=True,
            )
    return codes
