"""Reads a line as bills, with no language model and no database."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from chinese import Day, Instant, Workdays, find_times
from chinese.patterns import lazy_pattern
from services.crf import crf
from services.ledger.model import MAY_LACK_AN_AMOUNT, Bill, EntryType, Kind
from services.ledger.parsing.clues import kind_clues, role_clues
from services.ledger.parsing.dictation import as_meant, taken_back
from services.ledger.parsing.figures import Figure, find_figures
from services.ledger.parsing.summary import summarise
from services.ledger.parsing.sums import Role, Sum, sums_of

MAX_ENTRIES = 30
ROLES, KINDS = (Path(__file__).with_name("weights") / f"{name}.xz" for name in ("roles", "kinds"))
KIND_TAGS: Mapping[str, tuple[EntryType, Kind | None]] = {
    "e": (EntryType.EXPENSE, None),
    "i": (EntryType.INCOME, None),
    "v": (EntryType.EXPENSE, Kind.CLAIM),
    "t": (EntryType.NEUTRAL, Kind.TRANSFER),
    "f": (EntryType.NEUTRAL, Kind.REFUND),
    "z": (EntryType.NEUTRAL, Kind.REIMBURSED),
    "l": (EntryType.NEUTRAL, Kind.LEND),
    "b": (EntryType.NEUTRAL, Kind.BORROW),
    "y": (EntryType.NEUTRAL, Kind.LOAN),
    "r": (EntryType.NEUTRAL, Kind.REPAY),
    "g": (EntryType.NEUTRAL, Kind.COLLECT),
}
NOT_BOOKED = "x"
"""The kinds' model also has a say in whether a figure is an entry at all."""
SURE_OF_A_PART = 0.7
SURE_OF_A_KIND = 0.6

_MAX_FIGURES = 5 * MAX_ENTRIES
_MAX_CHARACTERS = 40 * MAX_ENTRIES
_MOST_COUNTED = 1000
"""Fen. A smaller figure without a unit may be a part of a name."""
_NEARLY_A_YEAR = timedelta(days=320)
_DONE = lazy_pattern("[花付买订交]了")


@dataclass(frozen=True, slots=True)
class Reading:
    bills: tuple[Bill, ...]
    """One whose amount is not settled has 0 fen."""
    spans: tuple[tuple[int, int], ...] = ()
    """The words of each bill."""
    rivals: tuple[int, ...] = ()
    """The amounts that could not be told apart."""
    amounts: frozenset[int] = frozenset()
    """Every sum that the line states or implies."""
    currency: str = ""
    """A foreign one, for which the sum in yuan is wanted."""
    is_sure: bool = True
    """If not, these bills are only the likeliest."""
    odds_of_talk: float = 0
    """That it tells of someone else's money, or of a price that was not paid."""
    too_long: bool = False
    workings: tuple[str, ...] = ()
    """For each bill, the arithmetic that gave its amount, if any did."""

    def working_of(self, bill: Bill) -> str:
        """Of bills with the same amount, the summary tells which is meant."""
        same = [pair for pair in zip(self.bills, self.workings, strict=False) if pair[0].fen == bill.fen]
        named = [pair for pair in same if pair[0].summary == bill.summary] or same
        return named[0][1] if len(named) == 1 and bill.fen else ""

    @property
    def is_settled(self) -> bool:
        return all(bill.fen or (bill.kind in MAY_LACK_AN_AMOUNT and not self.amounts) for bill in self.bills)


