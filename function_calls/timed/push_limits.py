"""The warning that a platform may keep a reminder back."""

from datetime import datetime, timedelta

from function_calls.context import Context
from services.reminders import Reminder

_FIRINGS_SEEN = 20
"""A repeat with more than this many is taken to go on for ever."""


def say_push_limits(ctx: Context, reminder: Reminder) -> list[str]:
    """One line if a limit can reach this reminder, and otherwise none."""
    in_group, most = reminder.chat.is_group, ctx.platform.max_in_a_row
    window = ctx.platform.group_push_window if in_group else ctx.platform.push_window
    if not (window or most):
        return []
    causes = []
    if window and _outlasts(ctx, reminder, window):
        hours = f"{window / timedelta(hours=1):g}小时"
        causes.append(f"群里超过{hours}没人@我" if in_group else f"你超过{hours}没给我发消息")
    if most and _pushes_within(ctx, reminder, window) >= most:  # The confirmation has used up one.
        causes.append(f"我连发{most}条你都没回")
    until = "有人@我" if in_group else "你再发消息"
    return [f"注意：{'，或'.join(causes)}，平台就可能拦下提醒，等{until}时才补发"] if causes else []


def _outlasts(ctx: Context, reminder: Reminder, window: timedelta) -> bool:
    firings = _firings(ctx, reminder)
    return len(firings) == _FIRINGS_SEEN or any(at - ctx.now > window for at in firings)


def _pushes_within(ctx: Context, reminder: Reminder, window: timedelta | None) -> int:
    """Those of the whole chat, since its reminders share the limit."""
    return sum(
        1 + (other.insistence.times if other.insistence else 0)
        for other in ctx.services.reminders.in_chat(reminder.chat)[:_FIRINGS_SEEN]
        for at in _firings(ctx, other)
        if window is None or at - ctx.now <= window
    )


def _firings(ctx: Context, reminder: Reminder) -> list[datetime]:
    firings: list[datetime] = []
    at = reminder.next_at
    while at and len(firings) < _FIRINGS_SEEN:
        firings.append(at)
        at = ctx.services.timetable.next_after(reminder, at, reminder.fired + len(firings))
    return firings
