"""Which claims wait for an admin, and making or ending the request."""

from collections.abc import Sequence

from chinese.calendars import DAY
from function_calls.context import Context
from function_calls.features.clock.handlers.approval import claims
from function_calls.features.clock.handlers.approval.chasing import start_chasing
from function_calls.features.clock.handlers.approval.requests import (
    NO_ADMIN,
    Stored,
    approvers,
    invite,
    is_approval_on,
    requests_of,
    waiting,
)
from function_calls.features.clock.handlers.approval.wording import (
    mentioning,
    say_how_to_decide,
    say_request,
)
from function_calls.journal import Entry
from function_calls.spec import FunctionResult, Refusal
from services.access import Role
from services.attendance import Kind, Line
from services.attendance.approvals import Away, Claim, Hours, MakeUp, Request, State
from services.attendance.boundary import minute_in
from services.attendance.judging import judge
from services.attendance.wording import KINDS

MOST_WAITING = 20
"""For each member in each group."""
SETTLED_KEPT = 5
"""The member's latest, for 我的假批了吗. The log keeps every decision."""


def ask_if_needed(ctx: Context, claim: Claim) -> FunctionResult | None:
    """The reply, if the sender's claim now waits. None if the caller may store it. Call it before any write."""
    if ctx.role >= Role.CHAT_ADMIN:
        return None
    if is_approval_on(ctx):
        return _ask(ctx, claim, "")
    if not isinstance(claim, MakeUp) and claim.matter != "overtime" and _rewrites_the_past(ctx, claim):
        return _ask(ctx, claim, "事后补的要审批。")
    return None


def settle(ctx: Context, request: Stored, state: State, reason: str = "") -> None:
    by = (ctx.sender.id, ctx.sender_name)
    assert state != "waiting"
    if request.item.schedule_id is not None:
        ctx.services.reminders.cancel_ids([request.item.schedule_id])
    settled = {"state": state, "reason": reason, "members": dict([by]), "schedule_id": None}
    requests_of(ctx).replace(request.number, request.item.model_copy(update=settled))
    claims.log(ctx, request.member.id, request.item.claim, state, by)


def withdraw(ctx: Context, requests: Sequence[Stored]) -> list[str]:
    for request in requests:
        settle(ctx, request, "withdrawn")
    return [f"已撤回{say_request(request, ctx.today)}" for request in requests]


def _ask(ctx: Context, claim: Claim, why: str) -> FunctionResult:
    admins, requests, theirs = approvers(ctx), requests_of(ctx), waiting(ctx, ctx.sender.id)
    if same := next((one for one in theirs if one.item.claim == claim), None):
        raise Refusal(f"申请 {same.number} 就是这一条，还在等管理员批准。")
    if len(theirs) >= MOST_WAITING:
        raise Refusal(f"你有 {MOST_WAITING} 条申请在等批准，这条没有提交。请先找管理员批，或者撤回一些。")
    claims.check(ctx, ctx.sender.id, claim, [one.item.claim for one in theirs])
    for old in [one for one in requests.mine() if one.item.state != "waiting"][:-SETTLED_KEPT]:
        requests.remove(old.number)
    request = requests.add(Request(claim=claim, schedule_id=start_chasing(ctx)))
    invite(ctx, admins)
    lines = [
        say_request(request, ctx.today),
        f"{why}在等管理员批准，还没有生效。",
        say_how_to_decide([request]) if admins else NO_ADMIN,
    ]
    return FunctionResult("\n".join(lines), at_list=mentioning([*admins, ctx.sender.id]))


def _rewrites_the_past(ctx: Context, claim: Away | Hours) -> bool:
    """Whether, where hours are kept, it excuses a time that is over or a lapse that is on record."""
    attendance, member_id, first = ctx.services.attendance, ctx.sender.id, claim.days[0]
    today = attendance.day_of(ctx.chat, member_id, ctx.now)
    if first > today or not _keeps_hours(ctx, claim):
        return False
    if first < today:
        return True
    line = _as_punched(ctx, attendance.line(ctx.chat, member_id, first))
    start, end = line.plan.start, line.plan.end
    if isinstance(claim, Away):
        half = claim.parts[first]
        covers_start, covers_end = half != "afternoon", half != "morning"
        over_at = end if covers_end else claims.middle_of(line.plan)
    elif claim.start is None:
        covers_start, covers_end, over_at = True, True, end
    else:
        over_at = claim.start + claim.minutes
        covers_start = start is not None and claim.start < start + line.late_minutes
        covers_end = end is not None and over_at > end - line.early_minutes
    is_over = over_at is not None and minute_in(first, ctx.now) >= over_at
    return is_over or bool((covers_start and line.late_minutes) or (covers_end and line.early_minutes))


def _as_punched(ctx: Context, line: Line) -> Line:
    """With the punches that the sender has taken back, by 撤销打卡 or by 撤销. Only the journal has both."""
    attendance, record = ctx.services.attendance, line.record
    boundary = attendance.boundary(ctx.chat, ctx.sender.id, line.day)
    for row in ctx.services.inbox.latest(ctx.chat, ctx.sender, ctx.now - 2 * DAY):
        at = row.received_at.astimezone(ctx.zone)
        for entry in map(Entry.model_validate, row.calls):
            if entry.call.name != "clock_record" or not entry.ok:
                continue
            kind: Kind = "in" if entry.said.startswith(KINDS["in"]) else "out"
            if record.at(kind) is None and boundary.day_of(at, kind) == line.day:
                stamp, record = int(at.timestamp()), record._replace(zone=ctx.zone.key)
                record = record._replace(in_at=stamp) if kind == "in" else record._replace(out_at=stamp)
    if record == line.record:
        return line
    grace = attendance.policy(ctx.chat, line.day).grace_minutes
    return judge(line.day, record, line.plan, line.stretches, grace, due=(False, False))


def _keeps_hours(ctx: Context, claim: Claim) -> bool:
    attendance, first = ctx.services.attendance, claim.days[0]
    policies = (attendance.policy(ctx.chat), attendance.policy(ctx.chat, first))
    return any(policy.start or policy.end for policy in policies) or bool(
        attendance.plans.shifts(ctx.chat, ctx.today)
        or attendance.schedule(ctx.chat, first, ctx.today).planned
    )
