"""Repeats that count from the day on which the thing was last done, such as changing a filter."""

from datetime import date, datetime, time, timedelta

from chinese import Repeat, say_day
from chinese.calendars import shift
from function_calls.arguments import FutureTime, PastDay, When, days_of
from function_calls.context import Context
from function_calls.features.reminders.doing.wording import say_answer
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from function_calls.timed.scheduling import FURTHEST, add
from function_calls.timed.wording import say_content, say_next
from services.reminders import REMINDER_TOPIC, Draft, Reminder, Schedule, State
from services.reminders.rounds import Answer

functions = Functions()

_UNITS = {"day": "天", "week": "周", "month": "个月", "year": "年"}


class CycleArgs(Args):
    content: str
    every: FutureTime
    last: PastDay | None = None
    """When it was last done. Without it the count starts today, and nothing is recorded."""


@functions.add(
    description="从做完那天算起的重复提醒",
    examples=["滤芯半年换一次，今天刚换"],
    writes="一[次回换]|每|提醒",
    only_adds=True,
    for_model=False,
)
def reminder_cycle(ctx: Context, args: CycleArgs) -> FunctionResult:
    cycle, last = args.every.value, args.last or ctx.today
    if not (isinstance(cycle, Repeat) and _is_a_length(cycle) and args.content):
        raise Refusal("请说是什么事、隔几天或几个月一次，比如：滤芯半年换一次，今天刚换")
    _require_past(ctx, last)
    schedule = Schedule(repeat=_counted_from(ctx, cycle, last), from_done=True)
    own = ctx.oneself()
    draft = Draft(
        chat=ctx.chat,
        creator=ctx.sender,
        creator_name=ctx.sender_name,
        content=args.content,
        schedule=schedule,
        zone=ctx.zone,
        targets=own,
    )
    reminder = add(ctx, draft, "every")
    assert reminder.next_at is not None
    if args.last:
        _record(ctx, reminder, last)
    ctx.open_topic(REMINDER_TOPIC, {"ids": [reminder.id]})
    is_overdue = shift(last, cycle.every, cycle.unit) <= ctx.today
    return FunctionResult(
        f"好的，「{args.content}」每{cycle.every if cycle.every > 1 else ''}{_UNITS[cycle.unit]}一次，从{say_day(last, ctx.today)}算起"
        f"{'，已经到期了' * is_overdue}\n下一次提醒：{say_next(ctx, reminder.next_at)}\n"
        "每次做完告诉我，就从那天重新算。" + ctx.hint(f"回复「取消提醒 {reminder.number}」可撤销")
    )


def restart(ctx: Context, reminder: Reminder, on: When | None) -> FunctionResult:
    """Anyone in the chat may have changed the filter, so whoever set the reminder is mentioned too."""
    repeat, name = reminder.schedule.repeat, f"「{say_content(reminder)}」"
    assert repeat is not None
    days = on and days_of(on.value)
    day = min(days.last, max(days.first, ctx.today)) if days else ctx.today
    _require_past(ctx, day)
    done = [one for one in ctx.services.rounds.of(reminder) if one.done()]
    if done and (last := done[-1].due_at.astimezone(ctx.zone).date()) >= day:
        said = say_answer(ctx, done[-1].done()[0])
        return FunctionResult(
            f"注意：{name}已经记过了，{said}。仍从{say_day(last, ctx.today)}算起。", ok=False
        )
    _record(ctx, reminder, day)
    schedule = reminder.schedule.model_copy(update={"repeat": _counted_from(ctx, repeat, day)})
    store = ctx.services.reminders
    stored = store.reschedule(reminder, schedule, reminder.zone, ctx.now)
    if reminder.state is not State.ACTIVE:
        stored = store.pause(stored)
    following = f"下一次提醒：{say_next(ctx, stored.next_at)}" if stored.next_at else "这条提醒现在不会响。"
    text = f"好的，记下了{name}，从{say_day(day, ctx.today)}重新算。{following}"
    return FunctionResult(text, at_list=",".join(dict.fromkeys([ctx.sender.id, reminder.creator.id])))


def _require_past(ctx: Context, day: date) -> None:
    if not ctx.today - FURTHEST <= day <= ctx.today:
        raise Refusal("上一次做的日子要在今天或之前，没有记。")


def _record(ctx: Context, reminder: Reminder, day: date) -> None:
    at = ctx.now if day == ctx.today else datetime.combine(day, time(12), ctx.zone)
    answer = Answer(ctx.sender.id, ctx.sender.id, ctx.sender_name, ctx.now, is_done=True)
    ctx.services.rounds.record(reminder, at, answer)


def _is_a_length(repeat: Repeat) -> bool:
    days = (repeat.weekdays, repeat.monthdays, repeat.months)
    return not (repeat.step_seconds or repeat.only or repeat.lunar or repeat.festival) and all(
        len(each) < 2 for each in days
    )


def _counted_from(ctx: Context, cycle: Repeat, done: date) -> Repeat:
    """One that is due already rings at its next hour."""
    due = max(shift(done, cycle.every, cycle.unit), ctx.today)
    if datetime.combine(due, max(cycle.times, default=time.min), ctx.zone) <= ctx.now:
        due += timedelta(days=1)
    return Repeat(
        unit=cycle.unit,
        every=cycle.every,
        weekdays=(due.weekday(),) if cycle.unit == "week" else (),
        monthdays=(due.day,) if cycle.unit in ("month", "year") else (),
        months=(due.month,) if cycle.unit == "year" else (),
        times=cycle.times,
        overnight=cycle.overnight,
        time_said=cycle.time_said,
        until=cycle.until,
        anchor=datetime.combine(due, time.min),
        anchor_said=True,
    )
