"""Works out the sums that a line's figures make, once each has its part."""

import re
from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from chinese.patterns import lazy_pattern
from services.ledger.parsing.figures import Figure

_STOP = lazy_pattern(r"[,;。、!\n]")
_JOINT = lazy_pattern("另外|还有|然后|顺便|[又再]")
_PLUS = lazy_pattern(r" ?(?:\+|加上?)? ?")
_PER_STOP = 6
"""Characters. A figure beyond a comma is so much further off."""


class Role(StrEnum):
    """The values are tags in the labelled sentences, where a booked figure has its kind's."""

    BOOKED = "$"
    COUNT = "n"
    LESS = "d"
    """A coupon still to be taken off, or change given back."""
    RATE = "k"
    HEADS = "q"
    ASIDE = "-"


class Sum(NamedTuple):
    booked: Figure
    fen: int
    """Zero if the figures come to nothing that could be paid."""
    span: tuple[int, int]
    """The words that are about it. The sums of a line tile it."""
    working: str = ""
    """How it came about, as in 120×7, if it was not said outright."""


def sums_of(folded: str, figures: Sequence[Figure], roles: Sequence[Role]) -> list[Sum]:
    parts = list(zip(figures, roles, strict=True))
    groups: dict[Figure, list[tuple[Figure, Role]]] = {}
    for figure in (figure for figure, role in parts if role is Role.BOOKED):
        latest = next(reversed(groups), None)
        # 18+6.5 is one entry.
        if latest and _is_added(folded, [latest, *(f for f, _ in groups[latest])][-1], figure):
            groups[latest].append((figure, Role.BOOKED))
        else:
            groups[figure] = []
    for figure, role in parts:
        if groups and role not in (Role.BOOKED, Role.ASIDE):
            groups[_nearest(folded, figure, role, groups)].append((figure, role))
    extents = [
        (min(f.start for f, _ in [(booked, 0), *rest]), max(f.end for f, _ in [(booked, 0), *rest]))
        for booked, rest in groups.items()
    ]
    sums_lead = (
        bool(extents) and not folded[: extents[0][0]].strip() and bool(folded[extents[-1][1] :].strip())
    )
    cuts = [_cut(folded, end, max(start, end), sums_lead) for (_, end), (start, _) in pairwise(extents)]
    spans = pairwise([0, *cuts, len(folded)])
    return [
        Sum(booked, _worked_out(booked, rest), span, _working(booked, rest))
        for (booked, rest), span in zip(groups.items(), spans, strict=False)
    ]


def _is_added(folded: str, one: Figure, other: Figure) -> bool:
    gap = folded[one.end : other.start]
    return bool(_PLUS.fullmatch(gap) and (gap.strip() or folded[other.start] == "+"))


def _nearest(
    folded: str, figure: Figure, role: Role, groups: dict[Figure, list[tuple[Figure, Role]]]
) -> Figure:
    def distance(booked: Figure) -> tuple[bool, int]:
        between = folded[min(figure.end, booked.end) : max(figure.start, booked.start)]
        # A reduction follows its price, and a price has one count as long as another price has none.
        is_unlikely = (
            any(role is other for _, other in groups[booked])
            if role is Role.COUNT
            else booked.start > figure.start
        )
        return is_unlikely and role is not Role.COUNT, len(between) + _PER_STOP * (
            len(_STOP.findall(between)) + is_unlikely
        )

    return min(groups, key=distance)


def _worked_out(booked: Figure, rest: list[tuple[Figure, Role]]) -> int:
    fen = Fraction(booked.amount.fen)
    for figure, role in _in_order(rest):
        if role is Role.BOOKED:
            fen += figure.amount.fen
        elif role is Role.LESS:
            fen -= figure.amount.fen
        elif role is Role.HEADS:
            fen /= figure.factor or 1
        else:
            fen *= figure.factor
    return max(0, int(fen + Fraction(1, 2)))


def _working(booked: Figure, rest: list[tuple[Figure, Role]]) -> str:
    said, is_a_sum = _plain(Fraction(booked.amount.fen, 100)), False
    for figure, role in _in_order(rest):
        adds = role in (Role.BOOKED, Role.LESS)
        said = f"({said})" if is_a_sum and not adds else said
        said += _SIGNS[role] + _plain(Fraction(figure.amount.fen, 100) if adds else figure.factor)
        is_a_sum = adds
    return said if rest else ""


def _plain(number: Fraction) -> str:
    return f"{float(number):.2f}".rstrip("0").rstrip(".")


def _in_order(rest: list[tuple[Figure, Role]]) -> list[tuple[Figure, Role]]:
    """Counts come first, then the reductions in the order in which they were said, and then the sharing."""
    return sorted(rest, key=lambda part: (_ORDER[part[1]], part[0].start))


_SIGNS = {Role.BOOKED: "+", Role.COUNT: "×", Role.LESS: "-", Role.RATE: "×", Role.HEADS: "÷"}
_ORDER = {Role.BOOKED: 0, Role.COUNT: 1, Role.LESS: 2, Role.RATE: 2, Role.HEADS: 3}


def _cut(folded: str, start: int, end: int, sums_lead: bool) -> int:
    """Where the words between two sums change from the first one's to the second one's."""
    stops = [stop.start() for stop in _STOP.finditer(folded, start, end)]
    if strong := [at for at in stops if folded[at] in ";。\n"]:
        return strong[0]
    if sums_lead:
        return stops[-1] if stops else end
    if with_words := [at for at in stops if re.search(r"\w", folded[at:end])]:
        return with_words[-1]
    joint = _JOINT.search(folded, start, end)
    return joint.start() if joint and not stops else start
