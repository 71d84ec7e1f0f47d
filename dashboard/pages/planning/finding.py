"""The chats to choose from, and a search by member, chat or words."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from flask import g, request
from sqlalchemy import ColumnElement, SQLColumnExpression, Text, and_, cast, or_, true

from chinese import fold
from dashboard.choosing import chat_by_key, chats_in, met_chats
from dashboard.forms import field_text
from dashboard.names import chat_name
from dashboard.site import site
from storage.identity import Chat, Member
from storage.tables.records import RecordRow
from storage.tables.reminders import ReminderRow

_LONGEST_SEARCH = 100
_MOST_WORDS = 4
_MOST_NAMESAKES = 500
_MOST_SOUGHT_BY_ID = 3


def searchable_chats() -> dict[Chat, str]:
    """With their names, groups first."""
    if "searchable_chats" not in g:
        chats = {*met_chats(), *chats_in(ReminderRow.chat), *chats_in(RecordRow.chat)}
        ordered = sorted(chats, key=lambda chat: (not chat.is_group, chat_name(chat), str(chat)))
        g.searchable_chats = {chat: chat_name(chat) for chat in ordered}
    found: dict[Chat, str] = g.searchable_chats
    return found


def open_chats() -> dict[Chat, str]:
    """Those in which the bot may speak."""
    allows, accounts = site().services.access.allows, site().accounts
    return {
        chat: name for chat, name in searchable_chats().items() if chat.account in accounts and allows(chat)
    }


def picked_chat(among: Collection[Chat]) -> Chat | None:
    key = field_text("chat")
    return chat_by_key(key, among, "没有这个聊天，或者它已经停用了。") if key else None


def is_searching() -> bool:
    return bool(request.args.get("q") or request.args.get("chat"))


@dataclass(frozen=True)
class Searchable:
    chat: SQLColumnExpression[Chat]
    author: SQLColumnExpression[Member]
    texts: tuple[SQLColumnExpression[str], ...]
    people: SQLColumnExpression[Any] | None = None
    """JSON whose keys are member ids, and whose values hold their names."""

    def matching(self) -> ColumnElement[bool]:
        """The rows of the query's chat that every word of its search fits."""
        chat = picked_chat(searchable_chats())
        words = field_text("q")[:_LONGEST_SEARCH].split()[:_MOST_WORDS]
        return and_(self.chat == chat if chat else true(), *map(self._fitting, words))

    def _fitting(self, word: str) -> ColumnElement[bool]:
        name = word.removeprefix("@") or word
        # A row keeps the name that its member had then, and they may have changed it since.
        members = site().services.directory.ever_called(name)
        fits = [_holds(text, name) for text in self.texts]
        if chats := [chat for chat, title in searchable_chats().items() if fold(name) in fold(title)]:
            fits.append(self.chat.in_(chats))
        if members:
            fits.append(self.author.in_(members[:_MOST_NAMESAKES]))
        if self.people is not None:
            people = cast(self.people, Text)
            # In JSON an id or a date would fit a word in ASCII, so that has to start a name.
            fits.append(_holds(people, f':"{name}' if name.isascii() else name))
            fits += [_holds(people, f'"{member.id}":') for member in members[:_MOST_SOUGHT_BY_ID]]
        return or_(*fits)


def _holds(text: SQLColumnExpression[str], word: str) -> ColumnElement[bool]:
    """Folding the case of every row is slow, and Chinese has none."""
    contains = text.contains if word.lower() == word.upper() else text.icontains
    return contains(word, autoescape=True)
