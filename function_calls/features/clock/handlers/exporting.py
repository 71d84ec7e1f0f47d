"""Attendance as a workbook."""

from pydantic import Field

from chinese.calendars import Span, period
from function_calls import people
from function_calls.arguments import Days
from function_calls.context import Context
from function_calls.exporting import ExportArgs, exported, require_here, require_own_rows, say_days
from function_calls.features.clock.handlers.common import asked_days, private_note, sheet_for, working_day
from function_calls.spec import FunctionResult, Functions, Refusal
from services.attendance.export import IDS, REASON, attendance_tables, people_of, say_warnings
from storage.identity import EVERYONE

functions = Functions()


class ClockExportArgs(ExportArgs):
    who: str = Field("", max_length=50, title="名字")


@functions.add(description="把考勤导出成 Excel", examples=["导出本月考勤表"], slow=True, for_model=False)
def clock_export(ctx: Context, args: ClockExportArgs) -> FunctionResult:
    require_here(ctx, args)
    require_own_rows(ctx, args)
    attendance, today = ctx.services.attendance, working_day(ctx)
    days = asked_days(ctx, args.date or Days(*period(today, "month")))
    sheet = sheet_for(ctx, *days)
    names = people.resolve(ctx, [args.who or "大家"])
    whose = "" if EVERYONE in names else f"{'、'.join(names.values())} "
    listed = people_of(attendance, ctx.chat, Span(*days), sheet, names if whose else None)
    if not any(person.lines for person in listed):
        raise Refusal(f"{whose}{say_days(days)}没有打卡记录，没有可导出的。{private_note(ctx)}")
    # No query shows a group anyone's id, or why they took leave.
    hidden = (*IDS, REASON) if ctx.chat.is_group else IDS
    tables = (table.without(hidden) for table in attendance_tables(listed, Span(*days), ctx.zone))
    contents = f"{len(listed)} 人，有汇总、月历、每日明细、原始打卡和修改记录。{say_warnings(listed)}{private_note(ctx)}"
    return exported(f"{whose}{say_days(days)}考勤表", contents, *tables)
