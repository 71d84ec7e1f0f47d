"""Makes a repeat's text of its cycle, days, hours and limits."""

import re
from dataclasses import replace
from datetime import datetime, timedelta

from chinese.grammar.setting import TimeValue
from chinese.repeat import Repeat
from chinese.times import parse_time
from chinese.timing.atoms import CLOCKS, HEADS, LIMITS, Atom, glued, of
from chinese.timing.groups import Group, Reader, continued
from chinese.timing.words import DAYS_OFF, WEEK, WEEKDAY
from chinese.values import Day, DayRange, Instant

BARE_CYCLE = f"(?:每|隔|每隔)[^的]{{0,3}}?(?:{WEEK}|[月年]|季度)"
_WEEKLY = f"{WEEKDAY}|周末"
_MOST_FIRINGS = 300
_FORMS = {"start": "从{}开始", "end": "到{}为止", "lasting": "连续{}", "length": "连续{}", "except": "除了{}"}


def limit_text(limit: Atom) -> str:
    if limit.kind == "move":
        days = "节假日" if re.search("[假节休非]", limit.text) else "周末"
        return f"遇{days}{'提前' if re.search('提[前早]|往前', limit.text) else '顺延'}"
    if limit.kind == "count":
        return f"共{limit.amount}次"
    return _FORMS[limit.kind].format(
        re.sub(f"^每个?(?={WEEK}|[工休])", "", re.sub(DAYS_OFF, "节假日", limit.text))
    )


def repeat_specs(r: Reader, group: Group, others: list[Atom], earlier: str) -> list[str]:
    """`others` are the reminder's atoms that hold for all its groups."""
    limits, steps, clocks = of(others, *LIMITS, "range"), of(others, "step"), group.clocks
    cycles = _cycles(r, group.heads, limits, earlier, stepping=bool(steps))
    when = "、".join(dict.fromkeys(clock.text for clock in clocks))
    if steps and len(of(clocks, "hour")) > 1:
        cycles = cycles or ["每天"]
        repeat, step = r.parse(glued(cycles[0], when)), steps[0].value
        hours = [each.hour for each in repeat.times] if isinstance(repeat, Repeat) else [0]
        if not (
            isinstance(step, Repeat)
            and (hours[-1] - hours[0]) * 3600 == (step.step_seconds or 0) * (len(hours) - 1)
        ):
            r.skip(*steps)
    elif steps:
        r.skip(*steps[1:])
        when = _stepping(r, steps[0], clocks, of(others, "window"), limits, bool(cycles))
    elif len(clocks) == 1:
        # The hour of the repeat says when on the first day, better than 今晚 does.
        limits = [_day_only(each) if each.kind == "start" else each for each in limits]
    specs = []
    for cycle in cycles or [""]:
        if r.parse(glued(cycle, when)) is None:
            r.skip(*clocks, *steps)
        specs.append(_limited(r, glued(cycle, when) if r.parse(glued(cycle, when)) else cycle, limits))
    return specs


def _day_only(limit: Atom) -> Atom:
    days = of(limit.inner, *HEADS)
    return replace(limit, text=days[0].text) if days else limit


