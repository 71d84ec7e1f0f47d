"""Tells an account that cannot send from a chat that cannot be reached."""

from dataclasses import dataclass, field

from platforms.messages import Outcome, SendResult
from storage.identity import Chat

PATIENCE_S = 20
_FAILURES = 3
_REFUSING_CHATS = 3
"""A refusal or a rate limit is one chat's affair, until this many chats in a row meet one."""
_MAX_CHATS = 1000


@dataclass
class _Streak:
    since: float
    failures: int = 0
    chats: set[Chat] = field(default_factory=set)


class Sends:
    """The sender tells it how each send ended."""

    def __init__(self) -> None:
        self.attempts = 0
        self.trouble: str | None = None
        """The platform's latest words, from when sends keep failing until one succeeds."""
        self._streak: _Streak | None = None
        self._unreachable: set[Chat] = set()
        """They failed while another chat was reached, so their retries say nothing of the account."""

    def note(self, chat: Chat, result: SendResult, now: float) -> None:
        self.attempts += 1
        if result.outcome is Outcome.SENT:
            self.note_delivery(chat)
        elif result.outcome is not Outcome.HELD and chat not in self._unreachable:
            streak = self._streak = self._streak or _Streak(now)
            streak.failures += result.outcome is not Outcome.REFUSED and result.retry_after_s is None
            if len(streak.chats) < _MAX_CHATS:
                streak.chats.add(chat)
            often = streak.failures >= _FAILURES or len(streak.chats) >= _REFUSING_CHATS
            if often and now - streak.since >= PATIENCE_S:
                self.trouble = f"{result.detail or result.outcome.value}, last in {chat}"

    def note_delivery(self, chat: Chat) -> None:
        if streak := self._streak:
            kept = self._unreachable if len(self._unreachable) < _MAX_CHATS else set()
            self._unreachable = kept | streak.chats
        self._unreachable.discard(chat)
        self._streak = self.trouble = None
