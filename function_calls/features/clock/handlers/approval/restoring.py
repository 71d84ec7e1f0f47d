"""Requests that 撤销 has put back. A member who heard a decision hears that it is undone."""

from collections.abc import Sequence

from function_calls.context import Context
from function_calls.features.clock.handlers.approval.requests import requests_of
from function_calls.features.clock.handlers.approval.wording import mentioning, say_request
from function_calls.features.clock.handlers.common import end_topic
from services.attendance.approvals import request_numbers
from storage.changes import Change


def restored_requests(ctx: Context, changes: Sequence[Change]) -> list[str]:
    rows = [change.key[0] for change in changes if change.table == "records"]
    lines, told = [], []
    for number in request_numbers(ctx.services.database, rows) if rows else ():
        request = requests_of(ctx).get(number)
        if request is None:
            lines.append(f"已撤销，申请 {number} 不用批了")
        elif request.item.state == "waiting":
            lines.append(f"已撤销，重新等批准，现在没有生效。{say_request(request, ctx.today)}")
            told += [request] if request.member != ctx.sender else []
    if told:
        news = [f"{ctx.sender_name}撤销了刚才的审批，下面的申请重新等批准，现在没有生效："]
        news += [say_request(request, ctx.today) for request in told]
        ctx.send("\n".join(news), mentioning(request.member.id for request in told), None)
    if lines:
        end_topic(ctx)
    return lines
