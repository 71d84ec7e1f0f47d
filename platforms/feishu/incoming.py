"""Feishu's events as messages. A malformed event raises."""

import json
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from platforms.mentions import EVERYONE_NAME, visible_name
from platforms.messages import Attachment, Mention, Message, Quote
from storage.identity import Chat

_PLACEHOLDER = re.compile(r"(@_user_\d+|@_all)( ?)")
_KINDS = {"text": "text", "post": "text", "audio": "voice", "image": "picture", "file": "file"}
_NAMES = {"picture": "图片.jpg", "voice": "语音.ogg"}
_PICTURE_QUERY = "?type=image"


def _moment(milliseconds: str) -> datetime:
    return datetime.fromtimestamp(int(milliseconds) / 1000, UTC)


def _post_element(element: Any) -> str:
    if element.get("tag") == "at":
        key = element.get("user_id", "")
        return f"{key} " if _PLACEHOLDER.fullmatch(key) else f"@{element.get('user_name', '')} "
    text, link = element.get("text", ""), element.get("href", "")
    return f"{text} {link}".strip() if link and link != text else str(text)


def _text(message_type: str, content: Any, names: Mapping[str, str]) -> str:
    """`names` has the name for each placeholder, which is empty for the bot's."""
    if message_type == "post":
        lines = [content.get("title"), *("".join(map(_post_element, row)) for row in content["content"])]
        text = "\n".join(filter(None, lines))
    elif message_type == "audio":
        text = content.get("speech_to_text", "")
    else:
        text = content["text"] if message_type == "text" else ""

    def shown(found: re.Match[str]) -> str:
        name = EVERYONE_NAME if found[1] == "@_all" else names.get(found[1])
        return found[0] if name is None else name and f"@{name} "

    return _PLACEHOLDER.sub(shown, text).strip()


def _attached(message_id: str, message_type: str, content: Any) -> tuple[str, Attachment | None]:
    """The message's kind, and what it carries. A picture sent with words comes in a post, whose first is taken."""
    if message_type == "post":
        pictures = (element for row in content["content"] for element in row if element.get("tag") == "img")
        if content := next(pictures, None):
            message_type = "image"
    kind = _KINDS.get(message_type, "text")
    if kind == "text" or not (key := content.get("image_key" if kind == "picture" else "file_key")):
        return kind, None
    ref = f"{quote(message_id, safe='')}/resources/{quote(key, safe='')}"
    name = _NAMES.get(kind) or content["file_name"]
    return kind, Attachment(name=name, ref=ref + _PICTURE_QUERY if kind == "picture" else ref)


def resource_path(attachment: Attachment) -> str:
    query = "" if attachment.ref.endswith(_PICTURE_QUERY) else "?type=file"
    return f"im/v1/messages/{attachment.ref}{query}"


def read_message(account: str, bot_id: str, event: Any) -> Message | None:
    """None for what other bots write, and for stickers, cards and the like."""
    raw = event["message"]
    if event["sender"]["sender_type"] != "user" or raw["message_type"] not in _KINDS:
        return None
    sender, in_group = event["sender"]["sender_id"]["open_id"], raw["chat_type"] != "p2p"
    names, members, to_bot = {}, {}, not in_group
    for mention in raw.get("mentions") or ():
        member = mention["id"].get("open_id")
        if member == bot_id:
            names[mention["key"]], to_bot = "", True
        elif member and mention["key"] != "@_all":
            name = names[mention["key"]] = visible_name(member, {member: mention.get("name") or ""})
            members[member] = Mention(id=member, name=name)
    content = json.loads(raw["content"])
    kind, attachment = _attached(raw["message_id"], raw["message_type"], content)
    return Message.model_validate(
        {
            "id": raw["message_id"],
            "chat": Chat(account, raw["chat_id"] if in_group else sender, in_group),
            "sender_id": sender,
            "at": _moment(raw["create_time"]),
            "text": _text(raw["message_type"], content, names),
            "to_bot": to_bot,
            "mentions": tuple(members.values()),
            "kind": kind,
            "attachment": attachment,
        }
    )


def as_event(chat: Chat, app_id: str, bot_id: str, item: Any) -> Any:
    """A message as the REST API lists it, in the shape in which it would have come live."""
    mentions = [
        {**mention, "id": {"open_id": bot_id if mention["id"] == app_id else mention["id"]}}
        for mention in item.get("mentions") or ()
    ]
    return {
        "sender": {
            "sender_type": item["sender"]["sender_type"],
            "sender_id": {"open_id": item["sender"]["id"]},
        },
        "message": {
            **item,
            "chat_type": "group" if chat.is_group else "p2p",
            "message_type": item["msg_type"],
            "content": item["body"]["content"],
            "mentions": mentions,
        },
    }


def read_quote(app_id: str, message_id: str, item: Any) -> Quote | None:
    """From a message as the REST API lists it, where an app is known by its app id."""
    names = {mention["key"]: mention["name"] for mention in item.get("mentions") or ()}
    content = json.loads(item["body"]["content"])
    text = _text(item["msg_type"], content, names)
    kind, attachment = _attached(message_id, item["msg_type"], content)
    fields = {
        "text": text,
        "from_bot": item["sender"]["id"] == app_id,
        "kind": kind,
        "attachment": attachment,
    }
    return Quote.model_validate(fields) if text or attachment else None


def read_join(account: str, header: Any, event: Any) -> Message:
    newcomers = tuple(Mention(id=user["user_id"]["open_id"], name=user["name"]) for user in event["users"])
    return Message(
        id=header["event_id"],
        chat=Chat(account, event["chat_id"], is_group=True),
        sender_id=newcomers[0].id,
        at=_moment(header["create_time"]),
        text="",
        to_bot=False,
        mentions=newcomers,
        kind="join",
    )


def read_recall(chat: Chat, author: str, event: Any) -> Message:
    return Message(
        id=f"recall-{event['message_id']}",
        chat=chat,
        sender_id=author,
        at=_moment(event["recall_time"]),
        text="",
        to_bot=False,
        kind="recall",
        recalled_id=event["message_id"],
    )
