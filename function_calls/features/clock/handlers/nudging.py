"""Mentioning those who should have punched by now, each by their own shift."""

from datetime import date, time

from pydantic import Field

from chinese import Instant, Repeat
from chinese.calendars import DAY, Span
from function_calls.arguments import FutureTime, When
from function_calls.context import Context
from function_calls.features.clock.handlers.common import newcomers, policy_of
from function_calls.spec import Args, FunctionResult, Functions, Question, Refusal, call
from function_calls.timed.calls import schedule_call, scheduled_calls
from services.access import Role
from services.attendance import Kind, Line, Plan
from services.attendance.boundary import REACH, minute_in
from services.attendance.shifts import DAY_MINUTES, minute_of
from services.directory import SMALL_GROUP
from services.reminders import State

functions = Functions.sharing(for_model=False)

_NUDGE = "clock_missing"
_PLANNED_AHEAD = 366 * DAY


class NudgeArgs(Args):
    time_spec: FutureTime | None = None
    kind: Kind = Field("in", title="上班或下班")
    after_minutes: int | None = Field(None, ge=0, le=240, title="分钟数")
    """Instead of a time: this long after each shift starts, or for a punch out, ends."""


@functions.add(
    description="到点只@还没打卡的人",
    examples=["每天9:10提醒没打卡的人", "每个班开始后10分钟提醒没打卡的人"],
    writes="提醒|催",
    role=Role.CHAT_ADMIN,
)
def clock_nudge(ctx: Context, args: NudgeArgs) -> FunctionResult:
    """A new repeating nudge replaces the old one of its kind."""
    if args.after_minutes is not None:
        return _after_each_shift(ctx, args.kind, args.after_minutes)
    when = args.time_spec
    if when is None or (isinstance(when.value, Repeat) and not when.value.time_said):
        raise Question("几点催打卡？比如：9:10", "time", "time_spec", about=when.words if when else "每天")
    value = when.value
    if isinstance(value, Instant) and not value.day_said and not value.is_offset:
        clock = value.at.time()
        # The next 9:10 may be tonight's, but a nudge to punch in is for the morning.
        if args.kind == "in" and clock.hour >= 18 and when.words[0] in "6789六七八九十":
            clock = clock.replace(hour=clock.hour - 12)
        value = Repeat(times=(clock,), time_said=True)
    if isinstance(value, Repeat):
        if value.only == "workdays" and policy_of(ctx).week != "statutory":
            value = value.model_copy(update={"only": None})  # The nudge knows this chat's Saturdays.
        _cancel(ctx, args.kind)
    label = f"提醒还没打卡的人（{'下班' if args.kind == 'out' else '上班'}卡，休息日不催）"
    return schedule_call(ctx, call(_NUDGE, kind=args.kind), When(when.words, value), label)


@functions.add(description="不再催打卡", examples=["关闭催打卡"], writes="催|提醒", role=Role.CHAT_ADMIN)
def clock_nudge_stop(ctx: Context, args: Args) -> FunctionResult:
    if not (nudges := scheduled_calls(ctx, _NUDGE)):
        raise Refusal("这里没有设催打卡。")
    ctx.services.reminders.cancel(nudges)
    return FunctionResult.reply("好的，不再催打卡了。")


