"""The chats that have written and are not enabled, so that the operator can find them. Never their words."""

from datetime import datetime

from services.preferences import Preference, Preferences
from storage.database import Database
from storage.identity import Chat

MAX_KNOCKS = 100
"""Of groups, and of private chats apart, so that strangers cannot crowd a group out."""
_MAX_NAME = 100


class Knock(Preference):
    section = "knock"
    name: str = ""
    at: datetime | None = None


class Knocks:
    def __init__(self, database: Database, preferences: Preferences) -> None:
        self._database = database
        self._preferences = preferences

    def note(self, chat: Chat, name: str, at: datetime) -> None:
        with self._database.transaction():
            name = name[:_MAX_NAME] or self.of(chat).name
            self._preferences.update(chat, Knock, name=name, at=at)
            alike = [other for other in self.chats() if other.is_group == chat.is_group and other != chat]
            for oldest in alike[MAX_KNOCKS - 1 :]:
                self._preferences.reset(oldest, Knock)

    def of(self, chat: Chat) -> Knock:
        return self._preferences.get(chat, Knock)

    def chats(self) -> list[Chat]:
        """The latest first. Some may have been enabled since."""
        times = {key: knock.at for key, knock in self._preferences.everyone_with(Knock).items() if knock.at}
        return [Chat.parse(key) for key in sorted(times, key=times.__getitem__, reverse=True)]
