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
    content, attachment = json.loads(raw["content"]), None
    if raw["message_type"] == "file":
        ref = f"{quote(raw['message_id'], safe='')}/resources/{quote(content['file_key'], safe='')}"
        attachment = Attachment(name=content["file_name"], ref=ref)
    return Message.model_validate(
        {
            "id": raw["message_id"],
            "chat": Chat(account, raw["chat_id"] if in_group else sender, in_group),
            "sender_id": sender,
            "at": _moment(raw["create_time"]),
            "text": _text(raw["message_type"], content, names),
            "to_bot": to_bot,
            "mentions": tuple(members.values()),
            "kind": _KINDS[raw["message_type"]],
            "attachment": attachment,
        }
    )


def read_quote(app_id: str, item: Any) -> Quote | None:
    """From a message as the REST API lists it, where an app is known by its app id."""
    names = {mention["key"]: mention["name"] for mention in item.get("mentions") or ()}
    text = _text(item["msg_type"], json.loads(item["body"]["content"]), names)
    return Quote(text=text, from_bot=item["sender"]["id"] == app_id) if text else None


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
