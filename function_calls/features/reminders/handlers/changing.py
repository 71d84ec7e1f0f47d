"""Changing, skipping and pausing a reminder."""

import re
from dataclasses import replace
from datetime import timedelta
from typing import Annotated, Literal

from pydantic import Field

from chinese import Instant, Repeat, fold
from function_calls.arguments import FutureDays, FutureTime, When
from function_calls.context import Context
from function_calls.features.reminders.handlers.creating import MAX_TARGETS, resolve_targets
from function_calls.features.reminders.handlers.matching import firing_within
from function_calls.features.reminders.handlers.moving import limited, moved, shifted
from function_calls.features.reminders.handlers.selection import (
    Which,
    matching,
    may_change,
    means_some_days,
    pick,
    visible,
)
from function_calls.features.reminders.handlers.senders import heed_refusals
from function_calls.features.reminders.handlers.skipping import rest, skip_next, skip_on
from function_calls.features.reminders.rotas.seating import MAX_SEATS, members, seats
from function_calls.spec import FunctionResult, Functions, Question, Refusal, Source
from function_calls.timed.load import require_room
from function_calls.timed.scheduling import add, require_a_firing
from function_calls.timed.wording import confirm, list_line, say_content, say_targets
from services.reminders import MAX_LEAD_MINUTES, REMINDER_TOPIC, Reminder, Schedule, State
from services.reminders.rota import Rota
from storage.identity import EVERYONE

functions = Functions()

_VERBS = {"skip": "跳过", "pause": "暂停", "resume": "恢复", None: "改"}


class UpdateArgs(Which):
    content: str = Field("", description="新内容")
    time_spec: FutureTime | None = Field(None, description="新时间")
    action: Literal["skip", "pause", "resume"] | None = None
    shift_minutes: Annotated[int, Source.CODE] = Field(0, ge=-525600, le=525600, title="分钟数")
    lead_minutes: Annotated[int, Source.CODE] = Field(0, ge=0, le=MAX_LEAD_MINUTES, title="提前的分钟数")
    all: Annotated[bool, Source.CODE] = False
    who: Annotated[list[str], Source.CODE] = Field([], max_length=MAX_TARGETS, title="提醒对象")
    also: Annotated[bool, Source.CODE] = False
    """`who` or `time_spec` is added to what there is."""
    limit: Annotated[str, Source.CODE] = ""
    """For a repeat, such as 除了周末."""
    times: Annotated[int, Source.CODE] = Field(1, ge=1, le=100, title="跳过的次数")
    days: Annotated[int, Source.CODE] = 0
    """A pause ends by itself after so many, or on the first day of `until`."""
    until: Annotated[FutureDays | None, Source.CODE] = None


@functions.add(
    description="修改、跳过、暂停或恢复提醒",
    examples=["把提醒 3 改到后天下午", "提醒 3 推迟半小时", "跳过一次提醒 3", "暂停提醒 3", "恢复提醒 3"],
    writes="改|换|挪|调|推迟|延|提前|跳过|暂停|停|恢复|继续",
)
def reminder_update(ctx: Context, args: UpdateArgs) -> FunctionResult:
    if args.action == "skip" and args.time_spec:  # The model has only this field to name the day in.
        args = args.model_copy(update={"when": args.time_spec, "time_spec": None})
    reminders = visible(ctx)
    if args.action == "resume":
        reminders = [r for r in reminders if _is_resting(ctx, r) or args.number is not None]
    if (args.days or args.until) and not (args.ids or args.quoted or args.keyword or args.number):
        reminders = [r for r in reminders if r.schedule.repeat]
    if args.all and args.action:
        return _act_on_all(ctx, args, reminders)
    reminder = pick(ctx, args, reminders, _VERBS[args.action])
    if not may_change(ctx, reminder):
        raise Refusal(
            f"这是{reminder.creator_name}设的，只有本人或管理员能改。不想被提醒可以说：取消提醒 {reminder.number}"
        )
    if reminder.state is State.SUSPENDED:
        raise Refusal("这条提醒所在的群已停用，启用之后才能改。")
    if args.time_spec or args.shift_minutes or args.limit or args.lead_minutes:
        reminder, left_out = heed_refusals(ctx, reminder)  # One that has ended still names them.
        return FunctionResult.reply(_retime(ctx, reminder, args).text + left_out)
    if not reminder.is_live:
        raise Refusal(
            f"「{say_content(reminder)}」已经提醒过了。" + ctx.hint("要再响一次可以说：10分钟后再提醒")
        )
    if args.action:
        return _ACTIONS[args.action](ctx, reminder, args)
    if not (args.content or args.who):
        raise Question("要改到什么时候？", "time", "time_spec")
    return _revise(ctx, reminder, args)


