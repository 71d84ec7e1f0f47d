"""What a message's segments say, alike for an event, a quoted message and history."""

from dataclasses import dataclass, field
from typing import Any, Literal

from platforms.mentions import EVERYONE_NAME, visible_name
from platforms.messages import Attachment, Mention
from platforms.onebot.directory import Directory
from platforms.onebot.media import Kind, attach
from platforms.onebot.segments import Segment, bare_id
from storage.identity import Chat

_KINDS: dict[str, Kind] = {"record": "voice", "image": "picture", "file": "file"}


@dataclass(slots=True)
class Content:
    text: str = ""
    mentions_bot: bool = False
    mentions: dict[str, Mention] = field(default_factory=dict)
    kind: Literal["text"] | Kind = "text"
    attachment: Attachment | None = None
    reply: dict[str, Any] | None = None
    """The data of its `reply` segment."""


def read_content(segments: list[Segment], chat: Chat, message_id: str, directory: Directory) -> Content:
    content, after_at = Content(), False
    media: list[tuple[Kind, dict[str, Any]]] = []
    for segment in segments:
        segment_type, data = segment["type"], segment.get("data") or {}
        if segment_type == "text":
            content.text += data["text"].removeprefix(" ") if after_at else data["text"]
        elif segment_type == "at":
            _add_mention(content, data, chat, directory)
        elif segment_type == "reply":
            content.reply = dict(data)
        elif segment_type in _KINDS:
            media.append((_KINDS[segment_type], data))
        after_at = segment_type == "at"
    content.text = content.text.strip()
    # Beside words, a sticker is only a tone of voice.
    if meant := [(kind, data) for kind, data in media if not (content.text and _is_sticker(data))]:
        kind, data = meant[0]
        content.kind, content.attachment = kind, attach(kind, data, chat, message_id)
    return content


def _add_mention(content: Content, data: dict[str, Any], chat: Chat, directory: Directory) -> None:
    member_id = bare_id(data["qq"])
    if member_id == directory.self_id:
        content.mentions_bot = True
    elif member_id == "all":
        content.text += f"@{EVERYONE_NAME} "
    else:
        known = directory.name(chat.id, member_id) or str(data.get("name") or "")
        content.mentions[member_id] = Mention(id=member_id, name=visible_name(member_id, {member_id: known}))
        content.text += f"@{content.mentions[member_id].name} "


def _is_sticker(data: dict[str, Any]) -> bool:
    return "emoji_id" in data or str(data.get("sub_type")) == "1"
