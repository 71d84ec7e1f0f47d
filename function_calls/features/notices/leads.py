"""When to ring for an event, so that there is still time to act."""

from datetime import datetime, time, timedelta

from function_calls.features.notices.events import Event

_EVENING, _MORNING, _DAWN, _NOON = time(20), time(9), time(7), time(12)
_TO_ANSWER = timedelta(minutes=30)
"""An offer stays open this long, and its reminders must still lie ahead when it is accepted."""


def ring_for(event: Event, now: datetime) -> datetime:
    """The best moment that is still ahead. The event must not be over."""

    def at(clock: time, days_before: int = 0) -> datetime:
        return datetime.combine(event.day - timedelta(days=days_before), clock, now.tzinfo)

    is_early = event.hour is None or event.hour < _NOON
    choices = [at(_MORNING, 1)] if event.is_deadline and not event.hour else []
    if is_early:
        choices.append(at(_EVENING, 1))
    elif event.is_deadline or not event.clock:
        choices.append(at(_MORNING))
    if event.clock:
        leads = (60, 30, 10) if is_early else (120, 60, 30, 10)
        choices += [at(event.clock) - timedelta(minutes=minutes) for minutes in leads]
        last_resort = at(event.clock)
    else:
        choices.append(at(_DAWN))
        last_resort = now.replace(second=0, microsecond=0) + _TO_ANSWER + timedelta(minutes=1)
    return next((choice for choice in choices if choice > now + _TO_ANSWER), last_resort)
