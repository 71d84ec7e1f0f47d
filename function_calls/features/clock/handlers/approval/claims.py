"""Whether a claim may stand, and storing it. Both are the same at a request and at its approval."""

from collections.abc import Sequence
from datetime import date, datetime
from zoneinfo import ZoneInfo

from chinese import say_date
from function_calls.context import Context
from function_calls.features.clock.handlers.approval.wording import say_stretch, say_title, say_when
from function_calls.features.clock.handlers.common import makeups_used, policy_of
from function_calls.features.clock.handlers.wording import clauses, say_punch
from function_calls.spec import Refusal
from services.attendance import Action, Half, Kind, Mark, Plan, Stretch
from services.attendance.approvals import Away, Claim, Hours, MakeUp
from services.attendance.wording import KINDS

Person = tuple[str, str]
"""An id and a name."""

_NOON = 12 * 60


def check(ctx: Context, member_id: str, claim: Claim, waiting: Sequence[Claim] = ()) -> None:
    """It writes nothing. `waiting` are the member's other claims, which count towards the quota."""
    if isinstance(claim, MakeUp):
        _check_make_up(ctx, member_id, claim, waiting)
    elif isinstance(claim, Hours) and claim.matter == "leave":
        line = ctx.services.attendance.line(ctx.chat, member_id, claim.day)
        halves: tuple[Half, Half] = ("morning", "afternoon")
        taken = [half for half in halves if getattr(line.record, half) == "leave"]
        if lies_in(claim.stretch, taken, line.plan):
            raise Refusal(f"{say_date(claim.day, ctx.today)}这段时间请过假了。要改成按小时，请先销假。")


def store(ctx: Context, member: Person, claim: Claim, by: Person) -> str:
    """Says what it replaced, if anything."""
    attendance, (member_id, name) = ctx.services.attendance, member
    if isinstance(claim, MakeUp):
        at = claim.at.astimezone(ZoneInfo(claim.zone))
        return store_punch(ctx, member, claim.day, claim.punch, at, "made_up", by)
    if isinstance(claim, Hours):
        replaced = attendance.stretches.add(ctx.chat, member_id, claim.day, claim.stretch)
    else:
        attendance.records.excuse(
            ctx.chat, member_id, claim.halves.items(), claim.matter, claim.note, claim.kind
        )
        replaced = _absorb_hours(ctx, member_id, claim)
    attendance.members.note(ctx.chat, {member_id: name})
    log(ctx, member_id, claim, "overtime" if claim.matter == "overtime" else "excused", by)
    return f"替换了原来的 {'、'.join(map(say_stretch, replaced))}" if replaced else ""


def log(ctx: Context, member_id: str, claim: Claim, action: Action, by: Person) -> None:
    detail = f"{say_title(claim)} {say_when(claim, None).replace(' ，', '，')}"
    log_days(ctx, member_id, claim.days, action, detail, by)


def log_days(
    ctx: Context, member_id: str, days: Sequence[date], action: Action, detail: str, by: Person
) -> None:
    """Once in each month that it touches, so that each month's export has it."""
    for day in sorted({(day.year, day.month): day for day in sorted(days, reverse=True)}.values()):
        ctx.services.attendance.log.add(ctx.chat, member_id, day, action, detail, by)


def check_order(ctx: Context, member_id: str, day: date, kind: Kind, at: datetime) -> None:
    if at > ctx.now:
        raise Refusal(f"{say_date(at.date(), ctx.today)} {at:%H:%M} 还没到，不能补未来的卡。")
    before = ctx.services.attendance.records.on(ctx.chat, member_id, day)
    came, left = (at, before.at("out")) if kind == "in" else (before.at("in"), at)
    if came and left and left < came:
        raise Refusal(f"下班（{left:%H:%M}）不能早于上班（{came:%H:%M}），这次没有记。")


