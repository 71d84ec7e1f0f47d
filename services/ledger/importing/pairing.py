"""Tells which rows of a bill were already typed in the chat. The same day and amount do not settle that."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta, tzinfo
from enum import IntEnum
from typing import NamedTuple

from chinese import fold
from chinese.patterns import lazy_pattern
from services.ledger.book import Entry
from services.ledger.classifying import keyword_category
from services.ledger.importing.model import Payment
from services.ledger.model import EntryType, Kind

REFUND_DELAY = timedelta(days=7)
"""How far a refund's arrival may lie from the day on which it was typed."""
_AT_THE_TILL = timedelta(minutes=10)
_IDLE = lazy_pattern(
    r"支付宝?|微信|扫?二维码|扫码|[收付]款方?|备注|消费|订单|商[户品家]|平台|有限|公司|退款|[支收][出入]|[\W\d_]"
)
_OWN_ACCOUNTS, _BETWEEN_PEOPLE, _CAME_BACK = "不计收支", "转账", "退款"
_PURPOSES: dict[Kind | None, set[str]] = {
    Kind.TRANSFER: {_OWN_ACCOUNTS},
    Kind.REFUND: {_CAME_BACK},
    Kind.REIMBURSED: {"报销", _BETWEEN_PEOPLE},
    **{kind: {_BETWEEN_PEOPLE} for kind in (Kind.LEND, Kind.BORROW, Kind.REPAY, Kind.COLLECT)},
}
"""What an export would call an entry of each kind."""

Guess = Callable[[Payment], str | None]
"""The category that a row would get."""


class Evidence(IntEnum):
    """The surest first."""

    SAME_PURCHASE = 0
    WORD = 1
    PURPOSE = 2
    MOMENT = 3
    WORD_ON_ANOTHER_DAY = 4
    NOTHING_AGAINST = 5
    """Too little to merge on, and enough to tell the member of."""


class Pairs(NamedTuple):
    """Typed entries, by their row's place in the bill."""

    same: dict[int, Entry]
    alike: dict[int, Entry]


def pair_with_typed(
    rows: Iterable[tuple[int, Payment]],
    typed: Sequence[Entry],
    zone: tzinfo,
    guess: Guess,
    parents: Mapping[int, int],
) -> Pairs:
    """Each row and each entry is in one pair at most. `parents` has the purchases of refunds, by place."""
    by_amount: defaultdict[int, list[Entry]] = defaultdict(list)
    by_day: defaultdict[tuple[int, date], list[Entry]] = defaultdict(list)
    for entry in typed:
        by_amount[abs(entry.fen)].append(entry)
        by_day[abs(entry.fen), _day(entry, zone)].append(entry)

    def weighed(place: int, payment: Payment) -> Iterator[tuple[Evidence, int, int, int, Entry]]:
        fen, day = abs(payment.fen), payment.at.astimezone(zone).date()
        near = (entry for step in (0, 1, -1) for entry in by_day.get((fen, day + timedelta(step)), ()))
        for entry in by_amount[fen] if payment.fen < 0 else near:
            apart = abs(_day(entry, zone) - day)
            if (evidence := _evidence(entry, payment, apart, guess, parents.get(place))) is not None:
                yield evidence, apart.days, place, entry.number, entry

    found = [each for place, row in rows if abs(row.fen) in by_amount for each in weighed(place, row)]
    pairs, taken = Pairs({}, {}), set()
    for evidence, _, place, number, entry in sorted(found, key=lambda each: each[:4]):
        if number not in taken and place not in pairs.same and place not in pairs.alike:
            taken.add(number)
            (pairs.alike if evidence is Evidence.NOTHING_AGAINST else pairs.same)[place] = entry
    return pairs


def _day(entry: Entry, zone: tzinfo) -> date:
    """A typed refund counts on its purchase's day, and its time tells when it came."""
    return entry.at.astimezone(zone).date() if entry.parent else entry.day


def _evidence(
    entry: Entry, payment: Payment, apart: timedelta, guess: Guess, parent: int | None
) -> Evidence | None:
    if not _may_stand_for(entry, payment):
        return None
    if payment.fen < 0 and entry.type is EntryType.NEUTRAL:
        # The entry lowers nothing, so with the row hidden its purchase would count in full.
        return Evidence.NOTHING_AGAINST if entry.kind is Kind.REFUND and not apart else None
    if parent and entry.parent == parent and entry.kind is Kind.REFUND:
        return Evidence.SAME_PURCHASE
    if apart > REFUND_DELAY:
        return None
    if words(f"{entry.summary} {entry.party or ''}") & words(f"{payment.summary} {payment.detail}"):
        return Evidence.WORD_ON_ANOTHER_DAY if apart else Evidence.WORD
    return None if apart else _without_words(entry, payment, guess)


def _without_words(entry: Entry, payment: Payment, guess: Guess) -> Evidence | None:
    category = guess(payment) or (_BETWEEN_PEOPLE if _BETWEEN_PEOPLE in payment.detail else None)
    typed_for = {entry.category, keyword_category(entry.summary, entry.type)} - {None, "其他"}
    # Anything may be paid for by a transfer, so that speaks against nothing.
    is_for_something_else = category not in (None, "其他", _BETWEEN_PEOPLE, *typed_for)
    if is_for_something_else and typed_for - {_CAME_BACK} and entry.kind is not Kind.REIMBURSED:
        return None
    if payment.type is EntryType.NEUTRAL or payment.fen < 0:
        category = _CAME_BACK if payment.fen < 0 else _OWN_ACCOUNTS
    if category in _PURPOSES.get(entry.kind, typed_for):
        return Evidence.PURPOSE
    if entry.type is not payment.type:
        return None
    is_prompt = timedelta(0) <= entry.at - payment.at <= _AT_THE_TILL
    return Evidence.MOMENT if is_prompt else Evidence.NOTHING_AGAINST


def _may_stand_for(entry: Entry, payment: Payment) -> bool:
    """The money must have gone the same way. An export takes a loan for spending or income."""
    if entry.kind is Kind.TRANSFER or (entry.type is EntryType.NEUTRAL and not entry.kind):
        return payment.fen > 0
    if payment.type is EntryType.NEUTRAL:
        return entry.kind in (Kind.BORROW, Kind.REPAY)
    went_out = entry.kind in (Kind.LEND, Kind.REPAY) or (entry.type is EntryType.EXPENSE and entry.fen > 0)
    return went_out == (payment.type is EntryType.EXPENSE and payment.fen > 0)


def words(text: str) -> set[str]:
    """Latin words, and each two neighbouring characters of the rest, less what any payment says."""
    text = _IDLE.sub(" ", fold(text))
    return {*re.findall("[a-z]{2,}", text), *re.findall("(?=([^a-z ]{2}))", text)}