def _retime(ctx: Context, reminder: Reminder, args: UpdateArgs) -> FunctionResult:
    if args.also and (args.time_spec or args.shift_minutes or args.lead_minutes):
        schedule = _new_schedule(ctx, reminder, args)
        copy = replace(reminder.as_draft(), schedule=schedule, content=args.content or reminder.content)
        return FunctionResult.reply(confirm(ctx, add(ctx, copy), "再加一条："))
    return (_move_one_firing if _means_one_firing(ctx, reminder, args) else _reschedule)(ctx, reminder, args)


def _revise(ctx: Context, reminder: Reminder, args: UpdateArgs) -> FunctionResult:
    if reminder.call:
        raise Refusal("定时推送只能改时间。要换内容，请取消后重新设。")
    targets, left_out = reminder.targets, ""
    if args.who and (rota := reminder.schedule.rota):
        seated = seats(ctx, reminder.chat, args.who)
        order = rota.joined_by(seated) if args.also else Rota(order=tuple(seated))
        if len(order.order) > MAX_SEATS:
            raise Refusal(f"最多 {MAX_SEATS} 个人轮流。")
        kept = reminder.targets if args.also or not reminder.chat.is_group else {}
        reminder = replace(reminder, targets={**kept, **members(seated)}).with_rota(order)
        for sender in dict.fromkeys([ctx.sender, reminder.creator]):
            reminder, line = heed_refusals(ctx, reminder, sender)
            left_out += line
        targets = reminder.targets
    elif args.who:
        if not reminder.chat.is_group:
            raise Refusal(
                "私聊里我只能提醒你本人。" + ("要提醒别人，请在群里说。" if ctx.platform.groups else "")
            )
        named = replace(reminder, targets=resolve_targets(ctx, reminder.chat, args.who))
        for sender in dict.fromkeys([ctx.sender, reminder.creator]):
            named, line = heed_refusals(ctx, named, sender)
            left_out += line
        targets = {**(targets if args.also else {}), **named.targets}
        targets = {EVERYONE: targets[EVERYONE]} if EVERYONE in targets else targets
    changed = replace(reminder, content=args.content or reminder.content, targets=targets)
    require_room(ctx, changed, "没有改")
    reminder = ctx.services.reminders.revise(changed)
    paused = f"已改为：提醒{say_targets(ctx, reminder)}{say_content(reminder)}（仍在暂停中）"
    return FunctionResult.reply(
        (confirm(ctx, reminder, "已改为：") if reminder.next_at else paused) + left_out
    )


def _act_on_all(ctx: Context, args: UpdateArgs, reminders: list[Reminder]) -> FunctionResult:
    assert args.action is not None
    states = (State.ACTIVE, State.PAUSED) if args.action == "resume" else (State.ACTIVE,)
    own = [r for r in matching(ctx, args, reminders) if r.creator == ctx.sender and r.state in states]
    if not own:
        raise Refusal(f"你在这里没有可以{_VERBS[args.action]}的提醒。")
    lines, done = [], False
    for reminder in own:
        try:
            lines.append(_ACTIONS[args.action](ctx, reminder, args).text.partition("\n")[0])
            done = True
        except Refusal:
            lines.append(
                f"没能{_VERBS[args.action]}提醒 {reminder.number}「{say_content(reminder)}」，请单独处理"
            )
    ctx.open_topic(REMINDER_TOPIC, {"ids": [r.id for r in own]})
    return FunctionResult("\n".join(lines), ok=done)


def _means_one_firing(ctx: Context, reminder: Reminder, args: UpdateArgs) -> bool:
    """明天的改到9点 leaves the other days alone. 周五的 and 15号的 are how a whole repeat is named."""
    if args.limit or not (args.when and reminder.schedule.repeat and means_some_days(ctx, args, reminder)):
        return False
    names_the_repeat = reminder.schedule.repeat.unit != "day" and re.match(
        r"周|星期|礼拜|\w{1,3}号", fold(args.when.words)
    )
    return not names_the_repeat and not (args.time_spec and isinstance(args.time_spec.value, Repeat))


