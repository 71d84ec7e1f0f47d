"""Greeting those who join a group."""

from collections.abc import Sequence

from chinese import fold
from services.directory import Directory
from services.preferences import Preference, Preferences
from storage.database import Database
from storage.identity import EVERYONE, Chat
from storage.outbox import Letter, Outbox

NAME_SLOTS = ("{name}", "{名字}", "{昵称}")
REMEMBERED_JOINS = 200
MAX_NAMED = 20


class _Greeting(Preference):
    section = "welcome"
    text: str = ""


class _Greeted(Preference):
    section = "greeted"
    message_ids: tuple[str, ...] = ()


class Welcome:
    def __init__(
        self, database: Database, preferences: Preferences, directory: Directory, outbox: Outbox
    ) -> None:
        self._database = database
        self._preferences = preferences
        self._directory = directory
        self._outbox = outbox

    def text(self, chat: Chat) -> str:
        """Empty while the group greets nobody."""
        return self._preferences.get(chat, _Greeting).text

    def set_text(self, chat: Chat, text: str) -> None:
        self._preferences.update(chat, _Greeting, text=text)

    def greet(self, chat: Chat, message_id: str, newcomers: Sequence[tuple[str, str]]) -> None:
        """One message for one join notice, however often it arrives. A newcomer is an id and a name."""
        if not (text := self.text(chat)) or not newcomers:
            return
        people = [self._identify(chat, *newcomer) for newcomer in newcomers[:MAX_NAMED]]
        text = _addressed(text, people, more=len(newcomers) > MAX_NAMED)
        at_list = ",".join(dict.fromkeys(key for key, _ in people if key and key != EVERYONE))
        with self._database.transaction():
            greeted = self._preferences.get(chat, _Greeted).message_ids
            if message_id and message_id in greeted:
                return
            self._preferences.update(chat, _Greeted, message_ids=(*greeted, message_id)[-REMEMBERED_JOINS:])
            self._outbox.put(Letter(chat, text, at_list))

    def _identify(self, chat: Chat, member_id: str, name: str) -> tuple[str, str]:
        """A platform may give only one of the two. A near or shared name would ring the wrong member."""
        if member_id:
            return member_id, name or self._directory.name(chat, member_id)
        found = self._directory.members_named(chat, name)
        exact = [key for key, shown in found.items() if fold(shown) == fold(name)]
        return (exact[0] if len(exact) == 1 else ""), name


def _addressed(text: str, people: Sequence[tuple[str, str]], *, more: bool) -> str:
    if any(slot in text for slot in NAME_SLOTS):
        names = "、".join(name for _, name in people if name) or "新朋友"
        for slot in NAME_SLOTS[1:]:
            text = text.replace(slot, NAME_SLOTS[0])
        return text.replace(NAME_SLOTS[0], f"{names}等" if more else names)
    unmentioned = "、".join(name for key, name in people if name and not key)
    return f"{unmentioned}，{text}" if unmentioned else text