def who_is_due(ctx: Context, kind: Kind, after_minutes: int | None = None) -> list[str]:
    """With `after_minutes`, only those whose shift began, or ended, just that long ago."""
    attendance, days = ctx.services.attendance, Span(ctx.today - 2 * DAY, ctx.today)
    groups_day = policy_of(ctx).day_of(ctx.now)
    sheet = attendance.sheet(ctx.chat, *days, groups_day)
    group = ctx.services.directory.roster(ctx.chat)
    # In a large group, most of those who have never punched are not meant to.
    new = newcomers(ctx) if group and len(group.names) <= SMALL_GROUP else {}
    members = dict.fromkeys([*sheet.expected, *new]) if ctx.chat.is_group else [ctx.sender.id]

    def is_due(key: str, day: date) -> bool:
        line, now = sheet.line(key, day), minute_in(day, ctx.now)
        plan = line.plan
        if (
            not plan.works
            or (ctx.chat.is_group and key not in new and not sheet.expects(key, day))
            or not _owes(line, kind, now)
        ):
            return False
        if after_minutes is not None:
            return _edge(plan, kind) == now - after_minutes
        if (
            plan.start is None
            or plan.end is None
            or not (plan.is_own or sheet.schedule.policy(day).follows_shifts)
        ):
            return day == groups_day
        return plan.start <= now < plan.end if kind == "in" else plan.end <= now <= plan.end + REACH

    here = (key for key in members if not (group and group.names) or key in group.names)
    return [key for key in here if any(is_due(key, day) for day in days.days)]


def _owes(line: Line, kind: Kind, now: int) -> bool:
    """Someone who never came has no reason to punch out."""
    record = line.record
    is_on_leave = any(
        one.purpose == "leave" and one.start is not None and one.start <= now <= one.start + one.minutes
        for one in line.stretches
    )
    has_come = record.punched or record.excused
    return record.owes(kind) and record.at("out") is None and not is_on_leave and (kind == "in" or has_come)


def follow_the_shifts(ctx: Context) -> None:
    """After hours have changed, move the nudges that count from them."""
    reminders = ctx.services.reminders
    for nudge in scheduled_calls(ctx, _NUDGE):
        arguments = nudge.call["arguments"] if nudge.call else {}
        if "after_minutes" not in arguments or (repeat := nudge.schedule.repeat) is None:
            continue
        times = _times(ctx, arguments["kind"], arguments["after_minutes"])
        if times and times != repeat.times:
            schedule = nudge.schedule.model_copy(
                update={"repeat": repeat.model_copy(update={"times": times})}
            )
            moved = reminders.reschedule(nudge, schedule, nudge.zone, ctx.now)
            if nudge.state is State.PAUSED:
                reminders.pause(moved)


def _after_each_shift(ctx: Context, kind: Kind, minutes: int) -> FunctionResult:
    if not (times := _times(ctx, kind, minutes)):
        raise Refusal("还没有班次，也没设上下班时间。请先说：设置班次 早班 8:00-16:00")
    _cancel(ctx, kind)
    label = f"提醒还没打卡的人（各班{'下班' if kind == 'out' else '上班'}后{minutes}分钟，只催当班的，随班次调整）"
    nudge = call(_NUDGE, kind=kind, after_minutes=minutes)
    return schedule_call(ctx, nudge, When(label, Repeat(times=times, time_said=True)), label)


def _times(ctx: Context, kind: Kind, minutes: int) -> tuple[time, ...]:
    """One for each of the hours that anyone may work from now on."""
    attendance, days = ctx.services.attendance, Span(ctx.today - DAY, ctx.today + _PLANNED_AHEAD)
    schedule = attendance.schedule(ctx.chat, *days)
    plans = {schedule.plan(key, day) for day in days.days for key in schedule.planned}
    plans |= {schedule.policy(day).hours for day in days.days}
    edges = {_edge(plan, kind) for plan in plans}
    for shift in attendance.plans.shifts(ctx.chat, ctx.today).values():
        edges.add(minute_of(shift.start if kind == "in" else shift.end))
    clocks = {divmod((edge + minutes) % DAY_MINUTES, 60) for edge in edges if edge is not None}
    return tuple(time(hour, minute) for hour, minute in sorted(clocks))


def _edge(plan: Plan, kind: Kind) -> int | None:
    return plan.start if kind == "in" else plan.end


def _cancel(ctx: Context, kind: Kind) -> None:
    nudges = scheduled_calls(ctx, _NUDGE)
    if old := [one for one in nudges if one.call and one.call["arguments"].get("kind") == kind]:
        ctx.services.reminders.cancel(old)
