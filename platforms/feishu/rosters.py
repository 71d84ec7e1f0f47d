"""Groups' titles and members, cached, and refreshed in the background."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from loguru import logger

from platforms.feishu.errors import describe
from platforms.network import MALFORMED
from storage.identity import Roster

_FRESH_S = 1800  # Calls count against a monthly quota, and joins and departures come as events.
_RETRY_S = 60
_WAIT_S = 1.0
_MAX_PAGES = 100


@dataclass
class _Entry:
    roster: Roster | None
    asked_at: float = field(default_factory=time.monotonic)
    good_for_s: float = _RETRY_S
    answered: threading.Event = field(default_factory=threading.Event)


class Rosters:
    def __init__(self, call: Callable[..., Any]) -> None:
        self._call = call
        self._entries: dict[str, _Entry] = {}
        self._lock = threading.Lock()

    def cached(self, group_id: str) -> Roster | None:
        entry = self._entries.get(group_id)
        return entry.roster if entry else None

    def get(self, group_id: str) -> Roster | None:
        with self._lock:
            entry = self._entries.get(group_id)
            if entry is None or time.monotonic() - entry.asked_at >= entry.good_for_s:
                entry = self._entries[group_id] = _Entry(self.cached(group_id))
                threading.Thread(target=self._load, args=(group_id, entry), daemon=True).start()
        # All callers share one wait, so that a slow listing cannot add up to a late acknowledgement.
        entry.answered.wait(max(0, entry.asked_at + _WAIT_S - time.monotonic()))
        return entry.roster

    def expire(self, group_id: str) -> None:
        with self._lock:
            if group_id in self._entries:
                self._entries[group_id] = _Entry(self.cached(group_id), good_for_s=0)

    def _load(self, group_id: str, entry: _Entry) -> None:
        try:
            entry.roster, entry.good_for_s = self._list(group_id), _FRESH_S
        except MALFORMED as error:
            logger.warning("Cannot list the members of {}: {}", group_id, describe(error))
        finally:
            entry.answered.set()

    def _list(self, group_id: str) -> Roster | None:
        path = f"im/v1/chats/{quote(group_id, safe='')}"
        chat = self._call(path)["data"]
        if chat.get("chat_mode") == "p2p":
            return None
        names: dict[str, str] = {}
        query = {"member_id_type": "open_id", "page_size": "100"}
        for _ in range(_MAX_PAGES):
            page = self._call(f"{path}/members", **query)["data"]
            names |= {item["member_id"]: item.get("name") or "" for item in page.get("items") or ()}
            if not page.get("has_more"):
                return Roster(chat.get("name") or "", names)
            query["page_token"] = page["page_token"]
        return None
