"""Which firing an answer is about. In doubt it is one that has rung, since that silences nothing."""

from datetime import UTC, datetime, time, timedelta

from chinese import Instant
from function_calls.arguments import When, days_of
from function_calls.context import Context
from function_calls.timed.parts import part_of_day
from services.reminders import Reminder
from services.reminders.rounds import Round

_EARLY_SHARE = 3
"""A thing is done early only within the last third of the wait for it."""
_SLACK = timedelta(hours=1)


def round_meant(ctx: Context, reminder: Reminder, on: When | None, *, early: bool = False) -> Round | None:
    """None if the reminder has no firing that the words could mean."""
    rounds = ctx.services.rounds.of(reminder)
    if at := reminder.schedule.at:
        return _among(rounds, at - reminder.schedule.lead)
    upcoming = _among(rounds, reminder.next_at) if reminder.next_at else None
    if early:
        return upcoming
    past = [one for one in rounds if one is not upcoming]
    if on and (span := _span(ctx, on)):
        within = [one for one in past if span[0] <= one.due_at < span[1]]
        if upcoming and span[0] <= upcoming.due_at < span[1]:
            return upcoming if not within or _is_early(ctx, reminder, within[-1]) else within[-1]
        # Rent that was paid yesterday is still this month's.
        if within or _is_daily(ctx, reminder):
            unanswered = [one for one in within if span[1] <= ctx.now and not one.done()]
            return next(reversed(unanswered or within), None)
    last = past[-1] if past else None
    return upcoming if upcoming and _is_early(ctx, reminder, last) else last


def round_of_its_own(ctx: Context, on: When | None) -> Round | None:
    """For a deed that answers no firing, such as one done during an outage. None if it lies ahead."""
    start = span[0] if on and (span := _span(ctx, on)) else None
    if start is None or start.date() == ctx.today:
        return Round(ctx.now.astimezone(UTC))
    noon = max(start, datetime.combine(start.date(), time(12), ctx.zone))
    return Round(noon.astimezone(UTC)) if start < ctx.now else None


def _among(rounds: list[Round], due_at: datetime) -> Round:
    due_at = due_at.astimezone(UTC)
    return next((one for one in rounds if one.due_at == due_at), Round(due_at))


def _is_early(ctx: Context, reminder: Reminder, last: Round | None) -> bool:
    """Rent may be paid some days early, but today's pill is not tomorrow's, and a late one is not the next."""
    upcoming = reminder.next_at
    assert upcoming is not None
    left, days_left = upcoming - ctx.now, (upcoming.astimezone(ctx.zone).date() - ctx.today).days
    if last and last.due_at.astimezone(ctx.zone).date() >= ctx.today:
        return days_left == 0 and left * _EARLY_SHARE <= upcoming - last.due_at
    if last and ctx.now - last.due_at < left:
        return False
    return days_left == 0 or days_left * _EARLY_SHARE <= _period(ctx, reminder).days


def _period(ctx: Context, reminder: Reminder) -> timedelta:
    upcoming = reminder.next_at
    following = upcoming and ctx.services.timetable.next_after(reminder, upcoming, reminder.fired)
    return following - upcoming if upcoming and following else timedelta()


def _is_daily(ctx: Context, reminder: Reminder) -> bool:
    return _period(ctx, reminder).days < _EARLY_SHARE


def _span(ctx: Context, on: When) -> tuple[datetime, datetime] | None:
    value, days = on.value, days_of(on.value)
    if days is None or (isinstance(value, Instant) and value.is_offset):
        return None
    midnight = datetime.combine(days.first, time.min, ctx.zone)
    if not isinstance(value, Instant):
        return midnight, datetime.combine(days.last, time.max, ctx.zone)
    if value.hour_said:
        return value.at - _SLACK, value.at + _SLACK
    # 晚上的药 is tonight's, though the grammar looks back for a part of the day.
    midnight = midnight if value.day_said else datetime.combine(ctx.today, time.min, ctx.zone)
    first, last = part_of_day(value)
    return midnight + timedelta(hours=first), midnight + timedelta(hours=last)
