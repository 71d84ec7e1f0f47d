"""What the two money models look at. A change here makes their weights stale.

One says which part each figure plays, and the other which kind of money a booked one is.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from chinese.patterns import lazy_pattern
from services.ledger.parsing.dictation import taken_back
from services.ledger.parsing.figures import COUNTED_IN, Figure
from services.ledger.parsing.words import (
    ACCOUNTS,
    BANK_NOTICE,
    EARNINGS,
    GOODS,
    OUTSIDERS,
    PAYING,
    PEOPLE,
    PRICE_WORDS,
    RECEIVING,
)

_NEAREST = 6
"""Figures on either side. A longer list adds nothing, and comparing them all would be slow."""
_CLASSES = lazy_pattern(
    f"(?P<A>{ACCOUNTS})|(?P<E>{EARNINGS})|(?P<O>{OUTSIDERS})|(?P<K>{PEOPLE})|(?P<G>{GOODS})"
)
_PRICE_WORD = lazy_pattern(
    f"(?:{'|'.join(f'(?P<{name}>{words})' for name, words in PRICE_WORDS.items())})[了是为有要才就只约得:( ]{{0,3}}$"
)
_VERBS = lazy_pattern(f"(?P<Y>{PAYING})|(?P<Z>{RECEIVING})")
_MEASURE = lazy_pattern(f"(?<=[NMR#一每/]){COUNTED_IN}")
_PAUSE = lazy_pattern(r"[,。;!?、\n~…][,。;!?、\n~… ]*")
_BONES = lazy_pattern(
    "[^AEOKNM#P我他她给借还欠转退报销垫收付花买卖发找跟向从到来回出入去取存提充交扣赚挣的不没被帮替请赔]"
)
"""Without the other words, what is left shows who did what to whom."""


def role_clues(folded: str, figures: Sequence[Figure]) -> list[list[str]]:
    gaps = [_plain(gap) for gap in _gaps(folded, figures)]
    marks = [_mark(figure) for figure in figures]
    slips, is_notice = taken_back(folded, figures), bool(BANK_NOTICE.search(folded))
    types = [_type(figure, gaps[at], gaps[at + 1], folded) for at, figure in enumerate(figures)]
    found = []
    for at, figure in enumerate(figures):
        first, last = max(0, at - _NEAREST), at + 1 + _NEAREST
        before = (
            "^"
            + "".join(gap + mark for gap, mark in zip(gaps[first:at], marks[first:at], strict=True))
            + gaps[at]
        )
        after = (
            gaps[at + 1]
            + "".join(m + g for m, g in zip(marks[at + 1 : last], gaps[at + 2 :], strict=False))
            + "$"
        )
        said = folded[figure.start : figure.end]
        left, right = _classed(before), _classed(marks[at] + after)[1:]
        shape = "count" if right.startswith("U") else "rate" if figure.is_rate else "sum"
        size = f"{marks[at]}{len(str(figure.amount.fen))}{said.isascii()}"
        clues = {"bias", shape, size, f"{shape}{size}", f"said:{said[:3]}", f"slip:{at in slips}"}
        clues |= {
            f"of:{min(len(figures), 4)}:{min(at, 3)}{shape}",
            f"last:{at == len(figures) - 1}{shape}{is_notice}",
        }
        clues |= {f"foreign:{bool(figure.currency)}", f"fen:{figure.amount.fen % 100 > 0}"}
        own, earlier, later = types[at], types[first:at], types[at + 1 : last]
        clues |= {own, f"{own}|{earlier[-1:]}<", f"{own}|>{later[:1]}", f"{earlier[-2:]}|{own}|{later[:2]}"}
        clues.update(
            f"{name}{side}{other}"
            for name in (own, shape)
            for side, those in (("<", earlier), (">", later))
            for other in those
        )
        for name, (head, tail) in {"": (before, after), "c": (left, right)}.items():
            clues.update(f"{name}<{head[-size:]}" for size in range(1, 6))
            clues.update(f"{name}>{tail[:size]}" for size in range(1, 6))
            clues.update(f"{name}={head[-one:]}#{tail[:other]}" for one in (1, 2) for other in (1, 2))
            clues.update(f"{name}{size[0]}{side}" for side in (f"<{head[-1]}", f">{tail[0]}"))
        near_left, near_right = re.split("[PNMR]", left)[-1][-8:], re.split("[PNMR]", right)[0][:8]
        clues.update(f"l:{gram}" for gram in _grams(near_left, 2))
        clues.update(f"r:{gram}" for gram in _grams(near_right, 2))
        if len(figures) > 1:
            # The words of its own clause, beside its place: the last of two prices is the likelier to be paid.
            place = f"{not later}{shape}"
            clues.update(f"{place}l:{gram}" for gram in _grams(near_left, 2))
            clues.update(f"{place}r:{gram}" for gram in _grams(near_right, 2))
            clues.update(f"w:{gram}" for gram in _grams(before[-10:], 3) | _grams(f"#{after[:10]}", 3))
            clues.update(f"{shape}<<{gram}" for gram in _grams(left[-24 : len(left) - len(near_left)], 2))
            clues.update(f"{shape}>>{gram}" for gram in _grams(right[:24], 2))
            for side, words in (("<", left[-24:]), (">", right[:24])):
                others = re.findall("(?=(..?)[NMR](.))", words)
                clues.update(f"{shape}{side}:{one}_{two}" for one, two in others)
                clues.update(f"{right[0]}{side}:{one[-1]}_{two}" for one, two in others)
                clues.update(f"{left[-1]}{side}::{one[-1]}_{two}" for one, two in others)
            facts = set(_arithmetic(figure, figures[first:at], figures[at + 1 : last]))
            clues.update(f"{name}{fact}" for name in (own, shape, "") for fact in facts)
        found.append(sorted(clues))
    return found


def kind_clues(
    folded: str, figures: Sequence[Figure], booked: Figure | None, span: tuple[int, int]
) -> list[str]:
    """For the entry that the words in `span` make. Without a `booked` figure, no amount was said."""
    marks = ["#" if figure == booked else _mark(figure) for figure in figures]
    shape = list(folded)
    for figure, mark in zip(figures, marks, strict=True):
        shape[figure.start : figure.end] = [mark] + [""] * (figure.end - figure.start - 1)
    start, end = span
    earlier, own, later = (_plain("".join(part)) for part in (shape[:start], shape[start:end], shape[end:]))
    clues = {"bias", f"sign:{booked and booked.amount.sign}"}
    if BANK_NOTICE.search(folded):
        # A notice says what happened beside its amount. The rest is the card's name, a balance or an advert.
        own = re.sub(r"[【\[][^#]{2,12}?[】\]]|(?<=#)([^P]*P?[^P]*?(?=P|$)).*", r"\1", own)
        own = re.sub(
            r"(?:工资|还款|信用|储蓄|借记)卡(?=.{0,30}#)(?![^P]{0,4}还)|P[^P]*(?:余额|额度|为准|请|详).*",
            "",
            own,
        )
        clues.update(f"notice:{gram}" for gram in _grams(own, 3))
        earlier = later = ""
    classed = _classed(f"^{own}$")
    bones = re.sub(r"(.)\1+", r"\1", _BONES.sub("", classed))
    clues.update(_grams(f"^{own}$", 4))
    clues.update(f"c:{gram}" for gram in _grams(classed, 4))
    clues.update(f"b:{gram}" for gram in _grams(f"^{bones}$", 4))
    clues.update(f"{one}..{two}" for one, two in combinations(bones[:24].replace("P", ""), 2))
    verbs = re.sub("[^AEOKYZ#我不没]", "", _classed(_VERBS.sub(lambda verb: verb.lastgroup or "", own)))
    clues.update(f"v:{gram}" for gram in _grams(f"^{verbs}$", 3))
    clause = next((clause for clause in classed.split("P") if "#" in clause), "")
    left, _, right = clause.partition("#")
    clues.update(f"l:{gram}" for gram in _grams(left[-7:], 2))
    clues.update(f"r:{gram}" for gram in _grams(right[:7], 2))
    clues.update(f"<{gram}" for gram in _grams(_classed(earlier[-16:]), 2))
    clues.update(f">{gram}" for gram in _grams(_classed(later[:16]), 2))
    return sorted(clues)


def _gaps(folded: str, figures: Sequence[Figure]) -> Iterator[str]:
    edges = [0, *(edge for figure in figures for edge in figure.amount.span), len(folded)]
    return (folded[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _mark(figure: Figure) -> str:
    """Folded text has no capitals, so they are free to stand for kinds of words."""
    return "R" if figure.is_rate else "M" if figure.amount.is_money else "N"


def _type(figure: Figure, before: str, after: str, whole: str) -> str:
    """A first guess at its part, from the words that touch it. Beside the other figures' it says much more."""
    if figure.is_rate:
        return "rate"
    if not figure.amount.is_money and re.match(COUNTED_IN, after):
        is_priced = re.search(f"[每一/]个?{re.escape(after[0])}", whole)
        return "one" if figure.factor == 1 else "times" if is_priced else "count"
    if re.match(f" ?[每一/]{COUNTED_IN}", after):
        return "each"
    if word := _PRICE_WORD.search(before[-12:]):
        return word.lastgroup or ""
    if re.match("的?(?:(?:优惠|代金|消费)?券|红包)", after):
        return "off"
    is_named = re.search(f"(?:{GOODS}|{EARNINGS}) ?$", before[-6:])
    return "named" if is_named else "of" if after.startswith("的") else "bare"


