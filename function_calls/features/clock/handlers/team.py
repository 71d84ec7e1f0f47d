"""The whole chat: who is missing, who was late, and the month's table."""

from collections.abc import Iterable
from datetime import date
from itertools import islice

from pydantic import Field

from chinese import say_date
from chinese.calendars import DAY
from function_calls.arguments import Days, PastDays
from function_calls.context import Context
from function_calls.features.clock.handlers.common import (
    asked_days,
    newcomers,
    policy_of,
    private_note,
    sheet_for,
    working_day,
)
from function_calls.features.clock.handlers.nudging import who_is_due
from function_calls.features.clock.handlers.wording import (
    LAPSES,
    Lapse,
    lines_with,
    say_count,
    say_line,
    say_names,
    say_stretch,
    say_totals,
)
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.access import Role
from services.attendance import Kind, Line, Stretch, Totals
from services.attendance.boundary import minute_in
from services.attendance.wording import say_excuse
from services.directory import SMALL_GROUP

functions = Functions.sharing(for_model=False)

MOST_ROWS = 100
_MOST_DAYS_NAMED = 5
_YEAR = 366 * DAY


class MissingArgs(Args):
    date: PastDays | None = None
    kind: Kind = Field("in", title="上班或下班")
    nudge: bool = False
    after_minutes: int | None = Field(None, ge=0, le=240, title="分钟数")
    """For a nudge that follows the shifts."""


@functions.add(description="谁还没打卡", examples=["谁还没打卡", "催一下没打卡的人"])
def clock_missing(ctx: Context, args: MissingArgs) -> FunctionResult:
    """On a schedule it is the nudge: it mentions the missing, and otherwise says nothing."""
    attendance, days = ctx.services.attendance, asked_days(ctx, args.date)
    if days.first != days.last:
        return overview(ctx, days)
    if days.first == working_day(ctx) and (ctx.schedule_id is not None or args.nudge):
        due = who_is_due(ctx, args.kind, args.after_minutes)
        may_mention = len(due) <= SMALL_GROUP or ctx.role >= Role.CHAT_ADMIN
        if may_mention and (due or ctx.schedule_id is not None):
            text = f"⏰ 还没{'打下班卡' if args.kind == 'out' else '打卡'}，别忘了"
            return FunctionResult(text if due else "", at_list=",".join(due))
    day, shown = days.first, say_date(days.first, ctx.today)
    if day > ctx.today:
        raise Refusal(f"{shown}还没到。")
    roster = attendance.roster(ctx.chat, day) if ctx.chat.is_group else {ctx.sender.id: ctx.sender_name}
    if day >= working_day(ctx):
        roster |= newcomers(ctx)
    punch = "打下班卡" if args.kind == "out" else "打卡"
    lines = _lines_now(ctx, roster, day, args.kind)
    if not attendance.is_workday(ctx.chat, day) and not any(line.is_workday for line in lines.values()):
        return FunctionResult.reply(f"{shown}是休息日，不用打卡。")
    if not roster:
        return FunctionResult.reply(f"{shown}没有打卡记录，也还没有考勤名单。打过卡的人会自动加入。")
    missing, others = [], []
    for key, line in lines.items():
        owes = line.is_workday and line.record.owes(args.kind) and line.record.out_at is None
        if reason := say_excuse(line.record) or (owes and _why_not_yet(ctx, line)):
            others.append(f"{roster[key]}（{reason}）")
        if owes and not _why_not_yet(ctx, line):
            missing.append(roster[key])
    text = (
        f"{shown}还没{punch}（{len(missing)}人）：{say_names(missing)}"
        if missing
        else f"{shown}该打卡的都{punch}了。"
    )
    aside = f"\n另有：{say_names(others)}" if others else ""
    return FunctionResult(text + aside + private_note(ctx), foreign=True)


