"""The part that an atom plays in the company of the others."""

import re
from dataclasses import replace

from chinese.timing.atoms import CLOCKS, DAY_MINUTES, HEADS, LIMITS, Atom, atoms_of, of
from chinese.timing.groups import MONTHDAY, Reader
from chinese.timing.words import NUMERAL, WEEKDAY
from chinese.wording import say_clock

_DAYS_IN = {"每周": WEEKDAY, "每月": MONTHDAY}
"""A bare cycle says nothing new beside one that names its days."""
_RUN_OF_DAYS = f"(?:{NUMERAL}|几|明后)天|{NUMERAL}个?(?:周|星期|礼拜)|[到至~假]|期间"


def settled(r: Reader, atoms: list[Atom], after: str) -> list[Atom]:
    if of(atoms, "window", "cycle"):
        atoms = [atoms_of(["每个整点"], r.now)[0] if atom.text == "整点" else atom for atom in atoms]
    has_a_next = not of(atoms, "cycle", "step", "doses") and any(
        re.search("[次回]", each.said) for each in of(atoms, "start")
    )
    for gap in (atom for atom in of(atoms, "length") if "隔" in atom.said or has_a_next):
        # By itself 隔十分钟 is a timer.
        if (
            of(atoms, "cycle", "doses", "window", *LIMITS)
            or "间" in gap.said
            or (gap.amount or 0) >= DAY_MINUTES
        ):
            at, every = atoms.index(gap), "每隔" if "隔" in gap.said else "每"
            atoms = [*atoms[:at], *atoms_of([every + gap.text], r.now), *atoms[at + 1 :]]
    if not of(atoms, "cycle", "step", "doses") and _implies_a_cycle(atoms):
        days = of(atoms, "day")
        monthly = days and all(re.fullmatch(MONTHDAY, day.text) for day in days)
        atoms = [Atom("cycle", "每月" if monthly else "每天", ""), *atoms]
    return [each for atom in atoms for each in _settled(r, atom, atoms, after)]


def _settled(r: Reader, atom: Atom, atoms: list[Atom], after: str) -> list[Atom]:
    hours, days, steps = of(atoms, *CLOCKS, "window"), of(atoms, *HEADS), of(atoms, "step")
    repeats = steps or of(atoms, "cycle", "doses")
    match atom.kind:
        case "start" | "end" if not repeats:
            return list(atom.inner)
        case "day" | "range" | "length" if repeats and atom.stray:
            # Beside a repeat, the unknown words may make it a start, an end or an exception.
            return [replace(atom, kind="unread")]
        case "window" if not steps:
            return [atom.inner[0]]
        case "doses" if not steps:
            unit = next((each for each in "周月年" if each in re.sub("星期|礼拜", "周", atom.text)), "天")
            return [Atom("cycle", f"每{unit}", atom.said), replace(atom, text=f"每{unit}{atom.amount}次")]
        case "length" if (hours or days) and re.search("[剩有差留倒前]", atom.said):
            return [replace(atom, kind="lead")]
        case "length" if atom.amount == len(of(atoms, "day")) * DAY_MINUTES > 0:
            return []
        case "length" if repeats:
            return [replace(atom, kind="lasting")]
        case "length" | "lasting" if not (repeats or hours or days) or re.search("[隔再]", atom.said):
            return [replace(atom, kind="offset", text=f"{atom.text}后")]
        case "cycle" if (days_in_it := _DAYS_IN.get(atom.text)) and any(
            re.search(days_in_it, each.text) for each in of(atoms, "cycle")
        ):
            return []
        case "hour" if steps and any(atom.text in window.text for window in of(atoms, "window")):
            return []
        case "same" if any(of(start.inner, *CLOCKS) for start in of(atoms, "start")):
            return []
        case "same" if not (hours or of(atoms, "lead", "relative")):
            return of(atoms_of([after], r.now), "hour") or atoms_of(
                [say_clock(r.now.time().replace(second=0))], r.now
            )
        case "offset" if len(atoms) > 1 and r.at(atom.text) == r.now:
            return []
        case "offset" if steps:
            return [replace(atom, kind="start", inner=(atom,))]
        # 每天提醒一次 only says how often, but 共1次 ends a repeat.
        case "count" if atom.amount == 1 and not (repeats and "共" in atom.text):
            return []
        case "count" if atom.amount == len(hours) and "共" not in atom.text:
            return []
    return [atom]


def _implies_a_cycle(atoms: list[Atom]) -> bool:
    """以后七点, 这三天晚上 and 八点，周末别叫 are daily, though no word says so."""
    days, has_hour = of(atoms, "day"), bool(of(atoms, *CLOCKS))
    if of(atoms, "henceforth") and (has_hour or days):
        return all(re.fullmatch(f"{WEEKDAY}|{MONTHDAY}", day.text) for day in days)
    if lasting := of(atoms, "lasting"):
        return has_hour or bool(of(atoms, *HEADS, "start")) or "连" in lasting[0].said
    are_weekdays = all(re.fullmatch(WEEKDAY, day.text) for day in days)
    return has_hour and are_weekdays and any(_needs_a_cycle(atom, atoms) for atom in atoms)


def _needs_a_cycle(atom: Atom, atoms: list[Atom]) -> bool:
    days, amount = of(atoms, "day"), atom.amount or 0
    match atom.kind:
        case "count":
            return bool(days) and amount > max(len(days), len(of(atoms, *CLOCKS, "lead")))
        case "length":
            return not days and amount > DAY_MINUTES and not re.search("[剩有差留倒前]", atom.said)
        case "range":
            return bool(re.search(_RUN_OF_DAYS, atom.text))
        case "start" | "end":
            return not of(atom.inner, *CLOCKS) and bool(re.search("[从起始]|到(?!期)|为止", atom.said))
    return atom.kind in ("except", "move")


def relative_days(atoms: list[Atom]) -> tuple[list[Atom], list[tuple[int, list[Atom]]]]:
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
