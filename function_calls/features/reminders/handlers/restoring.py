"""Reminders that 撤销 has put back."""

from collections.abc import Sequence

from function_calls.context import Context
from function_calls.features.reminders.handlers.leaving import take_off, tell_creators, without
from function_calls.features.reminders.handlers.senders import heed_refusals, received
from function_calls.spec import Refusal
from function_calls.timed.load import require_room
from function_calls.timed.wording import list_line, say_content
from services.reminders import REMINDER_TOPIC, Reminder, State
from services.reminders.load import weighs
from services.reminders.refusals import Refusals
from storage.changes import Change


def restored(ctx: Context, changes: Sequence[Change]) -> list[str]:
    refuses_again = any(c.table == "preferences" and Refusals.section in c.key for c in changes)
    return _put_back(ctx, changes) + (_refused_again(ctx) if refuses_again else [])


def _refused_again(ctx: Context) -> list[str]:
    """A refusal that is put back also covers what was set while it was lifted."""
    refusals = ctx.services.preferences.get(ctx.sender, Refusals)
    refused = [r for r in received(ctx, everywhere=True) if refusals.covers(r.creator.id)]
    if not (left := without(ctx, refused, ctx.sender.id)):
        return []
    take_off(ctx, left)
    tell_creators(ctx, left, "不再接收你设的")
    return [f"这期间别人给你设的 {len(left)} 条也不再提醒你。"]


def _put_back(ctx: Context, changes: Sequence[Change]) -> list[str]:
    if not (ids := {change.key[0] for change in changes if change.table in ("reminders", "nags")}):
        return []
    listed = [reminder for reminder in ctx.services.reminders.rearm(ids) if reminder.is_listed]
    reminders, refused = _heeding_refusals(ctx, listed)
    redone = {c.key[0] for c in changes if {"state", "schedule", "content"} & set(c.before or ())}
    for reminder in {r.creator: r for r in reminders if r.id in redone and weighs(r)}.values():
        require_room(ctx, reminder, "没有撤销", is_stored=True)
    revived = {
        c.key[0] for c in changes if c.table == "reminders" and {"state", "targets"} & set(c.before or ())
    }
    if ctx.screen is None:  # The dashboard tells them itself.
        live = [r for r in reminders if r.id in revived and r.is_live]
        tell_creators(ctx, live, "撤销了刚才的操作，恢复了你设的")
    if standing := [reminder.id for reminder in reminders if reminder.state is not State.CANCELLED]:
        ctx.open_topic(REMINDER_TOPIC, {"ids": standing})
    else:
        ctx.services.topics.close(ctx.chat, ctx.sender.id, REMINDER_TOPIC)
    return [*refused, *(_line(ctx, reminder) for reminder in reminders)]


def _heeding_refusals(ctx: Context, reminders: list[Reminder]) -> tuple[list[Reminder], list[str]]:
    """A target may have refused the creator since. It gives those that stand, and what to say of the rest."""
    store, standing, lines = ctx.services.reminders, [], []
    for reminder in reminders:
        name = f"提醒 {reminder.number}「{say_content(reminder)}」"
        try:
            heeded, left_out = heed_refusals(ctx, reminder) if store.is_pending(reminder) else (reminder, "")
        except Refusal as refusal:
            store.cancel([reminder])
            lines.append(f"{name}没有恢复：{refusal}")
            continue
        standing.append(store.revise(heeded) if left_out else reminder)
        lines += [f"{name}：{left_out.strip()}"] * bool(left_out)
    if lines and not standing:
        raise Refusal(lines[0])
    return standing, lines


def _line(ctx: Context, reminder: Reminder) -> str:
    if reminder.state is State.CANCELLED:
        return f"已撤销提醒 {reminder.number}「{say_content(reminder)}」，不会再响"
    if not ctx.services.reminders.is_pending(reminder):
        return f"已撤销。「{say_content(reminder)}」已经提醒过了，不会再响"
    is_due = reminder.next_at and reminder.next_at <= ctx.now
    return f"已恢复提醒 {list_line(ctx, reminder)}{'（时间已过，马上补发）' if is_due else ''}"
