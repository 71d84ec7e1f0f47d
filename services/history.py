"""What a member and the bot last said to each other in one chat. It is read from the finished requests."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select

from services.clock import Clock
from services.preferences import Preference, Preferences
from storage.database import Database
from storage.identity import Chat, Member
from storage.inbox import FROM_CHAT
from storage.tables.queues import RequestRow, Route

REMEMBERED_FOR = timedelta(days=1)
MAX_TURN = 600
"""Characters kept of each side of a turn."""
_ENDING = 100


@dataclass(frozen=True, slots=True)
class Turn:
    asked: str
    quote: str
    answered: str
    foreign: bool
    """Whether it holds words that are neither the member's nor the bot's."""
    done: frozenset[str] = frozenset()
    """The functions that did their job."""

    @property
    def asked_back(self) -> bool:
        return "？" in self.answered or "?" in self.answered


class _Cleared(Preference):
    section = "history"
    up_to: dict[str, int] = {}
    """By chat, the last request to forget."""


class History:
    def __init__(self, database: Database, clock: Clock, preferences: Preferences, turns: int) -> None:
        self._database = database
        self._clock = clock
        self._preferences = preferences
        self._turns = turns

    def recent(self, chat: Chat, member: Member) -> list[Turn]:
        query = (
            select(RequestRow.message, RequestRow.reply, RequestRow.calls)
            .filter_by(chat=chat, sender=member)
            .where(
                RequestRow.id > self._preferences.get(member, _Cleared).up_to.get(str(chat), 0),
                FROM_CHAT,
                RequestRow.route.in_([Route.DIRECT, Route.MODEL]),
                RequestRow.finished_at > self._clock() - REMEMBERED_FOR,
            )
            .order_by(RequestRow.id.desc())
            .limit(self._turns)
        )
        turns = []
        for message, reply, calls in reversed(self._database.rows(query)):
            quote = (message.get("quote") or {}).get("text", "")[:MAX_TURN]
            foreign = bool(quote) or any(call.get("foreign") for call in calls)
            if reply:
                done = frozenset(entry["call"]["name"] for entry in calls if entry.get("ok"))
                turns.append(Turn(message["text"][:MAX_TURN], quote, _shortened(reply), foreign, done))
        return turns

    def clear(self, chat: Chat, member: Member, up_to: int) -> None:
        with self._database.transaction():
            cleared = self._preferences.get(member, _Cleared).up_to | {str(chat): up_to}
            self._preferences.update(member, _Cleared, up_to=cleared)


def _shortened(reply: str) -> str:
    """The end stays, since that is where a question or a warning stands."""
    return reply if len(reply) <= MAX_TURN else f"{reply[: MAX_TURN - _ENDING - 1]}…{reply[-_ENDING:]}"
