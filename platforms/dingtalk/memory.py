"""What messages have told the bot and DingTalk will not tell again: webhooks, titles, names and who was there."""

import threading
import time
from pathlib import Path
from typing import Any

from loguru import logger

from platforms.messages import Message
from platforms.state import AccountState
from storage.identity import Chat

SEEN_S = 30 * 86_400
"""Nobody says when a member leaves a group, so having been seen there counts only this long."""
_EXPIRY_MARGIN_S = 30
_KEPT = 2000
"""Of each kind of thing. The oldest makes room."""


class Memory:
    """It outlives a restart, and holds nothing of what was said."""

    def __init__(self, account: str, folder: Path) -> None:
        self._account = account
        self._state = AccountState(folder)
        self._lock = threading.Lock()

    def note(self, message: Message, data: Any) -> None:
        chat, now = message.chat, time.time()
        changes: dict[str, dict[str, Any]] = {}
        if url := data.get("sessionWebhook"):
            # Both times are DingTalk's, so their difference holds even if this machine's clock is off.
            life_s = int(data["sessionWebhookExpiredTime"]) / 1000 - message.at.timestamp()
            changes["webhooks"] = {str(chat): (str(url), now + life_s - _EXPIRY_MARGIN_S)}
        if message.sender_name:
            changes["names"] = {message.sender_id: message.sender_name}
        if chat.is_group:
            present = [*(mention.id for mention in message.mentions), message.sender_id]
            changes["titles"] = {chat.id: str(data.get("conversationTitle") or "")}
            changes["seen"] = {chat.id: self.seen_in(chat.id) | dict.fromkeys(present, now)}
        self._save(**changes)

    def webhook(self, chat: Chat) -> str:
        """Empty once it has expired."""
        url, good_until = self._state.get("webhooks", {}).get(str(chat), ("", 0))
        return str(url) if time.time() < good_until else ""

    def forget_webhook(self, chat: Chat) -> None:
        self._save(webhooks={str(chat): ("", 0)})

    @property
    def names(self) -> dict[str, str]:
        return dict(self._state.get("names", {}))

    def note_name(self, member_id: str, name: str) -> None:
        self._save(names={member_id: name})

    def title(self, group_id: str) -> str:
        return str(self._state.get("titles", {}).get(group_id, ""))

    def seen_in(self, group_id: str) -> dict[str, float]:
        """When each member last wrote to the bot there, or was mentioned to it."""
        seen = self._state.get("seen", {}).get(group_id, {})
        return {member: at for member, at in seen.items() if at > time.time() - SEEN_S}

    def claim_copy(self, key: str) -> bool:
        """True only the first time for a message."""
        if key in self._state.get("copied", {}):
            return False
        self._save(copied={key: True})
        return True

    def _save(self, **changes: dict[str, Any]) -> None:
        with self._lock:
            merged = {}
            for kind, new in changes.items():
                kept = [item for item in self._state.get(kind, {}).items() if item[0] not in new]
                merged[kind] = dict([*kept, *new.items()][-_KEPT:])
            try:
                self._state.update(**merged)
            except OSError as error:  # It is still held until the next restart.
                logger.warning("{} cannot save its state: {}", self._account, error)