def _cycles(r: Reader, heads: list[Atom], limits: list[Atom], earlier: str, *, stepping: bool) -> list[str]:
    """A day completes a cycle if it can, as in 每月 and 10号. If not, it goes to `limits`."""
    texts: list[str] = []
    dates = []
    if any(
        atom.text != "每天" and (atom.kind == "cycle" or re.fullmatch(_WEEKLY, atom.text)) for atom in heads
    ):
        heads = [atom for atom in heads if atom.text != "每天"]
    for atom in sorted(
        heads, key=lambda each: (not re.fullmatch(BARE_CYCLE, each.text), each.kind != "cycle")
    ):
        last = texts[-1] if texts else ""
        if re.fullmatch(BARE_CYCLE, last) and atom.text.replace("个", "").startswith(last.replace("个", "")):
            last = texts[-1] = atom.text
        if atom.text == last or _names_its_weekday(r.parse(last), atom):
            continue
        joined = [f"{last}、{atom.text}", last + re.sub("^[每月]", "", atom.text), last + atom.text] * bool(
            last
        )
        if whole := next((text for text in joined if _is_endless(r.parse(text))), ""):
            texts[-1] = whole
        elif atom.kind == "cycle":
            texts.append(atom.text)
        elif not last and (text := continued(earlier, atom.text)).startswith("每"):
            texts.append(text)
        elif (
            re.fullmatch(_WEEKLY, atom.text)
            and not last.endswith("天")
            and not (stepping and atom.kind == "day")
        ):
            texts.append(f"每{atom.text}")
        elif isinstance(atom.value, Day) and (
            last == "每年" or (last.startswith("每年") and r.parse(f"每年{atom.text}"))
        ):
            own = isinstance(r.parse(f"每年{atom.text}"), Repeat)
            text = "每年" + (atom.text if own else f"{atom.value.day.month}月{atom.value.day.day}日")
            texts[-1:] = [text] if last == "每年" else [last, text]
        elif atom.kind == "range" or not last:
            limits.append(replace(atom, kind="range"))
        else:
            dates.append(atom)
    if dates:
        texts[-1] = _by_example(r, texts[-1], dates, limits)
    return texts


def _names_its_weekday(cycle: TimeValue | None, atom: Atom) -> bool:
    """The weekday of every second week may be said again beside the hour."""
    if not (isinstance(cycle, Repeat) and isinstance(atom.value, Day) and re.fullmatch(WEEKDAY, atom.text)):
        return False
    return cycle.every > 1 and cycle.anchor_said and cycle.weekdays == (atom.value.day.weekday(),)


def _is_endless(value: TimeValue | None) -> bool:
    return isinstance(value, Repeat) and not (value.until or value.anchor_said)


def _by_example(r: Reader, cycle: str, dates: list[Atom], limits: list[Atom]) -> str:
    """Dates beside a cycle are its first firings, and show which count 每隔三天 means."""
    repeat, days = r.parse(cycle), [r.day(atom.text) for atom in dates]
    doubt = repeat.doubt if isinstance(repeat, Repeat) else None
    for reading in doubt.readings if doubt and len(days) > 1 else (cycle,):
        if isinstance(tried := r.parse(f"从{dates[0].text}开始，{reading}"), Repeat) and days[0]:
            at: datetime | None = datetime.combine(days[0], datetime.min.time(), r.now.tzinfo)
            if days == [(at := at and tried.next_after(at, workdays=r.workdays)) and at.date() for _ in days]:
                limits += [] if of(limits, "start") else [replace(dates[0], kind="start")]
                return reading
    r.skip(*dates)
    return cycle


def _stepping(
    r: Reader, step: Atom, clocks: list[Atom], windows: list[Atom], limits: list[Atom], cyclic: bool
) -> str:
    """Hours beside a step are its window or its start. It may add to `limits`, or take from them."""
    if of(clocks, "part") and not windows and r.parse(clocks[0].text + step.text):
        r.skip(*clocks[1:])
        return clocks[0].text + step.text
    if clocks and not windows:
        day = next((each for each in limits if each.kind == "start" or isinstance(each.value, Day)), None)
        limits[:] = [each for each in limits if each is not day]
        start = glued(day.text if day else "", clocks[0].text)
        limits.insert(0, Atom("start", start, clocks[0].said, inner=(clocks[0],)))
    ends = [
        each for each in of(limits, "start", "end") if each.inner and not of(each.inner, *HEADS, "offset")
    ]
    if not windows and cyclic and [each.kind for each in ends] == ["start", "end"]:
        limits[:] = [each for each in limits if each not in ends]
        return f"{ends[0].text}到{ends[1].text}{step.text}"
    r.skip(*windows[1:], *(of(clocks, "hour") if windows else ()))
    part = clocks[0].text if windows and of(clocks, "part") else ""
    return part + windows[0].text + step.text if windows else step.text


