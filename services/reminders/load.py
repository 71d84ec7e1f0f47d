"""How many of a paced account's sends one member's reminders may take."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from chinese import Repeat
from services.clock import Clock
from services.reminders.model import Draft, Reminder, State
from services.reminders.store import Reminders
from services.reminders.timetable import Timetable
from storage.outbox import Outbox

SHARE = 0.25
_HOUR_S, _DAY_S = 3600, 86400
_COUNTED = (State.ACTIVE, State.SUSPENDED)
"""Enabling a group wakes its reminders without asking their owners, so they keep their room."""


class Excess(NamedTuple):
    """In messages an hour."""

    load: int
    limit: int


class Load:
    def __init__(
        self,
        reminders: Reminders,
        timetable: Timetable,
        outbox: Outbox,
        clock: Clock,
        send_per_minute: Callable[[str], int],
    ) -> None:
        """`send_per_minute` takes an account id."""
        self._reminders = reminders
        self._timetable = timetable
        self._outbox = outbox
        self._clock = clock
        self._send_per_minute = send_per_minute

    def limit(self, account: str) -> int:
        """A member's messages an hour, or 0 where sends are not paced."""
        return int(self._send_per_minute(account) * 60 * SHARE)

    def excess(self, draft: Draft, *, is_stored: bool = False) -> Excess | None:
        """None if its creator has room for it. A change that adds nothing always has, even past the limit.

        A `Reminder` takes the place of its stored self. With `is_stored`, it has only just come back.
        """
        limit = self.limit(draft.chat.account)
        if not (limit and weighs(draft)):
            return None
        stored = [r for r in self._reminders.made_by(draft.creator) if weighs(r)]
        others = [r for r in stored if not (isinstance(draft, Reminder) and r.id == draft.id)]
        load = self._hourly([*others, draft])
        if load <= limit or load <= self._hourly(others if is_stored else stored):
            return None
        return Excess(ceil(load), limit)

    def _hourly(self, drafts: Sequence[Draft]) -> float:
        """Repeats add up as if all ran at once. Insisting after a rare push counts in its busiest hour."""
        now, steady, bursts = self._clock(), 0.0, []
        for draft in drafts:
            repeat, insistence = draft.schedule.repeat, draft.insistence
            parts = 1 if draft.call else len(self._outbox.parts(draft.chat, draft.content)) or 1
            firings = _firings_an_hour(repeat) if repeat else 0
            steady += parts * firings
            if insistence is None:
                continue
            # A new firing starts the insisting afresh.
            span_s = min((repeat and repeat.step_seconds) or _HOUR_S, _HOUR_S)
            calls = parts * min(insistence.times, (span_s - 1) // insistence.every_s)
            if firings >= 1:
                steady += calls * firings
            elif at := self._timetable.next_after(draft, now):
                bursts.append((at.timestamp(), calls))
        return round(steady + _busiest_hour(bursts), 6)


def weighs(draft: Draft) -> bool:
    """A plain one-off costs one message, as its request did, so the limit on commands covers it."""
    is_on = not isinstance(draft, Reminder) or draft.state in _COUNTED
    return is_on and bool(draft.schedule.repeat or draft.insistence)


def _firings_an_hour(repeat: Repeat) -> float:
    """Steps count at their full rate for as long as they run, and times of day are spread over the day."""
    if repeat.step_seconds is None:
        return (len(repeat.times) + len(repeat.overnight)) * _HOUR_S / _DAY_S
    firings = _HOUR_S / repeat.step_seconds
    if repeat.window:
        start, end = (datetime.combine(date.min, clock) for clock in repeat.window)
        length_s = (end - start) % timedelta(days=1) // timedelta(seconds=1) or _DAY_S
        firings = min(firings, length_s // repeat.step_seconds + 1)
    return min(firings, repeat.count or firings)


def _busiest_hour(bursts: Iterable[tuple[float, int]]) -> int:
    edges = sorted(edge for at, calls in bursts for edge in ((at, calls), (at + _HOUR_S, -calls)))
    return max(accumulate(change for _, change in edges), default=0)
