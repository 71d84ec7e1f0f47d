"""Tells a queue that grows or stands still from a burst that is draining."""

from collections import deque
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from services.monitor import Ailment, Work
from storage.database import Database
from storage.tables.queues import Delivery, OutboxRow

SAMPLE_EVERY_S = 10
_DEEP = 10
"""Fewer messages than this leave within a minute at the default pace."""
_BRIEF, _MINUTE = 20 // SAMPLE_EVERY_S, 60 // SAMPLE_EVERY_S
"""In samples. Growth must show over two such spans in a row; the longer finds bursts that pile up."""
_RISE = 3
"""In a brief span. Requests at twice the default pace add more."""
_STILL_S = 40

_MESSAGES_BY_CHAT = (
    select(func.count() - func.count(OutboxRow.merge) + func.count(OutboxRow.merge.distinct()))
    .where(
        OutboxRow.account == bindparam("account"), OutboxRow.state.in_([Delivery.QUEUED, Delivery.SENDING])
    )
    .group_by(OutboxRow.chat)
    .having(func.max(OutboxRow.detail) == "", func.max(OutboxRow.failures) == 0)
)


def count_waiting(database: Database, account: str) -> int:
    """Rows that may leave together count once. A chat that rests after a failure is not the queue's fault."""
    return sum(count for (count,) in database.rows(_MESSAGES_BY_CHAT, {"account": account}))


class _Sample(NamedTuple):
    waiting: int
    attempts: int


class Backlog:
    """One account's, while its link is up."""

    def __init__(self, account: str, send_per_minute: int) -> None:
        self.ailment: Ailment | None = None
        self._account = account
        self._still = max(_STILL_S, 2 * 60 // send_per_minute if send_per_minute else 0) // SAMPLE_EVERY_S
        self._samples: deque[_Sample] = deque(maxlen=max(2 * _MINUTE, self._still) + 1)
        self._growing = False

    def note(self, waiting: int, attempts: int) -> None:
        """`attempts` is how many sends have ended so far."""
        self._samples.append(_Sample(waiting, attempts))
        # Once it has grown, it is ill until it shrinks, or each pause would be told as a recovery.
        kept = self._growing and waiting >= self._waiting(_MINUTE)
        self._growing = waiting >= _DEEP and (kept or self._climbs() or self._piles_up())
        if self._stands_still():
            self._report("的消息一直没有发出", f"{waiting} messages wait and none is leaving")
        elif self._growing:
            self._report(f"待发的消息越积越多，已有 {waiting} 条", f"{waiting} messages wait, and it grows")
        else:
            self.ailment = None

    def _report(self, summary: str, detail: str) -> None:
        self.ailment = Ailment(
            Work.KEEPING_UP, f"账号 {self._account} {summary}", f"{self._account}: {detail}"
        )

    def _waiting(self, ago: int) -> int:
        return self._samples[-1 - ago].waiting if ago < len(self._samples) else 0

    def _climbs(self) -> bool:
        """A burst is one step up, and the odd reply before or after it must not pass for the other."""
        first, middle, last = (self._waiting(spans * _BRIEF) for spans in (2, 1, 0))
        return first > 0 and min(middle - first, last - middle) >= _RISE

    def _piles_up(self) -> bool:
        return _DEEP <= self._waiting(2 * _MINUTE) < self._waiting(_MINUTE) < self._waiting(0)

    def _stands_still(self) -> bool:
        waited = all(self._waiting(ago) for ago in range(self._still + 1))
        return waited and self._samples[-1 - self._still].attempts == self._samples[-1].attempts
