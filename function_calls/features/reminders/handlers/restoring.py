"""Reminders that 撤销 has put back."""

from collections.abc import Sequence

from function_calls.context import Context
from function_calls.timed.wording import list_line, say_content
from services.reminders import REMINDER_TOPIC, Reminder, State
from storage.changes import Change


def restored(ctx: Context, changes: Sequence[Change]) -> list[str]:
    if not (ids := {change.key[0] for change in changes if change.table in ("reminders", "nags")}):
        return []
    reminders = ctx.services.reminders.rearm(ids)
    if standing := [reminder.id for reminder in reminders if reminder.state is not State.CANCELLED]:
        ctx.open_topic(REMINDER_TOPIC, {"ids": standing})
    else:
        ctx.services.topics.close(ctx.chat, ctx.sender.id, REMINDER_TOPIC)
    return [_line(ctx, reminder) for reminder in reminders]


def _line(ctx: Context, reminder: Reminder) -> str:
    if reminder.state is State.CANCELLED:
        return f"已撤销提醒 {reminder.number}「{say_content(reminder)}」，不会再响"
    if not ctx.services.reminders.is_pending(reminder):
        return f"已撤销。「{say_content(reminder)}」已经提醒过了，不会再响"
    is_due = reminder.next_at and reminder.next_at <= ctx.now
    return f"已恢复提醒 {list_line(ctx, reminder)}{'（时间已过，马上补发）' if is_due else ''}"
