"""The message that a reminder sends."""

from collections.abc import Mapping
from datetime import UTC, datetime

from chinese import say_clock, say_moment
from services.reminders.model import Reminder
from storage.outbox import Letter
from storage.tables.queues import Priority


def push(reminder: Reminder, text: str, targets: Mapping[str, str], due_at: datetime) -> Letter:
    return Letter(
        reminder.chat,
        text,
        at_list=",".join(targets) if reminder.chat.is_group else "",
        addressee="、".join(targets.values()) if reminder.chat.is_group else "",
        merge="push",
        priority=Priority.PUSH,
        reminder_id=reminder.id,
        due_at=due_at,
        zone=reminder.zone.key,
    )


def first_call(reminder: Reminder, due_at: datetime) -> Letter:
    by_another = list(reminder.targets) != [reminder.creator.id]
    content = reminder.content or "时间到了"
    text = f"⏰ {reminder.creator_name}提醒：{content}" if by_another else f"⏰ {content}"
    if rota := reminder.schedule.rota:
        is_you = not reminder.chat.is_group and rota.next in reminder.targets
        text = f"⏰ 轮到{'你' if is_you else reminder.people[rota.next]}了：{content}"
    if lead := reminder.schedule.lead:
        event = (due_at.astimezone(UTC) + lead).astimezone(reminder.zone)
        same_day = event.date() == due_at.date()
        text += f"\n时间：{say_clock(event.time()) if same_day else say_moment(event, due_at)}"
    if reminder.insistence and reminder.targets:
        text += "\n看到请回「收到」"
    return push(reminder, text, reminder.targets, due_at)
