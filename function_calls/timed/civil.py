"""When the bot may speak of its own accord."""

from datetime import datetime, time, timedelta

from chinese.calendars import DAY
from function_calls.context import Context

CIVIL_FROM, CIVIL_UNTIL = time(8), time(22)
_STEP = timedelta(minutes=30)


def civil(ctx: Context, at: datetime) -> datetime:
    """`at`, or else the first half hour after it that is neither at night nor in the chat's quiet hours."""
    at, quiet = at.astimezone(ctx.zone), ctx.services.timetable.quiet_hours(ctx.chat)
    rounded = at.replace(minute=at.minute // 30 * 30, second=0, microsecond=0)
    moments = [at, *(rounded + _STEP * step for step in range(1, DAY // _STEP))]
    by_day = [moment for moment in moments if CIVIL_FROM <= moment.time() < CIVIL_UNTIL]
    return next((moment for moment in by_day if not (quiet and _within(moment.time(), *quiet))), by_day[0])


def _within(clock: time, start: time, end: time) -> bool:
    return start <= clock < end if start < end else clock >= start or clock < end