def store_punch(
    ctx: Context, member: Person, day: date, kind: Kind, at: datetime, mark: Mark, by: Person
) -> str:
    """Says which punch it replaced, if any."""
    attendance, (member_id, name) = ctx.services.attendance, member
    old = say_punch(attendance.records.on(ctx.chat, member_id, day), kind)
    attendance.records.put(ctx.chat, member_id, day, kind, at, mark)
    attendance.members.note(ctx.chat, {member_id: name}, since=day)
    new, replaced = say_punch(attendance.records.on(ctx.chat, member_id, day), kind), old and f"原来是 {old}"
    detail = clauses([f"{KINDS[kind]} {new}", replaced])
    attendance.log.add(ctx.chat, member_id, day, mark or "corrected", detail, by)
    return replaced


def middle_of(plan: Plan) -> int:
    """The minute at which the first half of a day's work is over."""
    if plan.break_start is not None:
        return plan.break_start
    return _NOON if plan.start is None or plan.end is None else (plan.start + plan.end) // 2


def lies_in(stretch: Stretch, halves: Sequence[Half], plan: Plan) -> bool:
    """One with only a length lies in the whole day, and in neither half."""
    if stretch.start is None or len(halves) != 1:
        return len(halves) > 1
    return (stretch.start + stretch.minutes // 2 <= middle_of(plan)) == (halves[0] == "morning")


def drop_hours(ctx: Context, member_id: str, day: date, dropped: Sequence[Stretch]) -> None:
    stretches = ctx.services.attendance.stretches
    for stretch in stretches.remove(ctx.chat, member_id, day, "leave") if dropped else ():
        if stretch not in dropped:
            stretches.add(ctx.chat, member_id, day, stretch)


def hours_within(ctx: Context, member_id: str, halves: dict[date, list[Half]]) -> dict[date, list[Stretch]]:
    """The member's hours of leave that lie in these halves."""
    attendance = ctx.services.attendance
    stored = attendance.stretches.between(ctx.chat, min(halves), max(halves), member_id).get(member_id, {})
    found: dict[date, list[Stretch]] = {}
    for day in (day for day in halves if str(day) in stored):
        plan = attendance.plan(ctx.chat, member_id, day)
        for stretch in stored[str(day)]:
            if stretch.purpose == "leave" and lies_in(stretch, halves[day], plan):
                found.setdefault(day, []).append(stretch)
    return found


def _absorb_hours(ctx: Context, member_id: str, claim: Away) -> list[Stretch]:
    """Leave for a half or a day takes in the hours of leave within it, so that none counts twice."""
    within = hours_within(ctx, member_id, claim.halves) if claim.matter == "leave" else {}
    for day, stretches in within.items():
        drop_hours(ctx, member_id, day, stretches)
    return [stretch for stretches in within.values() for stretch in stretches]


def _check_make_up(ctx: Context, member_id: str, claim: MakeUp, waiting: Sequence[Claim]) -> None:
    day, kind, quota = claim.day, claim.punch, policy_of(ctx).makeup_quota
    before = ctx.services.attendance.records.on(ctx.chat, member_id, day)
    standing = before.at(kind)
    if standing and before.mark(kind) != "made_up":
        improves = claim.at < standing.replace(second=0) if kind == "in" else claim.at > standing
        if before.mark(kind) == "corrected" or not improves:
            shown = f"{say_date(day, ctx.today)}已有{KINDS[kind]}卡 {say_punch(before, kind)}"
            raise Refusal(f"{shown}，没有补。要改请找管理员。")
    asked = {
        (other.day, other.punch)
        for other in waiting
        if isinstance(other, MakeUp) and other.day.replace(day=1) == day.replace(day=1)
    } - {(day, kind)}
    if makeups_used(ctx, member_id, day) + len(asked) + (before.mark(kind) != "made_up") > quota:
        counted = f"（算上在等批准的 {len(asked)} 次）" if asked else ""
        raise Refusal(f"{day.month}月的 {quota} 次补卡已经用完了{counted}，请找管理员更正。")
    check_order(ctx, member_id, day, kind, claim.at)
