"""Finds out whether the database takes writes, without waiting for a member to need one."""

from contextlib import suppress
from datetime import datetime

from sqlalchemy import insert

from services.hub import Services
from services.monitor import Ailment, Work
from services.preferences import DAEMON, Preference
from storage.identity import Chat
from storage.tables.queues import Delivery, OutboxRow, Priority, RequestRow

PATIENCE_S = 20
"""Longer than a write waits for a lock, so one that passes by is no alarm."""
_MAX_DETAIL = 200
_NOWHERE = Chat("", "", is_group=False)
_CAUSES = {
    "lock": "被别的程序锁住了",
    "readonly": "它是只读的",
    "read-only": "它是只读的",
    "disk is full": "磁盘满了",
    "no space": "磁盘满了",
    "i/o error": "磁盘满了或出了故障",
    "malformed": "文件损坏了",
    "connection": "连不上",
}


class _Pulse(Preference):
    section = "pulse"
    at: datetime | None = None


class _Rehearsed(Exception):
    """Rolls the trial rows back."""


class Writing:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._unproven_since: float | None = None
        self._error = ""

    def try_out(self, now: float) -> None:
        """The doubt is noted first, so a write that hangs counts like one that fails."""
        if self._unproven_since is None:
            self._unproven_since = now
        try:
            self._rehearse_queues()
            self._services.preferences.update(DAEMON, _Pulse, at=self._services.clock())
        except Exception as error:
            self._error = str(getattr(error, "orig", error)).partition("\n")[0][:_MAX_DETAIL]
            raise
        self._unproven_since, self._error = None, ""

    def ailment(self, now: float) -> Ailment | None:
        since, error = self._unproven_since, self._error
        if since is None or now - since < PATIENCE_S:
            return None
        cause = next((f"，{cause}" for words, cause in _CAUSES.items() if words in error.lower()), "")
        return Ailment(Work.STORING, f"数据库写不进去{cause}", error or "a write has not returned")

    def _rehearse_queues(self) -> None:
        """The rows never reach the disk, and their id is given, so that they use up none."""
        database, now = self._services.database, self._services.clock()
        row = {"id": 0, "chat": _NOWHERE}
        request = {"message_id": "", "sender": _NOWHERE.member(""), "message": {}, "received_at": now}
        letter = {"account": "", "text": "", "at_list": "", "addressee": "", "detail": "", "queued_at": now}
        letter |= {"priority": Priority.REPLY, "state": Delivery.QUEUED, "failures": 0, "unknowns": 0}
        with suppress(_Rehearsed), database.unit():
            database.execute(insert(RequestRow), row | request | {"attempts": 0, "calls": [], "steps": []})
            database.execute(insert(OutboxRow), row | letter)
            raise _Rehearsed
