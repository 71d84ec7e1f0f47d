"""The whole chat: who is missing, who was late, and the month's table."""

from pydantic import Field

from chinese import say_date
from function_calls.arguments import Days, PastDays
from function_calls.context import Context
from function_calls.features.clock.handlers.common import asked_days, policy_of, private_note, working_day
from function_calls.features.clock.handlers.nudging import who_is_due
from function_calls.features.clock.handlers.wording import (
    LAPSES,
    Lapse,
    lines_with,
    say_count,
    say_line,
    say_names,
    say_totals,
)
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.access import Role
from services.attendance import Kind, Record, Totals
from services.attendance.wording import say_excuse
from services.directory import SMALL_GROUP

functions = Functions.sharing(for_model=False)

MOST_ROWS = 100
_MOST_DAYS_NAMED = 5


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
    roster = attendance.roster(ctx.chat, day) if ctx.chat.is_group else {ctx.sender.id: ctx.sender_name}
    stored = {record.member_id: record for record in attendance.records.between(ctx.chat, day, day)}
    records = {key: stored.get(key) or Record(key, day.isoformat()) for key in roster}
    missing = {key: roster[key] for key, record in records.items() if _is_missing(record, args.kind)}
    is_workday, punch = attendance.is_workday(ctx.chat, day), "打下班卡" if args.kind == "out" else "打卡"
    if day > ctx.today:
        raise Refusal(f"{shown}还没到。")
    if not is_workday:
        return FunctionResult.reply(f"{shown}是休息日，不用打卡。")
    if not roster:
        return FunctionResult.reply(f"{shown}没有打卡记录，也还没有考勤名单。打过卡的人会自动加入。")
    away = [f"{roster[key]}（{say_excuse(record)}）" for key, record in records.items() if record.excused]
    lines = [
        f"{shown}还没{punch}（{len(missing)}人）：{say_names(missing.values())}"
        if missing
        else f"{shown}该打卡的都{punch}了。",
        *([f"另有：{say_names(away)}"] if away else []),
    ]
    return FunctionResult("\n".join(lines) + private_note(ctx), foreign=True)


def _is_missing(record: Record, kind: Kind) -> bool:
    return record.owes(kind) and record.at("out") is None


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
    if lapse is None or needs.get(lapse, True):
        return ""
    return f"还没设上下班时间，不算{LAPSES[lapse][0]}。管理员可以说：设置上班时间 9:00-18:00"


def overview(ctx: Context, days: Days, only: Lapse | None = None) -> FunctionResult:
    """A row for each member: the punches of one day, or the totals of several."""
    if reason := why_uncounted(ctx, only):
        raise Refusal(reason)
    attendance, title = ctx.services.attendance, days.describe(ctx.today)
    sheet = attendance.sheet(ctx.chat, *days, working_day(ctx))
    rows = []
    for key, name in attendance.names(ctx.chat, sheet, days.last).items():
        lines = list(sheet.lines(key))
        totals = Totals.of(lines)
        if only and not getattr(totals, only):
            continue
        if only and days.first != days.last:
            found = [say_date(line.day, ctx.today) for line in lines_with(lines, only)]
            which = f"（{'、'.join(found)}）" if len(found) <= _MOST_DAYS_NAMED else ""
            rows.append(f"{name}：{say_count(totals, only)}{which}")
        elif days.first != days.last:
            rows.append(f"{name}：{say_totals(totals)}")
        elif lines or (days.first <= ctx.today and attendance.is_workday(ctx.chat, days.first)):
            rows.append(f"{name}：{say_line(lines[0]) if lines else '未打卡'}")
    word, aside = LAPSES[only][0] if only else "", private_note(ctx)
    if not rows:
        return FunctionResult.reply(f"{title}{f'没有人{word}' if only else '没有打卡记录'}{aside}")
    heading = f"{title}{word or '考勤'}（{len(rows)}人）"
    more = [f"还有{len(rows) - MOST_ROWS}人，要完整的可以说：导出考勤表"] if len(rows) > MOST_ROWS else []
    return FunctionResult("\n".join([heading, *rows[:MOST_ROWS], *more]) + aside, foreign=True)