def read_bills(text: str, now: datetime, workdays: Workdays) -> Reading:
    too_long = Reading((Bill(0, "", now.date(), EntryType.EXPENSE),), too_long=True)
    if len(text) > _MAX_CHARACTERS:
        return too_long
    folded = as_meant(text)
    if len(figures := tuple(find_figures(folded))) > _MAX_FIGURES:
        return too_long
    roles, sums, other_sums = _sums(folded, figures)
    if len(sums) > MAX_ENTRIES:
        return too_long
    entries: list[tuple[Figure | None, tuple[int, int]]] = [(each.booked, each.span) for each in sums]
    entries = entries or [(None, (0, len(text)))]
    kinds = crf(KINDS).odds([kind_clues(folded, figures, *entry) for entry in entries])
    unbooked = max(odds[NOT_BOOKED] for odds in kinds)
    kinds = [
        {tag: p / (1 - odds[NOT_BOOKED] or 1) for tag, p in odds.items() if tag != NOT_BOOKED}
        for odds in kinds
    ]
    line, bills = _Line(text, folded, _prices(folded, figures, roles), now, workdays), list[Bill]()
    for at, (odds, (_, span)) in enumerate(zip(kinds, entries, strict=True)):
        fen = sums[at].fen if sums and not sums[at].booked.currency else 0
        bills.append(line.bill(fen, next(iter(odds)), span, bills[-1].day if bills else now.date()))
    rivals = _rivals(folded, figures, sums, other_sums)
    stated = [
        figure.amount.fen
        for figure in figures
        if sums or figure.amount.is_money or bills[0].kind not in MAY_LACK_AN_AMOUNT
    ]
    return Reading(
        (replace(bills[0], fen=0),) if rivals else tuple(bills),
        tuple(span for _, span in entries),
        rivals,
        frozenset([*stated, *(each.fen for each in (*sums, *other_sums))]) - {0},
        next((each.booked.currency for each in sums if each.booked.currency), ""),
        # A later figure for nothing in particular may be the price, and the first only a part of the name.
        is_sure=not other_sums and all(map(_is_sure, kinds)) and all(b.summary or b.kind for b in bills[1:]),
        odds_of_talk=unbooked,
        workings=tuple(each.working for each in sums),
    )


@lru_cache(maxsize=8)
def _sums(folded: str, figures: tuple[Figure, ...]) -> tuple[list[Role], list[Sum], list[Sum]]:
    """The likeliest parts, their sums, and those that a doubtful figure would make in its other part."""
    odds = crf(ROLES).odds(role_clues(folded, figures)) if figures else []
    roles = [Role(next(iter(each))) for each in odds]
    if odds and Role.BOOKED not in roles:
        # The line is a bill, so its likeliest figure is the sum, unless that is plainly something else.
        best = max(range(len(odds)), key=lambda at: odds[at][Role.BOOKED])
        roles[best] = Role.BOOKED if odds[best][Role.BOOKED] > 0.1 else roles[best]
    sums = sums_of(folded, figures, roles)
    for at in sorted(range(len(odds)), key=lambda at: odds[at][roles[at]]):
        if odds[at][roles[at]] < SURE_OF_A_PART:
            second = next(Role(role) for role in odds[at] if role != roles[at])
            others = sums_of(folded, figures, [*roles[:at], second, *roles[at + 1 :]])
            if others and [each.fen for each in others] != [each.fen for each in sums]:
                return roles, sums, others
    return roles, sums, []


def _rivals(folded: str, figures: Sequence[Figure], sums: list[Sum], others: list[Sum]) -> tuple[int, ...]:
    for one, other in pairwise(figures):
        if (
            len(sums) <= 2
            and any(each.booked in (one, other) for each in sums)
            and _compete(folded, one, other)
        ):
            return one.amount.fen, other.amount.fen
    if len(sums) == 1 and len(figures) == 2 and _is_before_or_after(folded, sums[0].booked, figures[1]):
        return figures[0].amount.fen, figures[0].amount.fen - figures[1].amount.fen
    found = tuple(dict.fromkeys(each.fen for each in (*sums, *others) if each.fen))
    return found if len(sums) == len(others) == 1 and len(found) > 1 else ()


