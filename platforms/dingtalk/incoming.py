"""From DingTalk's callback to a `Message`. Data of an unexpected shape raises what is `MALFORMED`."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from platforms.messages import Attachment, Mention, Message, Quote
from platforms.network import MALFORMED
from storage.identity import Chat

_GROUP = "2"
_MENTION_PART = re.compile(r"@[^@\n]{1,40}")
_GAP_FOR_A_PERSON = re.compile("(?:提醒|通知|[叫催让把给和跟与替帮向找])() ")
_ENCRYPTED = re.compile(r"\|\|\d+\|\|\d+\|\|\d+\s*$")
"""How some quoted texts end, which no bot can read."""


class _Body(NamedTuple):
    kind: Literal["text", "voice", "picture", "file"]
    text: str
    attachment: Attachment | None = None


def is_outsider(member_id: str) -> bool:
    """Someone from outside the organisation has only an encrypted id, which takes no push."""
    return member_id.startswith("$:")


def read_message(account: str, data: Any, name_of: Callable[[str], str]) -> Message | None:
    """None for what the bot cannot use, such as a video."""
    is_group = str(data["conversationType"]) == _GROUP
    content = _decoded(data.get("content")) or data.get("text") or {}
    at_users = data.get("atUsers") or ()
    if not (body := _read_body(data["msgtype"], content, len(at_users))):
        return None
    # A user id means something only within its own organisation.
    is_ours = data.get("senderCorpId", data.get("chatbotCorpId")) == data.get("chatbotCorpId")
    sender = (is_ours and data.get("senderStaffId")) or data["senderId"]
    others = (user for user in at_users if user.get("dingtalkId") != data["chatbotUserId"])
    ids = dict.fromkeys(user.get("staffId") or user["dingtalkId"] for user in others)
    mentions = [Mention(id=member, name=name_of(member)) for member in ids]
    return Message(
        id=data["msgId"],
        chat=Chat(account, data["conversationId"] if is_group else sender, is_group),
        sender_id=sender,
        sender_name=data.get("senderNick") or "",
        at=datetime.fromtimestamp(int(data["createAt"]) / 1000, UTC),
        text=_with_names(body.text, mentions).strip(),
        to_bot=not is_group or bool(data.get("isInAtList", True)),
        mentions=tuple(mentions),
        quote=_read_quote(data, content),
        kind=body.kind,
        attachment=body.attachment,
    )


def _with_names(text: str, mentions: Sequence[Mention]) -> str:
    """DingTalk cuts each `@name` out and leaves its space. Names go where that is plain, and otherwise last."""
    labels = [f"@{mention.name}" for mention in mentions if f"@{mention.name}" not in text]
    gaps = [gap.start(1) for gap in _GAP_FOR_A_PERSON.finditer(text)]
    if len(gaps) == 1:
        labels = [" ".join(labels)]
    if len(gaps) != len(labels):
        return " ".join([text.rstrip(), *labels])
    for gap, label in reversed(list(zip(gaps, labels, strict=True))):
        text = text[:gap] + label + text[gap:]
    return text


def _decoded(content: Any) -> Any:
    """Content comes as an object, as that object's JSON, or as bare text."""
    if not isinstance(content, str):
        return content
    with suppress(ValueError):
        if isinstance(decoded := json.loads(content), dict):
            return decoded
    return {"text": content}


def _read_body(kind: str, content: Any, mentions: int = 0) -> _Body | None:
    match kind:
        case "text" | "markdown":
            return _Body("text", content.get("content") or content.get("text") or "")
        case "audio":
            return _Body("voice", content.get("recognition") or "", _attachment("voice.amr", content))
        case "picture":
            return _Body("picture", "", _attachment("picture.jpg", content))
        case "file":
            return _Body("file", "", _attachment(content.get("fileName") or "file", content))
        case "richText":
            return _read_rich_text(content["richText"], mentions)
        case "interactiveCard":
            return _Body("text", "\n".join(_card_lines(content.get("cardContent") or ())))
    return None


def _read_rich_text(parts: Any, mentions: int) -> _Body:
    """Here a mention is a part of its own. It is cut out, as DingTalk does in plain text."""
    words = [part.get("text") or part.get("content") or "" for part in parts]
    for at in [at for at, word in enumerate(words) if _MENTION_PART.fullmatch(word)][:mentions]:
        words[at] = " "
    picture = next(filter(None, (_attachment("picture.jpg", part) for part in parts)), None)
    return _Body("picture" if picture else "text", "".join(words), picture)


def _card_lines(nodes: Any) -> list[str]:
    return [
        line
        for node in nodes
        for line in ([node["value"]] if node.get("elementType") == "TEXT" else [])
        + _card_lines(node.get("children") or ())
    ]


def _attachment(name: str, content: Any) -> Attachment | None:
    return Attachment(name=name, ref=code) if (code := content.get("downloadCode")) else None


def _read_quote(data: Any, content: Any) -> Quote | None:
    """Its shape is not documented, so a surprise in it must not cost the message."""
    with suppress(*MALFORMED):
        quoted = content.get("repliedMsg") or data["text"]["repliedMsg"]
        body = _read_body(quoted.get("msgType", "text"), _decoded(quoted.get("content")) or {})
        body = body or _Body("text", "")
        return Quote(
            text="" if _ENCRYPTED.search(body.text[-40:]) else body.text.strip(),
            author_name=quoted.get("senderNick") or "",
            from_bot=quoted.get("senderId") == data["chatbotUserId"],
            kind=body.kind,
            attachment=body.attachment,
        )
    return None