def _plain(words: str) -> str:
    return re.sub("[0-9]+", "0", _PAUSE.sub("P", words))


def _classed(words: str) -> str:
    return _CLASSES.sub(lambda word: word.lastgroup or "", _MEASURE.sub("U", words))


def _grams(words: str, longest: int) -> set[str]:
    return {words[at : at + size] for at in range(len(words)) for size in range(1, longest + 1)}


def _arithmetic(own: Figure, earlier: Sequence[Figure], later: Sequence[Figure]) -> Iterator[str]:
    """A figure that the others work out to is the final sum, and they are only how it came about."""
    fen, others = own.amount.fen, [*earlier, *later]
    for side, those in (("<", earlier), (">", later)):
        values = [figure.amount.fen for figure in those]
        yield from (f"same{side}" for value in values if value == fen)
        yield from (f"{side}{'less' if value < fen else 'more'}" for value in values)
        if len(values) > 1 and sum(values) == fen:
            yield f"total{side}"
    everything = fen + sum(figure.amount.fen for figure in others)
    if len(others) > 1 and any(figure.amount.fen * 2 == everything for figure in others):
        yield "part"
    for one, other in combinations(others, 2):
        for a, b in ((one, other), (other, one)):
            results = {
                "sum": a.amount.fen + b.amount.fen == fen,
                "term": a.amount.fen + fen == b.amount.fen,
                "product": _is_near(a.amount.fen * b.factor, fen),
                "factor": _is_near(a.amount.fen * own.factor, b.amount.fen)
                or _is_near(fen * a.factor, b.amount.fen),
            }
            place = (own.start > a.start) + (own.start > b.start)
            yield from (f"{name}{where}" for name, holds in results.items() if holds for where in ("", place))


def _is_near(worked_out: Fraction, said: int) -> bool:
    """People drop the odd fen."""
    return said > 0 and abs(worked_out - said) < min(100, said / 50)
