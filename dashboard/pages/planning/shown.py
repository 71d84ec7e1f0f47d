"""Reminders and tasks as the pages show them."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import and_, func, select

from chinese import say_moment
from dashboard.names import member_name
from dashboard.pages.planning.finding import Searchable
from dashboard.site import site
from function_calls.features.tasks.model import Task
from function_calls.timed.wording import say_length, say_repeat
from services.reminders import Reminder, State
from services.reminders.model import UNLISTED
from storage.identity import Chat
from storage.outbox import UNSENT
from storage.tables.queues import Delivery, OutboxRow
from storage.tables.records import RecordRow
from storage.tables.reminders import NagRow, ReminderRow

IS_LISTED = ReminderRow.number != UNLISTED
REMINDERS = Searchable(
    ReminderRow.chat,
    ReminderRow.creator,
    (ReminderRow.content, ReminderRow.creator_name),
    ReminderRow.targets,
)
IS_TASK = and_(RecordRow.feature == "tasks", RecordRow.kind == Task.__name__, RecordRow.data.is_not(None))
IS_FINISHED = RecordRow.data["is_finished"].as_boolean().is_(True)
TASKS = Searchable(
    RecordRow.chat,
    RecordRow.member,
    (RecordRow.data["content"].as_string(), RecordRow.member_name),
    RecordRow.data["members"].as_string(),
)


def when(moment: datetime) -> str:
    services = site().services
    zone = services.settings.timezone
    return say_moment(moment.astimezone(zone), services.clock().astimezone(zone))


def names(chat: Chat, people: Mapping[str, str]) -> str:
    """The keys of a rota's guests are no ids, so their stored names stand."""
    return "、".join(member_name(key, chat, stored) for key, stored in people.items())


def unsettled() -> dict[int, str]:
    """The reminders that have rung and are not over yet, by id, each with the reason."""
    database, accounts = site().services.database, site().accounts
    nags = database.rows(select(NagRow.reminder_id, NagRow.waiting))
    unsent = select(OutboxRow.reminder_id).where(
        OutboxRow.account.in_(accounts), OutboxRow.state.in_(UNSENT), OutboxRow.reminder_id.is_not(None)
    )
    reasons = {key: "没人回，还在叫" if waiting else "没办成，会再试" for key, waiting in nags}
    lasts = select(func.max(OutboxRow.id)).where(OutboxRow.reminder_id.in_(select(NagRow.reminder_id)))
    unheard = select(OutboxRow.reminder_id).where(
        OutboxRow.id.in_(lasts.group_by(OutboxRow.reminder_id)),
        OutboxRow.state.in_([Delivery.REFUSED, Delivery.FAILED]),
    )
    reasons |= {key: "没送到，可在「投递」里重发" for (key,) in database.rows(unheard)}
    return reasons | {key: "到点了，还没送到" for (key,) in database.rows(unsent)}


@dataclass(frozen=True)
class ShownReminder:
    row: ReminderRow
    reminder: Reminder | None
    """None if the row is damaged."""

    @classmethod
    def of(cls, row: ReminderRow) -> "ShownReminder":
        try:
            return cls(row, Reminder.of(row))
        except (ValueError, KeyError):
            return cls(row, None)

    @property
    def content(self) -> str:
        return self.row.content or "闹钟"

    @property
    def can_change(self) -> bool:
        return self.reminder is not None and self.row.state in (State.ACTIVE, State.PAUSED)

    @property
    def rhythm(self) -> str:
        if self.reminder is None:
            return "—"
        schedule, zone = self.reminder.schedule, self.reminder.zone
        notes = [say_repeat(schedule.repeat) if schedule.repeat else "一次"]
        if schedule.at and not self.row.next_at:
            notes.append(when(schedule.at))
        if schedule.repeat and zone.key != site().services.settings.timezone.key:
            notes.append(f"按对方的时区 {zone.key}")
        if schedule.lead:
            notes.append(f"提前{say_length(schedule.lead)}")
        if self.reminder.insistence:
            notes.append("没回就再叫")
        return "，".join(notes)

    @property
    def whom(self) -> str:
        row, reminder = self.row, self.reminder
        creator = member_name(row.creator, row.chat, row.creator_name)
        if reminder is None or reminder.call:
            return creator
        if list(reminder.people) == [row.creator.id]:
            return f"{creator} → 自己"
        return f"{creator} → {names(row.chat, reminder.people)}{'轮流' if reminder.schedule.rota else ''}"


@dataclass(frozen=True)
class ShownTask:
    row: RecordRow
    task: Task

    @classmethod
    def of(cls, row: RecordRow) -> "ShownTask":
        return cls(row, Task.model_validate(row.data))

    @property
    def is_overdue(self) -> bool:
        return self.task.is_open and self.task.due <= site().services.clock()

    @property
    def waiting(self) -> str:
        return names(self.row.chat, self.task.waiting)

    @property
    def done(self) -> str:
        return names(self.row.chat, {key: it.name for key, it in self.task.members.items() if it.done_at})
