"""Decides which waiting message leaves next."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from services.clock import Clock
from storage.identity import Member
from storage.outbox import Lane, Outbox, Queued, Waiting
from storage.tables.queues import Priority

PUSHES_BEFORE_A_REPLY = 20
FRESH = timedelta(seconds=30)
"""A push that has just fallen due can still be on time. Those that are late already lose less by waiting."""
MAX_OVERTAKES = 3
"""So the backlog gets at least one turn in four."""

_Flow = tuple[Lane, Member | None]
"""One member's share of a lane."""


class Unpaced:
    """A send costs next to nothing, so pushes go first, and a long run of them lets replies through."""

    def __init__(self, account: str, outbox: Outbox) -> None:
        self._account = account
        self._outbox = outbox
        self._pushes_in_a_row = 0

    def next_batch(self, resting: Collection[Lane]) -> list[Queued]:
        if self._pushes_in_a_row >= PUSHES_BEFORE_A_REPLY:
            self._pushes_in_a_row = 0
            if replies := self._outbox.next_batch(self._account, resting, replies=True):
                return replies
        batch = self._outbox.next_batch(self._account, resting)
        if batch and batch[-1].reminder_id and (batch[-1].chat, Priority.REPLY) not in resting:
            batch = self._outbox.replies_before(batch[-1]) or batch  # One may be its confirmation.
        is_push = batch and batch[0].priority == Priority.PUSH
        self._pushes_in_a_row = self._pushes_in_a_row + 1 if is_push else 0
        return batch


class Paced:
    """Turns are scarce, so whoever asks for little goes first, and the rest take turns.

    A message is prompt until another of its member's has left its lane ahead of it, and a push only while it
    is fresh. All else is the backlog. Within each of the two, replies and pushes alternate.
    """

    def __init__(self, account: str, outbox: Outbox, clock: Clock) -> None:
        self._account = account
        self._outbox = outbox
        self._clock = clock
        self._turn = self._overtakes = 0
        self._last_turn: dict[Lane | _Flow, int] = {}
        self._newest_at_last_turn: dict[Lane | _Flow, int] = {}
        self._last_priority: int = Priority.REPLY
        self._last_backlog_priority: int = Priority.REPLY

    def next_batch(self, resting: Collection[Lane]) -> list[Queued]:
        waiting = self._outbox.waiting(self._account)
        if not waiting:
            self._last_turn.clear()
            self._newest_at_last_turn.clear()
            self._overtakes = 0
        ready = _confirmed([row for row in waiting if row.lane not in resting])
        if not ready:
            return []
        chosen = self._choose(ready)
        self._turn += 1
        for served in (chosen.lane, _flow(chosen)):
            self._last_turn[served], self._newest_at_last_turn[served] = self._turn, waiting[-1].id
        self._last_priority = chosen.priority
        return self._outbox.batch_of(chosen.id, [row.id for row in ready if row.lane == chosen.lane])

    def _choose(self, ready: list[Waiting]) -> Waiting:
        now = self._clock()
        prompt: list[Waiting] = []
        backlog: list[Waiting] = []
        for row in _heads(ready):
            (prompt if self._is_prompt(row, now) else backlog).append(row)
        if prompt and not (backlog and self._overtakes >= MAX_OVERTAKES):
            chosen = self._most_pressing(_other_than(self._last_priority, prompt), ready)
            self._overtakes += any(row.since < chosen.since for row in backlog)
            return chosen
        chosen = min(_other_than(self._last_backlog_priority, backlog), key=self._place_in_line)
        self._overtakes, self._last_backlog_priority = 0, chosen.priority
        return chosen

    def _is_prompt(self, row: Waiting, now: datetime) -> bool:
        is_new = row.id > self._newest_at_last_turn.get(_flow(row), 0)
        return is_new and (row.priority == Priority.REPLY or now - row.since < FRESH)

    def _most_pressing(self, rows: list[Waiting], ready: list[Waiting]) -> Waiting:
        """The rows are of one priority."""
        if rows[0].priority == Priority.REPLY:
            # A chat that has been answered since this was queued lets the others go first.
            return min(rows, key=lambda row: (self._turn_since(row), row.id))
        # A crowd cannot all be on time, but a timer that falls due by itself can.
        crowds = Counter(since for since, _ in {(row.since, row.chat) for row in rows})
        # One that falls due in the very second of a crowd is known by having been set last.
        set_last = max(ready, key=lambda row: row.reminder_id or 0)
        return min(
            rows,
            key=lambda row: (
                crowds[row.since],
                self._place_in_line(row)[:2],
                -row.since.timestamp(),
                _flow(row) != _flow(set_last),
            ),
        )

    def _turn_since(self, row: Waiting) -> int:
        return self._last_turn[row.lane] if row.id <= self._newest_at_last_turn.get(row.lane, 0) else 0

    def _place_in_line(self, row: Waiting) -> tuple[int, int, int]:
        """The chat whose last turn is the longest ago, and within it the member."""
        return self._last_turn.get(row.lane, 0), self._last_turn.get(_flow(row), 0), row.id


def _flow(row: Waiting) -> _Flow:
    return row.lane, row.owner


def _confirmed(rows: Sequence[Waiting]) -> list[Waiting]:
    """Without the pushes whose owner still waits for an earlier reply, which may be the confirmation."""
    unanswered: set[Member] = set()
    ready = []
    for row in rows:
        if row.priority == Priority.REPLY and row.owner:
            unanswered.add(row.owner)
        if row.priority == Priority.REPLY or row.owner not in unanswered:
            ready.append(row)
    return ready


def _heads(rows: Sequence[Waiting]) -> Collection[Waiting]:
    """Order holds among one member's replies in a chat, and among their pushes that fell due together."""
    heads: dict[tuple[_Flow, datetime | None], Waiting] = {}
    for row in rows:
        heads.setdefault((_flow(row), row.due_at), row)
    return heads.values()


def _other_than(priority: int, rows: list[Waiting]) -> list[Waiting]:
    return [row for row in rows if row.priority != priority] or rows
