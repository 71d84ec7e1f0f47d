"""Days that 撤销 has put back."""

from collections.abc import Sequence
from datetime import date

from chinese import say_date
from function_calls.context import Context
from function_calls.features.clock.handlers.approval.restoring import restored_requests
from function_calls.features.clock.handlers.common import end_topic
from function_calls.features.clock.handlers.wording import say_line
from storage.changes import Change


def restored(ctx: Context, changes: Sequence[Change]) -> list[str]:
    days = sorted(change.key[1:] for change in changes if change.table == "attendance_days")
    if days:
        end_topic(ctx)
    return restored_requests(ctx, changes) + [
        _line(ctx, member_id, date.fromisoformat(day)) for day, member_id in days
    ]


def _line(ctx: Context, member_id: str, day: date) -> str:
    whose = "" if member_id == ctx.sender.id else ctx.services.directory.name(ctx.chat, member_id)
    line = ctx.services.attendance.line(ctx.chat, member_id, day)
    state = (
        f"恢复为：{say_line(line)}"
        if line.record.punched or line.record.excused or line.stretches
        else "现在没有考勤记录"
    )
    return f"已撤销，{whose}{say_date(day, ctx.today)}{state}"
