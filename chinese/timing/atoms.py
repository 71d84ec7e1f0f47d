"""Cuts the pieces of a message into atoms: days, hours, cycles, leads, limits and the like."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Literal

from chinese.grammar.clocks import CLOCK, Clock
from chinese.grammar.sentences import Search
from chinese.grammar.setting import TimeValue
from chinese.numerals import parse_number
from chinese.repeat import Repeat
from chinese.text import fold
from chinese.times import find_durations, find_times, whole_minutes
from chinese.timing import words
from chinese.values import Day, DayRange, Instant, Unclear
from chinese.wording import say_clock, say_full_date

DAY_MINUTES = 1440
HEADS, CLOCKS = ("day", "range", "cycle"), ("hour", "part")
LIMITS = ("start", "end", "lasting", "count", "except", "move")

_DEFAULT_LEAD, _LONGEST_LEAD = 10, 366 * DAY_MINUTES
_LONGEST_LOOSE, _LONGEST_STRAY = 4, 2
_CLOCK_SEARCH = Search(CLOCK)


@dataclass(frozen=True, slots=True)
class Atom:
    kind: str
    # As the grammar reads it, and as the member said it.
    text: str
    said: str
    value: TimeValue | None = None
    clock: Clock | None = None
    # Minutes of a length or a lead, days of a relative day, or a number of times.
    amount: int | None = None
    inner: tuple["Atom", ...] = ()
    # Words that we do not know followed it.
    stray: bool = False


def of(atoms: Sequence[Atom], *kinds: str) -> list[Atom]:
    return [atom for atom in atoms if atom.kind in kinds]


def glued(*texts: str) -> str:
    """A space keeps 周二 and 十点 from becoming 二十点."""
    return re.sub(f"(?<={words.NUMERAL})\0+(?={words.NUMERAL})", " ", "\0".join(texts)).replace("\0", "")


def role_of(piece: str, now: datetime) -> Literal["hour", "day", "cycle", "lead", "limit", "other"]:
    """An "hour" can open a reminder by itself, and the others qualify one. 前一晚9点 is a lead."""
    atoms = atoms_of([piece], now)
    if of(atoms, "lead", "relative"):
        return "lead"
    if of(atoms, *CLOCKS, "offset", "length", "window", "vague", "routine"):
        return "hour"
    if of(atoms, "cycle", "step", "doses", "henceforth"):
        return "cycle"
    return "day" if of(atoms, *HEADS) else "limit" if of(atoms, *LIMITS, "also") else "other"


def atoms_of(pieces: Sequence[str], now: datetime) -> list[Atom]:
    """A piece that means nothing by itself is tried together with the one before it."""
    clauses: list[str] = []
    for clause in (
        each.strip() for piece in pieces for each in re.split("[,，;；。\n]", piece) if each.strip()
    ):
        month = re.fullmatch(f"(.*月)初?{words.NUMERAL}+[号日]?", clauses[-1]) if clauses else None
        if month and re.fullmatch(f"{words.NUMERAL}+", clause):
            clauses.append(month[1] + clause)
            continue
        if clauses and (_is_loose(clauses[-1], now) or _is_loose(clause, now)):
            orders = [clauses[-1] + clause, *[clause + clauses[-1]] * clause.endswith("历")]
            apart = len(_cut(clauses[-1], now)) + max(len(_cut(clause, now)), 1)
            fewer = (each for each in orders if len(_cut(each, now)) < apart)
            if whole := [each for each in fewer if not of(_cut(each, now), "unread", "verb")]:
                clauses[-1] = whole[0]
                continue
        clauses.append(clause)
    return [atom for clause in clauses for atom in _cut(clause, now) if atom.kind != "verb"]


def _is_loose(clause: str, now: datetime) -> bool:
    atoms = _cut(clause, now) if len(clause) <= _LONGEST_LOOSE else None
    return clause == "提前" or (atoms is not None and all(atom.kind in ("unread", "count") for atom in atoms))


def respelled(piece: str) -> str:
    text = fold(piece)
    for pattern, replacement in words.RESPELLED:
        text = pattern.sub(replacement, text)
    return text


@lru_cache(maxsize=64)
def _cut(clause: str, now: datetime) -> tuple[Atom, ...]:
    cells = list(_scan(respelled(clause), words.MARKED, lambda rest: _times(rest, now)))
    shape = "".join(cell.text if cell.kind == "word" else words.LETTERS.get(cell.kind, "X") for cell in cells)
    atoms, at = [], 0
    for found in words.ROLES.finditer(shape):
        atoms += [
            *cells[at : found.start()],
            *_with_role(found.lastgroup or "", cells[found.start() : found.end()]),
        ]
        at = found.end()
    atoms += cells[at:]
    runs = "".join(atom.text if atom.kind == "word" else "\0" for atom in atoms).split("\0")
    left = {run: rest for run in runs if (rest := words.PADDING.sub("", run))}
    atoms = [atom for atom in atoms if atom.kind not in ("word", "first", "last")]
    if (left and not atoms) or any(map(words.DENYING.search, left)):
        return (Atom("unread", clause, clause),)
    telling = [
        run
        for run, rest in left.items()
        if len(rest) > _LONGEST_STRAY or run[-1] == "的" or words.TELLING.search(rest)
    ]
    if left:
        atoms = [replace(atom, stray=runs[-1] in left or atom.kind == "length") for atom in atoms]
    if len(atoms) == 1 and not telling:
        atoms = [replace(atoms[0], said=clause)]
    return (*atoms, *(Atom("unread" if run in telling else "verb", run, run.strip("的 、")) for run in left))


def _with_role(role: str, cells: list[Atom]) -> list[Atom]:
    said, inner = "".join(cell.said for cell in cells), [cell for cell in cells if cell.kind != "word"]
    if role in ("leads", "idle"):
        return [replace(atom, kind="lead") for atom in inner]
    if role in ("lasting", "length"):
        return [
            replace(inner[0], kind=role if (inner[0].amount or 0) >= DAY_MINUTES else "length", said=said)
        ]
    inner = of(inner, *HEADS, *CLOCKS, "offset", "off")
    if role == "until" and inner[0].kind == "hour":
        return [Atom("except", f"{inner[0].text}到早上6点", said)]
    texts = [atom.text for atom in (of(inner, *CLOCKS) or inner if role == "except" else inner)]
    if role == "window" or (role == "except" and of(inner, *CLOCKS) and re.search("[到至~-]", said)):
        return [Atom(role, "到".join(texts), said, inner=tuple(inner))]
    text = "、".join(texts) if role == "except" else glued(*texts)
    return [Atom("end" if role == "until" else role, text, said, inner=tuple(inner))]


def _scan(text: str, pattern: re.Pattern[str], rest: Callable[[str], Iterator[Atom]]) -> Iterator[Atom]:
    at = 0
    for found in pattern.finditer(text):
        yield from rest(text[at : found.start()])
        kind, at = found.lastgroup or "", found.end()
        yield Atom(kind, found[0], found[0], amount=_amount(kind, found[0]))
    yield from rest(text[at:])


def _amount(kind: str, text: str) -> int | None:
    if kind == "relative":
        return int(text in ("第二天", "次日"))
    if kind in ("count", "doses"):
        return parse_number(re.findall(f"{words.NUMERAL}+", text)[-1])
    if kind != "lead":
        return None
    if length := re.search(words.LENGTH, text):
        minutes = whole_minutes(length[0])
        return None if (minutes or 0) > _LONGEST_LEAD else minutes
    return _DEFAULT_LEAD if text in ("提前", "提早") else None if re.search("[提早]", text) else 0


def _times(text: str, now: datetime) -> Iterator[Atom]:
    at = 0
    for found in find_times(text, now) if text else ():
        yield from _scan(text[at : found.span[0]], words.UNMARKED, _lengths)
        yield from _day_and_hours(found.text, found.value, now)
        at = found.span[1]
    yield from _scan(text[at:], words.UNMARKED, _lengths)


def _day_and_hours(text: str, value: TimeValue, now: datetime) -> list[Atom]:
    if value == Unclear("vague") and "假" in text:
        return [Atom("off", text, text)]
    if value == Unclear("vague") or (isinstance(value, Instant) and value.is_offset):
        return [Atom("offset" if isinstance(value, Instant) else "vague", text, text, value)]
    atoms, at = [], 0
    # The weekday is hidden, or 周四十点 and 周一早上 would lose theirs to the clock.
    for start, end, clock in _CLOCK_SEARCH.matches(re.sub("(?<=[周期拜])[一二三四五六](?!点)", "日", text)):
        hour = text[start:end]
        atoms += [
            *_times(text[at:start], now),
            Atom("part" if clock.hour is None else "hour", hour, hour, clock=clock),
        ]
        at = end
    atoms += _times(text[at:], now) if atoms else ()
    if isinstance(value, Instant) and (
        not atoms or (value.day_said and of(atoms, "word") and not of(atoms, *HEADS))
    ):
        # One word holds both the day and the hour, so they are spelled out.
        day, hour = value.at.date(), say_clock(value.at.time())
        days = [Atom("day", say_full_date(day), text, Day(day))] * value.day_said
        return [*days, *_times(hour if value.hour_said else hour[:2], now)]
    if atoms:
        return atoms
    if isinstance(value, Repeat):
        return [Atom("step" if value.step_seconds else "cycle", text, text, value)]
    if re.fullmatch(f"{words.WEEKDAY}[到至~-]{words.WEEK}?.", text):
        return [Atom("cycle", f"每{text}", text)]
    if isinstance(value, DayRange) and (until := re.match("(?:一?直|截止?)?[到至]", text)):
        return [*_lengths(until[0]), *_times(text[until.end() :], now)]
    return [Atom("range" if isinstance(value, DayRange) else "day", text, text, value)]


def _lengths(text: str) -> Iterator[Atom]:
    at = 0
    for found in find_durations(text) if text else ():
        yield from (Atom("word", each, each) for each in text[at : found.span[0]])
        length, at = text[slice(*found.span)], found.span[1]
        yield Atom("length", length, length, amount=found.length // timedelta(minutes=1))
    yield from (Atom("word", each, each) for each in text[at:])
