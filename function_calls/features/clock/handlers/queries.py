"""One member's punches, hours and streak."""

from typing import Annotated

from pydantic import Field

from chinese import say_date
from chinese.wording import WEEKDAY_NAMES
from function_calls import people
from function_calls.arguments import Days, Names, PastDays
from function_calls.context import Context
from function_calls.features.clock.handlers.common import (
    asked_days,
    makeups_used,
    own_day,
    policy_of,
    private_note,
    sheet_for,
)
from function_calls.features.clock.handlers.team import overview, why_uncounted
from function_calls.features.clock.handlers.wording import (
    LAPSES,
    Lapse,
    clauses,
    lines_with,
    say_count,
    say_line,
    say_totals,
)
from function_calls.spec import Args, FunctionResult, Functions, Refusal, Source
from services.attendance import Kind, Line, Totals
from services.attendance.wording import KINDS
from storage.identity import EVERYONE

functions = Functions()

MOST_DAYS_LISTED = 31


class QueryArgs(Args):
    date: PastDays | None = Field(None, description="某天或一段时间，默认今天")
    who: Names = Field([], max_length=10, title="人数", description="默认本人；查谁没打卡填 大家")
    kind: Annotated[Kind | None, Source.CODE] = None
    only: Annotated[Lapse | None, Source.CODE] = None
    """What a question such as 请假了吗 is about."""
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
        return overview(ctx, days, args.only)
    texts = (
        _makeups_left(ctx, key, name, days) if args.makeups else _history(ctx, key, name, args)
        for key, name in members.items()
    )
    return FunctionResult("\n".join(texts) + private_note(ctx), foreign=list(members) != [ctx.sender.id])


def _makeups_left(ctx: Context, member_id: str, name: str, days: Days) -> str:
    quota, day = policy_of(ctx).makeup_quota, days.first
    if not quota:
        return "这里不能补卡，请找管理员更正。"
    used, whose = makeups_used(ctx, member_id, day), "" if member_id == ctx.sender.id else f"{name} "
    return f"{whose}{day.month}月已补卡 {used} 次，还能补 {max(quota - used, 0)} 次"


def _history(ctx: Context, member_id: str, name: str, args: QueryArgs) -> str:
    today = own_day(ctx, member_id)
    days = args.date or Days(today, today)
    sheet = sheet_for(ctx, *days, member_id)
    lines = list(sheet.lines(member_id))
    title = ("" if member_id == ctx.sender.id else f"{name} ") + days.describe(ctx.today)
    # Without a punch, 没有迟到 would hide that they never came.
    if args.only and (args.only.endswith("days") or any(line.record.punched for line in lines)):
        return _finding(ctx, title, lines, args.only, one_day=days.first == days.last)
    if not sheet.recorded:
        return f"{title}没有打卡记录" + (f"，缺卡{len(lines)}天" if lines else "")
    if days.first == days.last:
        [line] = lines
        if not line.record.punched:
            return f"{title}没有打卡记录，{say_line(line)}"
        kind = args.kind
        unmade = f"，还没打{KINDS[kind]}卡" if kind and line.record.owes(kind) and line.day == today else ""
        return f"{title}：{say_line(line)}{unmade}"
    return "\n".join([f"{title}：{say_totals(Totals.of(lines))}", *_rows(ctx, lines)])


def _finding(ctx: Context, title: str, lines: list[Line], lapse: Lapse, *, one_day: bool) -> str:
    """The answer first, and then the days that bear it out."""
    found, word = lines_with(lines, lapse), LAPSES[lapse][0]
    shown = say_line(lines[0]) if one_day and lines else ""
    if not found and (reason := why_uncounted(ctx, lapse)):
        return f"{title}：{shown}\n{reason}" if shown else reason
    if not found:
        return clauses([f"{title}没有{word}", shown])
    if one_day:
        return f"{title}：{shown}" if found[0].record.punched else f"{title}{shown}"
    return "\n".join([f"{title}{say_count(Totals.of(found), lapse)}", *_rows(ctx, found)])


def _rows(ctx: Context, lines: list[Line]) -> list[str]:
    if len(lines) > MOST_DAYS_LISTED:
        return []
    return [
        f"{say_date(one.day, ctx.today)} 周{WEEKDAY_NAMES[one.day.weekday()]}：{say_line(one)}"
        for one in lines
    ]


class StreakArgs(Args):
    who: Names = Field([], max_length=10, title="人数")


@functions.add(description="连续打卡天数", examples=["我连续打卡几天了"], for_model=False)
def clock_streak(ctx: Context, args: StreakArgs) -> FunctionResult:
    members, texts = people.resolve(ctx, args.who or ["我"]), []
    if EVERYONE in members:
        raise Refusal("连续打卡要一个一个查。看全员可以说：本月考勤表")
    for key, name in members.items():
        current, best = ctx.services.attendance.streaks(ctx.chat, key, own_day(ctx, key))
        who = "你" if key == ctx.sender.id else name
        texts.append(f"{who}已连续打卡{current}天，最长{best}天" if best else f"{who}在这里还没有打卡记录")
    return FunctionResult.reply("\n".join(texts))
