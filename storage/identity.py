"""Who and where. An id means something only within its account, so every key carries both."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

EVERYONE = "notify@all"
"""The at-list that mentions a whole group."""
OPERATOR = "(operator)"
"""The member id under which the dashboard acts. No platform knows it, so nothing is ever sent to it."""
OPERATOR_NAME = "管理后台"


@dataclass(frozen=True, slots=True)
class Member:
    account: str
    id: str

    def __str__(self) -> str:
        return f"{self.account}:{self.id}"

    @classmethod
    def parse(cls, key: str) -> "Member":
        account, _, member_id = key.partition(":")
        return cls(account, member_id)

    @property
    def private_chat(self) -> "Chat":
        return Chat(self.account, self.id, is_group=False)


@dataclass(frozen=True, slots=True)
class Chat:
    """A group, or the private chat with the member of this id."""

    account: str
    id: str
    is_group: bool

    def __str__(self) -> str:
        # Some platforms number their groups and their users from one range.
        return f"{self.account}:{'group' if self.is_group else 'private'}:{self.id}"

    @classmethod
    def parse(cls, key: str) -> "Chat":
        account, kind, chat_id = key.split(":", 2)
        return cls(account, chat_id, is_group=kind == "group")

    def member(self, member_id: str) -> Member:
        return Member(self.account, member_id)


class Roster(NamedTuple):
    """A group as its platform lists it, without the bot itself."""

    title: str
    names: Mapping[str, str]
    """The name that the group shows for each member id."""


def fallback_name(member_id: str) -> str:
    """A label for a member whose name is unknown, which does not give the whole id away."""
    return OPERATOR_NAME if member_id == OPERATOR else f"成员{member_id[-4:]}"
