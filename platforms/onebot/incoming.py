"""Turns OneBot events into messages. It never waits for an answer: an arrival's `finish` does that."""

import threading
import time
import uuid
import zlib
from datetime import UTC, datetime
from typing import Any

from platforms.mentions import visible_name
from platforms.messages import Mention, Message
from platforms.onebot.arrivals import Arrival
from platforms.onebot.content import Content, read_content
from platforms.onebot.directory import Directory, shown_name
from platforms.onebot.line import Line
from platforms.onebot.media import attach
from platforms.onebot.quotes import Quotes
from platforms.onebot.segments import bare_id, parse
from platforms.recent import Recent
from storage.identity import Chat

TWIN_WAIT_S = 3.0
"""How long a file's notice waits for a message of the same file. NapCat sends both, and others only the notice."""


class Incoming:
    def __init__(self, account: str, directory: Directory, quotes: Quotes) -> None:
        self._account = account
        self._directory = directory
        self._quotes = quotes
        self._twins: Recent[tuple[Chat, str, str], threading.Event] = Recent(100)

    def read(self, line: Line, event: dict[str, Any]) -> Arrival | None:
        """None for an event of no interest. A malformed one raises."""
        if self_id := event.get("self_id"):
            self._directory.self_id = str(self_id)
        match event.get("post_type"):
            case "message" if event["message_type"] in ("group", "private"):
                return self._live(line, event)
            case "notice" if event.get("notice_type") in ("group_upload", "offline_file"):
                return self._file_notice(event)
            case "notice" if message := self._notice(line, event):
                return Arrival(message)
        return None

    def read_past(self, line: Line, chat: Chat, entry: dict[str, Any]) -> Arrival | None:
        """An entry of history says nothing of who is in the group now."""
        if not self._is_a_members(entry):
            return None
        message_id = str(entry["message_id"])
        content = read_content(parse(entry["message"]), chat, message_id, self._directory)
        return self._arrival(line, chat, entry, message_id, content)

    def _is_a_members(self, event: dict[str, Any]) -> bool:
        return bare_id(event["user_id"]) != self._directory.self_id and not event.get("anonymous")

    def _live(self, line: Line, event: dict[str, Any]) -> Arrival | None:
        if not self._is_a_members(event):
            return None
        chat, name = self._chat(event, event["message_type"] == "group"), shown_name(event.get("sender"))
        sender_id = bare_id(event["user_id"])
        if chat.is_group:
            self._directory.heard(line, chat.id, sender_id, name)
        message_id = uuid.uuid4().hex if event.get("message_id") is None else str(event["message_id"])
        content = read_content(parse(event["message"]), chat, message_id, self._directory)
        self._quotes.remember(chat, message_id, content, name)
        if content.kind == "file" and content.attachment:
            self._twin(chat, sender_id, content.attachment.name).set()
        return self._arrival(line, chat, event, message_id, content)

    def _arrival(
        self, line: Line, chat: Chat, event: dict[str, Any], message_id: str, content: Content
    ) -> Arrival | None:
        if not (content.text or content.attachment or (chat.is_group and content.mentions_bot)):
            return None
        quote = self._quotes.find(line, chat, content.reply) if content.reply else None
        message = Message(
            id=message_id,
            chat=chat,
            sender_id=bare_id(event["user_id"]),
            sender_name=shown_name(event.get("sender")),
            at=_written_at(event),
            text=content.text,
            to_bot=content.mentions_bot or not chat.is_group,
            mentions=tuple(content.mentions.values()),
            quote=None if callable(quote) else quote,
            kind=content.kind,
            attachment=content.attachment,
        )
        if callable(quote):
            return Arrival(message, lambda: message.model_copy(update={"quote": quote()}))
        return Arrival(message)

    def _file_notice(self, event: dict[str, Any]) -> Arrival | None:
        if not self._is_a_members(event):
            return None
        chat, sender_id = self._chat(event, event["notice_type"] == "group_upload"), bare_id(event["user_id"])
        attachment = attach("file", event["file"], chat)
        message = Message(
            id=f"file:{sender_id}:{event.get('time')}:{zlib.crc32(attachment.name.encode())}",
            chat=chat,
            sender_id=sender_id,
            sender_name=self._directory.name(chat.id, sender_id),
            at=_written_at(event),
            text="",
            to_bot=not chat.is_group,
            kind="file",
            attachment=attachment,
        )
        twin, deadline = self._twin(chat, sender_id, attachment.name), time.monotonic() + TWIN_WAIT_S
        return Arrival(message, lambda: None if twin.wait(max(0, deadline - time.monotonic())) else message)

    def _twin(self, chat: Chat, sender_id: str, file_name: str) -> threading.Event:
        """It is set once that file has come as a message."""
        twin = self._twins.get((chat, sender_id, file_name)) or threading.Event()
        self._twins.remember((chat, sender_id, file_name), twin)
        return twin

    def _notice(self, line: Line, event: dict[str, Any]) -> Message | None:
        notice = event.get("notice_type")
        if notice not in ("group_recall", "friend_recall", "group_increase", "group_decrease", "group_card"):
            return None
        chat, member_id = self._chat(event, notice != "friend_recall"), bare_id(event["user_id"])
        common: dict[str, Any] = {
            "chat": chat,
            "sender_id": member_id,
            "at": _written_at(event),
            "text": "",
            "to_bot": False,
        }
        if notice.endswith("recall"):
            recalled = bare_id(event["message_id"])
            self._quotes.recall(chat, recalled)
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
        return Chat(self._account, bare_id(event["group_id" if is_group else "user_id"]), is_group)


def _written_at(event: dict[str, Any]) -> datetime:
    """An event's time is in whole seconds by another clock, so it counts only when it shows a delay."""
    now, stamp = time.time(), event.get("time")
    return datetime.fromtimestamp(
        stamp if isinstance(stamp, int | float) and 0 < stamp < now - 2 else now, UTC
    )
