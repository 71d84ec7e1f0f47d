"""Turns what the server pushes into messages."""

from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple
from uuid import uuid4

from defusedxml.ElementTree import fromstring

from platforms.mentions import mentioned_ids
from platforms.messages import Attachment, Mention, Message, Quote
from platforms.wechat import at_names, system_notices
from platforms.wechat.directory import Directory, is_group
from platforms.wechat.system_notices import find_text
from storage.identity import EVERYONE, Chat, fallback_name

_TEXT, _PICTURE, _VOICE, _APP = 1, 3, 34, 49
_NOTICE, _RECALL = 10000, 10002
_APP_FILE, _APP_QUOTE = "6", "57"
_NAMES = {"picture": "图片.jpg", "voice": "语音.mp3"}
_SYSTEM_ACCOUNTS = frozenset(
    {
        "brandsessionholder",
        "filehelper",
        "floatbottle",
        "fmessage",
        "medianote",
        "mphelper",
        "newsapp",
        "notifymessage",
        "officialaccounts",
        "qmessage",
        "qqmail",
        "tmessage",
        "weixin",
    }
)


_Kind = Literal["text", "voice", "picture", "file"]


class _Body(NamedTuple):
    text: str = ""
    kind: _Kind = "text"
    quote: Quote | None = None
    attachment: Attachment | None = None


def read_message(
    pushed: Any, account: str, self_id: str, directory: Directory, *, files: bool = False
) -> Message | None:
    """None for the bot's own messages and system accounts', and for kinds that it has no use for.

    Attachments are given only if `files` can be fetched.
    """
    if pushed.type in (_NOTICE, _RECALL):
        return _notice(pushed, account)
    sender = pushed.sender
    if pushed.is_self or sender in ("", self_id) or sender in _SYSTEM_ACCOUNTS or sender.startswith("gh_"):
        return None
    in_group = is_group(pushed.roomid)
    chat = Chat(account, pushed.roomid if in_group else sender, in_group)
    body = _body(pushed, self_id, chat.id if files else "")
    if body is None:
        return None

    at_ids = _at_ids(pushed.xml) if in_group else []
    to_bot = not in_group or self_id in at_ids
    others = [member_id for member_id in at_ids if member_id not in (self_id, EVERYONE)]
    listing = (directory.current if to_bot else directory.cached)(chat.id, [sender, *others])
    names = listing.names if listing else {}
    located = at_names.locate(body.text, at_ids, names) if at_ids else {}
    written = {member_id: match[1] for member_id, match in located.items()}
    return Message(
        id=_id(pushed),
        chat=chat,
        sender_id=sender,
        sender_name=names.get(sender, ""),
        at=_time(pushed),
        text=at_names.without(self_id, body.text, located).replace(at_names.NAME_END, " ").strip(),
        to_bot=to_bot,
        mentions=tuple(
            Mention(id=other, name=written.get(other) or names.get(other) or fallback_name(other))
            for other in others
        ),
        quote=body.quote,
        kind=body.kind,
        attachment=body.attachment,
    )


def kind_of(message_type: int, content: str) -> _Kind:
    """Whatever is not a picture, a voice message or a file counts as text."""
    message_type &= 0xFFFF
    if message_type == _APP and _app_text(content, "type").strip() == _APP_FILE:
        return "file"
    return "picture" if message_type == _PICTURE else "voice" if message_type == _VOICE else "text"


def reference(chat_id: str, message_id: str) -> str:
    """What an attachment is fetched by. Empty unless both could be real."""
    real = chat_id and len(message_id) <= 20 and message_id.isdecimal() and 0 < int(message_id) < 2**64
    return f"{message_id}/{chat_id}" if real else ""


def _notice(pushed: Any, account: str) -> Message | None:
    """Whoever its sender is: the bot's own account may have invited someone, or recalled their message."""
    if not is_group(pushed.roomid):
        return None
    recalled_id = system_notices.recalled_id(pushed.content)
    names = system_notices.newcomers(pushed.content)
    if not recalled_id and not names:
        return None
    return Message(
        id=_id(pushed),
        chat=Chat(account, pushed.roomid, is_group=True),
        sender_id=pushed.sender,
        at=_time(pushed),
        text="",
        to_bot=False,
        mentions=tuple(Mention(id="", name=name) for name in names),
        kind="recall" if recalled_id else "join",
        recalled_id=recalled_id,
    )


def _id(pushed: Any) -> str:
    # Messages without an id must not pass for repeats of each other.
    return str(pushed.id or uuid4())


def _time(pushed: Any) -> datetime:
    return datetime.fromtimestamp(pushed.ts, UTC) if pushed.ts else datetime.now(UTC).replace(microsecond=0)


def _at_ids(xml: str) -> list[str]:
    # If the XML is broken the text is still good, and may address the bot by name.
    return mentioned_ids(find_text(xml.strip(), ".//atuserlist")) if "atuserlist" in xml else []


def _body(pushed: Any, self_id: str, files_of: str) -> _Body | None:
    """`files_of` is the chat's id, or empty where no file can be fetched."""
    # The high bits, where present, repeat the subtype that the XML gives.
    message_type = pushed.type & 0xFFFF
    if message_type == _TEXT:
        return _Body(pushed.content)
    if (kind := kind_of(message_type, pushed.content)) != "text":
        ref = reference(files_of, str(pushed.id))
        return _Body(kind=kind, attachment=_attachment(kind, pushed.content, ref))
    if message_type != _APP:
        return None
    root = fromstring(pushed.content.strip())
    if root.findtext("appmsg/type", "").strip() != _APP_QUOTE:
        return None
    quoted = root.find("appmsg/refermsg")
    quote = None if quoted is None else _quote(quoted, self_id, files_of)
    return _Body(root.findtext("appmsg/title", ""), quote=quote)


def _quote(quoted: Any, self_id: str, files_of: str) -> Quote:
    message_type, content = quoted.findtext("type", "").strip(), quoted.findtext("content", "")
    is_text = message_type in ("", str(_TEXT))
    kind = kind_of(int(message_type[:10]) if message_type.isdecimal() else _TEXT, content)
    return Quote(
        # Anything but text holds XML, where only a title is worth reading.
        text=content.replace(at_names.NAME_END, " ") if is_text else _app_text(content, "title"),
        author_name=quoted.findtext("displayname", ""),
        from_bot=(quoted.findtext("chatusr") or quoted.findtext("fromusr")) == self_id,
        kind=kind,
        attachment=_attachment(kind, content, reference(files_of, quoted.findtext("svrid", "").strip())),
    )


def _attachment(kind: _Kind, content: str, ref: str) -> Attachment | None:
    if kind == "text" or not ref:
        return None
    return Attachment(name=_NAMES.get(kind) or _app_text(content, "title"), ref=ref)


def _app_text(content: str, element: str) -> str:
    # In a group the XML may follow its author's id.
    return find_text(content[content.find("<") :], f"appmsg/{element}")
