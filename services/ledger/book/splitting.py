"""Who owes whom, exact to the fen."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from services.ledger.book.entry import Entry, Share

_MOST_SEARCHED = 14
"""Members. The search for the fewest transfers doubles with each one."""


class Transfer(NamedTuple):
    payer: str
    receiver: str
    fen: int


def split(fen: int, names: Mapping[str, str], payer: str) -> dict[str, Share]:
    """Even shares. The odd fen go one each to the first members, beginning with the payer."""
    return _dealt(fen, names, sorted(names, key=lambda member: member != payer))


def split_all(entries: Iterable[Entry], names: Mapping[str, str]) -> Iterator[Entry]:
    """The odd fen go round in turn, so that the members' totals differ by one fen at most."""
    order = deque(sorted(names))
    for entry in entries:
        yield replace(entry, shares=_dealt(entry.fen, names, order))
        order.rotate(-entry.fen)


def _dealt(fen: int, names: Mapping[str, str], order: Iterable[str]) -> dict[str, Share]:
    each, odd = divmod(fen, len(names))
    return {member: Share(names[member], each + (place < odd)) for place, member in enumerate(order)}


def balances(entries: Iterable[Entry]) -> dict[str, Share]:
    """What each member has paid for others, less what others have paid for them."""
    found: dict[str, Share] = {}
    for entry in entries:
        moves = [(member, name, -fen) for member, (name, fen) in entry.shares.items()]
        for member, name, fen in [*moves, (entry.member_id, entry.member_name, entry.fen)]:
            found[member] = Share(name, fen + (found[member].fen if member in found else 0))
    return found


def settle(balances: Mapping[str, int]) -> list[Transfer]:
    """Transfers that clear balances which sum to zero. A member with a positive one is owed money."""
    open_ = {member: fen for member, fen in balances.items() if fen}
    return [transfer for circle in _circles(open_) for transfer in _largest_first(circle)]


def _circles(balances: dict[str, int]) -> list[dict[str, int]]:
    """As many sets as possible that clear among themselves, since each one saves a transfer."""
    members = list(balances)
    if len(members) > _MOST_SEARCHED:
        return [balances]
    # A set of members is a bit mask.
    sums = [0]
    for member in members:
        sums += [total + balances[member] for total in sums]
    bits = {1 << place: member for place, member in enumerate(members)}
    most = [0] * len(sums)
    for mask in range(1, len(sums)):
        most[mask] = max(most[mask ^ bit] for bit in bits if mask & bit) + (sums[mask] == 0)
    circles: list[dict[str, int]] = []
    mask = len(sums) - 1
    while mask:
        if sums[mask] == 0:
            circles.append({})
        _, bit = max((most[mask ^ bit], bit) for bit in bits if mask & bit)
        circles[-1][bits[bit]] = balances[bits[bit]]
        mask ^= bit
    return circles


def _largest_first(balances: dict[str, int]) -> Iterator[Transfer]:
    left = dict(balances)
    while left:
        payer = min(left, key=left.__getitem__)
        exact = (member for member, fen in left.items() if fen == -left[payer])
        receiver = next(exact, max(left, key=left.__getitem__))
        fen = min(-left[payer], left[receiver])
        yield Transfer(payer, receiver, fen)
        left[payer] += fen
        left[receiver] -= fen
        left = {member: fen for member, fen in left.items() if fen}
