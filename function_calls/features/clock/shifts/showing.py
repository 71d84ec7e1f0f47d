"""Who works when."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import Annotated

from pydantic import Field, PlainValidator, ValidationInfo

from chinese import say_day
from chinese.calendars import Span
from function_calls import people
from function_calls.arguments import Days, Names
from function_calls.context import Context
from function_calls.dated import Dated, Stretch, Whose
from function_calls.features.clock.handlers.common import reader
from function_calls.features.clock.handlers.wording import MOST_LISTED, say_names
from function_calls.features.clock.shifts.days import span_of
from function_calls.features.clock.shifts.defining import first_day, named
from function_calls.features.clock.shifts.wording import (
    say_dated,
    say_days,
    say_plan,
    say_shift,
    say_weekdays,
)
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.attendance.wording import say_excuse
from storage.identity import EVERYONE

functions = Functions.sharing(for_model=False)

_MOST_DAYS = 31


def _days(raw: object, info: ValidationInfo) -> Days:
    ctx = info.context
    assert isinstance(ctx, Context)
    if span := span_of(str(raw)[:100], ctx.now, ctx.services.workdays):
        return Days(*span)
    raise ValueError("日期要写成「明天」「下周」或 2026-03-03")


class QueryArgs(Args):
    date: Annotated[Days, PlainValidator(_days, json_schema_input_type=str)] | None = None
    """Left out, it is the week that begins today."""
    who: Names = Field([], max_length=MOST_LISTED, title="人数")
    shift: str = Field("", max_length=10, title="班次名")


@functions.add(description="查排班", examples=["明天谁上班", "我这周什么班", "本周排班"])
def clock_plan(ctx: Context, args: QueryArgs) -> FunctionResult:
    attendance = ctx.services.attendance
    asked = args.date or Days(ctx.today, ctx.today + timedelta(days=6))
    span = Span(first_day(ctx, asked.first), first_day(ctx, asked.last))
    if len(days := span.days) > _MOST_DAYS:
        raise Refusal("一次最多看一个月的排班。")
    members = (
        people.resolve(ctx, args.who) if args.who or ctx.chat.is_group else {ctx.sender.id: ctx.sender_name}
    )
    if is_everyone := not members or EVERYONE in members:
        sheet = attendance.sheet(ctx.chat, *span, attendance.today(ctx.chat))
        names = attendance.names(sheet)
        members = {key: names[key] for key in sheet.expected}
        if span.first >= ctx.today and (group := ctx.services.directory.roster(ctx.chat)) and group.names:
            members = {key: name for key, name in members.items() if key in group.names}
    if not members:
        return FunctionResult(
            f"{say_days(days, ctx.today)}还没有排班。" + ctx.hint("管理员可以说：给@某人 排早班 8:00-16:00")
        )
    if len(members) == 1 and not is_everyone:
        text = _say_own(ctx, *members.popitem(), days)
    elif args.shift or len(days) == 1:
        only = args.shift and named(attendance.plans.shifts(ctx.chat, span.first), args.shift).name
        text = "\n".join(_say_crews(ctx, members, day, only) for day in days)
    else:
        text = say_grid(ctx, members, days)
    return FunctionResult(text, foreign=True)


def say_grid(ctx: Context, members: Mapping[str, str], days: Sequence[date]) -> str:
    """A row for each member, and the hours of the shifts that it holds."""
    schedule = ctx.services.attendance.schedule(ctx.chat, days[0], days[-1])
    away, shown = _away(ctx, days[0], days[-1]), list(members.items())[:MOST_LISTED]
    rows = [
        f"{name}："
        + " ".join(say_plan(schedule.plan(key, day), briefly=True) + away.get((key, day), "") for day in days)
        for key, name in shown
    ]
    shifts = {plan.shift for key, _ in shown for day in days if (plan := schedule.plan(key, day)).shift}
    legend = [
        say_shift(shift) for shift in sorted(filter(None, shifts), key=lambda it: it.start) if shift.name
    ]
    more = [f"还有{len(members) - MOST_LISTED}人，可以@他们单独查"] if len(members) > MOST_LISTED else []
    order = [f"依次是{say_weekdays(day.weekday() for day in days)}"] if 1 < len(days) <= 7 else []
    return "\n".join([say_days(days, ctx.today), *order, *rows, *more, *filter(None, ["；".join(legend)])])


def _say_own(ctx: Context, key: str, name: str, days: Sequence[date]) -> str:
    schedule = ctx.services.attendance.schedule(ctx.chat, days[0], days[-1], key)
    away, whose = _away(ctx, days[0], days[-1]), "你" if key == ctx.sender.id else name
    plans = {day: say_plan(schedule.plan(key, day)) + away.get((key, day), "") for day in days}
    is_planned = any(schedule.plan(key, day).is_own for day in days)
    note = "" if is_planned else "\n（没有单独排班，按这里的考勤规则）"
    if len(days) == 1:
        return f"{whose}{say_day(days[0], ctx.today)}：{plans[days[0]]}{note}"
    return (
        "\n".join([f"{whose}的排班", *(f"{say_dated(day, ctx.today)}：{plans[day]}" for day in days)]) + note
    )


def _say_crews(ctx: Context, members: Mapping[str, str], day: date, only: str) -> str:
    schedule, away = ctx.services.attendance.schedule(ctx.chat, day, day), _away(ctx, day, day)
    crews: dict[str, list[str]] = {}
    plans = {key: schedule.plan(key, day) for key in members}
    for key, plan in sorted(plans.items(), key=lambda it: (not it[1].works, it[1].start or 0)):
        if not only or (plan.shift and plan.shift.name == only):
            crews.setdefault(say_plan(plan), []).append(members[key] + away.get((key, day), ""))
    lines = [f"{plan}：{say_names(names)}" for plan, names in crews.items()] or [f"{only}没有排人"]
    return ("" if only else "\n").join([say_day(day, ctx.today), *lines])


def _away(ctx: Context, first: date, last: date) -> dict[tuple[str, date], str]:
    """Someone on leave is planned, and will not come."""
    stored, asker = ctx.services.attendance.records.between(ctx.chat, first, last), reader(ctx)
    records = (it if asker in (None, it.member_id) else it.without_kinds() for it in stored)
    return {
        (it.member_id, date.fromisoformat(it.day)): f"（{say_excuse(it)}）" for it in records if it.excused
    }


def on_the_agenda(ctx: Context, stretch: Stretch, whose: Whose) -> Iterator[Dated]:
    """Only a member's own, since a whole team's would bury the group's agenda."""
    if whose is None:
        return
    attendance = ctx.services.attendance
    schedule = attendance.schedule(ctx.chat, stretch.first, stretch.last, whose.id)
    if not schedule.planned:
        return
    records = attendance.records.between(ctx.chat, stretch.first, stretch.last, whose.id)
    off = {record.day for record in records if record.morning == record.afternoon == "leave"}
    for day in Span(stretch.first, stretch.last).days:
        plan = schedule.plan(whose.id, day)
        if plan.is_own and plan.shift is None:
            yield Dated(day, "排休")
        elif plan.is_own and plan.shift and str(day) not in off:
            start = datetime.combine(day, plan.shift.start, attendance.zone(ctx.chat, whose.id))
            until = f"到{'次日' if plan.shift.end <= plan.shift.start else ''}{plan.shift.end:%H:%M}"
            yield Dated(start.astimezone(ctx.zone), f"{plan.shift.name or '上班'}（{until}）")
