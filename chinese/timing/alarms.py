"""From the atoms of one reminder to its alarms."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from chinese.patterns import lazy_pattern
from chinese.repeat import Repeat
from chinese.timing.atoms import CLOCKS, DAY_MINUTES, HEADS, LIMITS, Atom, atoms_of, glued, of, respelled
from chinese.timing.borrowing import event_in, lent_by_event, lent_by_previous
from chinese.timing.company import relative_days, settled
from chinese.timing.groups import Group, Reader, continued, days_of, following, grouped, with_parts
from chinese.timing.repeats import BARE_CYCLE, repeat_specs
from chinese.timing.words import MARKED
from chinese.values import Day, Instant
from chinese.wording import say_full_date
from chinese.workdays import STATUTORY, Workdays

_MORNING = range(3, 13)
_NEEDS_CUTTING = lazy_pattern("^以后|^[今往]后|、")


class Alarm(NamedTuple):
    """An empty `spec` says that no time was given. A lead of None has to be asked about."""

    spec: str
    lead_minutes: int | None = 0


class Timing(NamedTuple):
    alarms: tuple[Alarm, ...]
    unread: tuple[str, ...]


def read_timing(
    pieces: Sequence[str],
    now: datetime,
    *,
    workdays: Workdays = STATUTORY,
    context: str = "",
    about: Sequence[str] = (),
    after: str = "",
) -> Timing:
    """`about` holds the times in the reminder's content, and `after` the spec of the reminder before it."""
    r = Reader(now, workdays, context)
    if (
        len(pieces) == 1
        and not _NEEDS_CUTTING.search(text := respelled(pieces[0]))
        and not MARKED.search(text)
    ):
        value = r.parse(text)
        is_whole = (isinstance(value, Repeat) and value.time_said) or (
            isinstance(value, Instant) and re.match("[今明后]天", text)
        )
        if value and (is_whole or not (about or after)):
            return Timing(
                (Alarm(pieces[0] if text == pieces[0] or r.parse(pieces[0]) == value else text),), ()
            )
    return Timing(tuple(alarms_of(r, atoms_of(pieces, now), about, after)), r.left_over(pieces))


def alarms_of(r: Reader, atoms: list[Atom], about: Sequence[str] = (), after: str = "") -> list[Alarm]:
    atoms, relatives = relative_days(settled(r, atoms, after))
    leads, groups = [atom.amount for atom in of(atoms, "lead")], grouped(atoms)
    first, event = groups[0], event_in(r, about)
    is_bare = not (first.heads or first.clocks or of(atoms, "offset", "step"))
    if is_bare and (leads or relatives):
        groups[0] = event if event.heads or event.clocks else grouped(atoms_of([after], r.now))[0]
    elif len(first.heads) == 1 and re.fullmatch(BARE_CYCLE, first.heads[0].text):
        first.heads += of(event.heads, "day")
    elif first.clocks and not first.heads and not of(atoms, "step"):
        groups[0] = lent_by_event(r, first, event, bool(leads)) or first
    elif any((lead or 0) % DAY_MINUTES for lead in leads) and not (first.clocks or event.heads):
        first.clocks = event.clocks
    earlier, since = lent_by_previous(r, groups[0], atoms, after) if groups[0] is first else ("", None)
    specs = _specs(r, groups, atoms, earlier, since)
    for offset in of(atoms, "offset"):
        specs.append(_offset(r, offset, specs[-1] if specs else after, first_of_all=not specs))
    if (vague := of(atoms, "vague")) and not of(atoms, "hour", "offset"):
        specs = [text if r.parse(text := glued(spec, vague[0].text)) else spec for spec in specs or [""]]
    rings_itself = not relatives or (not is_bare and any(days > 0 for days, _ in relatives))
    alarms = [Alarm(spec, lead) for spec in specs or [""] for lead in leads or [0] * rings_itself]
    for spec in specs or [""]:
        alarms += [
            each for days, clocks in relatives for each in _beside(r, groups[0], spec, days, clocks, atoms)
        ]
    return _checked(r, alarms, atoms)


def _specs(
    r: Reader, groups: list[Group], atoms: list[Atom], earlier: str, since: datetime | None
) -> list[str]:
    specs: list[str] = []
    others, repeats = of(atoms, *LIMITS, "step", "window"), False
    for group in groups:
        goes_on = any(continued(earlier, day.text).startswith("每") for day in group.heads)
        if of(group.heads, "cycle") or of(atoms, "step") or goes_on:
            specs += repeat_specs(r, group, others, earlier)
            value, repeats = r.parse(specs[-1]), True
            earlier = re.sub("^从.*?，", "", value.describe()) if isinstance(value, Repeat) else ""
            continue
        for day in days_of(r, group.heads, earlier) or [""] * bool(group.clocks):
            if group.clocks and not r.parse(glued(day, group.clocks[0].text)) and (date := r.day(day)):
                day = say_full_date(date)
            last = since
            for clock in group.clocks:
                if r.parse(spec := following(r, day, clock, last)) is None:
                    r.skip(clock)
                    spec = day
                specs.append(spec)
                last = r.at(spec)
            specs += [] if group.clocks else [day]
            earlier = day
    if not repeats:
        rings = (len(specs), len(of(atoms, "lead", "offset")))
        r.skip(*(each for each in others if not (each.kind == "count" and each.amount in rings)))
    return specs


