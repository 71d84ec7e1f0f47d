"""Turns iLink's messages into ours."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, Literal

from platforms.messages import Attachment, Message, Quote
from storage.identity import Chat

FROM_USER, FROM_BOT = 1, 2
TEXT, VOICE, FILE = 1, 3, 4

Recall = Callable[[str], Quote | None]
"""Finds a recent message by its id."""


def read_message(account: str, raw: dict[str, Any], recall: Recall) -> Message | None:
    """None for what is not a user's private message. It raises on a malformed one."""
    if raw.get("message_type", FROM_USER) != FROM_USER or raw.get("group_id"):
        return None
    sender, items = raw["from_user_id"], raw.get("item_list") or []
    message_id = raw.get("message_id") or raw.get("client_id") or items[0]["msg_id"]
    by_type = {item.get("type"): item for item in items}
    text = "\n".join(filter(None, map(_words, items)))
    kind: Literal["text", "voice", "picture", "file"] = "text"
    attachment = None
    if FILE in by_type:
        kind, file = "file", by_type[FILE]["file_item"]
        attachment = Attachment(name=file.get("file_name", ""), ref=json.dumps(file.get("media", {})))
    elif not text:
        # A video or a sticker counts as a picture: it too is the user writing, which reopens the window.
        kind = "voice" if VOICE in by_type else "picture"
    written_ms = raw.get("create_time_ms")
    return Message(
        id=str(message_id),
        chat=Chat(account, sender, False),
        sender_id=sender,
        at=datetime.fromtimestamp(int(written_ms) / 1000, UTC) if written_ms else datetime.now(UTC),
        text=text,
        to_bot=True,
        quote=next((_quote(item["ref_msg"], recall) for item in items if item.get("ref_msg")), None),
        kind=kind,
        attachment=attachment,
    )


def _words(item: dict[str, Any]) -> str:
    return str((item.get("text_item") or item.get("voice_item") or {}).get("text") or "").strip()


def _quote(reference: dict[str, Any], recall: Recall) -> Quote | None:
    """Newer WeChat clients give only the quoted message's id."""
    item = reference.get("message_item") or {}
    if known := recall(str(reference.get("svr_id") or item.get("msg_id"))):
        return known
    text = _words(item) or reference.get("title")
    return Quote(text=text) if text else None
