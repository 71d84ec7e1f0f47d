"""Names of members and groups, from what the server has saved, and cached."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial

from loguru import logger

from platforms.agent_wechat.api import PAGE, Api, Json, await_end
from platforms.network import MALFORMED

TIME_TO_LIVE_S = 300
MIN_REFRESH_INTERVAL_S = 60
"""Between two requests that make the server ask WeChat about one group."""
_RETRY_S = 5
_REFRESH_WAIT_S = 2
_MAX_PAGES = 25


def is_group(chat_id: str) -> bool:
    return chat_id.endswith("@chatroom")


@dataclass(frozen=True, slots=True)
class Listing:
    title: str = ""
    names: Mapping[str, str] = field(default_factory=dict)
    """The name in the group, else the nickname, else nothing, for each member including the bot."""
    is_person: bool = True
    """False for the chat with an official account, or with one of WeChat's own."""


@dataclass(slots=True)
class _Entry:
    listing: Listing = Listing()
    read_at: float = float("-inf")
    refreshed_at: float = float("-inf")


class Directory:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._entries: dict[str, _Entry] = {}

    def listing(self, chat_id: str, expected: Iterable[str] = ()) -> Listing:
        """Read again if it is old or lacks someone expected. If that fails, the last one known."""
        entry, needed = self._entries.setdefault(chat_id, _Entry()), set(expected)

        def is_whole() -> bool:
            return bool(entry.listing.names) and needed <= entry.listing.names.keys()

        now = time.monotonic()
        if now - entry.read_at < (TIME_TO_LIVE_S if is_whole() else _RETRY_S):
            return entry.listing
        try:
            entry.listing = self._group(chat_id) if is_group(chat_id) else self._contact(chat_id)
            if is_group(chat_id) and not is_whole() and now - entry.refreshed_at >= MIN_REFRESH_INTERVAL_S:
                entry.refreshed_at = now
                refresh = self._api.post("groups", chat_id, "members", "refresh", json={})
                await_end(refresh, partial(self._api.get, "operations"), _REFRESH_WAIT_S)
                entry.listing = self._group(chat_id)
        except MALFORMED as error:
            logger.warning("Could not read the names in {}: {}", chat_id, error)
        entry.read_at = time.monotonic()
        return entry.listing

    def cached(self, chat_id: str) -> Listing:
        return self._entries.get(chat_id, _Entry()).listing

    def outdate(self, chat_id: str) -> None:
        if entry := self._entries.get(chat_id):
            entry.read_at = float("-inf")

    def _group(self, group_id: str) -> Listing:
        names, query = dict[str, str](), dict[str, str]()
        for _ in range(_MAX_PAGES):
            page = self._api.find("groups", group_id, "members", limit=PAGE, **query) or {"items": []}
            names |= {item["username"]: _name(item) for item in page["items"] if not item.get("deleted")}
            if not page.get("nextCursor"):
                break
            query = {"cursor": page["nextCursor"]}
        return Listing((self._api.find("groups", group_id) or {}).get("name") or "", names)

    def _contact(self, member_id: str) -> Listing:
        contact = self._api.find("contacts", member_id) or {}
        category = (contact.get("classification") or {}).get("category")
        return Listing(names={member_id: _name(contact)}, is_person=category not in ("system", "business"))


def _name(member: Json) -> str:
    """Never `displayName`, which would tell a group the owner's private remark."""
    return member.get("roomDisplayName") or member.get("nickname") or ""
