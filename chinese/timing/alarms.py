"""From the atoms of one reminder to its alarms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from chinese.repeat import Repeat
from chinese.timing.atoms import CLOCKS, DAY_MINUTES, HEADS, LIMITS, Atom, atoms_of, of, respelled
from chinese.timing.borrowing import event_in, lent_by_event, lent_by_previous
from chinese.timing.groups import MONTHDAY, Group, Reader, continued, days_of, following, grouped, with_parts
from chinese.timing.repeats import BARE_CYCLE, DAILY, repeat_specs
from chinese.timing.words import MARKED, NUMERAL, WEEKDAY
from chinese.values import Day, Instant
from chinese.wording import say_clock, say_full_date
from chinese.workdays import STATUTORY, Workdays

_RUN_OF_DAYS = f"(?:{NUMERAL}|几|明后)天|{NUMERAL}个?(?:周|星期|礼拜)|[到至~假]|期间"


@dataclass(frozen=True)
class Alarm:
    """An empty `spec` says that no time was given. A lead of None has to be asked about."""

    spec: str
    lead_minutes: int | None = 0


@dataclass(frozen=True)
class Timing:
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
    if len(pieces) == 1 and not (about or after):
        text = respelled(pieces[0])
        if not (MARKED.search(text) or re.search("以后|[今往]后|、", text)) and r.parse(text):
            return Timing((Alarm(text),), ())
    return Timing(tuple(alarms_of(r, atoms_of(pieces, now), about, after)), tuple(r.unread))


def alarms_of(r: Reader, atoms: list[Atom], about: Sequence[str] = (), after: str = "") -> list[Alarm]:
    atoms, relatives = _relative_days(_settled(r, atoms, after))
    leads, groups = [atom.amount for atom in of(atoms, "lead")], grouped(atoms)
    first, event = groups[0], event_in(r, about)
    is_bare = not (first.heads or first.clocks or of(atoms, "offset", "step"))
    if is_bare and (leads or relatives):
        groups[0] = event if event.heads or event.clocks else grouped(atoms_of([after], r.now))[0]
    elif len(first.heads) == 1 and re.fullmatch(BARE_CYCLE, first.heads[0].text):
        first.heads += of(event.heads, "day")
    elif first.clocks and not first.heads and not of(atoms, "step"):
        groups[0] = lent_by_event(r, first, event, bool(leads)) or first
    elif leads and not first.clocks and first.heads and event.clocks and not event.heads:
        first.clocks = event.clocks
    earlier, since = lent_by_previous(r, groups[0], atoms, after) if groups[0] is first else ("", None)
    specs = _specs(r, groups, atoms, earlier, since)
    for offset in of(atoms, "offset"):
        specs.append(_offset(r, offset, specs[-1] if specs else after))
    if not specs and (vague := of(atoms, "vague")):
        specs = [vague[0].text]
    rings_itself = not relatives or any(days > 0 for days, _ in relatives)
    alarms = [Alarm(spec, lead) for spec in specs or [""] for lead in leads or [0] * rings_itself]
    for days, clocks in relatives:
        alarms += _beside(r, groups[0], specs[0] if specs else "", days, clocks, atoms)
    return _checked(r, alarms, atoms)


def _settled(r: Reader, atoms: list[Atom], after: str) -> list[Atom]:
    """Atoms whose part depends on their company get it here."""
    has_hour = bool(of(atoms, *CLOCKS, "window"))
    repeats = bool(of(atoms, "cycle", "step", "doses"))
    if not repeats and _implies_a_cycle(atoms):
        days = of(atoms, "day")
        monthly = days and all(re.fullmatch(MONTHDAY, day.text) for day in days)
        atoms, repeats = [replace(DAILY, text="每月") if monthly else DAILY, *atoms], True
    settled: list[Atom] = []
    for atom in atoms:
        match atom.kind:
            case "start" | "end" if not repeats:
                settled += atom.inner
            case "window" if not of(atoms, "step"):
                settled.append(atom.inner[0])
            case "doses" if not of(atoms, "step"):
                unit = next((each for each in "周月年" if each in re.sub("星期|礼拜", "周", atom.text)), "天")
                settled += [Atom("cycle", f"每{unit}", atom.said), atom]
            case "length" if repeats:
                settled.append(replace(atom, kind="lasting"))
            case "length" | "lasting" if not (repeats or has_hour or of(atoms, *HEADS)):
                text = f"{atom.text}后"
                settled.append(replace(atom, kind="offset", text=text))
            case "same" if not (has_hour or of(atoms, "lead", "relative")):
                settled += of(atoms_of([after], r.now), "hour") or atoms_of(
                    [say_clock(r.now.time().replace(second=0))], r.now
                )
            case "offset" if len(atoms) > 1 and r.at(atom.text) == r.now:
                pass
            case "offset" if of(atoms, "step"):
                settled.append(replace(atom, kind="start", inner=(atom,)))
            case "count" if atom.amount == 1 or (
                atom.amount == len(of(atoms, *CLOCKS)) and "共" not in atom.text
            ):
                pass
            case _:
                settled.append(atom)
    return settled


def _implies_a_cycle(atoms: list[Atom]) -> bool:
    """以后七点, 这三天晚上 and 八点，周末别叫 are daily, though no word says so."""
    days, has_hour = of(atoms, "day"), bool(of(atoms, *CLOCKS))
    if of(atoms, "henceforth") and (has_hour or days):
        return all(re.fullmatch(f"{WEEKDAY}|{MONTHDAY}", day.text) for day in days)
    if len(days) > 2 and all(re.fullmatch(WEEKDAY, day.text) for day in days):
        return True
    if of(atoms, "lasting"):
        return has_hour or bool(days) or bool(of(atoms, "start")) or "连" in of(atoms, "lasting")[0].said
    return (has_hour and not days) and any(
        atom.kind == "except"
        or (atom.kind == "length" and (atom.amount or 0) > DAY_MINUTES)
        or (atom.kind == "range" and re.search(_RUN_OF_DAYS, atom.text))
        or (
            atom.kind in ("start", "end")
            and not of(atom.inner, *CLOCKS)
            and re.search("[从起到始]|为止", atom.said)
        )
        for atom in atoms
    )


def _relative_days(atoms: list[Atom]) -> tuple[list[Atom], list[tuple[int, list[Atom]]]]:
    """Takes out each 当天 or 提前两天 that has hours of its own, as the days from the event and those hours."""
    rest: list[Atom] = []
    relatives: list[tuple[int, list[Atom]]] = []
    taking: list[Atom] | None = None
    for atom in atoms:
        if atom.kind in CLOCKS and taking is None and rest and rest[-1].kind in ("lead", "relative"):
            taking, event_has_hour = [], bool(of(rest, "hour"))
            while rest and (days := _days_away(rest[-1])) is not None:
                relatives.append((days, taking))
                rest.pop()
                if event_has_hour:
                    break
            if not any(clocks is taking for _, clocks in relatives):
                relatives += [(0, taking)] * event_has_hour
                taking = taking if event_has_hour else None
        taking = taking if atom.kind in CLOCKS else None
        (rest if taking is None else taking).append(atom)
    relatives += [(1, []) for atom in of(rest, "relative") if atom.amount]
    rest = [
        replace(atom, kind="lead") if atom.kind == "relative" and not atom.amount else atom for atom in rest
    ]
    return rest, sorted(relatives, key=lambda each: each[0])


def _days_away(atom: Atom) -> int | None:
    if atom.kind == "lead" and atom.amount and not atom.amount % DAY_MINUTES:
        return -atom.amount // DAY_MINUTES
    return atom.amount if atom.kind == "relative" else None


def _specs(
    r: Reader, groups: list[Group], atoms: list[Atom], earlier: str, since: datetime | None
) -> list[str]:
    specs: list[str] = []
    others, repeats = of(atoms, *LIMITS, "step", "window"), False
    for group in groups:
        goes_on = any(continued(earlier, day.text).startswith("每") for day in group.heads)
        if of(group.heads, "cycle") or of(atoms, "step") or goes_on:
            specs += repeat_specs(r, group, others, earlier)
            earlier, repeats = re.sub("^从.*?，", "", specs[-1]), True
            continue
        for day in days_of(r, group.heads, earlier) or [""] * bool(group.clocks):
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
        r.skip(
            *(
                each
                for each in others
                if not (
                    each.kind == "count" and each.amount in (len(specs), len(of(atoms, "lead", "offset")))
                )
            )
        )
    return specs


def _offset(r: Reader, offset: Atom, previous: str) -> str:
    """再过十分钟 counts from the time before it."""
    words = re.escape(offset.said.removesuffix("后"))
    again = "再" in offset.said or re.search(f"(?:再|然后)[过等隔]?{words}|{words}[之以]?后?再", r.context)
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
            if (len(repeat.times + repeat.overnight) if is_daily else days) == atom.amount:
                continue
            if not (repeat.time_said if is_daily else days > 1):
                r.skip(*of(atoms, *LIMITS, *CLOCKS, "range"))
                alarms = [
                    Alarm(f"{'每天' if is_daily else '每月' if '月' in atom.text else '每周'}{atom.amount}次")
                ]
                continue
        agrees = {
            "doses": repeat and (repeat.step_seconds or 0) * (atom.amount or 0) == DAY_MINUTES * 60,
            "also": repeat and (of(atom.inner, "off") or (repeat.unit == "day" and not repeat.only)),
            "routine": of(atoms, *CLOCKS, "window") and not of(atoms, "length"),
            "vague": of(atoms, "hour", "offset") or alarms[0].spec == atom.text,
        }
        if not agrees.get(atom.kind):
            r.skip(atom)
    return alarms
