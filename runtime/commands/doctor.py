"""`doctor`: one line for each thing that the bot depends on, and how to mend it."""

import threading
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from loguru import logger

from platforms.base import PlatformError
from runtime.data_folder import is_in_use, is_on_postgresql
from runtime.errors import UsageError
from runtime.health import checks
from runtime.health.checks import Fault, Unchecked
from runtime.health.status_file import Snapshot, read_snapshot
from runtime.logs import hide
from runtime.recovery import with_remedy
from runtime.settings import Settings
from storage.database import StorageError

DEADLINE_S = 20.0
_STARTING_S = 3.0
_OK, _SKIP, _FAIL = "ok", "skip", "FAIL"

Check = Callable[[], str]


class _Commands(Exception):
    """A fault whose remedy is to be pasted into a shell, so its lines and spaces are kept."""


def run(options: Namespace, settings: Settings) -> int:
    logger.remove()  # The lines below say it all.
    folder, deadline = options.data_dir, time.monotonic() + DEADLINE_S
    plan: list[tuple[str, Check]] = [
        ("settings", partial(checks.check_settings, settings)),
        ("database", partial(_check_database, settings, options)),
        ("time zone", partial(checks.check_zone, settings)),
        ("workdays", partial(checks.check_workdays, settings)),
        ("charts", checks.check_charts),
        ("pictures", checks.check_pictures),
        ("voice", partial(checks.check_voice, settings)),
        *_connection_checks(settings, folder),
        *((f"model {model.name}", partial(checks.check_model, model)) for model in settings.models),
        *((f"mcp {server.name}", partial(checks.check_mcp, server, settings)) for server in settings.mcp),
    ]
    failed = False
    for name, outcome in [(name, _begin(check)) for name, check in plan]:
        # Reading the whole of a large file is slow, and no fault.
        is_local = name == "database" and not is_on_postgresql(settings)
        try:
            verdict, text = outcome.result(None if is_local else max(0, deadline - time.monotonic()))
        except TimeoutError:
            verdict, text = _FAIL, f"no answer in {DEADLINE_S:g} s. To mend it, check its address and server."
        failed |= verdict == _FAIL
        _print(verdict, name, hide(settings.secrets(), text))
    return int(failed)


def report_unreadable_settings(error: Exception) -> int:
    _print(_FAIL, "settings", _one_line(error))
    return 1


def _print(verdict: str, name: str, text: str) -> None:
    print(f"{verdict:<4}  {name}: {text}", flush=True)


def _check_database(settings: Settings, options: Namespace) -> str:
    try:
        return checks.check_database(settings, options.data_dir)
    except StorageError as error:
        raise _Commands(with_remedy(error, options)) from None


def _connection_checks(settings: Settings, folder: Path) -> Iterator[tuple[str, Check]]:
    """Where a daemon may be running, its own report stands in for a look at the platforms."""
    running = is_in_use(folder)
    shared = settings.database is not None and not settings.database.get_secret_value().startswith("sqlite")
    snapshot = _await_snapshot(folder) if running else read_snapshot(folder)
    if running:
        yield "daemon", partial(checks.check_daemon, snapshot)
    elif settings.dashboard:
        yield "dashboard", partial(checks.check_dashboard, settings.dashboard.listen)
    for account in settings.accounts:
        if running or shared:
            yield f"account {account.id}", partial(checks.check_reported_account, account, snapshot)
        else:
            yield f"account {account.id}", partial(checks.check_account, account, folder)


def _await_snapshot(folder: Path) -> Snapshot | None:
    deadline = time.monotonic() + _STARTING_S
    while not checks.is_fresh(snapshot := read_snapshot(folder)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return snapshot


def _begin(check: Check) -> Future[tuple[str, str]]:
    """Not in a pool, whose threads would hold up the exit if a name lookup hung."""
    outcome: Future[tuple[str, str]] = Future()
    threading.Thread(target=lambda: outcome.set_result(_judge(check)), daemon=True).start()
    return outcome


def _judge(check: Check) -> tuple[str, str]:
    try:
        return _OK, _one_line(check())
    except Unchecked as reason:
        return _SKIP, _one_line(reason)
    except _Commands as fault:
        return _FAIL, str(fault).replace("\n", "\n      ")
    except (Fault, UsageError, PlatformError) as fault:
        return _FAIL, _one_line(fault)
    except Exception as error:  # One broken check must not hide the others.
        return _FAIL, _one_line(f"the check itself failed with {type(error).__name__}: {error}")


def _one_line(text: object) -> str:
    return " ".join(str(text).split())
