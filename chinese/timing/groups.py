"""Which hours belong to which days."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from chinese.grammar.setting import TimeValue
from chinese.times import parse_time
from chinese.timing.atoms import CLOCKS, HEADS, Atom, glued, of, respelled
from chinese.timing.words import NUMERAL, WEEKDAY
from chinese.values import Day, Instant
from chinese.wording import WEEKDAY_NAMES
from chinese.workdays import Workdays

MONTHDAY = f"{NUMERAL}+[号日]"
_SHORTEST_TIME, _LONGEST_SPEC = 2, 100


@dataclass
class Reader:
    """What texts are read against, and the words that have found no use so far."""

    now: datetime
    workdays: Workdays
    context: str
    unread: list[str] = field(default_factory=list)
    _known: dict[str, TimeValue | None] = field(default_factory=dict)

    def parse(self, text: str) -> TimeValue | None:
        if text not in self._known and 0 < len(text) <= _LONGEST_SPEC:
            self._known[text] = parse_time(text, self.now, workdays=self.workdays, context=self.context)
        return self._known.get(text)

    def at(self, text: str) -> datetime | None:
        return value.at if isinstance(value := self.parse(text), Instant) else None

    def day(self, text: str) -> date | None:
        value = self.parse(text)
        return (
            value.day if isinstance(value, Day) else value.at.date() if isinstance(value, Instant) else None
        )

    def left_over(self, pieces: Sequence[str]) -> tuple[str, ...]:
        """The unread words, as whole pieces where none of a piece was used or it was respelled."""
        found = dict.fromkeys(self.unread)
        for piece in pieces if found else ():
            text = respelled(piece)
            parts = [each for each in found if each in text]
            rest = re.sub("|".join(map(re.escape, parts)), "", text)
            if len(rest) < _SHORTEST_TIME or not all(each in "|".join(pieces) for each in parts):
                found = {piece if each in parts else each: None for each in found}
        return tuple(found)

    def skip(self, *atoms: Atom) -> None:
        self.unread += [atom.said for atom in atoms]


@dataclass
class Group:
    heads: list[Atom] = field(default_factory=list)
    clocks: list[Atom] = field(default_factory=list)


def grouped(atoms: Sequence[Atom]) -> list[Group]:
    """Days take the hours that follow them, or those before them if the hours were said first."""
    groups = [Group()]
    for atom in of(atoms, *HEADS, *CLOCKS):
        if atom.kind in HEADS and groups[-1].clocks:
            groups.append(Group())
        (groups[-1].heads if atom.kind in HEADS else groups[-1].clocks).append(atom)
    last = groups[-1]
    if len(groups) > 1 and not groups[0].heads and not of(last.clocks, "hour"):
        groups = [Group(late.heads, early.clocks) for early, late in itertools.pairwise(groups)]
        groups[-1].clocks += last.clocks
    elif (
        len(groups) > 1
        and not last.clocks
        and (of(groups[-2].clocks, "hour") or any(of(each.heads, "cycle") for each in groups))
    ):
        groups.pop()
        for group in groups if of(last.heads, "cycle") else groups[-1:]:
            group.heads += last.heads
    for group in groups[:-1]:
        # In 今晚和明晚十点, the hour is that of both evenings.
        is_only_a_part = [clock.kind for clock in group.clocks] == ["part"]
        if is_only_a_part and last.clocks[1:] and group.clocks[0].text == last.clocks[0].text:
            group.clocks = last.clocks
    return [Group(group.heads, with_parts(group.clocks)) for group in groups]


def with_parts(clocks: list[Atom]) -> list[Atom]:
    """A part of the day that was said apart from its hour joins it."""
    parts, hours = of(clocks, "part"), of(clocks, "hour")
    if not (parts and hours):
        return clocks
    if len(hours) == 1 and hours[0].clock and not hours[0].clock.part:
        hours *= len(parts)
    alone = []
    for index, part in enumerate(parts):
        joined = [(at, both) for at, hour in enumerate(hours) if (both := _in_part(part, hour))]
        if joined:
            at, both = next((each for each in joined if each[0] >= index), joined[0])
            hours[at] = both
        else:
            alone.append(part)
    return [*alone, *hours] if clocks[0].kind == "part" else [*hours, *alone]


def _in_part(part: Atom, hour: Atom) -> Atom | None:
    assert part.clock and part.clock.part and hour.clock and hour.clock.hour is not None  # noqa: PT018
    span, own, said = part.clock.part, hour.clock.part, hour.clock.hour
    if own or said > 12:
        return hour if abs((own.usual if own else said) - span.usual) <= (2 if own else 4) else None
    if span.earliest + (said - span.earliest) % 12 > span.ends + (0 if span.usual == 12 else 3):
        return None
    return replace(hour, text=part.text + hour.text, clock=replace(hour.clock, part=span))


def halves(hour: Atom) -> list[tuple[int, str]]:
    """The two readings of a bare hour, as seconds since midnight and in words. Any other has none."""
    clock = hour.clock
    if not clock or clock.part or clock.exact or not clock.hour or clock.hour >= 12:
        return []
    seconds, late = clock.hour * 3600 + clock.seconds, "下午" if clock.hour < 6 else "晚上"
    return [(seconds, "早上" + hour.text), (seconds + 12 * 3600, late + hour.text)]


def following(r: Reader, day: str, hour: Atom, earlier: datetime | None) -> str:
    """A bare hour stays in the half of the day of the one before it, if that keeps the order."""
    own = glued(day, hour.text)
    if earlier and (readings := halves(hour)):
        seconds, text = readings[earlier.hour >= 12]
        if seconds > earlier.hour * 3600 + earlier.minute * 60 and r.at(day + text) != r.at(own):
            return day + text
    has_passed = earlier and earlier.date() > r.now.date() and (r.at(own) or earlier) < r.now
    return hour.text if has_passed else own


def continued(earlier: str, day: str) -> str:
    """After 下周二 a bare 周四 is next week's too, and after 每月10号 a bare 15号 is every month's."""
    if day == "周末" and re.match("每|工作日", earlier):
        return "每周末"
    for bare, before in ((WEEKDAY, "(?![这本]).*?"), (MONTHDAY, ".*?月")):
        if re.fullmatch(bare, day) and (prefix := re.match(f"({before})的?{bare}", earlier)):
            return prefix[1] + day
    return day


def days_of(r: Reader, heads: list[Atom], earlier: str) -> list[str]:
    """One text for each day that is meant. A weekday beside a date only describes it."""
    dates = [
        atom.value.day for atom in heads if isinstance(atom.value, Day) and not re.search(WEEKDAY, atom.text)
    ]
    texts: list[str] = []
    for index, atom in enumerate(heads):
        if re.search(f"{WEEKDAY}$", atom.text) and len(dates) == 1 and len(heads) == 2:
            if atom.text[-1].replace("天", "日") == WEEKDAY_NAMES[dates[0].weekday()]:
                continue
            if re.search(MONTHDAY, heads[1 - index].text):
                r.skip(atom)
                continue
        if index and texts and heads[index - 1].kind == "range" and r.day(texts[-1] + atom.text):
            texts[-1] += atom.text
        else:
            texts.append(continued(texts[-1] if texts else earlier, atom.text))
    return texts