def _lines_now(ctx: Context, members: Iterable[str], day: date, kind: Kind) -> dict[str, Line]:
    """Asked about today, it takes each member's own working day, which may be last night's."""
    is_now = day in (working_day(ctx), ctx.today)
    sheet = sheet_for(ctx, day - 2 * DAY, day + 2 * DAY)
    days = {key: sheet.boundary(key).day_of(ctx.now, kind) if is_now else day for key in members}
    return {key: sheet.line(key, day if own == working_day(ctx) else own) for key, own in days.items()}


def _why_not_yet(ctx: Context, line: Line) -> str:
    """A member's own shift has not begun, or they are on leave just now."""
    now, plan = minute_in(line.day, ctx.now), line.plan
    if plan.is_own and plan.shift and plan.start is not None and now < plan.start:
        return f"{plan.shift.start:%H:%M} 上班"
    moment = Stretch("leave", 1, now)
    return next(
        (say_stretch(one) for one in line.stretches if one.purpose == "leave" and one.overlaps(moment)), ""
    )


class TableArgs(Args):
    date: PastDays | None = None
    only: Lapse | None = Field(None, title="筛选")


@functions.add(description="全员考勤表", examples=["本月考勤表", "今天谁迟到了"])
def clock_table(ctx: Context, args: TableArgs) -> FunctionResult:
    return overview(ctx, asked_days(ctx, args.date, or_month=not args.only), args.only)


def why_uncounted(ctx: Context, lapse: Lapse | None) -> str:
    """Empty if this chat's rules can judge it."""
    policy = policy_of(ctx)
    needs = {"late": policy.start, "early": policy.end, "lacking": policy.start or policy.end}
    today = working_day(ctx)
    if (
        lapse is None
        or needs.get(lapse, True)
        or ctx.services.attendance.schedule(ctx.chat, today - _YEAR, today).planned
    ):
        return ""
    return f"还没设上下班时间，不算{LAPSES[lapse][0]}。管理员可以说：设置上班时间 9:00-18:00"


def overview(ctx: Context, days: Days, only: Lapse | None = None) -> FunctionResult:
    """A row for each member: the punches of one day, or the totals of several."""
    if reason := why_uncounted(ctx, only):
        raise Refusal(reason)
    attendance, title = ctx.services.attendance, days.describe(ctx.today)
    sheet = sheet_for(ctx, *days)
    names, rows = attendance.names(sheet), []
    doubted = []
    has_shifts = bool(attendance.plans.shifts(ctx.chat, days.last))
    # Then those beyond the last row need only be counted.
    lists_everyone = not only and days.first != days.last
    for key, name in islice(names.items(), MOST_ROWS if lists_everyone else None):
        lines = list(sheet.lines(key))
        totals = Totals.of(lines)
        if lists_everyone and any(line.doubt for line in lines):
            doubted.append(name)
        if only and not say_count(totals, only):
            continue
        if only and days.first != days.last:
            found = [say_date(line.day, ctx.today) for line in lines_with(lines, only)]
            which = f"（{'、'.join(found)}）" if len(found) <= _MOST_DAYS_NAMED else ""
            rows.append(f"{name}：{say_count(totals, only)}{which}")
        elif days.first != days.last:
            rows.append(f"{name}：{say_totals(totals, among_shifts=has_shifts)}")
        elif lines or (days.first <= ctx.today and sheet.schedule.plan(key, days.first).works):
            rows.append(f"{name}：{say_line(lines[0]) if lines else '未打卡'}")
    word, aside = LAPSES[only][0] if only else "", private_note(ctx)
    if not rows:
        return FunctionResult.reply(f"{title}{f'没有人{word}' if only else '没有打卡记录'}{aside}")
    count = len(names if lists_everyone else rows)
    heading = f"{title}{word or '考勤'}（{count}人）"
    more = [f"还有{count - MOST_ROWS}人，要完整的可以说：导出考勤表"] if count > MOST_ROWS else []
    if doubted:
        more.append(f"工时待核对：{say_names(doubted)}。哪天、为什么，见各人的打卡记录")
    return FunctionResult("\n".join([heading, *rows[:MOST_ROWS], *more]) + aside, foreign=True)
