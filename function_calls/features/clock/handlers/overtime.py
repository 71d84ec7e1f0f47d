"""Overtime: recording it, cancelling it and listing it."""

from datetime import date

from pydantic import Field

from chinese import say_date, say_day
from chinese.calendars import period
from function_calls import people
from function_calls.arguments import Days, FutureTime, PastDays, days_of
from function_calls.context import Context
from function_calls.durations import say_worked
from function_calls.features.clock.handlers.approval import claims
from function_calls.features.clock.handlers.approval.asking import ask_if_needed, withdraw
from function_calls.features.clock.handlers.approval.requests import waiting
from function_calls.features.clock.handlers.approval.wording import say_note, say_stretch, say_when
from function_calls.features.clock.handlers.common import asked_days, end_topic, private_note, subject
from function_calls.features.clock.handlers.hours import HoursArgs, check_window, nearest, overtime_hours
from function_calls.features.clock.handlers.wording import MOST_LISTED, clauses
from function_calls.spec import Args, FunctionResult, Functions, Question, Refusal
from services.attendance import Line
from services.attendance.wording import DAY_KINDS
from storage.identity import EVERYONE

functions = Functions.sharing(for_model=False)

HOURS_QUESTION = "overtime_hours"


class DayArgs(Args):
    time_spec: FutureTime | None = None
    past: bool = False
    """Whether 周六 is the one that has been."""
    who: str | None = Field(None, max_length=50, title="名字")


class OvertimeArgs(DayArgs, HoursArgs):
    note: str = Field("", max_length=100, title="事由")


@functions.add(description="记加班", examples=["今晚加班3小时", "周六加班 9点到17点"], writes="加.{0,8}班|ot")
def clock_overtime(ctx: Context, args: OvertimeArgs) -> FunctionResult:
    member, aside = subject(ctx, args.who), private_note(ctx)
    if not args.has_hours:
        raise Question("加班几个小时？比如：3小时、18点到21点", HOURS_QUESTION)
    when = args.time_spec and nearest(ctx, args.time_spec, args.past)
    claim = overtime_hours(ctx, member[0], when, args).model_copy(update={"note": args.note})
    if (result := ask_if_needed(ctx, claim)) is None:
        replaced = claims.store(ctx, member, claim, by=(ctx.sender.id, ctx.sender_name))
        line = ctx.services.attendance.line(ctx.chat, member[0], claim.day)
        whose = "" if member[0] == ctx.sender.id else member[1]
        done = f"已记下{whose}加班：{say_when(claim, ctx.today)}{say_note(claim)}"
        total = line.overtime_seconds
        in_all = f"这天共{say_worked(total)}" if total != claim.stretch.seconds else ""
        result = FunctionResult(
            clauses([done, f"算{DAY_KINDS[line.day_kind]}加班", replaced, in_all]) + aside
        )
    end_topic(ctx)
    return result


@functions.add(description="取消加班", examples=["取消今晚的加班"], writes="取消|[撤删销不]|去掉|作废")
def clock_overtime_cancel(ctx: Context, args: DayArgs) -> FunctionResult:
    """With no day named, it takes the only one from today on. A request that waits is withdrawn."""
    attendance, (member_id, name) = ctx.services.attendance, subject(ctx, args.who)
    asked = args.time_spec and days_of(nearest(ctx, args.time_spec, args.past).value)
    first, last = asked or (attendance.day_of(ctx.chat, member_id, ctx.now), date.max)
    stored = attendance.stretches.between(ctx.chat, first, last, member_id).get(member_id, {})
    days = [
        date.fromisoformat(day) for day in stored if any(one.purpose == "overtime" for one in stored[day])
    ]
    requests = [
        one
        for one in waiting(ctx, member_id)
        if one.item.claim.matter == "overtime" and (not asked or first <= one.item.claim.days[0] <= last)
    ]
    if not days and not requests:
        raise Refusal(f"{asked.describe(ctx.today) if asked else '今天和以后都'}没有加班记录。")
    if not asked and len({*days, *(one.item.claim.days[0] for one in requests)}) > 1:
        raise Question("取消哪一天的加班？", "time", "time_spec")
    lines, whose = withdraw(ctx, requests), "" if member_id == ctx.sender.id else f"{name}的"
    for day in days:
        check_window(ctx, day)
        for stretch in attendance.stretches.remove(ctx.chat, member_id, day, "overtime"):
            detail = f"加班 {say_stretch(stretch)}"
            claims.log_days(ctx, member_id, [day], "withdrawn", detail, (ctx.sender.id, ctx.sender_name))
            lines.append(f"已取消{whose}加班：{say_day(day, ctx.today)}{say_stretch(stretch)}")
    end_topic(ctx)
    return FunctionResult.reply("\n".join(lines))


class ListArgs(Args):
    date: PastDays | None = None
    who: str | None = Field(None, max_length=50, title="名字")


@functions.add(description="加班记录", examples=["我的加班", "本月大家的加班"])
def clock_overtime_list(ctx: Context, args: ListArgs) -> FunctionResult:
    """One member's days, or everyone's totals. With no date, the whole of this month."""
    attendance, named = ctx.services.attendance, people.resolve(ctx, [args.who or "我"])
    days = asked_days(ctx, args.date or Days(*period(ctx.today, "month")))
    one = None if EVERYONE in named else next(iter(named))
    sheet = attendance.sheet(ctx.chat, *days, attendance.today(ctx.chat), one)
    names = named if one else attendance.names(sheet)
    worked = {key: [line for line in sheet.lines(key) if line.overtime_seconds] for key in names}
    title = f"{named[one] if one and one != ctx.sender.id else ''}{days.describe(ctx.today)}"
    if one:
        heading, rows = f"{title}加班{_say_total(worked[one])}", [_say_day(ctx, line) for line in worked[one]]
    else:
        heading = f"{title}的加班"
        rows = [f"{names[key]}：{_say_total(lines)}" for key, lines in worked.items() if lines]
    lines = [heading, *rows[:MOST_LISTED]] if rows else [f"{title}没有加班记录"]
    if len(rows) > MOST_LISTED:
        lines.append("……完整的可以说：导出考勤表")
    pending = [request.item.claim for request in waiting(ctx, one)]
    if count := sum(c.matter == "overtime" and days.first <= c.days[0] <= days.last for c in pending):
        lines.append(f"另有 {count} 条在等批准，没有算进去")
    return FunctionResult("\n".join(lines) + private_note(ctx), foreign=one != ctx.sender.id)


def _say_day(ctx: Context, line: Line) -> str:
    stretches = (say_stretch(one) for one in line.stretches if one.purpose == "overtime")
    return f"{say_date(line.day, ctx.today)}（{DAY_KINDS[line.day_kind]}）：{'；'.join(stretches)}"


def _say_total(lines: list[Line]) -> str:
    seconds = {
        kind: sum(line.overtime_seconds for line in lines if line.day_kind == kind) for kind in DAY_KINDS
    }
    parts = clauses(f"{DAY_KINDS[kind]}{say_worked(total)}" for kind, total in seconds.items() if total)
    return f"共{say_worked(sum(seconds.values()))}（{parts}）"
