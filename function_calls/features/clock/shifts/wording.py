"""Shifts and plans, in words."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from itertools import groupby

from chinese import say_date, say_day
from function_calls.durations import say_worked
from services.attendance import Plan, Shift

_WEEKDAYS = "一二三四五六日"


def say_hours(shift: Shift) -> str:
    return f"{shift.start:%H:%M}-{'次日' if shift.end <= shift.start else ''}{shift.end:%H:%M}"


def say_shift(shift: Shift) -> str:
    """夜班 22:00-次日06:00."""
    return f"{shift.name} {say_hours(shift)}".strip()


def say_in_full(shift: Shift) -> str:
    """With its break, and what is paid."""
    pause = f"休息{say_worked(shift.break_minutes * 60)}" if shift.break_minutes else "不扣休息"
    if shift.break_start is not None:
        end = datetime.combine(date.min, shift.break_start) + timedelta(minutes=shift.break_minutes)
        pause = f"休息 {shift.break_start:%H:%M}-{end:%H:%M}"
    return f"{say_shift(shift)}，{pause}，计{say_worked((shift.minutes - shift.break_minutes) * 60)}"


def say_plan(plan: Plan, *, briefly: bool = False) -> str:
    if plan.shift is None:
        return "上班" if plan.works else "休" if briefly else "休息"
    if briefly:
        return plan.shift.name or (say_hours(plan.shift) if plan.is_own else "上班")
    return say_shift(plan.shift)


def say_weekdays(weekdays: Iterable[int]) -> str:
    return "周" + "、".join(_WEEKDAYS[weekday] for weekday in weekdays)


def say_dated(day: date, today: date) -> str:
    return f"{say_date(day, today)} {say_weekdays([day.weekday()])}"


def say_days(days: Sequence[date], today: date) -> str:
    """Those that follow one another are given as a range."""
    runs = (
        [day for _, day in run] for _, run in groupby(enumerate(days), lambda it: it[1].toordinal() - it[0])
    )
    return "、".join(
        say_day(run[0], today) + (f"至{say_day(run[-1], today)}" if len(run) > 1 else "") for run in runs
    )
