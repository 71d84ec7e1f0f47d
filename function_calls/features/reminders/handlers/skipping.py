"""Passing over some firings of a repeat, which then goes on."""

from dataclasses import replace
from datetime import date, timedelta

from chinese import DayRange, Instant
from function_calls.arguments import When, days_of
from function_calls.context import Context
from function_calls.features.reminders.handlers.matching import firing_within
from function_calls.spec import Refusal
from function_calls.timed.wording import say_content, say_next
from services.reminders import REMINDER_TOPIC, Reminder

_LONGEST_SKIP = 366


def skip_next(ctx: Context, reminder: Reminder, times: int) -> str:
    if reminder.schedule.repeat is None or reminder.next_at is None:
        raise Refusal("只有正在重复的提醒能跳过。" + ctx.hint(f"不要了可以说：取消提醒 {reminder.number}"))
    last = reminder.next_at
    for _ in range(times - 1):
        last = ctx.services.timetable.next_after(reminder, last, reminder.fired) or last
    what = say_next(ctx, last) if times == 1 else f"接下来{times}次"
    return _report(ctx, ctx.services.reminders.skip(reminder, last), what)


def rest(ctx: Context, reminder: Reminder, days: int, back_on: date | None) -> str:
    """A pause of so many days, or up to the day on which it rings again."""
    if reminder.schedule.repeat is None or reminder.next_at is None:
        raise Refusal(f"只有正在重复的提醒能停几天。要改时间可以说：把提醒 {reminder.number} 改到后天")
    # If today's has rung, the days of rest begin tomorrow.
    first = ctx.today + timedelta(days=reminder.next_at.date() > ctx.today)
    last = (back_on or first + timedelta(days=min(days, _LONGEST_SKIP + 1))) - timedelta(days=1)
    if last < first:
        raise Refusal(f"那之前它本来就不会响，下一次：{say_next(ctx, reminder.next_at)}")
    ctx.open_topic(REMINDER_TOPIC, {"ids": [reminder.id]})
    return skip_on(ctx, reminder, When("", DayRange(first, last)))


def skip_on(ctx: Context, reminder: Reminder, when: When) -> str:
    """Whole days, or for 明天早上 only what rings then."""
    days, schedule = days_of(when.value), reminder.schedule
    assert days is not None
    assert reminder.next_at is not None
    if isinstance(when.value, Instant):
        what, changed = when.words, reminder
        while firing := firing_within(ctx, changed, when):
            ahead = (at for at in changed.schedule.skipped_pushes if at > ctx.now)
            changed = replace(
                changed, schedule=schedule.model_copy(update={"skipped_pushes": (*ahead, firing)})
            )
    else:
        count = (days.last - days.first).days + 1
        if count > _LONGEST_SKIP:
            raise Refusal(f"一次最多跳过一年。可以先说：暂停提醒 {reminder.number}")
        skipped = {*schedule.skipped_days, *(days.first + timedelta(days=n) for n in range(count))}
        kept = tuple(sorted(day for day in skipped if day >= ctx.today))
        what = days.describe(ctx.today)
        changed = replace(reminder, schedule=schedule.model_copy(update={"skipped_days": kept}))
    return _report(
        ctx, ctx.services.reminders.skip(changed, reminder.next_at - timedelta(microseconds=1)), what
    )


def _report(ctx: Context, reminder: Reminder, what: str) -> str:
    done = f"已跳过{what}的「{say_content(reminder)}」"
    if reminder.next_at is None:
        return f"{done}，之后没有下一次了。"
    hint = ctx.hint(f"以后都不要了可以说「取消提醒 {reminder.number}」")
    return f"{done}，下一次：{say_next(ctx, reminder.next_at)}\n{hint}"
