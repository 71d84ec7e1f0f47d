"""A purchase with what has come back of it. A refund or a reimbursement is a negative copy of its purchase."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from services.ledger.book.entry import Entry, Share
from services.ledger.model import EntryType, Kind

_MOST_COMBINED = 16
"""Claims. The search for those that make up a sum doubles with each one."""


@dataclass(frozen=True, slots=True)
class Purchase:
    entry: Entry
    refunds: Sequence[Entry] = ()
    """Reimbursements too, oldest first."""

    @property
    def left(self) -> int:
        return self.entry.fen + sum(refund.fen for refund in self.refunds)

    def lowered_by(self, draft: Entry, fen: int) -> Entry:
        """`draft` as the refund of `fen`, which those who shared the purchase get back in proportion."""
        borne = {member: share.fen for member, share in self.entry.shares.items()}
        for refund in self.refunds:
            borne = {m: own + (refund.shares[m].fen if m in refund.shares else 0) for m, own in borne.items()}
        weights = {member: Share(self.entry.shares[member].name, own) for member, own in borne.items()}
        refund = replace(draft, fen=-fen, summary=self.entry.summary, shares=in_proportion(-fen, weights))
        return _tied_to(self.entry, replace(refund, at=max(draft.at, self.entry.at)))

    def carried_to_refunds(self, before: Entry | None) -> Iterator[Entry]:
        """The refunds, as they must be now. `before` is the purchase as they knew it, if that is known."""
        done: list[Entry] = []
        for refund in self.refunds:
            if self.entry.type is not EntryType.EXPENSE:
                yield detached(refund)
                continue
            summary = self.entry.summary if before and refund.summary == before.summary else refund.summary
            redealt = Purchase(self.entry, done).lowered_by(refund, -refund.fen).shares
            shares = refund.shares if before and self.entry.shares == before.shares else redealt
            done.append(_tied_to(self.entry, replace(refund, summary=summary, shares=shares)))
            yield done[-1]


def detached(entry: Entry) -> Entry:
    """With no purchase to lower, money that came back counts in neither total."""
    neutral = replace(entry, type=EntryType.NEUTRAL, fen=abs(entry.fen), category=None, category_source=None)
    return replace(neutral, shares={}, party=None, parent=None)


def _tied_to(purchase: Entry, refund: Entry) -> Entry:
    return replace(
        refund,
        type=EntryType.EXPENSE,
        kind=refund.kind or Kind.REFUND,
        parent=purchase.number,
        day=refund.day if refund.is_imported else purchase.day,
        category=purchase.category,
        category_source=purchase.category_source,
        member_id=purchase.member_id,
        member_name=purchase.member_name,
        party=purchase.party,
        project=purchase.project,
    )


def in_proportion(fen: int, weights: Mapping[str, Share]) -> dict[str, Share]:
    """Shares that sum to `fen` exactly. Rounding the running total keeps each within a fen of its due."""
    whole, running, given, shares = sum(weight.fen for weight in weights.values()), 0, 0, {}
    for member, (name, weight) in weights.items():
        running += weight
        shares[member] = Share(name, fen * running // whole - given)
        given += shares[member].fen
    return shares


def making_up(fen: int, claims: Sequence[Purchase]) -> Sequence[Purchase]:
    """All of the claims, or else the fewest and oldest, whose open parts sum to exactly `fen`. There may be none."""
    if sum(claim.left for claim in claims) == fen:
        return claims
    if single := [claim for claim in claims if claim.left == fen]:
        return single[:1]
    ways: dict[int, tuple[Purchase, ...]] = {0: ()}
    for claim in claims[:_MOST_COMBINED]:
        for total, way in list(ways.items()):
            known = ways.get(total + claim.left)
            if total + claim.left <= fen and (known is None or len(known) > len(way) + 1):
                ways[total + claim.left] = (*way, claim)
    return ways.get(fen, ())
