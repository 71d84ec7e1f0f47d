"""What the bot has said lately. A quote has no author, so this is how it knows its own words."""

import hashlib
import re

from loguru import logger

from platforms.state import AccountState
from storage.identity import Chat

KEPT = 2000
_COMPARED = 60
"""Only the opening counts, in case a client shortens what it quotes."""
_LAYOUT = re.compile(r"[\s\\\u200b]")
"""All that differs between the Markdown that was sent and the text that was shown."""


class Said:
    """It keeps digests, so that no member's words lie outside the database."""

    def __init__(self, state: AccountState) -> None:
        self._state = state

    def add(self, chat: Chat, text: str) -> None:
        digest = _digest(chat, text)
        others = [known for known in self._state.get("said", []) if known != digest]
        try:
            self._state.update(said=[*others, digest][-KEPT:])
        except OSError as error:
            logger.warning("{} cannot save what it has said: {}", chat.account, error)

    def has(self, chat: Chat, text: str) -> bool:
        return _digest(chat, text) in self._state.get("said", [])


def _digest(chat: Chat, text: str) -> str:
    opening = _LAYOUT.sub("", text)[:_COMPARED]
    return hashlib.blake2s(f"{chat} {opening}".encode(), digest_size=6).hexdigest()
