"""Chasing what waits. Each request has an unlisted schedule, and one message speaks for all of them."""

from dataclasses import replace
from datetime import datetime, time, timedelta

from function_calls.context import Context
from function_calls.features.clock.handlers.approval.requests import NO_ADMIN, approvers, invite, waiting
from function_calls.features.clock.handlers.approval.wording import (
    mentioning,
    say_how_to_decide,
    say_requests,
)
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from function_calls.timed.civil import civil
from services.preferences import Preference
from services.reminders import Draft, Schedule, State

functions = Functions.sharing(for_model=False)

_FIRST_AFTER, _LEAST_APART = timedelta(hours=2), timedelta(hours=1)
_MORNING, _MORNINGS = time(10), 2


class _Chased(Preference):
    section = "approval_chased"
    at: datetime | None = None


def start_chasing(ctx: Context) -> int:
    """The id of the schedule, for a request that the sender is making."""
    draft = Draft(
        chat=ctx.chat,
        creator=ctx.sender,
        creator_name=ctx.sender_name,
        content="催审批",
        schedule=Schedule(at=_moments(ctx, ctx.services.clock())[0]),
        zone=ctx.zone,
        call={"name": clock_approval_chase.__name__},
    )
    return ctx.services.reminders.add(draft, ctx.now, listed=False).id


@functions.add(description="到点催审批", examples=[], writes="催", no_undo="催过的收不回来。")
def clock_approval_chase(ctx: Context, args: Args) -> FunctionResult:
    """It goes by the clock and not by its due time, so an outage ends in one true message."""
    if ctx.schedule_id is None:
        raise Refusal("没批的申请我会自己催。")
    services, admins, requests = ctx.services, approvers(ctx), waiting(ctx)
    own = next((one for one in requests if one.item.schedule_id == ctx.schedule_id), None)
    schedule = services.reminders.get(ctx.schedule_id)
    if own is None or schedule is None or schedule.state is not State.DONE:
        return FunctionResult("")
    now = max(ctx.now, services.clock().astimezone(ctx.zone))
    is_civil = (allowed := civil(ctx, now)) == now
    later = [at for at in _moments(ctx, own.created_at) if at > now] if is_civil else [allowed]
    if later:
        services.reminders.reschedule(schedule, Schedule(at=later[0]), ctx.zone, now)
    last = services.preferences.get(ctx.chat, _Chased).at
    if not is_civil or (last and abs(now - last) < _LEAST_APART):
        return FunctionResult("")
    services.preferences.update(ctx.chat, _Chased, at=now)
    is_last = _moments(ctx, requests[-1].created_at)[-1] <= now
    lines = [
        f"⏰ 还有 {len(requests)} 条申请没批，批准前不生效：",
        *say_requests(requests, now.date()),
        say_how_to_decide(requests) if admins else NO_ADMIN,
        *(["我不再催了，说「待审批」还能看到。"] if is_last else []),
    ]
    askers = [one.member.id for one in requests] if is_last or not admins else []
    invite(ctx, admins)
    letter = ctx.letter("\n".join(lines), mentioning([*admins, *askers]), None)
    # Deciding this request must not withdraw a message that speaks for others too.
    services.outbox.put(replace(letter, reminder_id=None) if len(requests) > 1 else letter)
    return FunctionResult("")


def _moments(ctx: Context, asked_at: datetime) -> list[datetime]:
    first = civil(ctx, asked_at + _FIRST_AFTER)
    days = (first.date() + timedelta(days=later + 1) for later in range(_MORNINGS))
    return [first, *(civil(ctx, datetime.combine(day, _MORNING, ctx.zone)) for day in days)]