def _move_one_firing(ctx: Context, reminder: Reminder, args: UpdateArgs) -> FunctionResult:
    assert args.when is not None
    firing = firing_within(ctx, reminder, args.when)
    assert firing is not None
    if reminder.schedule.rota:
        raise Refusal("轮流的提醒不能只改某一天的时间。可以跳过那天，另设一条；或者说：改到每天晚上9点")
    lead = reminder.schedule.lead
    once = replace(reminder, schedule=Schedule(at=firing + lead, lead_s=reminder.schedule.lead_s))
    schedule = _new_schedule(ctx, once, args)
    skip_on(ctx, reminder, When(args.when.words, Instant(firing)))
    copy = add(ctx, replace(reminder.as_draft(), schedule=schedule, content=args.content or reminder.content))
    return FunctionResult.reply(confirm(ctx, copy, "只改这一次，其余照旧："))


def _new_schedule(ctx: Context, reminder: Reminder, args: UpdateArgs) -> Schedule:
    """The shift comes first, so that 前一天晚上七点 is an hour on the day before."""
    if args.shift_minutes:
        reminder = replace(reminder, schedule=shifted(ctx, reminder, timedelta(minutes=args.shift_minutes)))
    if args.time_spec:
        reminder = replace(reminder, schedule=moved(ctx, reminder, args.time_spec))
    schedule = moved(ctx, reminder, limited(ctx, reminder, args.limit)) if args.limit else reminder.schedule
    return schedule.model_copy(update={"lead_s": args.lead_minutes * 60}) if args.lead_minutes else schedule


def _reschedule(ctx: Context, reminder: Reminder, args: UpdateArgs) -> FunctionResult:
    content = reminder.content if reminder.call else args.content or reminder.content
    schedule = _new_schedule(ctx, reminder, args)
    changed = replace(reminder, content=content, schedule=schedule, zone=ctx.zone)
    if changed == reminder and reminder.next_at:
        raise Refusal(f"它本来就是这个时间，没有改：{list_line(ctx, reminder)}")
    require_a_firing(ctx, changed, "time_spec")
    require_room(ctx, replace(changed, state=State.ACTIVE), "没有改")
    stored = ctx.services.reminders.reschedule(
        replace(reminder, content=content), schedule, ctx.zone, ctx.now
    )
    if stored.next_at is None:
        raise Refusal("这条提醒的次数已经用完，请重新设一条。")
    return FunctionResult.reply(confirm(ctx, stored, "已改为："))


def _skip(ctx: Context, reminder: Reminder, args: UpdateArgs) -> FunctionResult:
    if args.when and means_some_days(ctx, args, reminder):
        return FunctionResult.reply(skip_on(ctx, reminder, args.when))
    return FunctionResult.reply(skip_next(ctx, reminder, args.times))


def _pause(ctx: Context, reminder: Reminder, args: UpdateArgs) -> FunctionResult:
    if args.days or args.until:
        return FunctionResult.reply(rest(ctx, reminder, args.days, args.until.first if args.until else None))
    if means_some_days(ctx, args, reminder):
        return _skip(ctx, reminder, args)
    ctx.open_topic(REMINDER_TOPIC, {"ids": [reminder.id]})
    ctx.services.reminders.pause(reminder)
    return FunctionResult.reply(
        f"已暂停「{say_content(reminder)}」。" + ctx.hint(f"回复「恢复提醒 {reminder.number}」可继续")
    )


def _is_resting(ctx: Context, reminder: Reminder) -> bool:
    skips = reminder.is_live and any(day >= ctx.today for day in reminder.schedule.skipped_days)
    return reminder.state is State.PAUSED or skips


def _resume(ctx: Context, reminder: Reminder, args: UpdateArgs) -> FunctionResult:
    if not _is_resting(ctx, reminder):
        raise Refusal(f"「{say_content(reminder)}」没有暂停，会照常提醒。")
    if reminder.state is State.ACTIVE:
        reminder = replace(reminder, schedule=reminder.schedule.model_copy(update={"skipped_days": ()}))
    if ctx.services.timetable.next_after(reminder, ctx.now, reminder.fired) is None:
        raise Question(
            f"「{say_content(reminder)}」原定的时间已经过了。要改到什么时候？", "time", "time_spec"
        )
    require_room(ctx, replace(reminder, state=State.ACTIVE), "没有恢复")
    reminder, left_out = heed_refusals(ctx, reminder)  # A clock that is put back pauses ones that had ended.
    resumed = ctx.services.reminders.resume(reminder, ctx.now)
    return FunctionResult.reply(confirm(ctx, resumed, "已恢复：") + left_out)


_ACTIONS = {"skip": _skip, "pause": _pause, "resume": _resume}
