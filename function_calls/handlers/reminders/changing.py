"""Changing, skipping, pausing and snoozing a reminder."""

from dataclasses import replace
from datetime import UTC, timedelta
from typing import Annotated, Literal

from pydantic import Field

from function_calls.arguments import Days, FutureTime, days_of
from function_calls.context import Context
from function_calls.handlers.reminders.creating import add
from function_calls.handlers.reminders.moving import moved
from function_calls.handlers.reminders.scheduling import require_a_firing, to_schedule
from function_calls.handlers.reminders.selection import Which, may_change, pick, visible
from function_calls.handlers.reminders.wording import confirm, say_content, say_next
from function_calls.spec import FunctionResult, Functions, Question, Refusal, Source
from services.reminders import Draft, Reminder, Schedule, State

functions = Functions("reminders", "提醒")

_LONGEST_SKIP = 366
_DEFAULT_SNOOZE = timedelta(minutes=10)


class UpdateArgs(Which):
    content: str = Field("", description="新内容")
    time_spec: FutureTime | None = Field(None, description="新时间")
    action: Literal["skip", "pause", "resume"] | None = None
    shift_minutes: Annotated[int, Source.CODE] = Field(0, ge=-525600, le=525600, title="分钟数")


@functions.add(
    description="修改、跳过、暂停或恢复提醒",
    examples=["把提醒 3 改到后天下午", "提醒 3 推迟半小时", "跳过一次提醒 3", "暂停提醒 3", "恢复提醒 3"],
    writes="改|换|挪|调|推迟|延|提前|跳过|暂停|停|恢复|继续",
)
def reminder_update(ctx: Context, args: UpdateArgs) -> FunctionResult:
    reminders = visible(ctx)
    if args.action == "resume":
        reminders = [r for r in reminders if r.state is State.PAUSED or args.number is not None]
    reminder = pick(
        ctx, args, reminders, {"skip": "跳过", "pause": "暂停", "resume": "恢复", None: "改"}[args.action]
    )
    if not may_change(ctx, reminder):
        raise Refusal(
            f"这是{reminder.creator_name}设的，只有本人或管理员能改。不想被提醒可以说：取消提醒 {reminder.number}"
        )
    if reminder.state is State.SUSPENDED:
        raise Refusal("这条提醒所在的群已停用，启用之后才能改。")
    if args.time_spec or args.shift_minutes:
        return _reschedule(ctx, reminder, args)
    if not reminder.is_live:
        raise Refusal(f"「{say_content(reminder)}」已经提醒过了。要再响一次可以说：10分钟后再提醒")
    if args.action:
        return _ACTIONS[args.action](ctx, reminder, args)
    if not args.content:
        raise Question("要改到什么时候？", "time", "time_spec")
    if reminder.call:
        raise Refusal("定时推送只能改时间。要换内容，请取消后重新设。")
    reminder = ctx.services.reminders.revise(replace(reminder, content=args.content))
    paused = f"已改为：{reminder.content}（仍在暂停中）"
    return FunctionResult.reply(confirm(ctx, reminder, "已改为：") if reminder.next_at else paused)


def _reschedule(ctx: Context, reminder: Reminder, args: UpdateArgs) -> FunctionResult:
    content = reminder.content if reminder.call else args.content or reminder.content
    schedule = moved(ctx, reminder, args.time_spec, timedelta(minutes=args.shift_minutes))
    changed = replace(reminder, content=content, schedule=schedule, zone=ctx.zone)
    require_a_firing(ctx, changed, "time_spec")
    stored = ctx.services.reminders.reschedule(
        replace(reminder, content=content), schedule, ctx.zone, ctx.now
    )
    if stored.next_at is None:
        raise Refusal("这条提醒的次数已经用完，请重新设一条。")
    return FunctionResult.reply(confirm(ctx, stored, "已改为："))


def _skip(ctx: Context, reminder: Reminder, args: UpdateArgs) -> FunctionResult:
    if reminder.schedule.repeat is None or reminder.next_at is None:
        raise Refusal(f"只有正在重复的提醒能跳过。不要了可以说：取消提醒 {reminder.number}")
    if args.when and getattr(args.when.value, "day_said", True) and (days := days_of(args.when.value)):
        return skip_days(ctx, reminder, days)
    return _skipped(
        ctx, ctx.services.reminders.skip(reminder, reminder.next_at), say_next(ctx, reminder.next_at)
    )


def skip_days(ctx: Context, reminder: Reminder, days: Days) -> FunctionResult:
    count = (days.last - days.first).days + 1
    if count > _LONGEST_SKIP:
        raise Refusal(f"一次最多跳过一年。可以先说：暂停提醒 {reminder.number}")
    skipped = {*reminder.schedule.skipped_days, *(days.first + timedelta(days=n) for n in range(count))}
    ahead = tuple(sorted(day for day in skipped if day >= ctx.today))
    changed = replace(reminder, schedule=reminder.schedule.model_copy(update={"skipped_days": ahead}))
    after = reminder.next_at - timedelta(microseconds=1) if reminder.next_at else ctx.now
    return _skipped(ctx, ctx.services.reminders.skip(changed, after), days.describe(ctx.today))


def _skipped(ctx: Context, reminder: Reminder, what: str) -> FunctionResult:
    if reminder.next_at is None:
        return FunctionResult.reply(f"已跳过{what}的「{say_content(reminder)}」，之后没有下一次了。")
    return FunctionResult.reply(
        f"已跳过{what}的「{say_content(reminder)}」，下一次：{say_next(ctx, reminder.next_at)}\n"
        f"以后都不要了可以说「取消提醒 {reminder.number}」"
    )


def _pause(ctx: Context, reminder: Reminder, args: UpdateArgs) -> FunctionResult:
    ctx.services.reminders.pause(reminder)
    return FunctionResult.reply(
        f"已暂停「{say_content(reminder)}」。回复「恢复提醒 {reminder.number}」可继续"
    )


def _resume(ctx: Context, reminder: Reminder, args: UpdateArgs) -> FunctionResult:
    if reminder.state is not State.PAUSED:
        raise Refusal(f"「{say_content(reminder)}」没有暂停，会照常提醒。")
    if ctx.services.timetable.next_after(reminder, ctx.now, reminder.fired) is None:
        raise Question(
            f"「{say_content(reminder)}」原定的时间已经过了。要改到什么时候？", "time", "time_spec"
        )
    return FunctionResult.reply(confirm(ctx, ctx.services.reminders.resume(reminder, ctx.now), "已恢复："))


_ACTIONS = {"skip": _skip, "pause": _pause, "resume": _resume}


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
    ctx.services.insisting.answer(ctx.sender, reminder)
    if reminder.creator == ctx.sender and reminder.schedule.at and list(reminder.targets) == [ctx.sender.id]:
        return FunctionResult.reply(
            confirm(ctx, ctx.services.reminders.reschedule(reminder, schedule, ctx.zone, ctx.now))
        )
    # A repeat keeps its rhythm and other people keep their peace, so this is a reminder of its own.
    aimed = reminder.is_aimed_at(ctx.sender)
    copy = Draft(
        chat=reminder.chat,
        creator=ctx.sender,
        creator_name=ctx.sender_name,
        content=reminder.content,
        schedule=schedule,
        zone=ctx.zone,
        targets={ctx.sender.id: ctx.sender_name} if aimed else reminder.targets,
        insistence=reminder.insistence,
        call=reminder.call,
    )
    return FunctionResult.reply(confirm(ctx, add(ctx, copy)))
