"""The time words of a follow-up about a reminder that exists."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from chinese.patterns import lazy_pattern
from chinese.times import whole_minutes
from chinese.timing.alarms import alarms_of
from chinese.timing.atoms import CLOCKS, HEADS, LIMITS, Atom, atoms_of, of, respelled
from chinese.timing.groups import Reader
from chinese.timing.repeats import limit_text
from chinese.timing.words import LENGTH
from chinese.workdays import STATUTORY, Workdays

_SOONER = lazy_pattern("(?<![之以])前|早(?![上晨])|[少减缩扣砍-]|去掉|拨快")
_LATER = lazy_pattern(r"(?<![今明每])晚(?!上)|[推延迟多加添续缓押再+]|(?<![然以最节])后(?![天第])|delay")
_SHIFT = lazy_pattern(rf"(?P<words>[^\d到成为每连点]{{1,8}}?)(?P<length>{LENGTH})(?![之以]?后|一[次回])")
_MOVING_TO = lazy_pattern("^.{0,2}?(?:[改挪推延调换移放迟后长短]|提[前早]?)[到至成为在]|(?<=^只)改")
_VERB = "[推延提][前后迟早长]|往[前后][推挪调延提]?"
_ONLY_ONCE = lazy_pattern("[只就仅光单]|[这那]一?[次回期]")


@dataclass(frozen=True)
class Change:
    spec: str = ""
    shift_minutes: int = 0
    # To follow a stored repeat's description. Those of a new cycle are in `spec` already.
    limits: tuple[str, ...] = ()
    lead_minutes: int = 0
    unread: tuple[str, ...] = ()


def read_change(
    pieces: Sequence[str], now: datetime, *, workdays: Workdays = STATUTORY, context: str = ""
) -> Change:
    """`spec` says no more than was said, since the reminder keeps the rest."""
    r, shift, rest = Reader(now, workdays, context), 0, list[str]()
    for piece in pieces:
        words = respelled(piece)
        # The verb that gives a length its direction may lie outside its piece.
        if re.fullmatch(LENGTH, words) and (
            verb := re.search(f"({_VERB})[了个 ,，]?{re.escape(piece)}", f"{context}|{''.join(pieces)}")
        ):
            words, rest = verb[1] + words, [each for each in rest if each != verb[1]]
            piece = words
        if found := _shift(words):
            shift += found[0]
            rest += found[1]
        else:
            rest.append(_MOVING_TO.sub("", piece))
    atoms = atoms_of(rest, now)
    # In 明晚这个点, the evening must not replace the hour.
    kept = ("part",) if of(atoms, "same") and of(atoms, "day") and not of(atoms, "hour") else ()
    atoms = [atom for atom in atoms if atom.kind not in ("same", "henceforth", "relative", *kept)]
    leads = [atom for atom in of(atoms, "lead") if atom.amount and re.search(LENGTH, atom.text)][:1]
    repeats = of(atoms, "cycle", "step", "doses")
    limits = [atom for atom in of(atoms, *LIMITS) if not repeats and _is_a_limit(atom, atoms)]
    # A day cannot confine a shift to one firing, and a window is nothing without its step.
    idle = [
        atom
        for atom in of(atoms, "lead", "window")
        if atom not in leads and not (atom.kind == "window" and repeats)
    ]
    idle += [
        atom for atom in of(atoms, "count") if re.search("[这那]一", atom.said) and not of(atoms, *HEADS)
    ]
    if (shift or leads) and not of(atoms, "hour") and any(map(_ONLY_ONCE.search, pieces)):
        idle += of(atoms, "day", "range", "part", "length")
    r.skip(*idle)
    atoms = [atom for atom in atoms if atom not in (*limits, *leads, *idle)]
    first, *others = alarms_of(r, atoms)
    r.unread += [alarm.spec for alarm in others]
    lead = sum(atom.amount or 0 for atom in leads)
    shift, lead = (shift, lead) if first.spec else (shift - lead, 0)
    if not (first.spec or shift or limits or r.unread):
        r.unread += pieces
    return Change(first.spec, shift, tuple(map(limit_text, limits)), lead, r.left_over(pieces))


def _shift(words: str) -> tuple[int, list[str]] | None:
    """The signed minutes, and the words around them. 提前十分钟 is left, since it may be a lead."""
    found = _SHIFT.search(words)
    if (
        not found
        or not (minutes := whole_minutes(found["length"]))
        or (re.search("假|再[过等隔]|再.*天", found[0]) and "推" not in found[0])
    ):
        return None
    direction = _SOONER.search(found["words"]) or _LATER.search(found["words"])
    if not direction or re.search("(?:提前|提早|^早|始前)[了个]?$", found["words"]):
        return None
    before = words[: found.start() + direction.start()]
    around = [before if re.search("[天日号周期拜晚早]", before) else "", words[found.end() :]]
    return -minutes if _SOONER.search(found["words"]) else minutes, [each for each in around if each[1:]]


def _is_a_limit(atom: Atom, atoms: list[Atom]) -> bool:
    if atom.kind == "count" and atom.amount == 1:
        return len(atoms) == 1 and bool(re.match("[只就](?!这)", atom.said))
    return atom.kind == "except" or not of(atom.inner, *CLOCKS, "offset")