def _compete(folded: str, one: Figure, other: Figure) -> bool:
    """The speaker is unsure, or two figures that could each be the price stand with nothing to tell them apart."""
    gap, (less, more) = folded[one.end : other.start], sorted((one.amount.fen, other.amount.fen))
    if re.fullmatch(r"\W*(?:还是|或者?是?|到|至|~)\W*", gap):
        return less < more
    is_alone = not re.search(r"\w", folded[other.end :]) and not other.amount.sign
    return is_alone and less < more < 3 * less and bool(re.fullmatch("[ ,哦呃嗯]+", gap))


def _is_before_or_after(folded: str, price: Figure, other: Figure) -> bool:
    """A bare price beside 减了 may be the one before the reduction, or the one after."""
    is_bare = not re.search("[价花付共计满]|本来|原|记", folded)
    return (
        is_bare
        and folded[price.end : other.start].strip(" ,") == "减了"
        and other.amount.fen < price.amount.fen
    )


def _is_sure(odds: Mapping[str, float]) -> bool:
    """Doubt over a claim changes no total, and the open debts settle the way of a repayment."""
    tag = next(iter(odds))
    alike = next((pair for pair in ("ev", "rg") if tag in pair), tag)
    return sum(odds[each] for each in alike) >= SURE_OF_A_KIND


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    folded: str
    prices: Sequence[Figure]
    now: datetime
    workdays: Workdays

    def bill(self, fen: int, tag: str, span: tuple[int, int], day: date) -> Bill:
        """The entry that the words in `span` make. It falls on `day` unless they name another."""
        start, end = span
        words = list(self.folded)
        for figure in self.prices:
            words[figure.start : figure.end] = "#" * (figure.end - figure.start)
            if figure.currency and (at := self.folded.find(figure.currency, max(0, figure.start - 4))) >= 0:
                words[at : at + len(figure.currency)] = "#" * len(figure.currency)
        words = words[start:end]
        shape, days = "".join(words), []
        # Read without the amounts, since 3.5 and 十二点五 are also a date and a time.
        for time in find_times(shape, self.now, "past", workdays=self.workdays):
            if not isinstance(value := time.value, Day | Instant):
                continue
            said = value.day if isinstance(value, Day) else value.at.date()
            if said <= self.now.date() - _NEARLY_A_YEAR and "年" not in time.text:
                continue  # It names this year's day, which has not ended or is about to come.
            if time.text.endswith("节") and not re.match("那天|当天", shape[time.span[1] :]):
                continue  # A festival says what the money was for, and not when it moved.
            is_later = said > self.now.date()
            if is_later and (_DONE.search(shape) or "#" in shape[: time.span[0]] or KIND_TAGS[tag][1]):
                continue  # 订了明天的票 was paid for today.
            if KIND_TAGS[tag][0] is EntryType.NEUTRAL and re.match(
                r"[^,#]{0,5}[的还]", shape[time.span[1] :]
            ):
                continue  # That day is the purchase's or the loan's, or the one on which it is due.
            # 晚上吃饭, said in the morning, names no day.
            if isinstance(value, Day) or value.day_said or value.is_offset:
                days.append(said)
            words[slice(*time.span)] = "\0" * len(time.text)
        summary = summarise(self.text[start:end], "".join(words))
        return Bill(fen, summary, days[0] if days else day, KIND_TAGS[tag][0], kind=KIND_TAGS[tag][1])


def _prices(folded: str, figures: Sequence[Figure], roles: Sequence[Role]) -> list[Figure]:
    """The figures that a summary does without. A count or a model's number stays in it."""
    slips = taken_back(folded, figures)
    return [
        figure
        for at, (figure, role) in enumerate(zip(figures, roles, strict=True))
        if role in (Role.BOOKED, Role.LESS)
        or at in slips
        or (role is Role.ASIDE and (figure.amount.is_money or _is_set_off(folded, figure)))
    ]


def _is_set_off(folded: str, figure: Figure) -> bool:
    return figure.amount.fen > _MOST_COUNTED and not (
        re.match(r"[^\W的]", folded[figure.end :]) or re.search("[a-z] ?$", folded[: figure.start][-2:])
    )
