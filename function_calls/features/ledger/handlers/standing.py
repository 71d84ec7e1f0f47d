"""Who owes whom among the members of a group, for split bills and loans alike."""

from dataclasses import dataclass

from function_calls.context import Context
from function_calls.features.ledger.handlers.wording import money
from services.ledger.book import Entry
from services.ledger.book.splitting import Transfer, balances, settle, split_all


@dataclass(frozen=True, slots=True)
class Standing:
    names: dict[str, str]
    transfers: list[Transfer]
    assumed: list[Entry]
    """Expenses for which nobody named the sharers, with the shares that they are given here."""

    def lines(self) -> list[str]:
        return [f"{self.names[t.payer]} → {self.names[t.receiver]} {money(t.fen)}" for t in self.transfers]


def standing_of(ctx: Context) -> Standing:
    entries = ctx.services.ledger.books.shared(ctx.chat)
    unsplit = [entry for entry in entries if not entry.shares]
    payers = {entry.member_id: entry.member_name for entry in unsplit}
    members = payers | (ctx.services.directory.small_group_members(ctx.chat) or {})
    assumed = list(split_all(unsplit, members))
    owed = balances([*(entry for entry in entries if entry.shares), *assumed])
    names = {member: share.name for member, share in owed.items()} | members
    return Standing(names, settle({member: share.fen for member, share in owed.items()}), assumed)
