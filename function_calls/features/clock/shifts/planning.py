"""Giving shifts to members: by a sentence, from a table, or by a swap."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Annotated

from pydantic import Field

from chinese import fold, say_date, say_day
from function_calls import people
from function_calls.arguments import FutureDays, Names
from function_calls.context import Context
from function_calls.features.clock.handlers.nudging import follow_the_shifts
from function_calls.features.clock.handlers.wording import say_names
from function_calls.features.clock.shifts import table
from function_calls.features.clock.shifts.defining import HoursArgs, define, find, first_day, named, shaped
from function_calls.features.clock.shifts.hours import HOURS, read_hours
from function_calls.features.clock.shifts.showing import say_grid
from function_calls.features.clock.shifts.wording import (
    say_days,
    say_hours,
    say_in_full,
    say_plan,
    say_shift,
    say_weekdays,
)
from function_calls.spec import Args, FunctionResult, Functions, Question, Refusal
from services.access import Role
from services.attendance import REST, Duty, Plan, Shift
from storage.identity import EVERYONE

functions = Functions.sharing(for_model=False, role=Role.CHAT_ADMIN)

MOST_CELLS = 1000
"""Members times days, in one request. It keeps the change within what 撤销 can put back."""
MOST_DAYS = 62
_WEEK = range(7)


class Entry(HoursArgs):
    """With neither dates nor weekdays, it is the members' usual shift."""

    who: Names = Field(min_length=1, max_length=100, title="人数")
    shift: str = Field("", max_length=10, title="班次名")
    rest: bool = False
    clear: bool = False
    dates: list[date] = Field([], max_length=MOST_DAYS, title="天数")
    weekdays: list[Annotated[int, Field(ge=0, le=6)]] = Field([], max_length=7, title="星期")
    """Monday is 0."""
    since: date | None = Field(None, title="生效日期")


class PlanArgs(Args):
    entries: list[Entry] = Field(min_length=1, max_length=100, title="排班条数")


@functions.add(
    description="给成员排班或排休",
    examples=["给@李四 排夜班 22:00-6:00", "@李四 周三休"],
    writes="班|休|[大小]夜",
    shown_by="clock_plan",
)
def clock_plan_set(ctx: Context, args: PlanArgs) -> FunctionResult:
    members = [_members(ctx, entry.who) for entry in args.entries]
    sizes = (len(who) * (len(it.dates) or len(_WEEK)) for who, it in zip(members, args.entries, strict=True))
    _require_room(sum(sizes))
    lines = [
        line for who, entry in zip(members, args.entries, strict=True) for line in _store(ctx, who, entry)
    ]
    return FunctionResult("\n".join(["已排班：", *lines]))


def _store(ctx: Context, members: Mapping[str, str], entry: Entry) -> list[str]:
    attendance, chat = ctx.services.attendance, ctx.chat
    days = sorted({first_day(ctx, day) for day in entry.dates})
    since = days[0] if days else first_day(ctx, entry.since)
    duty, notes = _duty(ctx, entry, since)
    attendance.members.note(chat, members)
    if days:
        _set_days(ctx, {(key, day): duty for key in members for day in days})
        when = say_days(days, ctx.today)
    elif entry.weekdays:
        for key in members:
            for weekday in entry.weekdays:
                attendance.plans.set_weekday(chat, key, weekday, duty, since)
        when = f"{say_date(since, ctx.today)}起每{say_weekdays(sorted(set(entry.weekdays)))}"
    elif duty == REST:
        raise Refusal("哪天休？比如：@李四 周三休，或者 @李四 每周三休")
    else:
        notes += _set_usual(ctx, members, duty, since)
        when = f"{say_date(since, ctx.today)}起" + ("每个工作日" if duty else "的固定班次")
    if not days and duty:
        notes += _exceptions(ctx, members, entry.weekdays, since)
    if isinstance(duty, Shift) and not duty.name:
        follow_the_shifts(ctx)
    what = "已取消排班" if duty is None else "休息" if duty == REST else say_shift(duty)
    return [f"{say_names(members.values())}：{when} {what}", *notes]


def _set_usual(ctx: Context, members: Iterable[str], shift: Shift | None, since: date) -> list[str]:
    attendance = ctx.services.attendance
    schedule = attendance.schedule(ctx.chat, since, since)
    for key in members:
        attendance.plans.set_usual(ctx.chat, key, shift, since)
        for weekday in () if shift else schedule.weekdays(key, since):
            attendance.plans.set_weekday(ctx.chat, key, weekday, None, since)
    return (
        [f"（休息日也要上的，按星期排，比如：每周六周日{shift.name or say_hours(shift)}）"] if shift else []
    )


