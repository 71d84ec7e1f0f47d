"""A reply segment holds only an id. Recent messages are kept in memory, and an older one is asked for."""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import dropwhile
from typing import Any, Literal, NamedTuple

from platforms.messages import Attachment, Quote
from platforms.network import MALFORMED
from platforms.onebot.actions import Action
from platforms.onebot.content import Content, read_content
from platforms.onebot.directory import Directory, shown_name
from platforms.onebot.line import Line
from platforms.onebot.segments import parse, wire_id
from platforms.recent import Recent
from storage.identity import Chat

WAIT_S = 2.0
_QUOTABLE = 2000
_MAX_QUOTE = 4000


class _Said(NamedTuple):
    """A `Quote` in far less memory. Every message is kept, and few are ever quoted."""

    text: str
    author_name: str = ""
    from_bot: bool = False
    kind: Literal["text", "voice", "picture", "file"] = "text"
    attachment: Attachment | None = None


_RECALLED = _Said("")


class Quotes:
    def __init__(self, directory: Directory) -> None:
        self._directory = directory
        self._recent: Recent[tuple[Chat, str], _Said] = Recent(_QUOTABLE)

    def remember(
        self, chat: Chat, message_id: str, content: Content, author: str = "", from_bot: bool = False
    ) -> None:
        if said := _said(content, author, from_bot):
            self._recent.remember((chat, message_id), said)

    def recall(self, chat: Chat, message_id: str) -> None:
        """The implementation may still have the words, so it is not asked either."""
        self._recent.remember((chat, message_id), _RECALLED)

    def find(
        self, line: Line, chat: Chat, reply: dict[str, Any]
    ) -> Quote | Callable[[], Quote | None] | None:
        """It never waits. If the implementation had to be asked, the function waits for what it says."""
        message_id = str(reply.get("id"))
        if known := self._recent.get((chat, message_id)):
            return None if known is _RECALLED else _quote(known)
        action, deadline = Action(line, "get_msg", message_id=wire_id(message_id)), time.monotonic() + WAIT_S

        def wait() -> Quote | None:
            with suppress(*MALFORMED):
                return self._read(chat, message_id, action.data(deadline))
            # Newer NapCat repeats the quoted words in the segment, without their author.
            return _quote(_said(Content(text=str(reply.get("text") or "")), "", from_bot=False))

        return wait

    def _read(self, chat: Chat, message_id: str, found: dict[str, Any]) -> Quote | None:
        author_id, segments = str(found["sender"]["user_id"]), parse(found["message"])
        from_bot = author_id == self._directory.self_id
        if chat.is_group:
            is_here = found["message_type"] == "group" and str(found.get("group_id", chat.id)) == chat.id
        else:
            is_here = found["message_type"] == "private" and (from_bot or author_id == chat.id)
        if not is_here:  # Ids are short hashes, so two chats can share one.
            return None
        if from_bot:  # The mentions that lead the bot's message are no part of its text.
            segments = list(dropwhile(_is_lead, segments))
        content = read_content(segments, chat, message_id, self._directory)
        return _quote(_said(content, "" if from_bot else shown_name(found["sender"]), from_bot))


def _is_lead(segment: dict[str, Any]) -> bool:
    return segment["type"] == "at" or (segment["type"] == "text" and not segment["data"]["text"].strip())


def _said(content: Content, author: str, from_bot: bool) -> _Said | None:
    if not (content.text or content.attachment):
        return None
    return _Said(content.text[:_MAX_QUOTE], author, from_bot, content.kind, content.attachment)


def _quote(said: _Said | None) -> Quote | None:
    return Quote(**said._asdict()) if said else None
