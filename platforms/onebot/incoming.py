"""Turns OneBot events into messages. It runs only on a reading thread, and never waits for an answer."""

import time
import uuid
from datetime import UTC, datetime
from typing import Any, Literal

from platforms.mentions import EVERYONE_NAME, visible_name
from platforms.messages import Mention, Message, Quote
from platforms.onebot.directory import Directory, shown_name
from platforms.onebot.line import Line
from platforms.onebot.segments import parse
from platforms.recent import Recent
from storage.identity import Chat

_QUOTABLE = 2000
_MAX_QUOTE = 4000
_KINDS: dict[str, Literal["voice", "picture", "file"]] = {
    "record": "voice",
    "image": "picture",
    "file": "file",
}


class Incoming:
    def __init__(self, account: str, directory: Directory) -> None:
        self._account = account
        self._directory = directory
        self._recent: Recent[tuple[Chat, str], Quote] = Recent(_QUOTABLE)

    def read(self, line: Line, event: dict[str, Any]) -> Message | None:
        """None for an event of no interest. A malformed one raises."""
        if self_id := event.get("self_id"):
            self._directory.self_id = str(self_id)
        match event.get("post_type"):
            case "message" if event["message_type"] in ("group", "private"):
                return self._message(line, event)
            case "notice":
                return self._notice(line, event)
        return None

    def remember(
        self, chat: Chat, message_id: str, text: str, author: str = "", from_bot: bool = False
    ) -> None:
        """A reply segment holds only an id, so recent texts are kept, in memory alone."""
        self._recent.remember(
            (chat, message_id), Quote(text=text[:_MAX_QUOTE], author_name=author, from_bot=from_bot)
        )

    def _message(self, line: Line, event: dict[str, Any]) -> Message | None:
        directory, sender_id = self._directory, _id(event["user_id"])
        if sender_id == directory.self_id or event.get("anonymous"):
            return None
        chat, name = self._chat(event, event["message_type"] == "group"), shown_name(event.get("sender"))
        if chat.is_group:
            directory.heard(line, chat.id, sender_id, name)
        text, to_bot, quote, media = "", not chat.is_group, None, None
        mentions: dict[str, Mention] = {}
        after_at = False
        for segment in parse(event["message"]):
            segment_type, data = segment["type"], segment.get("data") or {}
            if segment_type == "text":
                text += data["text"].removeprefix(" ") if after_at else data["text"]
            elif segment_type == "at":
                member_id = _id(data["qq"])
                if member_id == directory.self_id:
                    to_bot = True
                elif member_id == "all":
                    text += f"@{EVERYONE_NAME} "
                else:
                    known = directory.name(chat.id, member_id) or str(data.get("name") or "")
                    mentions[member_id] = Mention(
                        id=member_id, name=visible_name(member_id, {member_id: known})
                    )
                    text += f"@{mentions[member_id].name} "
            elif segment_type == "reply":
                quote = self._recent.get((chat, str(data.get("id"))))
            media = media or _KINDS.get(segment_type)
            after_at = segment_type == "at"
        text = text.strip()
        if not (text or media or (chat.is_group and to_bot)):
            return None
        message_id = uuid.uuid4().hex if event.get("message_id") is None else str(event["message_id"])
        if text:
            self.remember(chat, message_id, text, name)
        return Message(
            id=message_id,
            chat=chat,
            sender_id=sender_id,
            sender_name=name,
            at=_written_at(event),
            text=text,
            to_bot=to_bot,
            mentions=tuple(mentions.values()),
            quote=quote,
            kind=media if media and not text else "text",
        )

    def _notice(self, line: Line, event: dict[str, Any]) -> Message | None:
        notice = event.get("notice_type")
        if notice not in ("group_recall", "friend_recall", "group_increase", "group_decrease", "group_card"):
            return None
        chat, member_id = self._chat(event, notice != "friend_recall"), _id(event["user_id"])
        common: dict[str, Any] = {
            "chat": chat,
            "sender_id": member_id,
            "at": _written_at(event),
            "text": "",
            "to_bot": False,
        }
        if notice.endswith("recall"):
            recalled = _id(event["message_id"])
            self._recent.forget((chat, recalled))
            return Message(id=f"recall:{recalled}", kind="recall", recalled_id=recalled, **common)
        if notice == "group_card":
            self._directory.heard(line, chat.id, member_id, str(event.get("card_new") or ""))
            return None
        self._directory.changed(line, chat.id, member_id, left=notice == "group_decrease")
        if notice == "group_decrease" or member_id == self._directory.self_id:
            return None
        name = visible_name(member_id, {member_id: self._directory.name(chat.id, member_id)})
        newcomer = Mention(id=member_id, name=name)
        return Message(
            id=f"join:{member_id}:{event.get('time')}", kind="join", mentions=(newcomer,), **common
        )

    def _chat(self, event: dict[str, Any], is_group: bool) -> Chat:
        return Chat(self._account, _id(event["group_id" if is_group else "user_id"]), is_group)


def _id(value: object) -> str:
    """A comma would make two ids of one in an at-list."""
    if not isinstance(value, int | str) or not (text := str(value)).isprintable() or not text or "," in text:
        raise ValueError("not an id")
    return text


def _written_at(event: dict[str, Any]) -> datetime:
    """An event's time is in whole seconds by another clock, so it counts only when it shows a delay."""
    now, stamp = time.time(), event.get("time")
    return datetime.fromtimestamp(
        stamp if isinstance(stamp, int | float) and 0 < stamp < now - 2 else now, UTC
    )
