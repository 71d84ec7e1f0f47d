"""Who owes whom among the members of a group, for split bills and loans alike."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from function_calls.context import Context
from function_calls.features.ledger.handlers.wording import money
from services.ledger.book import Entry
from services.ledger.book.splitting import Transfer, balances, balances_by_project, settle, split_all


@dataclass(frozen=True)
class Standing:
    names: dict[str, str]
    balances: Mapping[str, int]
    """Positive for a member who is owed."""
    entries: list[Entry]
    """All of the group's, each with its shares."""
    assumed: list[Entry]
    """Expenses for which nobody named the sharers, with the shares that they are given here."""
    project: str | None = None

    @cached_property
    def transfers(self) -> list[Transfer]:
        return settle(self.balances)

    @cached_property
    def _by_project(self) -> Mapping[str | None, Mapping[str, int]]:
        return balances_by_project(self.entries)

    def of(self, project: str) -> "Standing":
        assumed = [entry for entry in self.assumed if entry.project == project]
        return replace(self, balances=self._by_project.get(project, {}), assumed=assumed, project=project)

    def open_projects(self) -> list[str]:
        return [name for name, owed in self._by_project.items() if name and any(owed.values())]

    def lines(self) -> list[str]:
        return [f"{self.names[t.payer]} → {self.names[t.receiver]} {money(t.fen)}" for t in self.transfers]


def standing_of(ctx: Context) -> Standing:
    stored = ctx.services.ledger.books.shared(ctx.chat)
    unsplit = [entry for entry in stored if not entry.shares]
    payers = {entry.member_id: entry.member_name for entry in unsplit}
    members = payers | (ctx.services.directory.small_group_members(ctx.chat) or {})
    assumed = list(split_all(unsplit, members))
    entries = [*(entry for entry in stored if entry.shares), *assumed]
    owed = balances(entries)
    names = {member: share.name for member, share in owed.items()} | members
    return Standing(names, {member: share.fen for member, share in owed.items()}, entries, assumed)