def _limited(r: Reader, spec: str, limits: list[Atom]) -> str:
    """Each limit that the grammar accepts is added. A second one of a kind may only agree with the first."""
    seen = set()
    for limit in sorted(limits, key=lambda each: (each.kind != "start", each.kind != "range")):
        before = r.parse(spec)
        if not isinstance(before, Repeat):
            r.skip(limit)
            continue
        days = limit.inner[0].value if limit.inner else None
        is_after_the_end = isinstance(days, DayRange) and before.until and before.until < days.first
        if limit.kind == "except" and is_after_the_end:
            continue
        longer = next(
            (text for text in _with_limit(r, spec, before, limit) if isinstance(r.parse(text), Repeat)), ""
        )
        kind = "end" if limit.kind == "lasting" else limit.kind
        if longer and (kind == "except" or kind not in seen):
            spec = longer
            seen.add(kind)
        elif not longer or r.parse(longer) != before:
            r.skip(limit)
    return spec


def _with_limit(r: Reader, spec: str, repeat: Repeat, limit: Atom) -> list[str]:
    """Ways to say it, the best first."""
    if limit.kind == "range":
        days = limit.value
        if repeat.unit == "week" and repeat.every > 1 and re.fullmatch(f"[这本下]+个?{WEEK}", limit.text):
            return [f"从{limit.text}开始，{spec}"]
        ends = [f"{spec}，从{days.first}开始，到{days.last}为止"] if isinstance(days, DayRange) else []
        return [glued(limit.text, spec), *ends]
    if limit.kind == "start" and re.match("上一?[次回顿针趟]", limit.said):
        last = parse_time(limit.text, r.now, "past")
        moment = f"{last.at:%Y-%m-%d %H:%M}" if isinstance(last, Instant) else ""
        return [f"从{last.day if isinstance(last, Day) else moment}开始，{spec}"]
    if limit.kind == "start" and of(limit.inner, "offset"):
        at = r.at(limit.text)
        return [spec if at == r.now else f"从{at:%Y-%m-%d %H:%M}开始，{spec}"] if at else []
    if repeat.step_seconds and limit.kind == "lasting" and not re.search("[天周期拜月年]", limit.text):
        return [f"{spec}，共{(limit.amount or 0) * 60 // repeat.step_seconds}次"]
    if limit.kind == "end" and of(limit.inner, *CLOCKS, "offset"):
        if not repeat.step_seconds:
            return [f"{spec}，{limit_text(_day_only(limit))}"]
        # A repeat cannot end at an hour, but it can after so many times.
        counted = r.parse(f"{spec}，共2次")
        repeat = counted if isinstance(counted, Repeat) else repeat
        end, count, at = r.at(limit.text), 0, repeat.next_after(r.now, workdays=r.workdays)
        if end and at and end < at and not of(limit.inner, *HEADS):
            end = r.at(glued(str(at.date()), limit.text))
        while end and at and at <= end and count < _MOST_FIRINGS:
            count, at = count + 1, repeat.next_after(at, workdays=r.workdays)
        is_daily = spec.startswith("每天") or repeat.weekdays or repeat.only
        return [f"{spec}，共{count}次"] if count < _MOST_FIRINGS and not is_daily else []
    texts = [f"{limit_text(limit)}，{spec}" if limit.kind == "start" else f"{spec}，{limit_text(limit)}"]
    days = limit.inner[0].value if len(limit.inner) == 1 else None
    if limit.kind == "except" and isinstance(days, DayRange) and days.first <= r.now.date():
        texts.append(f"从{days.last + timedelta(days=1)}开始，{spec}")
    return texts
