"""Turns what was said about a repeat into a `Repeat`. The words themselves are in `repeats`."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

from chinese.calendars import DAY, period
from chinese.grammar.clocks import Clock
from chinese.grammar.days import Days
from chinese.grammar.moments import Moment, stretches
from chinese.grammar.setting import NoSuchTimeError, Setting
from chinese.repeat import Hours, Repeat, is_within
from chinese.repeat_fields import DEFAULT_TIME, SHORTEST_STEP
from chinese.values import Doubt, Unclear

# Fields of `Repeat`, and these, which need a setting to become fields:
#   clocks, stretch   the times of day, or the two ends of a window
#   start, end        a Moment or Days, and Days
#   during, lasting   Days that give both ends, and a Length that gives the end
#   not_dates         Days, each of which becomes a run of dates
#   not_hours         pairs of clocks, of which the second may be None
#   odd_week          set by 单周 and 双周, which do not say what kind of week this one is
#   or_every          the other count that 每隔两天 can mean
Said = dict[str, Any]

_NOT_FIELDS = (
    "clocks",
    "stretch",
    "start",
    "end",
    "during",
    "lasting",
    "or_every",
    "odd_week",
    "not_weekdays",
)


def schedule(said: Said, setting: Setting) -> Repeat | Unclear:
    if said.get("step_seconds", SHORTEST_STEP) < SHORTEST_STEP:
        return Unclear("too_often")
    setting = replace(setting, prefer="future")
    repeat = _build(said, setting)
    if "or_every" in said:
        other = _build({**said, "every": said["or_every"]}, setting)
        return repeat.model_copy(update={"doubt": Doubt("interval", (repeat.describe(), other.describe()))})
    if "odd_week" in said and not repeat.anchor_said:
        this, following = (_from_week(repeat, setting.today + DAY * ahead, setting) for ahead in (0, 7))
        return this.model_copy(update={"doubt": Doubt("odd_week", (this.describe(), following.describe()))})
    return repeat


def _from_week(repeat: Repeat, day: date, setting: Setting) -> Repeat:
    """Counted from the week that holds `day`, and said to start on the first of its days that is to come."""
    monday = datetime.combine(period(day, "week").first, time.min)
    probe = Repeat(
        unit="week",
        every=2,
        weekdays=repeat.weekdays,
        times=(max(repeat.times, default=time.max),),
        anchor=monday,
    )
    first = probe.next_after(setting.now) or monday
    return repeat.model_copy(update={"anchor": datetime.combine(first.date(), time.min), "anchor_said": True})


def _build(said: Said, setting: Setting) -> Repeat:
    fields = {name: value for name, value in said.items() if name not in _NOT_FIELDS}
    start = _start(said, setting)
    first_day = start.date() if start else setting.today
    if "not_weekdays" in said:
        fields |= _without(fields, said["not_weekdays"])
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
    fields["not_dates"] = sorted(
        {days.nearest(first_day, "future", setting) for days in said.get("not_dates", ())}
    )
    fields["not_hours"] = sorted(
        {_gap(run, fields.get("window"), setting) for run in said.get("not_hours", ())}
    )
    if fields.get("every", 1) > 1:
        fields["anchor"] = _first_period(fields, said, setting)
    repeat = Repeat(**fields)
    if "through_night" not in said and repeat.is_a_course(isinstance(said.get("start"), Moment)):
        repeat = repeat.model_copy(update={"through_night": True})
    if "lasting" in said:
        first = repeat.next_after(setting.now, workdays=setting.workdays, quiet=None) or setting.now
        return repeat.model_copy(update={"until": said["lasting"].after(first.date()) - DAY})
    return repeat


def _start(said: Said, setting: Setting) -> datetime | None:
    start: Moment | Days | None = said.get("start") or said.get("during")
    if isinstance(start, Moment):
        # 从今晚开始 names only the first day of a repeat that has hours of its own.
        is_a_day = start.clock.hour is None and "clocks" in said
        return datetime.combine(start.wall(setting).date(), time.min) if is_a_day else start.wall(setting)
    return datetime.combine(start.span(setting).first, time.min) if start else None


def _is_daily(fields: Said) -> bool:
    return (fields.get("unit", "day"), fields.get("every", 1)) == ("day", 1) and not {"only", "endings"} & {
        *fields
    }


def _without(fields: Said, left_out: tuple[int, ...]) -> Said:
    weekdays = tuple(day for day in fields.get("weekdays", range(7)) if day not in left_out)
    if not weekdays:
        raise NoSuchTimeError
    if "weekdays" in fields or _is_daily(fields):
        return {"unit": fields["unit"] if "weekdays" in fields else "week", "weekdays": weekdays}
    return {"not_weekdays": sorted({*left_out})}


def _gap(run: tuple[Clock, Clock | None], window: Hours | None, setting: Setting) -> Hours:
    """Hours that are left out. A bare hour takes the reading that lies in the window."""
    first, last = run
    length = timedelta(minutes=1 if first.seconds else 60)
    runs = stretches(first, last, setting) if last else [(each, length) for each in first.readings(setting)]
    gaps = [(_clock_time(start), _clock_time(start + length)) for start, length in runs]
    return next(
        (gap for gap in gaps if window and (is_within(gap[0], window) or gap[0] == window[1])), gaps[0]
    )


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
    late = {each for each in readings if each >= DAY and not _is_daily(fields)}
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
    first = Repeat(**{**fields, **probe, "every": 1, "moves": None, "not_dates": ()}).next_after(
        since, workdays=setting.workdays
    )
    return max(start, datetime.combine(first.date(), time.min)) if first else start


def _clock_time(since_midnight: timedelta) -> time:
    return (datetime.min + since_midnight % DAY).time()
