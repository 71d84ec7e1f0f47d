"""From which day an admin's change applies."""

from datetime import date

from chinese import parse_time, say_date
from function_calls.arguments import When, days_of
from function_calls.context import Context
from function_calls.features.clock.handlers.common import LONGEST_RANGE, working_day
from function_calls.spec import Refusal


def first_day(ctx: Context, since: When | None) -> date:
    """The current working day, unless one was said. 1号 is the nearer of the last and the next."""
    if since is None:
        return working_day(ctx)
    past = parse_time(since.words, ctx.now, "past", workdays=ctx.services.workdays)
    readings = [days.first for value in (past, since.value) if value and (days := days_of(value))]
    if not readings:
        raise Refusal(f"「{since.words}」不是一个明确的日期，什么都没有改。")
    day = min(readings, key=lambda reading: abs(reading - ctx.today))
    if abs(day - ctx.today).days > LONGEST_RANGE:
        raise Refusal("生效日期只能在前后一年内，什么都没有改。")
    return day


def say_since(ctx: Context, day: date) -> str:
    again = "，那天以来的考勤已重算" if day < working_day(ctx) else ""
    return f"从{say_date(day, ctx.today)}起生效{again}"


def has_a_past(ctx: Context) -> bool:
    """Whether there are earlier days that a change from today leaves as they were."""
    today = str(working_day(ctx))
    return any("" < one.since < today for one in ctx.services.attendance.members.of(ctx.chat).values())
