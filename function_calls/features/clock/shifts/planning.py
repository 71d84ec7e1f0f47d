"""Giving shifts to members: as their usual, by weekday or by date."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Annotated

from pydantic import Field

from chinese import say_date
from function_calls import people
from function_calls.arguments import Names
from function_calls.context import Context
from function_calls.features.clock.handlers.nudging import follow_the_shifts
from function_calls.features.clock.handlers.wording import say_names
from function_calls.features.clock.shifts.defining import HoursArgs, define, find, first_day, named, shaped
from function_calls.features.clock.shifts.wording import (
    say_days,
    say_hours,
    say_in_full,
    say_shift,
    say_weekdays,
)
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.access import Role
from services.attendance import REST, Duty, Shift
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
    require_room(sum(sizes))
    lines = [
        line for who, entry in zip(members, args.entries, strict=True) for line in _store(ctx, who, entry)
    ]
    return FunctionResult("\n".join(["排班已更新：", *lines]))


def _store(ctx: Context, members: Mapping[str, str], entry: Entry) -> list[str]:
    attendance, chat = ctx.services.attendance, ctx.chat
    days = sorted({first_day(ctx, day) for day in entry.dates})
    since = days[0] if days else first_day(ctx, entry.since)
    duty, notes = _duty(ctx, entry, since)
    attendance.members.note(chat, members)
    if days:
        set_days(ctx, {(key, day): duty for key in members for day in days})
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
    what = "取消" if duty is None else "休息" if duty == REST else say_shift(duty)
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
    hint = ctx.hint("，可以说「本周排班」核对")
    return [f"（{say_names(kept)}另外排过的日子不变{hint}）"] if kept else []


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


def _members(ctx: Context, who: list[str]) -> dict[str, str]:
    members, attendance = people.resolve(ctx, who), ctx.services.attendance
    if members.pop(EVERYONE, None):
        members |= attendance.roster(ctx.chat) | attendance.newcomers(ctx.chat, attendance.today(ctx.chat))
    if not members:
        raise Refusal("现在拿不到群成员名单，请逐个@。")
    return members


def require_room(cells: int) -> None:
    if cells > MOST_CELLS:
        raise Refusal(f"一次最多排{MOST_CELLS}个人次，请分几次排。")


def set_days(ctx: Context, planned: Mapping[tuple[str, date], Duty | None]) -> None:
    for (key, day), duty in planned.items():
        ctx.services.attendance.plans.set_day(ctx.chat, key, day, duty)
