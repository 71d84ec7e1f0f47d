"""Turns iLink's messages into ours."""

import base64
import json
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from platforms.messages import Attachment, Message, Quote
from storage.identity import Chat

FROM_USER, FROM_BOT = 1, 2
TEXT, PICTURE, VOICE, FILE = 1, 2, 3, 4
_VOICE_FORMATS = {5: "amr", 7: "mp3", 8: "ogg"}

Recall = Callable[[str], Quote | None]
"""Finds a recent message by its id."""


def read_message(account: str, raw: dict[str, Any], recall: Recall) -> Message | None:
    """None for what is not a user's private message. It raises on a malformed one."""
    if raw.get("message_type", FROM_USER) != FROM_USER or raw.get("group_id"):
        return None
    sender, items = raw["from_user_id"], raw.get("item_list") or []
    message_id = raw.get("message_id") or raw.get("client_id") or items[0]["msg_id"]
    content = read_items(items)
    written_ms = raw.get("create_time_ms")
    return Message(
        id=str(message_id),
        chat=Chat(account, sender, False),
        sender_id=sender,
        at=datetime.fromtimestamp(int(written_ms) / 1000, UTC) if written_ms else datetime.now(UTC),
        text=content.text,
        to_bot=True,
        quote=next((_quote(item["ref_msg"], recall) for item in items if item.get("ref_msg")), None),
        kind=content.kind,
        attachment=content.attachment,
    )


def read_items(items: list[dict[str, Any]]) -> Quote:
    """What a message holds, in the form that a later quote of it takes."""
    by_type = {item.get("type"): item for item in items}
    text = "\n".join(filter(None, map(_words, items)))
    if FILE in by_type:
        file = by_type[FILE].get("file_item") or {}
        return Quote(text=text, kind="file", attachment=_attachment(file.get("file_name", ""), file))
    if PICTURE in by_type:
        return Quote(
            text=text,
            kind="picture",
            attachment=_attachment("图片", by_type[PICTURE].get("image_item") or {}),
        )
    if VOICE in by_type:
        voice = by_type[VOICE].get("voice_item") or {}
        name = f"voice.{_VOICE_FORMATS.get(voice.get('encode_type', 0), 'silk')}"
        return Quote(text=text, kind="voice", attachment=_attachment(name, voice))
    # A video or a sticker counts as a picture: it too is the user writing, which reopens the window.
    return Quote(text=text, kind="text" if text else "picture")


def _attachment(name: str, item: dict[str, Any]) -> Attachment | None:
    media = item.get("media") or {}
    if not (media.get("encrypt_query_param") or media.get("full_url")):
        return None
    if key := item.get("aeskey"):  # A picture has its key here, in hex, and that one counts.
        media = media | {"aes_key": base64.b64encode(key.encode()).decode()}
    return Attachment(name=name, ref=json.dumps(media))


def _words(item: dict[str, Any]) -> str:
    return str((item.get("text_item") or item.get("voice_item") or {}).get("text") or "").strip()


def _quote(reference: dict[str, Any], recall: Recall) -> Quote | None:
    """Newer WeChat clients give only the quoted message's id."""
    item = reference.get("message_item") or {}
    if known := recall(str(reference.get("svr_id") or item.get("msg_id"))):
        return known
    if (quoted := read_items([item])).text or quoted.attachment:
        return quoted
    return Quote(text=reference["title"]) if reference.get("title") else None
