"""The threads that keep watch over a running daemon."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from loguru import logger

from runtime.health.alarms import Alarms
from runtime.health.outside import Courier, ping
from runtime.health.status_file import STATUS_FILE, Snapshot, write_snapshot
from runtime.logs import hide
from runtime.settings import Settings
from services.hub import Services
from services.monitor import Status

_TICK_S = 0.5
_REWRITE_S = 10
_BACKLOG_EVERY_S = 30


@contextmanager
def watching(services: Services, settings: Settings, folder: Path) -> Iterator[None]:
    """Each job has its own thread, since the database or a URL may hang just when the others matter."""
    watcher, notices = _Watcher(services, settings, folder), settings.notices
    alarms = Alarms(services, notices)
    services.notices.send_outside = watcher.send_outside
    writer = watcher.repeat("status", watcher.write_status, _TICK_S)
    watcher.repeat("links", alarms.check_links, _TICK_S)
    watcher.repeat("work", alarms.check_work, _TICK_S)
    watcher.repeat("backlog", alarms.check_reminders, min(_BACKLOG_EVERY_S, notices.stuck_after_s / 2))
    if notices.heartbeat_url:
        watcher.repeat("heartbeat", watcher.beat, _TICK_S)
    try:
        yield
    finally:
        watcher.stopping.set()
        writer.join(_TICK_S)
        with suppress(OSError):
            (folder / STATUS_FILE).unlink()


class _Watcher:
    def __init__(self, services: Services, settings: Settings, folder: Path) -> None:
        self.stopping = threading.Event()
        self._services = services
        self._settings = settings.notices
        self._secrets = settings.secrets()
        self._folder = folder
        self._couriers = [
            Courier(f"entry {number} of notices.urls", url, settings.name, self.stopping)
            for number, url in enumerate(settings.notices.urls, 1)
        ]
        self._written: Status | None = None
        self._next_write = self._next_beat = 0.0

    def repeat(self, name: str, job: Callable[[], None], every_s: float) -> threading.Thread:
        def run() -> None:
            while not self.stopping.wait(every_s):
                try:
                    job()
                except Exception:
                    logger.exception("The {} watch failed, and keeps trying", name)

        thread = threading.Thread(target=run, name=f"watch-{name}", daemon=True)
        thread.start()
        return thread

    def send_outside(self, text: str) -> None:
        for courier in self._couriers:
            courier.post(hide(self._secrets, text))

    def write_status(self) -> None:
        status = self._services.monitor.status()
        accounts = [
            replace(account, detail=hide(self._secrets, account.detail), last_message_at=None)
            for account in status.accounts
        ]
        ailments = [replace(each, detail=hide(self._secrets, each.detail)) for each in status.ailments]
        status = replace(status, accounts=accounts, ailments=ailments)
        if status != self._written or time.monotonic() >= self._next_write:
            write_snapshot(self._folder, Snapshot(at=self._services.clock(), status=status))
            self._written, self._next_write = status, time.monotonic() + _REWRITE_S

    def beat(self) -> None:
        url = self._settings.heartbeat_url
        if url and time.monotonic() >= self._next_beat and self._services.monitor.status().healthy:
            self._next_beat = time.monotonic() + self._settings.heartbeat_every_s
            ping(url)