def _exceptions(ctx: Context, members: Mapping[str, str], weekdays: list[int], since: date) -> list[str]:
    """A standing plan yields to narrower ones, and the admin should not find that out on the day."""
    days = [date.fromordinal(since.toordinal() + ahead) for ahead in range(14)]
    schedule = ctx.services.attendance.schedule(ctx.chat, days[0], days[-1])
    asked = [day for day in days if day.weekday() in (weekdays or _WEEK)]
    narrower = ("date",) if weekdays else ("date", "weekday")
    kept = [
        name
        for key, name in members.items()
        if any(schedule.plan(key, day).source in narrower for day in asked)
    ]
    return [f"（{say_names(kept)}另外排过的日子不变，可以说「本周排班」核对）"] if kept else []


def _duty(ctx: Context, entry: Entry, day: date) -> tuple[Duty | None, list[str]]:
    """Hours define a shift that is new, and never change one that others work."""
    if entry.clear or entry.rest:
        return None if entry.clear else REST, []
    shifts = ctx.services.attendance.plans.shifts(ctx.chat, day)
    if entry.start is None and entry.end is None:
        if not entry.shift:
            raise Refusal("排什么班？比如：给@李四 排夜班 22:00-6:00")
        return named(shifts, entry.shift), []
    known = find(shifts, entry.shift)
    if entry.shift and known is None:
        shift = define(ctx, shaped(entry, entry.shift), day)
        return shift, [f"（新班次：{say_in_full(shift)}）"]
    own = shaped(entry, "")
    if known and say_hours(known) == say_hours(own) and own.break_minutes in (0, known.break_minutes):
        return known, []
    return own, [
        f"（单独的时间：{say_in_full(own)}" + (f"；{known.name}仍是 {say_hours(known)}）" if known else "）")
    ]


class PasteArgs(Args):
    table: str = Field(min_length=1, max_length=8000, title="排班表")


@functions.add(description="贴一张排班表", examples=[], writes="班|休|早|晚", shown_by="clock_plan")
def clock_plan_paste(ctx: Context, args: PasteArgs) -> FunctionResult:
    """All of it is stored, or none."""
    try:
        reader = table.Table(ctx.now, ctx.services.workdays)
        cells = reader.read(args.table)
        if not cells:
            raise table.Unreadable("表里没有今天以后的班")
    except table.Unreadable as problem:
        raise Refusal(f"排班表没有保存：{problem}。{table.EXAMPLE}") from None
    _require_room(len(cells))
    days = sorted({first_day(ctx, day) for day in {cell.day for cell in cells}})
    shifts = ctx.services.attendance.plans.shifts(ctx.chat, days[0])
    members = {who: _member_or_none(ctx, who) for who in dict.fromkeys(cell.who for cell in cells)}
    duties = {plan: _duty_or_none(shifts, plan) for plan in dict.fromkeys(cell.plan for cell in cells)}
    problems = []
    if unknown := [f"「{who[:20]}」" for who, member in members.items() if member is None]:
        problems.append(f"认不出{say_names(unknown)}是谁，请用群里的昵称。")
    if unknown := [f"「{plan[:20]}」" for plan, duty in duties.items() if duty is None]:
        known = f"现有：{'、'.join(shifts)}。" if shifts else ""
        problems.append(f"没有{say_names(unknown)}班次。{known}添加可以说：设置班次 早班 8:00-16:00")
    if problems:
        raise Refusal("\n".join(["排班表没有保存：", *problems]))
    found = {who: member for who, member in members.items() if member}
    planned: dict[tuple[str, date], Duty | None] = {}
    for who, day, plan in cells:
        key, name = found[who]
        if planned.setdefault((key, day), duties[plan]) != duties[plan]:
            raise Refusal(f"排班表没有保存：{name}在{say_date(day, ctx.today)}排了两次。")
    names = dict(found.values())
    ctx.services.attendance.members.note(ctx.chat, names)
    _set_days(ctx, planned)
    follow_the_shifts(ctx)
    note = (
        ""
        if reader.is_dated
        else "\n表里没写哪一周。不对就说「撤销」，在第一行写上「本周排班」或「下周排班」再发。"
    )
    return FunctionResult(f"已排班：{say_grid(ctx, names, days)}{note}")


