"""What each user's last message lets the bot send. It is kept across restarts, as iLink keeps it."""

import threading
from typing import NamedTuple

from loguru import logger

from platforms.messages import Message
from platforms.state import AccountState

MAX_IN_A_ROW = 10
"""iLink refuses any more until the user writes again."""
_IDS_KEPT = 50


class Allowance(NamedTuple):
    token: str
    at: float
    """When the user last wrote."""
    sent: int = 0
    heard: tuple[str, ...] = ()
    """The ids of their latest messages. One that comes again, as after a crash, renews nothing."""

    @property
    def left(self) -> int:
        return MAX_IN_A_ROW - self.sent


class Allowances:
    def __init__(self, state: AccountState) -> None:
        self._state = state
        self._lock = threading.Lock()

    def of(self, user: str) -> Allowance | None:
        stored = self._state.get("contexts", {}).get(user)
        return Allowance(**stored) if stored else None

    def renew(self, message: Message, token: str | None) -> None:
        with self._lock:
            old = self.of(message.sender_id) or Allowance("", 0)
            if (token := token or old.token) and message.id not in old.heard:
                heard = (*old.heard, message.id)[-_IDS_KEPT:]
                self._store(message.sender_id, Allowance(token, message.at.timestamp(), heard=heard))

    def count(self, user: str, sends: int) -> None:
        with self._lock:
            if old := self.of(user):
                self._store(user, old._replace(sent=max(old.sent + sends, 0)))

    def _store(self, user: str, allowance: Allowance) -> None:
        try:
            self._state.update(contexts=self._state.get("contexts", {}) | {user: allowance._asdict()})
        except OSError as error:  # It still holds in memory, and a full disk must not stop a reminder.
            logger.warning("Cannot save what iLink allows: {}", error)
