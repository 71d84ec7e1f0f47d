"""What is still to ring, or falls due, on each of some days."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from operator import attrgetter

from flask import url_for
from sqlalchemy import select

from chinese.calendars import DAY, TICK
from dashboard.pages.planning.shown import (
    IS_FINISHED,
    IS_LISTED,
    IS_TASK,
    REMINDERS,
    TASKS,
    ShownReminder,
    ShownTask,
)
from dashboard.site import site
from services.reminders import Reminder
from storage.tables.records import RecordRow
from storage.tables.reminders import ReminderRow

_MOST_STEPS = 3000
"""Of all repeats together. Each is one working out of a next time."""
_MOST_REPEATS = 1000
_IS_ONCE = ReminderRow.schedule["at"].as_string().is_not(None)


@dataclass(frozen=True)
class Event:
    at: datetime
    shown: ShownReminder | ShownTask

    @property
    def is_task(self) -> bool:
        return isinstance(self.shown, ShownTask)

    @property
    def content(self) -> str:
        return self.shown.task.content if isinstance(self.shown, ShownTask) else self.shown.content

    @property
    def url(self) -> str:
        if self.is_task:
            return url_for("tasks.edit", record_id=self.shown.row.id)
        return url_for("reminders.edit", reminder_id=self.shown.row.id)


class Agenda:
    """The earliest `most` events of each day, among those that the query's search fits."""

    def __init__(self, first: date, last: date, most: int) -> None:
        self._services = site().services
        self._zone = self._services.settings.timezone
        self._start, self._end = self._midnight(first), self._midnight(last + DAY)
        self._steps = 0
        self.is_whole = True
        """False if there were more repeats than could be worked out."""
        days: dict[date, list[Event]] = {first + DAY * n: [] for n in range((last - first).days + 1)}
        reminders = select(ReminderRow).where(IS_LISTED, REMINDERS.matching())
        reminders = reminders.order_by(ReminderRow.next_at, ReminderRow.id)
        repeats = reminders.where(ReminderRow.next_at < self._end, ~_IS_ONCE)
        with self._services.database.read() as session:
            for day, events in days.items():
                bounds = self._midnight(day), self._midnight(day + DAY) - TICK
                for row in session.scalars(
                    reminders.where(ReminderRow.next_at.between(*bounds), _IS_ONCE).limit(most)
                ):
                    assert row.next_at is not None
                    events.append(Event(row.next_at.astimezone(self._zone), ShownReminder.of(row)))
            repeating = session.scalars(repeats.limit(_MOST_REPEATS + 1)).all()
        for event in (*self._repeats(list(repeating)), *self._deadlines(first, last)):
            days[event.at.date()].append(event)
        self.days = {day: sorted(events, key=attrgetter("at"))[:most] for day, events in days.items()}

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time.min, self._zone).astimezone(UTC)

    def _repeats(self, rows: list[ReminderRow]) -> Iterator[Event]:
        for place, row in enumerate(rows):
            if place == _MOST_REPEATS or self._steps > _MOST_STEPS:
                self.is_whole = False
                return
            if reminder := (shown := ShownReminder.of(row)).reminder:
                yield from (Event(at, shown) for at in self._first_of_each_day(reminder))

    def _first_of_each_day(self, reminder: Reminder) -> Iterator[datetime]:
        repeat, push, fired, since = reminder.schedule.repeat, reminder.next_at, reminder.fired, self._start
        while push and push < self._end:
            if push >= since:
                yield (local := push.astimezone(self._zone))
                since = self._midnight(local.date() + DAY)
            fired, self._steps = fired + 1, self._steps + 1
            if self._steps > 2 * _MOST_STEPS:
                self.is_whole = False
                return
            # A count has to be walked through.
            after = push if repeat and repeat.count else since - TICK
            push = self._services.timetable.next_after(reminder, after, fired)

    def _deadlines(self, first: date, last: date) -> Iterator[Event]:
        # A deadline is stored as text in its own zone, whose date may be another than ours.
        is_near = RecordRow.data["due"].as_string().between(f"{first - 2 * DAY}", f"{last + 3 * DAY}")
        query = select(RecordRow).where(IS_TASK, ~IS_FINISHED, is_near, TASKS.matching())
        with self._services.database.read() as session:
            tasks = [ShownTask.of(row) for row in session.scalars(query.order_by(RecordRow.id))]
        for shown in tasks:
            if self._start <= shown.task.due < self._end:
                yield Event(shown.task.due.astimezone(self._zone), shown)
