"""Who is in which group, what they are called, and which time zone they live in."""

from collections.abc import Callable, Mapping
from zoneinfo import ZoneInfo

from chinese import fold
from services.preferences import Preference, Preferences
from storage.identity import Chat, Member, Roster, fallback_name

SMALL_GROUP = 20
"""Up to this many members, 大家 mentions each of them and anyone may ask for it."""
MAX_ALIASES = 50


class _Aliases(Preference):
    section = "aliases"
    by_chat: dict[str, dict[str, tuple[str, str]]] = {}
    """Chat key, then alias, to the id and name that it stands for."""


class _Home(Preference):
    section = "home"
    zone: str | None = None


class _Name(Preference):
    section = "name"
    name: str = ""


class _Seen(Preference):
    section = "seen"
    seen: bool = False


class _Title(Preference):
    section = "title"
    title: str = ""


class _Called(Preference):
    section = "called"
    by_chat: dict[str, str] = {}
    """The member owns it, so that it goes with their data."""


class Directory:
    def __init__(
        self, preferences: Preferences, rosters: Callable[[Chat], Roster | None], default_zone: ZoneInfo
    ) -> None:
        self._preferences = preferences
        self._rosters = rosters
        self.default_zone = default_zone

    def roster(self, chat: Chat) -> Roster | None:
        """May ask the platform, so call it before the first write of a transaction."""
        return self._rosters(chat) if chat.is_group else None

    def name(self, chat: Chat, member_id: str) -> str:
        roster = self.roster(chat)
        known = roster.names.get(member_id) if roster else self.chosen_name(chat.member(member_id))
        return known or fallback_name(member_id)

    def keep_title(self, chat: Chat) -> bool:
        """For when the platform cannot be asked. False if it gives none now."""
        title = roster.title if (roster := self.roster(chat)) else ""
        if title and title != self._preferences.get(chat, _Title).title:
            self._preferences.update(chat, _Title, title=title)
        return bool(title)

    def keep_names(self, chat: Chat, names: Mapping[str, str]) -> None:
        """Likewise these members' names, by id. Only a new name is written."""
        for member_id, name in names.items():
            kept = self._preferences.get(chat.member(member_id), _Called).by_chat
            if member_id and name not in ("", fallback_name(member_id), kept.get(str(chat))):
                self._preferences.update(chat.member(member_id), _Called, by_chat=kept | {str(chat): name})

    def title(self, chat: Chat) -> str:
        """A group's title or a private chat's member, as last known. Empty if it never was."""
        if not chat.is_group:
            return self.called(chat, chat.id)
        roster = self.roster(chat)
        return (roster and roster.title) or self._preferences.get(chat, _Title).title

    def called(self, chat: Chat, member_id: str) -> str:
        """A member's name as last known, in this chat or else in another. Empty if it never was."""
        roster, member = self.roster(chat), chat.member(member_id)
        kept = self._preferences.get(member, _Called).by_chat
        here = (roster and roster.names.get(member_id)) or self.chosen_name(member) or kept.get(str(chat))
        return here or next(iter(kept.values()), "")

    def ever_called(self, words: str) -> list[Member]:
        """Those who have a kept name, in any chat, that holds these words."""
        kept, wanted = self._preferences.everyone_with(_Called), words.casefold()
        return [
            Member.parse(key)
            for key, called in kept.items()
            if any(wanted in name.casefold() for name in called.by_chat.values())
        ]

    def known_members(self, chat: Chat) -> dict[str, str]:
        """Names by id: the platform's list, or else those who were seen in the chat."""
        if not chat.is_group:
            return {chat.id: self.title(chat) or fallback_name(chat.id)}
        if (roster := self.roster(chat)) and roster.names:
            return dict(roster.names)
        kept = {
            key: it.by_chat.get(str(chat)) for key, it in self._preferences.everyone_with(_Called).items()
        }
        return {Member.parse(key).id: name for key, name in kept.items() if name}

    def chosen_name(self, member: Member) -> str:
        """Members name themselves where the platform does not name them."""
        return self._preferences.get(member, _Name).name

    def chosen_names(self, account: str) -> dict[str, str]:
        """By id. They hold in every chat of the account."""
        chosen = {Member.parse(key): it.name for key, it in self._preferences.everyone_with(_Name).items()}
        return {member.id: name for member, name in chosen.items() if member.account == account}

    def chosen_among(self, chat: Chat, at_list: str) -> dict[str, str]:
        return {
            key: name for key in at_list.split(",") if key and (name := self.chosen_name(chat.member(key)))
        }

    def choose_name(self, member: Member, name: str) -> None:
        self._preferences.update(member, _Name, name=name)

    def small_group_members(self, chat: Chat) -> dict[str, str] | None:
        """None for a large group, and for one whose size is unknown."""
        roster = self.roster(chat)
        return dict(roster.names) if roster and 0 < len(roster.names) <= SMALL_GROUP else None

    def note_group(self, chat: Chat) -> None:
        if not self._preferences.get(chat, _Seen).seen:
            self._preferences.update(chat, _Seen, seen=True)

    def groups(self) -> list[Chat]:
        """Those that the bot has heard from."""
        return [Chat.parse(key) for key in self._preferences.everyone_with(_Seen)]

    def groups_of(self, member: Member) -> dict[Chat, Roster]:
        """Those that the member is in now."""
        rosters = {chat: self.roster(chat) for chat in self.groups() if chat.account == member.account}
        return {chat: roster for chat, roster in rosters.items() if roster and member.id in roster.names}

    def aliases(self, member: Member, chat: Chat) -> dict[str, tuple[str, str]]:
        """Each member has their own: 我爸 is someone else for everyone."""
        return self._preferences.get(member, _Aliases).by_chat.get(str(chat), {})

    def teach_alias(self, member: Member, chat: Chat, alias: str, target: tuple[str, str] | None) -> None:
        """Let `alias` stand for an id and a name, or with None for nobody. The oldest beyond the limit goes."""
        kept = {name: known for name, known in self.aliases(member, chat).items() if name != alias}
        aliases = dict(list((kept | {alias: target} if target else kept).items())[-MAX_ALIASES:])
        by_chat = self._preferences.get(member, _Aliases).by_chat | {str(chat): aliases}
        self._preferences.update(member, _Aliases, by_chat=by_chat)

    def forget_aliases_for(self, member: Member) -> None:
        """Whatever others have taught the bot to call this member."""
        for key, aliases in self._preferences.everyone_with(_Aliases).items():
            owner = Member.parse(key)
            kept = {
                chat: {alias: target for alias, target in known.items() if target[0] != member.id}
                for chat, known in aliases.by_chat.items()
            }
            if owner.account == member.account and kept != aliases.by_chat:
                self._preferences.update(owner, _Aliases, by_chat=kept)

    def members_named(self, chat: Chat, name: str) -> dict[str, str]:
        """Those with exactly this name; failing that, those whose name holds it, as 销售-老王 holds 老王."""
        roster, wanted = self.roster(chat), fold(name)
        names = roster.names if roster else self.chosen_names(chat.account)
        exact = {key: shown for key, shown in names.items() if fold(shown) == wanted}
        if exact or not roster:  # Without a list of members, a loose match may be someone from elsewhere.
            return exact
        return {key: shown for key, shown in names.items() if len(wanted) > 1 and wanted in fold(shown)}

    def zone(self, member: Member) -> ZoneInfo:
        chosen = self._preferences.get(member, _Home).zone
        return ZoneInfo(chosen) if chosen else self.default_zone

    def set_zone(self, member: Member, zone: ZoneInfo) -> None:
        self._preferences.update(member, _Home, zone=None if zone.key == self.default_zone.key else zone.key)
