"""Storing a pasted table of shifts."""

import re
from collections.abc import Mapping
from datetime import date

from pydantic import Field

from chinese import fold, say_date
from function_calls import people
from function_calls.context import Context
from function_calls.features.clock.handlers.nudging import follow_the_shifts
from function_calls.features.clock.handlers.wording import say_names
from function_calls.features.clock.shifts import table
from function_calls.features.clock.shifts.defining import HoursArgs, find, first_day, shaped
from function_calls.features.clock.shifts.hours import HOURS, read_hours
from function_calls.features.clock.shifts.planning import require_room, set_days
from function_calls.features.clock.shifts.showing import say_grid
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.access import Role
from services.attendance import REST, Duty, Shift

functions = Functions.sharing(for_model=False, role=Role.CHAT_ADMIN)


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
    require_room(len(cells))
    days = sorted({first_day(ctx, day) for day in {cell.day for cell in cells}})
    shifts = ctx.services.attendance.plans.shifts(ctx.chat, days[0])
    members = {who: _member_or_none(ctx, who) for who in dict.fromkeys(cell.who for cell in cells)}
    duties = {plan: _duty_or_none(shifts, plan) for plan in dict.fromkeys(cell.plan for cell in cells)}
    problems = []
    if unknown := [f"「{who[:20]}」" for who, member in members.items() if member is None]:
        problems.append(f"认不出{say_names(unknown)}是谁，请用群里的昵称。")
    if unknown := [f"「{plan[:20]}」" for plan, duty in duties.items() if duty is None]:
        known = f"现有：{'、'.join(shifts)}。" if shifts else ""
        problems.append(
            f"没有{say_names(unknown)}班次。{known}" + ctx.hint("添加可以说：设置班次 早班 8:00-16:00")
        )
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
    set_days(ctx, planned)
    follow_the_shifts(ctx)
    hint = ctx.hint("不对就说「撤销」，在第一行写上「本周排班」或「下周排班」再发。")
    note = "" if reader.is_dated else f"\n表里没写哪一周。{hint}"
    note += f"\n没有用到：{'；'.join(reader.remarks)[:60]}" if reader.remarks else ""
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
