"""Finds the purchase of each imported refund."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from services.ledger.importing.matching import plain_name

_DAY = 86_400
REACH_DAYS = 366
_REACH_DAYS_BY_MERCHANT_ALONE = 90
_MOST_COMPARED = 100
"""Purchases under one clue, the latest first."""


class Deal(NamedTuple):
    """A purchase or a refund, as its export had it."""

    number: int
    """Of the entry that counts for it."""
    time: int
    """In Unix seconds."""
    fen: int
    party: str
    detail: str
    id: str
    status: str

    @property
    def order(self) -> str:
        """Alipay gives a refund its order's id, with more after it."""
        return re.split("[_*]", self.id, maxsplit=1)[0]

    @property
    def was_refunded(self) -> bool:
        return "退" in self.status or "关闭" in self.status


def find_purchases(
    refunds: Sequence[Deal], purchases: Iterable[Deal], returned: Mapping[int, int]
) -> dict[int, int]:
    """From a refund's number to its purchase's. `returned` is what earlier refunds took of each purchase."""
    wanted = {clue for refund in refunds for clue in _clues(refund)}
    index: defaultdict[object, list[Deal]] = defaultdict(list)
    for purchase in purchases:
        for clue in wanted.intersection(_clues(purchase)):
            index[clue].append(purchase)
    by_time = attrgetter("time")
    for deals in index.values():
        deals.sort(key=by_time)
    taken, found = Counter(returned), {}
    for refund in sorted(refunds, key=by_time):
        near: set[Deal] = set()
        for clue in _clues(refund):
            end = bisect_right(index[clue], refund.time, key=by_time)
            near.update(index[clue][max(end - _MOST_COMPARED, 0) : end])
        ranked = [(rank, each.number) for each in near if (rank := _rank(refund, each, taken[each.number]))]
        if ranked:
            found[refund.number] = number = max(ranked)[1]
            taken[number] -= refund.fen
    return found


def _clues(deal: Deal) -> Iterator[object]:
    party = plain_name(deal.party) or deal.party
    yield party
    yield party, abs(deal.fen)
    if deal.id:
        yield "order", deal.order
    if deal.fen < 0 or deal.was_refunded:  # WeChat names nobody when a red packet or a transfer comes back.
        yield abs(deal.fen)


def _rank(refund: Deal, purchase: Deal, taken: int) -> tuple[int, ...] | None:
    """Higher is likelier, and None is for a purchase that cannot be the one."""
    fen, days = -refund.fen, (refund.time - purchase.time) / _DAY
    if fen > purchase.fen or days > REACH_DAYS:
        return None
    same_party = plain_name(refund.party) == plain_name(purchase.party)
    same_order = bool(refund.id) and refund.order == purchase.order
    same_goods = same_party and len(purchase.detail) > 1 and purchase.detail in refund.detail
    fits, is_exact = fen <= purchase.fen - taken, fen == purchase.fen - taken
    signs = (same_party, same_order, same_goods, purchase.was_refunded, is_exact)
    if not (fits or same_goods or (same_party and same_order)):  # An export may list a refund twice.
        return None
    if sum(signs) < 2 and not (same_party and days <= _REACH_DAYS_BY_MERCHANT_ALONE):
        return None
    return same_party and same_order, fits, sum(signs), purchase.time
