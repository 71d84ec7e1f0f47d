"""Who owes whom, exact to the fen."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from services.ledger.book.entry import Entry, Share
from services.ledger.model import EntryType, Kind

_MOST_SEARCHED = 14
"""Members. The search for the fewest transfers doubles with each one."""
_FINEST_RATIO = 100


class Transfer(NamedTuple):
    payer: str
    receiver: str
    fen: int


def split(fen: int, names: Mapping[str, str], payer: str) -> dict[str, Share]:
    """Even shares. The odd fen go one each to the first members, beginning with the payer."""
    return split_by(fen, names, dict.fromkeys(names, 1), payer)


def split_by(fen: int, names: Mapping[str, str], weights: Mapping[str, int], payer: str) -> dict[str, Share]:
    """Shares by weight. The odd fen go to those whom rounding down took most from, the payer first."""
    order, whole = sorted(names, key=lambda member: member != payer), sum(weights[member] for member in names)
    due = {member: divmod(fen * weights[member], whole) for member in order}
    odd = fen - sum(part for part, _ in due.values())
    rounded_up = sorted(order, key=lambda member: -due[member][1])[:odd]
    return {member: Share(names[member], due[member][0] + (member in rounded_up)) for member in order}


def rescaled(shares: Mapping[str, Share], fen: int, payer: str) -> dict[str, Share]:
    """The same proportions of another total."""
    if not shares:
        return {}
    names = {member: share.name for member, share in shares.items()}
    return split_by(fen, names, _weights({member: abs(share.fen) for member, share in shares.items()}), payer)


def _weights(borne: dict[str, int]) -> dict[str, int]:
    """The simplest ratio that gives these sums. 66.67 and 33.33 were two to one, and their odd fen must not grow."""
    total = sum(borne.values())
    for whole in range(len(borne), len(borne) + _FINEST_RATIO):
        weights = {member: (2 * fen * whole + total) // (2 * total) for member, fen in borne.items()}
        fits = (abs(borne[member] * whole - total * weight) < whole for member, weight in weights.items())
        if sum(weights.values()) == whole and all(fits):
            return weights
    return borne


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


def balances_by_project(entries: Iterable[Entry]) -> dict[str | None, Counter[str]]:
    """Each member's balance in each project, and under None outside them. Together they are `balances`.

    A repayment that names no project still clears the project's debt, or it would be asked for twice.
    """
    found: defaultdict[str | None, Counter[str]] = defaultdict(Counter, {None: Counter()})
    overall: Counter[str] = Counter()
    for entry in sorted(entries, key=lambda entry: entry.number):
        moves = {member: share.fen for member, share in balances([entry]).items()}
        overall.update(moves)
        if entry.project or entry.type is not EntryType.NEUTRAL or entry.kind is Kind.LEND:
            found[entry.project].update(moves)
        elif any(overall.values()):
            _spread(Transfer(entry.member_id, next(iter(entry.shares)), entry.fen), found)
        else:
            for owed in found.values():
                owed.clear()
    return dict(found)


def _spread(repayment: Transfer, by_project: Mapping[str | None, Counter[str]]) -> None:
    """First where it clears a debt exactly, then outside the projects, and then from the oldest on."""
    payer, receiver, rest = repayment

    def room(owed: Counter[str]) -> int:
        return max(0, min(-owed[payer], owed[receiver]))

    for owed in sorted(by_project.values(), key=lambda owed: room(owed) != repayment.fen):
        fen = min(rest, room(owed))
        owed.update({payer: fen, receiver: -fen})
        rest -= fen
    by_project[None].update({payer: rest, receiver: -rest})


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
