"""The server's event log, read from where the last run stopped."""

from collections.abc import Callable

from loguru import logger

from platforms.agent_wechat.api import PAGE, Api, Json
from platforms.calls import CallError
from platforms.state import AccountState

_EXPIRED = "event_cursor_expired"
_LAST_CURSOR = 2**62


class EventLog:
    def __init__(self, account: str, api: Api, state: AccountState) -> None:
        self._account = account
        self._api = api
        self._state = state
        self._log: str | None = state.get("log")
        self._cursor: int = state.get("cursor", 0)
        self._saved = self._cursor

    def open(self, log: str) -> None:
        if log == self._log:
            return
        # What was written before the first start was not written to this bot.
        self._cursor = self._first(lambda events: events == []) if self._log is None else 0
        self._log = log
        self._save()

    def read(self, handle: Callable[[Json], None], has_stored_all: Callable[[], bool]) -> bool:
        """One page, and whether more may wait. Reading goes on while the saved cursor has to stay behind."""
        events = self._after(self._cursor, PAGE)
        if events is None:
            logger.warning(
                "agent-wechat has dropped events that {} had not read. It goes on from the oldest that is left",
                self._account,
            )
            self._cursor = self._first(lambda events: events is not None)
            return True
        try:
            for event in events:
                handle(event)
                self._cursor = int(event["cursor"])
        finally:
            if self._cursor != self._saved and has_stored_all():
                self._save()
        return len(events) == PAGE

    def _after(self, cursor: int, limit: int) -> list[Json] | None:
        """None if the cursor has expired."""
        try:
            return list(self._api.get("events", after=cursor, limit=limit)["items"])
        except CallError as error:
            if error.code == _EXPIRED:
                return None
            raise

    def _first(self, holds: Callable[[list[Json] | None], bool]) -> int:
        """The lowest cursor from which this holds of what follows. The server names neither end of its log."""
        low, high = -1, 0
        while not holds(self._after(high, 1)):
            if high > _LAST_CURSOR:
                raise CallError("agent-wechat's event log has no end")
            low, high = high, high * 2 + 1
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if holds(self._after(middle, 1)) else (middle, high)
        return high

    def _save(self) -> None:
        self._saved = self._cursor
        try:
            self._state.update(log=self._log, cursor=self._cursor)
        except OSError as error:  # An older cursor only brings repeats, which are dropped by their ids.
            logger.warning("Could not save the event cursor of {}: {}", self._account, error)
