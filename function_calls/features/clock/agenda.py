"""Shifts, leave, field work and trips, on the agenda."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from function_calls.context import Context
from function_calls.dated import Dated, Part, Stretch, Whose
from function_calls.durations import say_worked
from function_calls.features.clock.shifts.showing import on_the_agenda
from services.attendance.wording import EXCUSES


def dated(ctx: Context, stretch: Stretch, whose: Whose) -> Iterator[Dated]:
    yield from on_the_agenda(ctx, stretch, whose)
    yield from absences(ctx, stretch, whose)
    yield from hours_of_leave(ctx, stretch, whose)


def absences(ctx: Context, stretch: Stretch, whose: Whose) -> Iterator[Dated]:
    """The reason stays out, since the whole group may be reading."""
    attendance = ctx.services.attendance
    records = attendance.records.between(ctx.chat, stretch.first, stretch.last, whose.id if whose else None)
    for record in (record for record in records if record.excused):
        who = ctx.services.directory.name(ctx.chat, record.member_id)
        halves: dict[Part, str] = {"上午": record.morning, "下午": record.afternoon}
        if record.morning == record.afternoon:
            halves = {"全天": record.morning}
        for part, excuse in halves.items():
            if excuse:
                yield Dated(date.fromisoformat(record.day), EXCUSES[excuse], who, part)


def hours_of_leave(ctx: Context, stretch: Stretch, whose: Whose) -> Iterator[Dated]:
    attendance = ctx.services.attendance
    eve = stretch.first - timedelta(days=1)  # A night shift's leave may fall on the next date.
    for key, days in attendance.stretches.between(
        ctx.chat, eve, stretch.last, whose.id if whose else None
    ).items():
        who, zone = ctx.services.directory.name(ctx.chat, key), attendance.zone(ctx.chat, key)
        leave = (
            (date.fromisoformat(day), one) for day in days for one in days[day] if one.purpose == "leave"
        )
        for day, one in leave:
            if one.start is None:
                yield Dated(day, f"请假{say_worked(one.seconds)}", who)
            else:
                start = datetime.combine(day, time(), zone) + timedelta(minutes=one.start)
                end = (start + timedelta(minutes=one.minutes)).astimezone(ctx.zone)
                yield Dated(start.astimezone(ctx.zone), f"请假（到{end:%H:%M}）", who)
