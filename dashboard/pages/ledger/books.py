"""The books that can be chosen, and the one that a request names."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from flask import g, request, url_for
from sqlalchemy import func, select

from dashboard.names import chat_name
from dashboard.site import Problem, site
from storage.identity import OPERATOR, Chat, Member, fallback_name
from storage.tables.ledger import EntryRow
from storage.tables.queues import RequestRow


@dataclass(frozen=True)
class Book:
    chat: Chat
    owner: str
    """The group's title, or the member's name."""
    mark: str = ""
    """What tells it from another of the same name."""

    @property
    def title(self) -> str:
        return f"{self.owner}{self.mark}的{'公账' if self.chat.is_group else '私人账本'}"

    @property
    def is_on(self) -> bool:
        """Whether its chat has the ledger switched on."""
        feature = site().registry.functions["ledger_update"].feature
        return site().services.switches.is_on(self.chat, feature.name, feature.default)

    def url(self, endpoint: str = "show", /, **values: Any) -> str:
        return url_for(f"ledger.{endpoint}", chat=str(self.chat), **values)


def all_books() -> dict[str, Book]:
    """By key: those with entries, the most recently written first, and then everyone else whom the bot knows."""
    services, written = site().services, _written()
    groups = services.directory.groups()
    members = {member.private_chat: name for member, name in _members(groups).items()}
    others = [chat for chat in (*groups, *members) if chat.id != OPERATOR]
    names = {
        chat: chat_name(chat)
        if chat.is_group
        else services.directory.title(chat)
        or members.get(chat)
        or written.get(chat)
        or fallback_name(chat.id)
        for chat in (*written, *(chat for chat in others if chat.account in site().accounts))
    }
    return {str(chat): Book(chat, names[chat], mark) for chat, mark in _marks(names).items()}


def chosen_book() -> Book:
    if not (key := request.args.get("chat")):
        raise Problem("请先选一个账本。", 404)
    if (book := all_books().get(key)) is None:
        raise Problem("没有这个账本，请从列表里选一个。", 404)
    g.book = book
    return book


def last_written() -> Book | None:
    chat = next(iter(_written()), None)
    return all_books()[str(chat)] if chat else None


def _members(groups: list[Chat]) -> dict[Member, str]:
    """Those who have spoken, the admins, and all whom a group lists, with the name that it gives them."""
    services = site().services
    seen = RequestRow.chat, RequestRow.sender
    spoke = [sender for _, sender in services.database.rows(select(*seen).distinct().order_by(*seen))]
    admins = [admin for account in site().accounts for admin in services.access.admins(account)]
    listed = {
        group.member(member_id): name
        for group in groups
        if (roster := services.directory.roster(group))
        for member_id, name in roster.names.items()
    }
    return dict.fromkeys([*spoke, *admins], "") | listed


def _written() -> dict[Chat, str]:
    """Each with the name on its newest entry."""
    newest = select(func.max(EntryRow.id)).group_by(EntryRow.book)
    query = select(EntryRow.book, EntryRow.member_name).where(EntryRow.id.in_(newest))
    return dict(site().services.database.rows(query.order_by(EntryRow.id.desc())))


def _marks(names: dict[Chat, str]) -> dict[Chat, str]:
    """Namesakes get the end of their id, and the whole of it with the account where even that is shared."""
    tails = {chat: chat.id.partition("@")[0][-4:] for chat in names}
    by_name, by_tail = Counter(names.values()), Counter((names[chat], tails[chat]) for chat in names)

    def mark(chat: Chat) -> str:
        if by_tail[names[chat], tails[chat]] > 1:
            return f"（{chat.account} {chat.id}）"
        return f"（尾号 {tails[chat]}）" if by_name[names[chat]] > 1 else ""

    return {chat: mark(chat) for chat in names}
