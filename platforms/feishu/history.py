"""A chat's messages since some moment, from Feishu's list of them."""

import threading
import time
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from loguru import logger

from platforms.state import AccountState
from storage.identity import Chat

_PAGE_SIZE = "50"
_MAX_PAGES = 20


class History:
    def __init__(self, call: Callable[..., Any], state: AccountState) -> None:
        self._call = call
        self._state = state
        self._lock = threading.Lock()

    def note_chat_id(self, chat: Chat, chat_id: str) -> None:
        """A private chat is listed by its own id, which an app cannot look up from the member's."""
        with self._lock:
            known = self._state.get("private_chats", {})
            if chat.is_group or known.get(chat.id) == chat_id:
                return
            try:
                self._state.update(private_chats=known | {chat.id: chat_id})
            except OSError as error:
                logger.warning("Cannot keep the id of {}: {}", chat, error)

    def newest_first(self, chat: Chat, since: datetime, deadline: float) -> Iterator[Any]:
        """Pages are asked for only as they are needed, since each call counts against the quota."""
        chat_id = chat.id if chat.is_group else self._state.get("private_chats", {}).get(chat.id)
        if not chat_id:
            return
        query = {
            "container_id_type": "chat",
            "container_id": chat_id,
            "start_time": str(int(since.timestamp())),
            "sort_type": "ByCreateTimeDesc",
            "page_size": _PAGE_SIZE,
        }
        for _ in range(_MAX_PAGES):
            if time.monotonic() > deadline:
                raise TimeoutError("Feishu took too long to list the messages")
            page = self._call("im/v1/messages", **query)["data"]
            yield from page.get("items") or ()
            if not page.get("has_more"):
                return
            query["page_token"] = page["page_token"]
