"""What became of each firing of a reminder: whether it rang, for whom, and who said what."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import insert, select, update

from services.reminders.model import UNLISTED, Reminder
from services.reminders.timetable import Timetable
from storage.database import Database
from storage.identity import Chat, Member
from storage.tables.base import Json
from storage.tables.reminders import MarkRow, ReminderRow

SHORTEST_COUNTED = timedelta(minutes=30)
"""The firings of a quicker repeat are not written down, though its answers are."""
_MOMENT = timedelta(minutes=1)


class Kind(StrEnum):
    RANG = "rang"
    HEARD = "heard"
    DONE = "done"


class Answer(NamedTuple):
    whose: str
    member_id: str
    member_name: str
    at: datetime
    is_done: bool
    """Otherwise the member only said that they had seen the push."""


@dataclass(slots=True)
class Round:
    due_at: datetime
    """In UTC. For a repeat that counts from completion, a round that did not ring is when the thing was done."""
    rang: bool = False
    turn: str = ""
    """Whose it was, in a rota."""
    answers: list[Answer] = field(default_factory=list)

    def done(self, whose: str = "") -> list[Answer]:
        return [answer for answer in self.answered(whose) if answer.is_done]

    def answered(self, whose: str = "") -> list[Answer]:
        return [answer for answer in self.answers if whose in ("", answer.whose)]


def is_counted(reminder: Reminder) -> bool:
    repeat = reminder.schedule.repeat
    if repeat is None or reminder.call or not reminder.is_listed:
        return False
    is_quick = repeat.step_seconds and repeat.step_seconds < SHORTEST_COUNTED.total_seconds()
    return not is_quick or reminder.schedule.rota is not None


@dataclass(frozen=True)
class Rounds:
    database: Database
    timetable: Timetable

    def of(self, reminder: Reminder) -> list[Round]:
        """Oldest first. The last lies ahead if it was done early."""
        rounds: dict[datetime, Round] = {}
        if (unmarked := self._known_from_the_row(reminder)) is not None:
            rounds[unmarked] = Round(unmarked, rang=True)
        for row in self.database.rows(
            select(MarkRow).filter_by(reminder_id=reminder.id).order_by(MarkRow.id)
        ):
            one = rounds.setdefault(row.due_at, Round(row.due_at))
            if row.kind == Kind.RANG:
                one.rang, one.turn = True, row.whose
                continue
            one.answers.append(
                Answer(row.whose, row.member_id, row.member_name, row.at, row.kind == Kind.DONE)
            )
            if reminder.schedule.rota and not one.rang:
                one.turn = row.whose
        return sorted(rounds.values(), key=lambda one: one.due_at)

    def _known_from_the_row(self, reminder: Reminder) -> datetime | None:
        """The last firing of a one-off, of a quick repeat, or of a row from before there were marks."""
        schedule = reminder.schedule
        if not reminder.fired:
            return None
        if schedule.at:
            return schedule.at.astimezone(UTC) - schedule.lead
        due_at = self.timetable.next_after(reminder, reminder.changed_at - _MOMENT)
        return due_at.astimezone(UTC) if due_at and due_at <= reminder.changed_at else None

    def answered_and_ended(self, owner: Chat | Member) -> list[int]:
        """The ids of reminders that will not ring again, and are kept for their answers."""
        column = ReminderRow.chat if isinstance(owner, Chat) else ReminderRow.creator
        answers = select(MarkRow.id).where(MarkRow.reminder_id == ReminderRow.id, MarkRow.kind != Kind.RANG)
        query = select(ReminderRow.id).where(
            column == owner, ReminderRow.next_at.is_(None), ReminderRow.number != UNLISTED, answers.exists()
        )
        return [row.id for row in self.database.rows(query)]

    def record(self, reminder: Reminder, due_at: datetime, answer: Answer) -> None:
        kind = Kind.DONE if answer.is_done else Kind.HEARD
        row = _mark(reminder, due_at, kind, answer.whose, answer.at)
        self.database.execute(
            insert(MarkRow), row | {"member_id": answer.member_id, "member_name": answer.member_name}
        )

    def hand_over(self, reminder: Reminder, due_at: datetime, turn: str) -> None:
        """A turn that has rung becomes someone else's."""
        rung = update(MarkRow).filter_by(reminder_id=reminder.id, due_at=due_at, kind=Kind.RANG)
        self.database.execute(rung.values(whose=turn))

    def turn_at(self, reminder: Reminder, due_at: datetime) -> str | None:
        """None unless that firing has rung already."""
        query = select(MarkRow.whose).filter_by(reminder_id=reminder.id, due_at=due_at, kind=Kind.RANG)
        return next((row.whose for row in self.database.rows(query.order_by(MarkRow.id.desc()))), None)

    def ring(self, fired: Sequence[tuple[Reminder, datetime]], now: datetime) -> None:
        """Write down these firings, each of a reminder whose next turn is the one that rings."""
        rows = [
            _mark(reminder, due_at, Kind.RANG, rota.next if (rota := reminder.schedule.rota) else "", now)
            for reminder, due_at in fired
            if is_counted(reminder)
        ]
        if rows:
            with self.database.write() as session:
                session.execute(insert(MarkRow), rows)

    def still_owed(self, reminder: Reminder, due_at: datetime) -> Reminder:
        """Of several people, it leaves out those who did it early, on their own word or the creator's."""
        if len(reminder.targets) < 2 or reminder.schedule.repeat is None:
            return reminder
        query = select(MarkRow).filter_by(reminder_id=reminder.id, due_at=due_at, kind=Kind.DONE)
        done = {
            row.whose
            for row in self.database.rows(query)
            if row.member_id in (row.whose, reminder.creator.id)
        }
        owed = {key: name for key, name in reminder.targets.items() if key not in done}
        return replace(reminder, targets=owed or reminder.targets)


def _mark(reminder: Reminder, due_at: datetime, kind: Kind, whose: str, at: datetime) -> Json:
    about = {"chat": reminder.chat, "reminder_id": reminder.id, "due_at": due_at}
    return about | {"kind": kind, "whose": whose, "member_id": "", "member_name": "", "at": at}
