"""The chat's named shifts."""

from collections.abc import Mapping
from datetime import date, time

from pydantic import Field

from chinese import say_date
from function_calls.context import Context
from function_calls.features.clock.handlers.nudging import follow_the_shifts
from function_calls.features.clock.shifts.hours import same_shift
from function_calls.features.clock.shifts.wording import say_hours, say_in_full
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.access import Role
from services.attendance import Shift
from services.attendance.shifts import DAY_MINUTES, minutes_from

functions = Functions.sharing(for_model=False)

MOST_SHIFTS = 20
DAYS_IN_REACH = 366
_HOW = "设置班次 早班 8:00-16:00 休息30分钟"


class HoursArgs(Args):
    start: time | None = Field(None, title="上班时间")
    end: time | None = Field(None, title="下班时间")
    break_minutes: int | None = Field(None, ge=0, le=DAY_MINUTES, title="休息分钟数")
    break_start: time | None = Field(None, title="休息开始时间")
    break_end: time | None = Field(None, title="休息结束时间")


class ShiftArgs(HoursArgs):
    name: str = Field(min_length=1, max_length=10, title="班次名")
    since: date | None = Field(None, title="生效日期")


@functions.add(
    description="设置或修改班次",
    examples=[_HOW, "设置班次 夜班 22:00-6:00"],
    writes="班|[大小]夜",
    role=Role.CHAT_ADMIN,
    shown_by="clock_shifts",
)
def clock_shift_set(ctx: Context, args: ShiftArgs) -> FunctionResult:
    """What is left out stays as it was."""
    since = first_day(ctx, args.since)
    old = find(ctx.services.attendance.plans.shifts(ctx.chat, since), args.name)
    shift = define(ctx, shaped(args, old.name if old else args.name, old), since)
    if old is None:
        return FunctionResult(
            f"已添加班次：{say_in_full(shift)}" + ctx.hint(f"\n排班可以说：给@某人 排{shift.name}")
        )
    return FunctionResult(
        f"已修改，{say_date(since, ctx.today)}起：{say_in_full(shift)}\n之前的日子仍按原来的算。"
    )


class RemoveArgs(Args):
    name: str = Field(min_length=1, max_length=10, title="班次名")


@functions.add(
    description="删除班次",
    examples=["删除班次 早班"],
    writes="删|去掉|移除|作废",
    role=Role.CHAT_ADMIN,
    shown_by="clock_shifts",
)
def clock_shift_remove(ctx: Context, args: RemoveArgs) -> FunctionResult:
    attendance = ctx.services.attendance
    today = attendance.today(ctx.chat)
    shift = named(attendance.plans.shifts(ctx.chat, today), args.name)
    attendance.plans.remove(ctx.chat, shift.name, today)
    follow_the_shifts(ctx)
    return FunctionResult(
        f"已删除{shift.name}（{say_hours(shift)}）。{say_date(today, ctx.today)}起，"
        "排了它的人改按自己其他的排班或这里的上下班时间算；之前的日子不变。"
    )


@functions.add(description="有哪些班次", examples=["班次列表"])
def clock_shifts(ctx: Context, args: Args) -> FunctionResult:
    attendance = ctx.services.attendance
    if not (shifts := attendance.plans.shifts(ctx.chat, attendance.today(ctx.chat))):
        return FunctionResult("还没有班次。" + ctx.hint(f"管理员可以说：{_HOW}"))
    return FunctionResult("\n".join([f"班次（{len(shifts)}个）", *map(say_in_full, shifts.values())]))


def first_day(ctx: Context, said: date | None) -> date:
    today = ctx.services.attendance.today(ctx.chat)
    if said and abs((said - today).days) > DAYS_IN_REACH:
        raise Refusal("只能排前后一年以内的班。")
    return said or today


def find(shifts: Mapping[str, Shift], said: str) -> Shift | None:
    return next((shift for name, shift in shifts.items() if same_shift(said, name)), None)


def named(shifts: Mapping[str, Shift], said: str) -> Shift:
    if shift := find(shifts, said):
        return shift
    known = f"现有：{'、'.join(shifts)}。" if shifts else ""
    name = said[:9].removesuffix("班") + "班"
    raise Refusal(f"没有「{said[:20]}」这个班次。{known}要添加，可以说：设置班次 {name} 8:00-16:00")


def define(ctx: Context, shift: Shift, since: date) -> Shift:
    plans = ctx.services.attendance.plans
    if len({*plans.shifts(ctx.chat, since), shift.name}) > MOST_SHIFTS:
        raise Refusal(f"班次最多{MOST_SHIFTS}个，请先删掉不用的。")
    plans.define(ctx.chat, shift, since)
    follow_the_shifts(ctx)
    return shift


def shaped(said: HoursArgs, name: str, old: Shift | None = None) -> Shift:
    """`old` with what was said, if that makes a shift."""
    clocks = said.model_dump(include={"start", "end", "break_start"}, exclude_none=True)
    fields = (dict(old) if old else {}) | {key: time(at.hour, at.minute) for key, at in clocks.items()}
    if not fields.keys() >= {"start", "end"}:
        raise Refusal(f"{name}几点到几点？比如：设置班次 {name or '早班'} 8:00-16:00")
    if said.break_start and said.break_end:
        fields["break_minutes"] = minutes_from(said.break_start, said.break_end)
    elif said.break_minutes is not None:
        fields |= {"break_minutes": said.break_minutes, "break_start": clocks.get("break_start")}
    shift = Shift(**fields | {"name": name})
    if shift.start == shift.end:
        raise Refusal("上班和下班不能是同一个时间。")
    before = 0 if shift.break_start is None else minutes_from(shift.start, shift.break_start)
    if before + shift.break_minutes >= shift.minutes:
        raise Refusal(f"休息要在班次（{say_hours(shift)}）之内。可以连休息一起说，比如：{_HOW}")
    return shift
