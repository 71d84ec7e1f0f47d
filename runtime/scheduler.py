"""APScheduler as the alarm clock: one job, re-armed for the earliest reminder."""

import threading
import time
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from datetime import UTC, datetime, timedelta
from typing import Any

from loguru import logger
from sqlalchemy.exc import OperationalError

from runtime.clock_watch import ClockWatch
from services.hub import Services

SWEEP_S = 2.0
"""The sweep catches clock jumps, and rows that another process has written."""
_NEAR = timedelta(minutes=1)
"""What is further off is left for a later sweep to arm, so that most starts need not wait for APScheduler."""

Share = Callable[[], AbstractContextManager[Collection[str] | None]]
"""Entered for each sweep. It gives the accounts whose rows this daemon fires, or None for all."""


class Scheduler:
    def __init__(self, services: Services, share: Share) -> None:
        self._share = share
        self._services = services
        self._watch = ClockWatch(services)
        self._alarm: Any = None
        self._ring = threading.Event()
        self._lock = threading.Lock()
        self._armed_for: datetime | None = None
        self.last_sweep = time.monotonic()

    def arm(self, at: datetime) -> None:
        if at - datetime.now(UTC) > _NEAR:
            return
        from apscheduler.triggers.date import DateTrigger

        with self._lock:
            if self._armed_for is not None and self._armed_for <= at:
                return
            if self._alarm is None:
                self._alarm = _new_alarm()
                self._ring.set()  # So that `run` starts it at once.
            self._armed_for = at
            trigger = DateTrigger(at, UTC)
            self._alarm.add_job(
                self._ring.set, trigger, id="due", replace_existing=True, misfire_grace_time=None
            )

    def sweep(self) -> None:
        with self._share() as accounts:
            self._sweep(accounts)

    def _sweep(self, accounts: Collection[str] | None) -> None:
        firing = self._services.firing
        try:
            now = self._watch.look(accounts)
            is_due = (due := firing.next_due(accounts)) is not None and due <= now
            self._watch.mark(now, accounts, firing=is_due)
            if is_due:
                firing.fire_due(now, accounts)
                due = firing.next_due(accounts)
            if due != self._armed_for:
                with self._lock:
                    self._armed_for = None
                # Read again, so that a reminder stored just now is not overwritten by a later time.
                if due := firing.next_due(accounts):
                    self.arm(due)
            self.last_sweep = time.monotonic()
        except OperationalError as error:
            logger.error("The database failed, so due reminders wait: {}", error.orig)
        except Exception:
            logger.exception("The sweep for due reminders failed")

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            self._ring.wait(SWEEP_S)
            self._ring.clear()
            if self._alarm and not self._alarm.running:
                self._alarm.start()
            self.sweep()
        if self._alarm and self._alarm.running:
            self._alarm.shutdown(wait=False)


def _new_alarm() -> Any:
    from apscheduler.executors.debug import DebugExecutor
    from apscheduler.schedulers.background import BackgroundScheduler

    # The job only rings, so it can run on the scheduler's own thread.
    return BackgroundScheduler(timezone=UTC, executors={"default": DebugExecutor()})
