"""Shifts and plans, in words."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import Any

from chinese import say_date, say_day
from function_calls.durations import say_worked
from function_calls.spec import FunctionCall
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


def say_call(call: FunctionCall, today: date) -> str:
    """What a change would store, for an offer."""
    said = call.arguments
    if call.name == "clock_plan_set":
        return "，".join(_say_entry(entry, today) for entry in said["entries"])
    if call.name == "clock_plan_swap":
        one, other = _names(said)
        return f"让{one}{_say_when(said, today)}" + (
            f"替{other}上班" if said.get("cover") else f"和{other}换班"
        )
    if call.name == "clock_shift_remove":
        return f"删除班次{said['name']}"
    pause = f"休息{said['break_minutes']}分钟" if "break_minutes" in said else ""
    pause = f"休息 {said['break_start']}-{said['break_end']}" if "break_start" in said else pause
    return f"把{said['name']}{_say_when(said, today)}设为 {_say_clocks(said)} {pause}".strip()


def _say_entry(entry: Mapping[str, Any], today: date) -> str:
    who, when = "、".join(_names(entry)), _say_when(entry, today) or "今后每个工作日"
    if entry.get("clear"):
        return f"取消{who}{when}的排班"
    what = "休" if entry.get("rest") else f"{entry.get('shift', '')} {_say_clocks(entry)}".strip()
    return f"给{who}{when}排{what}"


def _names(said: Mapping[str, Any]) -> list[str]:
    return ["你" if name == "我" else name.removeprefix("@") for name in said["who"]]


def _say_clocks(said: Mapping[str, Any]) -> str:
    return "、".join(
        f"{said[key]} {word}" for key, word in (("start", "上班"), ("end", "下班")) if key in said
    )


def _say_when(said: Mapping[str, Any], today: date) -> str:
    since = f"从{say_date(date.fromisoformat(said['since']), today)}起" if "since" in said else ""
    if said.get("weekdays"):
        return f"{since}每{say_weekdays(said['weekdays'])}"
    return say_days([date.fromisoformat(day) for day in said.get("dates", ())], today) or since
