"""Notices that the machine's clock has leapt ahead or been put back."""

import os
import threading
from collections import Counter
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from itertools import count

from loguru import logger
from sqlalchemy.exc import DBAPIError

from services.hub import Services
from services.ledger.recurring import take_back_early
from services.preferences import DAEMON, Preference
from services.reminders.rewinding import Mended, Rewinding, Step
from storage import backups
from storage.rewinding import last_answered, rewind_stamps

SMALL_STEP = timedelta(minutes=5)
"""A clock that goes back by less is simply waited for: to ring twice would be worse than that early."""
LEAP = timedelta(days=1)
DOUBTED_FOR = timedelta(days=7)
"""A leap ahead looks just like a long stop, so only time can tell them apart."""
_MARK_WHEN_FIRING = timedelta(seconds=20)
_MARK_WHEN_IDLE = timedelta(hours=1)
_NEVER = datetime(1970, 1, 1, tzinfo=UTC)
_SURELY_PAST = datetime(2026, 1, 1, tzinfo=UTC)
"""Older than this program. A machine that shows less has lost its time, and has not been put right."""


class _Mark(Preference):
    """How far the clock has been. Where daemons share a database, each account has its own."""

    section = "clock_mark"
    at: datetime = _NEVER
    leaps: tuple[tuple[datetime, timedelta], ...] = ()
    """Where each recent one landed, and its length."""


def trusted_now(services: Services) -> datetime:
    """The time by which to delete things: it leaves out the leaps that may yet be taken back."""
    now, marks = services.clock(), services.preferences.everyone_with(_Mark).values()
    times = (mark.at - sum((length for _, length in mark.leaps), timedelta()) for mark in marks)
    return min(now, max(times, default=now))


class ClockWatch:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._reminders = Rewinding(
            services.database,
            services.clock,
            services.timetable,
            services.outbox,
            services.access.allows,
            services.preferences,
            services.directory,
        )
        self._seen: dict[str, datetime] = {}
        self._lock = threading.Lock()

    def look(self, accounts: Collection[str] | None) -> datetime:
        """The time now, once all that a faster clock left behind has been set right."""
        clock, owners = self._services.clock, _owners(accounts)
        with self._lock:
            now, watched = clock(), self._seen
            seen = {owner: max(now, watched.get(owner) or self._stored(owner, now)) for owner in owners}
            if now > _SURELY_PAST:
                for owner in owners:
                    if (least := seen[owner] - now) >= SMALL_STEP:
                        self._put_back(owner, self._step(owner, now, least, exact=owner in watched))
                        seen[owner] = clock()
            self._seen = seen
        return clock()

    def mark(self, now: datetime, accounts: Collection[str] | None, *, firing: bool) -> None:
        """Call it before anything fires, so that the next start can tell that it fired early."""
        preferences = self._services.preferences
        for owner in _owners(accounts):
            mark = preferences.get(owner, _Mark)
            if (gap := now - mark.at) >= (_MARK_WHEN_FIRING if firing else _MARK_WHEN_IDLE):
                leaps = [leap for leap in mark.leaps if now - leap[0] < DOUBTED_FOR or gap >= LEAP]
                if gap >= LEAP and mark.at > _SURELY_PAST:
                    leaps = [*leaps[-DOUBTED_FOR.days :], (now, gap)]
                preferences.update(owner, _Mark, at=now, leaps=leaps)

    def _stored(self, owner: str, now: datetime) -> datetime:
        answered = last_answered(self._services.database, None if owner == DAEMON else [owner], now)
        return max(self._services.preferences.get(owner, _Mark).at, answered or _NEVER)

    def _step(self, owner: str, now: datetime, least: timedelta, *, exact: bool) -> Step:
        undone = [leap for leap in self._services.preferences.get(owner, _Mark).leaps if leap[0] > now]
        leapt = sum((length for _, length in undone), timedelta())
        # A firing soon after a mark makes no mark of its own.
        origins = (landed - length + _MARK_WHEN_FIRING for landed, length in undone)
        return Step(least, least if exact else max(least, leapt), min(origins, default=_NEVER))

    def _put_back(self, owner: str, step: Step) -> None:
        """The mark goes back last, so that a crash on the way only means that the next start goes on."""
        services, accounts = self._services, None if owner == DAEMON else [owner]
        services.preferences.update(owner, _Mark, at=services.clock() + step.least)
        try:
            outcome = _say_mended(self._reminders.rewind(step, accounts))
            # Without a leap ahead that is now undone, it may be the present time that is wrong.
            if _NEVER < step.true_until <= services.clock() + SMALL_STEP:
                books, zone_of = services.ledger.books, services.directory.zone
                take_back_early(
                    services.database, books, services.outbox, zone_of, services.clock(), accounts
                )
            rewind_stamps(services.database, services.clock, step.least, accounts)
        except DBAPIError:  # The database is away, and the next sweep tries again.
            raise
        except Exception:  # Trying for ever would keep every reminder from firing.
            logger.exception("Not all could be set right after the clock went back")
            outcome = "有些数据读不出来，重复提醒可能没有重算完，详情见日志。"
        services.topics.drop_cache()
        self._redate_backups()
        with services.database.transaction():
            now = services.clock()
            leaps = [leap for leap in services.preferences.get(owner, _Mark).leaps if leap[0] <= now]
            services.preferences.update(owner, _Mark, at=now, leaps=leaps)
            services.notices.tell_admins(
                f"服务器的时间往回调了约 {_roughly(step.least)}，"
                f"现在是 {now.astimezone(services.settings.timezone):%Y-%m-%d %H:%M}。"
                f"{outcome}时间不准时的打卡、记账和记录没有改动，请核对日期。"
            )

    def _redate_backups(self) -> None:
        """A copy dated ahead would pass for the newest, outlive the others and stand in for that day's."""
        if (file := self._services.database.file) is None:
            return
        now, folder = self._services.clock(), file.parent / backups.FOLDER
        today = f"daily-{now.astimezone(self._services.settings.timezone).date()}"
        names = (folder / f"{today}_{number}.db" for number in count(1))
        for path in sorted(folder.glob("daily-????-??-??*.db")):
            if path.name[: len(today)] > today:
                with logger.catch(OSError, message="A backup that is dated ahead could not be renamed"):
                    taken_at = min(now.timestamp(), path.stat().st_mtime)
                    os.utime(path, (taken_at, taken_at))
                    path.rename(next(name for name in names if not name.exists()))


def _owners(accounts: Collection[str] | None) -> Collection[str]:
    return [DAEMON] if accounts is None else accounts


def _say_mended(mended: Counter[Mended]) -> str:
    parts = [f"已重算 {mended[Mended.REPEAT]} 条重复提醒"]
    if early := mended[Mended.RANG_EARLY]:
        parts.append(f"{early} 条一次性提醒响早了，已告诉设的人")
    if amiss := mended[Mended.SET_AMISS]:
        parts.append(f"{amiss} 条是时间不准时设的，已请设的人核对")
    return "；".join(parts) + "。"


def _roughly(step: timedelta) -> str:
    units = (("天", timedelta(days=1)), ("小时", timedelta(hours=1)), ("分钟", timedelta(minutes=1)))
    return next(f"{round(step / unit)} {name}" for name, unit in units if step >= unit)