def _offset(r: Reader, offset: Atom, previous: str, *, first_of_all: bool) -> str:
    """再过十分钟 counts from the time before it."""
    words = re.escape(offset.said.removesuffix("后"))
    is_listed = not first_of_all and previous.endswith("后")
    again = re.search("[再隔]", offset.said) or re.search(
        f"(?:再|然后)[过等隔]?{words}" + ("" if is_listed else f"|{words}[之以]?后?再"), r.context
    )
    since, at = r.at(previous) if again else None, r.at(offset.text)
    return f"{since + (at - r.now):%Y-%m-%d %H:%M:%S}" if since and at else offset.text


def _beside(
    r: Reader, group: Group, event: str, days: int, clocks: list[Atom], atoms: list[Atom]
) -> list[Alarm]:
    """The alarms so many days from the event. A lead says it where no one date can."""
    value, clocks = r.parse(event), with_parts(clocks) or group.clocks
    day = r.day(event) or (r.now.date() if days > 0 and not event else None)
    if day and not (isinstance(value, Day | Instant) and value.doubt):
        date = Atom("day", say_full_date(day + timedelta(days=days)), "")
        own = Group([date], clocks)
        own = (
            lent_by_event(r, Group([], clocks), Group([date], group.clocks), True) if not days else None
        ) or own
        return [Alarm(spec) for spec in _specs(r, [own], [], "", None)]
    if days > 0 or not group.heads:
        r.skip(*of(atoms, "relative"), *clocks)
        return [Alarm("", -days * DAY_MINUTES)] if days <= 0 else []
    return [
        Alarm(spec, -days * DAY_MINUTES) for spec in _specs(r, [Group(group.heads, clocks)], atoms, "", None)
    ]


def _fits(r: Reader, routine: Atom, alarms: list[Alarm]) -> bool:
    """下班前 beside a morning hour is a second time, and no description of that one."""
    if not re.search("下班|放学|晚[饭餐]|睡", routine.text):
        return True
    values = [r.parse(alarm.spec) for alarm in alarms]
    hours = [value.at.hour for value in values if isinstance(value, Instant)]
    hours += [
        each.hour for value in values if isinstance(value, Repeat) for each in value.times + value.overnight
    ]
    return not hours or any(hour not in _MORNING for hour in hours)


def _checked(r: Reader, alarms: list[Alarm], atoms: list[Atom]) -> list[Alarm]:
    """Drops doubles, and lists the atoms that neither made nor agree with what is left."""
    rings: dict[object, Alarm] = {}
    for alarm in alarms:
        at = r.at(alarm.spec) if len(alarms) > 1 and alarm.lead_minutes is not None else None
        rings.setdefault(at - timedelta(minutes=alarm.lead_minutes or 0) if at else alarm, alarm)
    alarms = list(rings.values())
    for atom in of(atoms, "doses", "also", "routine", "vague", "off", "length", "unread"):
        value = r.parse(alarms[0].spec)
        repeat = value if isinstance(value, Repeat) else None
        if atom.kind == "doses" and repeat and not repeat.step_seconds:
            days = max(len(repeat.weekdays), len(repeat.monthdays) * max(len(repeat.months), 1), 1)
            is_daily = atom.text[1] in "天日"
            if atom.amount in (len(alarms), len(repeat.times + repeat.overnight) if is_daily else days):
                continue
            if "年" not in atom.text and not (repeat.time_said if is_daily else days > 1):
                r.skip(*of(atoms, *LIMITS, *CLOCKS, "range"))
                alarms = [Alarm(atom.text)]
                continue
        agrees = {
            "doses": repeat and (repeat.step_seconds or 0) * (atom.amount or 0) == DAY_MINUTES * 60,
            "also": repeat and (of(atom.inner, "off") or (repeat.unit == "day" and not repeat.only)),
            "routine": of(atoms, *CLOCKS, "window") and not of(atoms, "length") and _fits(r, atom, alarms),
            "off": atom.text == "午休" and of(atoms, "hour", "except"),
            "vague": of(atoms, "hour", "offset") or alarms[0].spec.endswith(atom.text),
        }
        if not agrees.get(atom.kind):
            r.skip(atom)
    if r.unread and re.match("每个?[月年](?:$|[早晚上中下])", alarms[0].spec):
        # The unread words most likely named the day, and today's would be a wrong guess.
        r.skip(*of(atoms, *HEADS, *CLOCKS))
        return [Alarm("", alarms[0].lead_minutes)]
    return alarms
