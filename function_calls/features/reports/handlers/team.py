"""A group's reports together, who has none, and pushing either on a schedule."""

from typing import Literal

from function_calls import groups
from function_calls.arguments import FutureTime
from function_calls.context import Context
from function_calls.features.reports.handlers.personal import ReportArgs
from function_calls.features.reports.handlers.wording import REPORTS, say_hours, sections
from function_calls.spec import Args, FunctionResult, Functions, Refusal, call
from function_calls.timed.calls import schedule_call
from function_calls.timed.scheduling import require_an_hour
from services.access import Role
from services.directory import SMALL_GROUP
from services.reports import Note, Period
from storage.identity import Chat

functions = Functions.sharing(for_model=False)


@functions.add(description="汇总全群的报告", examples=["团队日报", "上周的团队周报"], verbatim=True)
def report_team(ctx: Context, args: ReportArgs) -> FunctionResult:
    chat, days = _group(ctx, args), args.days(ctx)
    notes: dict[str, list[Note]] = {}
    for fragment in ctx.services.fragments.of_chat(chat, *days):
        notes.setdefault(fragment.member_id, []).append(fragment.note)
    if ctx.schedule_id is not None and not notes and not ctx.services.owing.workdays(chat, days):
        return FunctionResult("")
    lines = [f"团队{REPORTS[args.period]}（{days.describe(ctx.today)}）"]
    for member_id, name in ctx.services.fragments.authors(chat, *days).items():
        hours = say_hours(ctx.services.attendance.worked(chat, member_id, *days))
        lines += ["", f"【{name}】" + (f"工时 {hours}" if hours else "")]
        lines += sections(notes.get(member_id, []), days, ctx.today)
    if not notes:
        lines.append("还没有人写工作记录。")
    if missing := ctx.services.owing.missing(chat, days):
        lines += ["", f"没有记录：{'、'.join(missing.values())}"]
    return FunctionResult("\n".join(lines), foreign=True)


class MissingArgs(ReportArgs):
    nudge: bool = False


@functions.add(
    description="看谁还没写，或者催一下", examples=["谁还没写日报", "催一下没写周报的人"], verbatim=True
)
def report_missing(ctx: Context, args: MissingArgs) -> FunctionResult:
    chat, days, name = _group(ctx, args), args.days(ctx), REPORTS[args.period]
    missing, when = ctx.services.owing.missing(chat, days), days.describe(ctx.today)
    worked = ctx.services.owing.workdays(chat, days)
    if ctx.schedule_id is not None and not (missing and worked):
        return FunctionResult("")
    if not worked:
        return FunctionResult.reply(f"{when}不是工作日，不用写{name}。")
    if not missing:
        anyone = ctx.services.fragments.authors(chat, *days)
        return FunctionResult.reply(f"{when}的{name}{'大家都写了' if anyone else '还没有人写'}。")
    may_mention = len(missing) <= SMALL_GROUP or ctx.role >= Role.CHAT_ADMIN
    if args.nudge and may_mention and chat == ctx.chat:
        hint = ctx.hint("@我说「记录：…」就行")
        return FunctionResult(f"{when}的{name}还没写。{hint}", at_list=",".join(missing))
    return FunctionResult(f"{when}还没写{name}的：{'、'.join(missing.values())}", foreign=True)


class ScheduleArgs(Args):
    what: Literal["team", "own", "nudge", "missing"] = "team"
    period: Period = Period.DAY
    date: str = ""
    """Kept as said, so that 昨天 is the day before each firing."""
    time_spec: FutureTime | None = None


@functions.add(
    description="定时推送报告，或定时催没写的人",
    examples=["每个工作日18点推送团队日报", "每周五17点催没写周报的人"],
    writes="推送|发|催|提醒",
)
def report_schedule(ctx: Context, args: ScheduleArgs) -> FunctionResult:
    if args.what != "own" and not ctx.chat.is_group:
        raise Refusal("这个要到那个群里设。")
    name, of_day = REPORTS[args.period], f"{args.date}的" if args.date else ""
    scheduled, label = {
        "team": (call("report_team"), f"推送{of_day}团队{name}"),
        "own": (call("report_build"), f"推送{ctx.sender_name}{of_day or '的'}{name}"),
        "nudge": (call("report_missing", nudge=True), f"催没写{of_day}{name}的人"),
        "missing": (call("report_missing"), f"推送没写{of_day}{name}的名单"),
    }[args.what]
    require_an_hour(args.time_spec, "time_spec")
    scheduled = scheduled.given(period=args.period.value, date=args.date or None)
    return schedule_call(ctx, scheduled, args.time_spec, label)


def _group(ctx: Context, args: ReportArgs) -> Chat:
    """In a private chat, no name means whichever group the member is in."""
    return groups.resolve(ctx, args.group or "群", args.group_id, doing="看报告", undone="没法汇总")[0]
