"""Which chats the bot answers, and who its admins are."""

import secrets
import threading
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

from services.clock import Clock
from services.preferences import Preference, Preferences
from storage.identity import OPERATOR, Chat, Member

CODE_LIFE = timedelta(minutes=10)
CODE_TRIES = 5


class Role(IntEnum):
    MEMBER = 0
    CHAT_ADMIN = 1
    """Runs one chat. Everyone runs their own private chat."""
    ADMIN = 2


class AllowList(NamedTuple):
    groups: Collection[str] = ()
    private: Collection[str] = ()


class _Switch(Preference):
    section = "switch"
    on: bool | None = None
    """An admin's word. For a group it outranks the settings file."""


class _BoundAdmins(Preference):
    section = "admins"
    ids: tuple[str, ...] = ()


class _GroupAdmins(Preference):
    section = "group_admins"
    names: dict[str, str] = {}
    """By id. The name lets one who has since left the group be listed and removed."""


@dataclass
class _Code:
    digits: str
    expires_at: datetime
    tries_left: int = CODE_TRIES

    def is_fresh(self, now: datetime) -> bool:
        """A clock that is put back days must not lengthen its life by as many."""
        return timedelta() < self.expires_at - now < 2 * CODE_LIFE


class Access:
    def __init__(
        self,
        preferences: Preferences,
        clock: Clock,
        admins: Collection[Member],
        allowed: Mapping[str, AllowList],
    ) -> None:
        self._preferences = preferences
        self._clock = clock
        self._admins = admins
        self._allowed = allowed
        self._codes: dict[str, _Code] = {}
        self._lock = threading.Lock()

    def admins(self, account: str) -> list[Member]:
        listed = [admin for admin in self._admins if admin.account == account]
        bound = [Member(account, admin) for admin in self._preferences.get(account, _BoundAdmins).ids]
        return list(dict.fromkeys(listed + bound))

    def role(self, member: Member, chat: Chat) -> Role:
        if member.id == OPERATOR or member in self.admins(member.account):
            return Role.ADMIN
        runs_it = not chat.is_group or (
            member.account == chat.account and member.id in self.group_admins(chat)
        )
        return Role.CHAT_ADMIN if runs_it else Role.MEMBER

    def group_admins(self, chat: Chat) -> dict[str, str]:
        """The names, by id, of those appointed to run this one group."""
        return self._preferences.get(chat, _GroupAdmins).names

    def set_group_admins(self, chat: Chat, names: Mapping[str, str]) -> None:
        self._preferences.update(chat, _GroupAdmins, names=names)

    def allows(self, chat: Chat) -> bool:
        switched = self.switched(chat)
        if chat.is_group:
            return self.is_listed(chat) if switched is None else switched
        is_open = self.is_listed(chat) and switched is not False
        return is_open or chat.member(chat.id) in self.admins(chat.account)

    def is_listed(self, chat: Chat) -> bool:
        """Whether the settings let it in."""
        allowed = self._allowed.get(chat.account, AllowList())
        listed = allowed.groups if chat.is_group else allowed.private
        return "*" in listed or chat.id in listed

    def named_chats(self) -> list[Chat]:
        """Those that the settings name, those that were switched, and the admins' own."""
        chats = [Chat.parse(key) for key in self._preferences.everyone_with(_Switch)]
        for account, allowed in self._allowed.items():
            chats += [Chat(account, key, is_group=True) for key in allowed.groups]
            chats += [Chat(account, key, is_group=False) for key in allowed.private]
            chats += [admin.private_chat for admin in self.admins(account)]
        return [chat for chat in dict.fromkeys(chats) if chat.id != "*"]

    def switched(self, chat: Chat) -> bool | None:
        """None unless an admin has enabled or disabled the chat."""
        return self._preferences.get(chat, _Switch).on

    def switch_group(self, chat: Chat, *, on: bool) -> None:
        self._preferences.update(chat, _Switch, on=on)

    def switch_private(self, chat: Chat, *, on: bool) -> None:
        """It can shut a private chat, and never opens one that the settings do not list."""
        self._preferences.update(chat, _Switch, on=None if on else False)

    def renew_code(self, account: str) -> str | None:
        """A new binding code, if the account has no admin and its last code has run its life."""
        now = self._clock()
        with self._lock:
            code = self._codes.get(account)
            if self.admins(account) or (code and code.is_fresh(now)):
                return None
            code = self._codes[account] = _Code(f"{secrets.randbelow(10**8):08d}", now + CODE_LIFE)
            return code.digits

    def awaits_binding(self, account: str) -> bool:
        code = self._codes.get(account)
        return bool(code and code.tries_left and code.is_fresh(self._clock()))

    def binding_code(self, account: str) -> str | None:
        return self._codes[account].digits if self.awaits_binding(account) else None

    def bind(self, member: Member, digits: str) -> bool:
        with self._lock:
            if not self.awaits_binding(member.account):
                return False
            code = self._codes[member.account]
            right = secrets.compare_digest(digits.encode(), code.digits.encode())
            code.tries_left = 0 if right else code.tries_left - 1
        if right:
            self._preferences.update(member.account, _BoundAdmins, ids=(member.id,))
        return right