def _member_or_none(ctx: Context, name: str) -> tuple[str, str] | None:
    try:
        return people.one(ctx, name, Refusal())
    except Refusal:
        return None


def _duty_or_none(shifts: Mapping[str, Shift], cell: str) -> Duty | None:
    if shift := find(shifts, cell):
        return shift
    if re.fullmatch(table.REST, cell):
        return REST
    hours = re.fullmatch(HOURS, fold(cell))
    clocks = read_hours(hours) if hours else {}
    is_real = clocks and all(clock < "24" and len(clock) == 5 and clock[3] < "6" for clock in clocks.values())
    return shaped(HoursArgs.model_validate(clocks), "") if is_real else None


class SwapArgs(Args):
    who: Names = Field(min_length=2, max_length=2, title="人数")
    dates: list[date] = Field([], max_length=MOST_DAYS, title="天数")
    time_spec: FutureDays | None = None
    """The answer to which day."""
    cover: bool = False
    """The first takes the second's shift, and the second rests."""


@functions.add(
    description="两人换班",
    examples=["@李四 和@王建国 明天换班"],
    writes="换|调|替|顶|代",
    scope="group",
    shown_by="clock_plan",
)
def clock_plan_swap(ctx: Context, args: SwapArgs) -> FunctionResult:
    members = dict(people.one(ctx, name, Refusal("换班要说两个人。")) for name in args.who)
    if len(members) != 2:
        raise Refusal("换班要说两个不同的人。比如：@李四 和@王建国 明天换班")
    said = args.time_spec.days if args.time_spec else args.dates
    if not (days := sorted({first_day(ctx, day) for day in said})):
        raise Question("换哪天的班？比如：明天", "time", "time_spec")
    if len(days) > MOST_DAYS:
        raise Refusal(f"一次最多换{MOST_DAYS}天的班。")
    attendance, (one, other) = ctx.services.attendance, members
    before, planned = attendance.schedule(ctx.chat, days[0], days[-1]), {}
    for day in days:
        ones, others = before.plan(one, day), before.plan(other, day)
        if args.cover and others.works and ones.works and ones.is_own:
            raise Refusal(
                f"{members[one]}{say_day(day, ctx.today)}已经排了{say_plan(ones)}，一人一天只能排一个班。"
                "两人对调可以说「换班」。"
            )
        if others.works if args.cover else (ones.works, ones.shift) != (others.works, others.shift):
            planned[one, day] = _as_duty(others, members[other])
            planned[other, day] = REST if args.cover else _as_duty(ones, members[one])
    if not planned:
        why = f"{members[other]}没有班" if args.cover else "两人的安排一样"
        raise Refusal(f"{say_days(days, ctx.today)}{why}，没有改。")
    attendance.members.note(ctx.chat, members)
    _set_days(ctx, planned)
    after = attendance.schedule(ctx.chat, days[0], days[-1])
    lines = [
        f"{say_day(day, ctx.today)}："
        + "，".join(f"{name} {say_plan(after.plan(key, day))}" for key, name in members.items())
        for day in days
        if (one, day) in planned
    ]
    return FunctionResult("\n".join(["已换班：", *lines]))


def _as_duty(plan: Plan, name: str) -> Duty:
    if plan.works and plan.shift is None:
        raise Refusal(
            f"{name}那天还没排班，这里也没设上下班时间。请先排班，比如：给@{name} 排早班 8:00-16:00"
        )
    return plan.shift or REST


def _members(ctx: Context, who: list[str]) -> dict[str, str]:
    members, attendance = people.resolve(ctx, who), ctx.services.attendance
    if members.pop(EVERYONE, None):
        members |= attendance.roster(ctx.chat) | attendance.newcomers(ctx.chat, attendance.today(ctx.chat))
    if not members:
        raise Refusal("现在拿不到群成员名单，请逐个@。")
    return members


def _require_room(cells: int) -> None:
    if cells > MOST_CELLS:
        raise Refusal(f"一次最多排{MOST_CELLS}个人次，请分几次排。")


def _set_days(ctx: Context, planned: Mapping[tuple[str, date], Duty | None]) -> None:
    for (key, day), duty in planned.items():
        ctx.services.attendance.plans.set_day(ctx.chat, key, day, duty)
