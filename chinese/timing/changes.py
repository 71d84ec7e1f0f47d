"""The time words of a follow-up about a reminder that exists."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from chinese.patterns import lazy_pattern
from chinese.text import fold
from chinese.times import whole_minutes
from chinese.timing.alarms import alarms_of
from chinese.timing.atoms import CLOCKS, HEADS, LIMITS, atoms_of, of
from chinese.timing.groups import Reader
from chinese.timing.repeats import limit_text
from chinese.timing.words import LENGTH
from chinese.workdays import STATUTORY, Workdays

_SHIFT = lazy_pattern(
    "(?:(?P<sooner>[往向朝]前|[调改]早|前移|[少减缩])|推|[往向朝]后|(?<![今明每])晚|[延迟多加]|后[移挪]|再(?![过等隔提]))"
    rf"[^\d到每前早连]{{0,3}}?(?P<length>{LENGTH})(?![之以]?后|一次)"
)
_MOVING_TO = lazy_pattern("^.{0,2}?(?:[改挪推延调换移放迟后]|提前|提早)[到至成为在]")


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
    r, shift, rest = Reader(now, workdays, context), 0, []
    for piece in pieces:
        if (
            (found := _SHIFT.search(fold(piece)))
            and (minutes := whole_minutes(found["length"]))
            and "假" not in piece
        ):
            shift += -minutes if found["sooner"] else minutes
            rest += [each for each in (piece[: found.start()], piece[found.end() :]) if len(each) > 1]
        else:
            rest.append(_MOVING_TO.sub("", piece))
    atoms = [atom for atom in atoms_of(rest, now) if atom.kind not in ("same", "henceforth", "relative")]
    leads = [atom for atom in of(atoms, "lead") if atom.amount and re.search(LENGTH, atom.text)][:1]
    r.skip(*(atom for atom in of(atoms, "lead") if atom not in leads))
    limits = []
    if not of(atoms, "cycle", "step", "doses"):
        limits = [
            atom
            for atom in of(atoms, *LIMITS)
            if atom.kind == "except" or not of(atom.inner, *CLOCKS, "offset")
        ]
    atoms = [atom for atom in atoms if atom.kind != "lead" and atom not in limits]
    first, *others = alarms_of(r, atoms)
    lead = sum(atom.amount or 0 for atom in leads)
    r.unread += [alarm.spec for alarm in others]
    is_lead = bool(first.spec and (of(atoms, *CLOCKS) or lead % 1440) and of(atoms, *HEADS, *CLOCKS))
    texts = tuple(limit_text(limit) for limit in limits)
    return Change(first.spec, shift if is_lead else shift - lead, texts, lead * is_lead, tuple(r.unread))
