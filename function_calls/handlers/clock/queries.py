"""One member's punches, hours and streak."""

from typing import Annotated

from pydantic import Field

from chinese import say_date
from chinese.wording import WEEKDAY_NAMES
from function_calls import people
from function_calls.arguments import Days, Names, PastDays
from function_calls.context import Context
from function_calls.handlers.clock.common import asked_days, feature, makeups_used, policy_of, working_day
from function_calls.handlers.clock.team import overview
from function_calls.handlers.clock.wording import KINDS, say_line, say_totals
from function_calls.spec import Args, FunctionResult, Refusal, Source
from services.attendance import Kind, Totals
from storage.identity import EVERYONE

functions = feature()

MOST_DAYS_LISTED = 31


class QueryArgs(Args):
    date: PastDays | None = Field(None, description="某天或一段时间，默认今天")
    who: Names = Field([], max_length=10, title="人数", description="默认本人；查谁没打卡填 大家")
    kind: Annotated[Kind | None, Source.CODE] = None
    makeups: Annotated[bool, Source.CODE] = False
    """Asks only how many punches can still be made up."""


@functions.add(
    description="查打卡记录、工时、迟到",
    examples=["我今天打卡了吗", "本周打卡记录", "本月工时"],
    verbatim=True,
)
def clock_query(ctx: Context, args: QueryArgs) -> FunctionResult:
    days, members = asked_days(ctx, args.date), people.resolve(ctx, args.who or ["我"])
    if EVERYONE in members:
        return overview(ctx, days)
    texts = (
        _makeups_left(ctx, key, name, days) if args.makeups else _history(ctx, key, name, days, args.kind)
        for key, name in members.items()
    )
    return FunctionResult("\n".join(texts), foreign=list(members) != [ctx.sender.id])


def _makeups_left(ctx: Context, member_id: str, name: str, days: Days) -> str:
    quota, day = policy_of(ctx).makeup_quota, days.first
    if not quota:
        return "这里不能补卡，请找管理员更正。"
    used, whose = makeups_used(ctx, member_id, day), "" if member_id == ctx.sender.id else f"{name} "
    return f"{whose}{day.month}月已补卡 {used} 次，还能补 {max(quota - used, 0)} 次"


def _history(ctx: Context, member_id: str, name: str, days: Days, kind: Kind | None) -> str:
    sheet = ctx.services.attendance.sheet(ctx.chat, days.first, days.last, working_day(ctx), member_id)
    lines = list(sheet.lines(member_id))
    title = ("" if member_id == ctx.sender.id else f"{name} ") + days.describe(ctx.today)
    if not sheet.recorded:
        return f"{title}没有打卡记录" + (f"，缺卡{len(lines)}天" if lines else "")
    if days.first == days.last:
        [line] = lines
        if not line.record.punched:
            return f"{title}没有打卡记录，{say_line(line)}"
        unmade = (
            f"，还没打{KINDS[kind]}卡"
            if kind and line.record.owes(kind) and line.day == working_day(ctx)
            else ""
        )
        return f"{title}：{say_line(line)}{unmade}"
    rows = [
        f"{say_date(one.day, ctx.today)} 周{WEEKDAY_NAMES[one.day.weekday()]}：{say_line(one)}"
        for one in lines
    ]
    return "\n".join(
        [f"{title}：{say_totals(Totals.of(lines))}", *(rows if len(rows) <= MOST_DAYS_LISTED else [])]
    )


class StreakArgs(Args):
    who: Names = Field([], max_length=10, title="人数")


@functions.add(description="连续打卡天数", examples=["我连续打卡几天了"], for_model=False)
def clock_streak(ctx: Context, args: StreakArgs) -> FunctionResult:
    members, texts = people.resolve(ctx, args.who or ["我"]), []
    if EVERYONE in members:
        raise Refusal("连续打卡要一个一个查。看全员可以说：本月考勤表")
    for key, name in members.items():
        current, best = ctx.services.attendance.streaks(ctx.chat, key, working_day(ctx))
        who = "你" if key == ctx.sender.id else name
        texts.append(f"{who}已连续打卡{current}天，最长{best}天" if best else f"{who}在这里还没有打卡记录")
    return FunctionResult.reply("\n".join(texts))
