"""Lays a rota's turns on its schedule. A firing that an outage swallowed uses up its turn, and a skipped one does not."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from itertools import islice, takewhile

from services.reminders.model import Reminder
from services.reminders.rounds import Rounds
from services.reminders.timetable import Timetable

_LONGEST_WALK = 10_000
"""Firings. No outage is this long, and a clock that leaps by centuries must not hold up other reminders."""


def coming(timetable: Timetable, reminder: Reminder) -> Iterator[tuple[datetime, str]]:
    """Each push to come, and whose turn it is."""
    assert reminder.schedule.rota is not None
    at = reminder.next_at
    for fired, turn in enumerate(islice(reminder.schedule.rota.turns(), _LONGEST_WALK), reminder.fired + 1):
        if at is None:
            return
        yield at, turn
        at = timetable.next_after(reminder, at, fired)


def firings_between(timetable: Timetable, reminder: Reminder, after: datetime, through: datetime) -> int:
    from_then = replace(reminder, next_at=timetable.next_after(reminder, after), fired=0)
    return sum(1 for _ in takewhile(lambda turn: turn[0] <= through, coming(timetable, from_then)))


def at_the_turn(rounds: Rounds, reminder: Reminder, due_at: datetime) -> Reminder:
    """The reminder as it rings at `due_at`: the next turn of its rota is that firing's."""
    rota, first = reminder.schedule.rota, reminder.next_at
    assert rota is not None
    assert first is not None
    # A push that had not left is made again when its reminder changes, and keeps the turn that it took.
    if (taken := rounds.turn_at(reminder, first)) in rota.order:
        assert taken is not None
        rota = rota.replacing(0, [taken])
    return reminder.with_rota(rota.after(firings_between(rounds.timetable, reminder, first, due_at)))
