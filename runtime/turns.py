"""Decides which waiting message leaves next."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from operator import attrgetter

from services.clock import Clock
from storage.identity import Member
from storage.outbox import Lane, Outbox, Queued, Waiting
from storage.tables.queues import Priority

PUSHES_BEFORE_A_REPLY = 20
FRESH = timedelta(seconds=30)
"""A push that has just fallen due can still be on time. Those that are late already lose less by waiting."""
MAX_OVERTAKES = 3
"""So the backlog gets at least one turn in four."""
_FEW_CHATS = 2

_Flow = tuple[Lane, Member | None]
"""One member's share of a lane."""


class Unpaced:
    """A send costs next to nothing, so pushes go first, and a long run of them lets replies through."""

    def __init__(self, account: str, outbox: Outbox) -> None:
        self._account = account
        self._outbox = outbox
        self._pushes_in_a_row = 0

    def next_batch(self, resting: Collection[Lane], aside: Collection[int] = ()) -> list[Queued]:
        if self._pushes_in_a_row >= PUSHES_BEFORE_A_REPLY:
            self._pushes_in_a_row = 0
            if replies := self._outbox.next_batch(self._account, resting, aside, replies=True):
                return replies
        batch = self._outbox.next_batch(self._account, resting, aside)
        if batch and batch[-1].reminder_id and (batch[-1].chat, Priority.REPLY) not in resting:
            batch = self._outbox.replies_before(batch[-1], aside) or batch  # One may be its confirmation.
        is_push = batch and batch[0].priority == Priority.PUSH
        self._pushes_in_a_row = self._pushes_in_a_row + 1 if is_push else 0
        return batch


class Paced:
    """Turns are scarce, so whoever asks for little goes first, and the rest take turns.

    A message is prompt until another of its member's has left its lane ahead of it. A repeat, or one of a
    crowd, is so only while it is fresh. All else is the backlog. In each, replies and pushes alternate.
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
        self._before: tuple[int, int, int] = 0, Priority.REPLY, Priority.REPLY

    def next_batch(self, resting: Collection[Lane], aside: Collection[int] = ()) -> list[Queued]:
        waiting = self._outbox.waiting(self._account)
        if not waiting:
            self._last_turn.clear()
            self._newest_at_last_turn.clear()
            self._overtakes = 0
        ready = _confirmed([row for row in waiting if row.lane not in resting and row.id not in aside])
        if not ready:
            return []
        self._before = self._overtakes, self._last_priority, self._last_backlog_priority
        chosen = self._choose(ready)
        self._turn += 1
        for served in (chosen.lane, _flow(chosen)):
            self._last_turn[served], self._newest_at_last_turn[served] = self._turn, waiting[-1].id
        self._last_priority = chosen.priority
        return self._outbox.batch_of(chosen.id, [row.id for row in ready if row.lane == chosen.lane])

    def give_back(self) -> None:
        """The last batch did not leave, so the turn is still owed to its kind: a reply, a push or the backlog."""
        self._overtakes, self._last_priority, self._last_backlog_priority = self._before

    def _choose(self, ready: list[Waiting]) -> Waiting:
        now, heads = self._clock(), _heads(ready)
        crowded = _crowded_times(heads)
        late = {row.id for row in heads if now - row.since >= FRESH}
        prompt = [
            row
            for row in heads
            if row.id > self._newest_at_last_turn.get(_flow(row), 0)
            if row.id not in late
            or row.priority == Priority.REPLY
            or (row.one_off and row.since not in crowded)
        ]
        # Newer messages can pass a late push, or a reply whose chat has had a turn. Those are backlog too.
        passable = {row.id for row in heads if row.priority == Priority.PUSH or self._turn_since(row)} & late
        sure = {row.id for row in prompt} - passable
        backlog = [row for row in heads if row.id not in sure]
        if backlog and (not prompt or self._overtakes >= MAX_OVERTAKES):
            chosen = min(_other_than(self._last_backlog_priority, backlog), key=self._place_in_line)
            self._overtakes, self._last_backlog_priority = 0, chosen.priority
            return chosen
        prompt = _other_than(self._last_priority, prompt)
        if prompt[0].priority == Priority.REPLY:
            chosen = min(prompt, key=lambda row: (self._turn_since(row), row.id))
        else:
            # A timer is known by having been set last, even if it falls due in the very second of a crowd.
            last_set = {_flow(row): row.one_off for row in sorted(ready, key=attrgetter("one_off"))}
            chosen = min(
                prompt,
                key=lambda row: (
                    row.since in crowded,
                    row.id in late,
                    self._turn_since(row),
                    -last_set[_flow(row)],
                    self._place_in_line(row),
                ),
            )
        self._overtakes += any(row.since < chosen.since for row in backlog)
        return chosen

    def _turn_since(self, row: Waiting) -> int:
        """A chat that has had a turn while this row waited lets the others go first."""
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


def _crowded_times(heads: Collection[Waiting]) -> set[datetime]:
    """When most of the waiting pushes fell due. A crowd cannot all be on time, but a push by itself can."""
    chats = Counter(at for at, _ in {(row.due_at, row.chat) for row in heads} if at)
    return {at for at, count in chats.items() if count > max(_FEW_CHATS, chats.total() / 3)}


def _other_than(priority: int, rows: list[Waiting]) -> list[Waiting]:
    return [row for row in rows if row.priority != priority] or rows
