"""What a bare hour takes from the event that it is about, or from the reminder before it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from chinese.text import fold
from chinese.timing.atoms import CLOCKS, HEADS, LIMITS, Atom, atoms_of, glued, of
from chinese.timing.groups import Group, Reader, grouped, halves
from chinese.values import Day
from chinese.wording import say_full_date

_EVENING = 18
_SHORTLY = timedelta(hours=5)


def event_in(r: Reader, about: Sequence[str]) -> Group:
    """The first time in the content that is still to come, with a day if any has one."""
    atoms = [each for atom in atoms_of(about, r.now) for each in atom.inner[:2] or (atom,)]
    past = [atom for atom in atoms if isinstance(atom.value, Day) and atom.value.day < r.now.date()]
    groups = grouped([atom for atom in of(atoms, *HEADS, *CLOCKS) if atom not in past])
    group = next((each for each in groups if each.heads), groups[0])
    return Group(
        of(group.heads, "cycle")[:1] or of(group.heads, "day")[:1] or group.heads[:1], group.clocks[:1]
    )


def lent_by_event(r: Reader, own: Group, event: Group, surely: bool) -> Group | None:
    """The hours on the event's day and before it. In doubt it lends nothing, for an early ring does less harm."""
    day, hour = "".join(head.text for head in event.heads), own.clocks[0]
    if of(event.heads, "range") or not (day or event.clocks):
        return None
    at = r.at(glued(day, event.clocks[0].text)) if of(event.clocks, "hour") else None
    message = fold(r.context)
    comes_later = bool(day) and 0 <= message.find(fold(hour.said)) < message.find(
        day[:1] if day[0] in "今明每" else day
    )
    alone = r.at(hour.text)
    if at is None:
        tonight = alone and alone.date() == r.now.date() and alone.hour >= _EVENING and not halves(hour)
        if not surely and (comes_later or (tonight and not of(event.heads, "cycle"))):
            return None
        return Group(event.heads, own.clocks) if day else None
    day = day if r.day(day) == at.date() else say_full_date(at.date())
    clocks = []
    for clock in own.clocks:
        texts = [clock.text, *(text for _, text in halves(clock))]
        rings = {
            ring: text for text in texts[::-1] if (ring := r.at(glued(day, text))) and r.now < ring <= at
        }
        if not surely and (not rings or (comes_later and at - max(rings) > _SHORTLY)):
            return None
        clocks.append(replace(clock, text=rings[max(rings)], clock=None) if rings else clock)
    return Group([Atom("day", day, day)], clocks)


def lent_by_previous(r: Reader, own: Group, atoms: list[Atom], after: str) -> tuple[str, datetime | None]:
    """Gives `own` the day or the cycle of `after`. Returns those words, and the time that a bare hour follows."""
    previous = atoms_of([after], r.now)
    group, at = grouped(previous)[0], r.at(after)
    words = "".join(head.text for head in group.heads)
    if own.heads or not own.clocks or of(previous, "step", "offset") or of(atoms, "step"):
        return words, None
    if of(group.heads, "cycle"):
        own.heads = group.heads
        atoms += [] if of(atoms, *LIMITS) else of(previous, *LIMITS)
        if group.clocks and (last := r.at(glued("明天", group.clocks[-1].text))) and last.hour >= 12:
            later = [text for seconds, text in halves(own.clocks[0])[1:] if seconds > last.hour * 3600]
            own.clocks[0] = replace(own.clocks[0], text=later[0]) if later else own.clocks[0]
    elif words and (day := r.day(after)) and day != r.now.date():
        own.heads = [Atom("day", words if r.day(words) == day else say_full_date(day), words)]
    return words, at
