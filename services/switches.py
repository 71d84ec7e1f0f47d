"""Which features are on in which chat."""

from enum import Enum

from services.preferences import Preference, Preferences
from storage.identity import Chat


class Default(Enum):
    ALWAYS = "it has no switch"
    ON = "on until an admin turns it off"
    PRIVATE = "on in private chats, and off in a group until its admin turns it on"
    OFF = "off until an admin turns it on"


class _Chosen(Preference):
    section = "features"
    on: dict[str, bool] = {}


class Switches:
    def __init__(self, preferences: Preferences, *, groups_start_full: bool) -> None:
        """In a replay `groups_start_full`, so that a script need not switch anything on first."""
        self._preferences = preferences
        self._groups_start_full = groups_start_full

    def is_on(self, chat: Chat, feature: str, default: Default) -> bool:
        if default is Default.ALWAYS:
            return True
        if (chosen := self._preferences.get(chat, _Chosen).on.get(feature)) is not None:
            return chosen
        if default is Default.PRIVATE:
            return self._groups_start_full or not chat.is_group
        return default is Default.ON

    def set(self, chat: Chat, choices: dict[str, bool]) -> None:
        self._preferences.update(chat, _Chosen, on=self._preferences.get(chat, _Chosen).on | choices)
