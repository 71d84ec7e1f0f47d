"""Ringing again a little later."""

from dataclasses import replace
from datetime import UTC, timedelta

from pydantic import Field

from function_calls.arguments import FutureTime
from function_calls.context import Context
from function_calls.features.reminders.handlers.selection import Which, pick, visible
from function_calls.features.reminders.handlers.senders import heed_refusals
from function_calls.spec import FunctionResult, Functions, Refusal
from function_calls.timed.scheduling import add, to_schedule
from function_calls.timed.wording import confirm
from services.reminders import Schedule

functions = Functions()

_DEFAULT_SNOOZE = timedelta(minutes=10)


class SnoozeArgs(Which):
    time_spec: FutureTime | None = Field(None, description="默认10分钟后")


@functions.add(
    description="刚响过的提醒过会儿再响",
    examples=["10分钟后再提醒"],
    writes="再|稍后|[等待过]一?会|晚点|推迟",
)
def reminder_snooze(ctx: Context, args: SnoozeArgs) -> FunctionResult:
    rung = [r for r in visible(ctx) if r.fired and (r.creator == ctx.sender or r.is_aimed_at(ctx.sender))]
    if not (args.ids or args.quoted or args.keyword or args.number is not None):
        args = args.model_copy(update={"ids": [r.id for r in sorted(rung, key=lambda r: r.changed_at)[-1:]]})
    if not rung:
        raise Refusal("最近没有响过的提醒。可以这样说：10分钟后提醒我关火")
    reminder = pick(ctx, args, rung, "再提醒")
    later = ctx.now.astimezone(UTC) + _DEFAULT_SNOOZE
    schedule = to_schedule(ctx, args.time_spec, "time_spec") if args.time_spec else Schedule(at=later)
    echo_of = reminder.id if reminder.schedule.repeat else reminder.schedule.echo_of
    schedule = schedule.model_copy(update={"echo_of": echo_of}) if schedule.at else schedule
    ctx.services.insisting.answer(ctx.sender, reminder)
    if reminder.creator == ctx.sender and reminder.schedule.at and list(reminder.targets) == [ctx.sender.id]:
        return FunctionResult.reply(
            confirm(ctx, ctx.services.reminders.reschedule(reminder, schedule, ctx.zone, ctx.now))
        )
    # A repeat keeps its rhythm and other people keep their peace, so this is a reminder of its own.
    aimed = reminder.is_aimed_at(ctx.sender) or reminder.schedule.rota
    copy = replace(
        reminder.as_draft(),
        creator=ctx.sender,
        creator_name=ctx.sender_name,
        schedule=schedule,
        zone=ctx.zone,
        targets={ctx.sender.id: ctx.sender_name} if aimed else reminder.targets,
    )
    copy, left_out = heed_refusals(ctx, copy)
    return FunctionResult.reply(confirm(ctx, add(ctx, copy)) + left_out)
