"""Two members swap their shifts, or one covers for the other."""

from datetime import date

from pydantic import Field

from chinese import say_day
from function_calls import people
from function_calls.arguments import FutureDays, Names
from function_calls.context import Context
from function_calls.features.clock.shifts.defining import first_day
from function_calls.features.clock.shifts.planning import MOST_DAYS, set_days
from function_calls.features.clock.shifts.wording import (
    say_days,
    say_plan,
)
from function_calls.spec import Args, FunctionResult, Functions, Question, Refusal
from services.access import Role
from services.attendance import REST, Duty, Plan

functions = Functions.sharing(for_model=False, role=Role.CHAT_ADMIN)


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
                + ctx.hint("两人对调可以说「换班」。")
            )
        if others.works if args.cover else (ones.works, ones.shift) != (others.works, others.shift):
            planned[one, day] = _as_duty(others, members[other])
            planned[other, day] = REST if args.cover else _as_duty(ones, members[one])
    if not planned:
        why = f"{members[other]}没有班" if args.cover else "两人的安排一样"
        raise Refusal(f"{say_days(days, ctx.today)}{why}，没有改。")
    attendance.members.note(ctx.chat, members)
    set_days(ctx, planned)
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
