"""Turns what was said about a repeat into a `Repeat`. The words themselves are in `repeats`."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

from chinese.calendars import DAY
from chinese.grammar.clocks import Clock
from chinese.grammar.days import Days
from chinese.grammar.moments import Moment, stretches
from chinese.grammar.setting import NoSuchTimeError, Setting
from chinese.repeat import DEFAULT_TIME, SHORTEST_STEP, Repeat
from chinese.values import Doubt, Unclear

# Fields of `Repeat`, and these, which need a setting to become fields:
#   clocks, stretch   the times of day, or the two ends of a window
#   start, end        a Moment or Days, and Days
#   during, lasting   Days that give both ends, and a Length that gives the end
#   not_on            weekdays that are left out
#   or_every          the other count that 每隔两天 can mean
Said = dict[str, Any]

_NOT_FIELDS = ("clocks", "stretch", "start", "end", "during", "lasting", "or_every", "not_on")


def schedule(said: Said, setting: Setting) -> Repeat | Unclear:
    if said.get("step_seconds", SHORTEST_STEP) < SHORTEST_STEP:
        return Unclear("too_often")
    setting = replace(setting, prefer="future")
    repeat = _build(said, setting)
    if "or_every" in said:
        other = _build({**said, "every": said["or_every"]}, setting)
        return repeat.model_copy(update={"doubt": Doubt("interval", (repeat.describe(), other.describe()))})
    return repeat


def _build(said: Said, setting: Setting) -> Repeat:
    fields = {name: value for name, value in said.items() if name not in _NOT_FIELDS}
    start = _start(said, setting)
    first_day = start.date() if start else setting.today
    if "not_on" in said:
        fields |= _without(fields, said["not_on"])
    fields |= _implied_day(fields, first_day)
    if "step_seconds" in fields:
        fields |= _steps(said, start, setting)
        start = fields.pop("anchor")
    elif "clocks" in said:
        fields = _with_times(fields, said["clocks"], setting)
    elif isinstance(said.get("start"), Moment) and start:
        fields |= {"times": (start.time(),), "time_said": True}
    fields |= {"anchor": start, "anchor_said": "start" in said or "during" in said}
    if "during" in said:
        fields["until"] = said["during"].span(setting).last
    if "end" in said:
        fields["until"] = said["end"].nearest(first_day, "future", setting).last
    if fields.get("every", 1) > 1:
        fields["anchor"] = _first_period(fields, said, setting)
    repeat = Repeat(**fields)
    if "lasting" in said:
        first = repeat.next_after(setting.now, workdays=setting.workdays, quiet=None) or setting.now
        return repeat.model_copy(update={"until": said["lasting"].after(first.date()) - DAY})
    return repeat


def _start(said: Said, setting: Setting) -> datetime | None:
    start: Moment | Days | None = said.get("start") or said.get("during")
    if isinstance(start, Moment):
        return start.wall(setting)
    return datetime.combine(start.span(setting).first, time.min) if start else None


def _without(fields: Said, left_out: tuple[int, ...]) -> Said:
    weekdays = tuple(day for day in fields.get("weekdays", range(7)) if day not in left_out)
    is_weekly = "weekdays" in fields or (fields.get("unit", "day") == "day" and fields.get("every", 1) == 1)
    if not weekdays or not is_weekly:
        raise NoSuchTimeError
    return {"unit": fields["unit"] if "weekdays" in fields else "week", "weekdays": weekdays}


def _implied_day(fields: Said, day: date) -> Said:
    """每周, 每月 and 每年 with no day take the one on which they start."""
    if any(name in fields for name in ("monthdays", "weekdays", "nth", "festival")):
        if fields.get("months") and "monthdays" in fields and not fields.get("lunar"):
            for month in fields["months"]:
                date(2000, month, max(min(fields["monthdays"]), 1))  # raises for 每年2月30号
        return {}
    implied: dict[str, Said] = {
        "week": {"weekdays": (day.weekday(),)},
        "month": {"monthdays": (day.day,)},
        "year": {"monthdays": (1,)}
        if "months" in fields
        else {"months": (day.month,), "monthdays": (day.day,)},
    }
    return implied.get(fields.get("unit", "day"), {})


def _with_times(fields: Said, clocks: tuple[Clock, ...], setting: Setting) -> Said:
    readings: list[timedelta] = []
    for clock in clocks:
        # In a list, each time follows the one before if it can: 下午2点和8点, 早上8点和8点.
        options = clock.readings(setting)
        readings.append(next((each for each in options if readings and each > readings[-1]), options[0]))
    # On every day alike, the night after one day is the morning of the next.
    is_daily = fields.get("unit", "day") == "day" and fields.get("every", 1) == 1 and "only" not in fields
    late = {each for each in readings if each >= DAY and not is_daily}
    return {
        **fields,
        "times": tuple(sorted({_clock_time(each) for each in readings if each not in late})),
        "overnight": tuple(sorted(map(_clock_time, late))),
        "time_said": True,
    }


def _steps(said: Said, start: datetime | None, setting: Setting) -> Said:
    fields: Said = {"times": (), "time_said": True, "anchor": start}
    minute = said.get("minute")
    if "stretch" in said:
        first, last = said["stretch"]
        opens, length = stretches(first, last, setting)[0]
        closes = opens + length
        if minute is not None:
            opens += (timedelta(minutes=minute) - opens) % timedelta(hours=1)
        return {**fields, "window": (_clock_time(opens), _clock_time(closes))}
    if start is None:
        anchor = setting.wall.replace(second=0, microsecond=0)
    else:
        is_a_day = not isinstance(said.get("start"), Moment)
        anchor = datetime.combine(start.date(), DEFAULT_TIME) if is_a_day else start
        if is_a_day and start <= setting.wall:
            anchor = setting.wall.replace(second=0, microsecond=0)
    return {**fields, "anchor": anchor if minute is None else anchor.replace(minute=minute)}


def _first_period(fields: Said, said: Said, setting: Setting) -> datetime:
    """Counting starts at the first day that fits. 每30天, with no time, counts from today."""
    start: datetime = fields["anchor"] or datetime.combine(setting.today, time.min)
    since = datetime.combine(start.date(), time.min, setting.now.tzinfo) - timedelta(seconds=1)
    if fields["unit"] == "day":
        if fields["anchor_said"] or "clocks" not in said:
            return start
        since = setting.now
    # An overnight firing would give the day after the one that counts.
    probe = {"times": (time.max,), "overnight": ()} if fields.get("overnight") else {}
    first = Repeat(**{**fields, **probe, "every": 1}).next_after(since, workdays=setting.workdays)
    return max(start, datetime.combine(first.date(), time.min)) if first else start


def _clock_time(since_midnight: timedelta) -> time:
    return (datetime.min + since_midnight % DAY).time()
