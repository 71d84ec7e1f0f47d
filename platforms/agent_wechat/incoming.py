"""Turns the server's events into messages."""

from contextlib import suppress
from datetime import datetime
from typing import Literal

from platforms.agent_wechat import media
from platforms.agent_wechat.api import Api, Json
from platforms.agent_wechat.directory import Directory, is_group
from platforms.calls import CallError
from platforms.messages import Attachment, Mention, Message, Quote
from platforms.recent import Recent
from platforms.wechat import at_names, system_notices
from storage.identity import EVERYONE, Chat, fallback_name

Kind = Literal["text", "voice", "picture", "file"]

_APP, _NOTICE = 49, 10000
_KINDS: dict[tuple[int, int | None], Kind] = {
    (1, None): "text",
    (3, None): "picture",
    (34, None): "voice",
    (_APP, 6): "file",
    (_APP, 57): "text",
}
"""By WeChat's type and subtype. The last is a reply that quotes."""
_QUOTABLE_ATTACHMENTS = 500


class Reader:
    def __init__(self, account: str, api: Api, directory: Directory) -> None:
        self._account = account
        self._api = api
        self._directory = directory
        self._attachments: Recent[str, Attachment] = Recent(_QUOTABLE_ATTACHMENTS)

    def read(self, event: Json, self_id: str) -> Message | None:
        """None for the bot's own messages and system accounts', and for events that it has no use for."""
        data = event["data"]
        if event["kind"] == "group.updated":
            self._directory.outdate(data.get("groupId") or data.get("threadId") or "")
        if event["kind"] == "message.recalled":
            return self._recall(event)
        if event["kind"] != "message.committed":
            return None
        if data.get("direction") == "outgoing" or data.get("origin") == "profile_import":
            return None
        saved = self._api.find("messages", data["messageId"])
        if saved is None or saved.get("recall"):
            return None
        at = datetime.fromisoformat(saved.get("createdAt") or event["createdAt"])
        return self._join(saved, at) if saved["type"] == _NOTICE else self._message(saved, at, self_id)

    def _message(self, saved: Json, at: datetime, self_id: str) -> Message | None:
        sender, kind, chat = saved["senderId"], _kind(saved), self._chat(saved)
        if kind is None or saved["direction"] != "incoming" or not sender or sender.startswith("gh_"):
            return None
        mentions = (saved.get("mentions") or {}) if chat.is_group else {}
        at_ids = list(dict.fromkeys(mentions.get("userIds") or []))
        others = [member_id for member_id in at_ids if member_id != self_id]
        listing = self._directory.listing(chat.id, [sender, *others])
        if not listing.is_person:
            return None
        text = (saved["body"] or "") if kind == "text" else ""
        located = at_names.locate(text, [*at_ids, EVERYONE] if mentions.get("all") else at_ids, listing.names)
        names = {**listing.names, **{member_id: match[1] for member_id, match in located.items()}}
        return Message(
            id=_id(saved),
            chat=chat,
            sender_id=sender,
            sender_name=listing.names.get(sender, ""),
            at=at,
            text=at_names.without(self_id, text, located).replace(at_names.NAME_END, " ").strip(),
            to_bot=not chat.is_group or self_id in at_ids,
            mentions=tuple(
                Mention(id=other, name=names.get(other) or fallback_name(other)) for other in others
            ),
            quote=self._quote(saved, self_id),
            kind=kind,
            attachment=None if kind == "text" else self._attachment(saved, kind),
        )

    def _attachment(self, saved: Json, kind: Kind) -> Attachment:
        name = saved["body"] if kind == "file" else ""
        if kind != "picture":
            with suppress(CallError):  # Fetching it will say what is wrong.
                name = media.file_name(self._api, saved["id"], kind) or name
        attachment = media.attachment(saved["id"], kind, name)
        self._attachments.remember(_id(saved), attachment)
        return attachment

    def _quote(self, saved: Json, self_id: str) -> Quote | None:
        quoted = saved.get("quote")
        if not quoted or quoted.get("state") == "recalled":
            return None
        # A reply carries the picture that it quotes, but no file and no voice.
        carried = media.attachment(saved["id"], "picture") if quoted.get("embeddedImage") else None
        kind = _kind(quoted) or "text"
        words = (quoted.get("embeddedText") or "") if kind in ("text", "file") else ""
        return Quote(
            text=words.replace(at_names.NAME_END, " "),
            author_name=quoted.get("senderName") or "",
            from_bot=quoted.get("direction") == "outgoing" or quoted.get("senderId") == self_id,
            kind=kind,
            attachment=None if kind == "text" else self._attachments.get(quoted["serverId"]) or carried,
        )

    def _join(self, saved: Json, at: datetime) -> Message | None:
        chat, names = self._chat(saved), system_notices.newcomers(saved["body"] or "")
        if not chat.is_group or not names:
            return None
        self._directory.outdate(chat.id)
        newcomers = tuple(Mention(id="", name=name) for name in names)
        return Message(
            id=_id(saved),
            chat=chat,
            sender_id="",
            at=at,
            text="",
            to_bot=False,
            kind="join",
            mentions=newcomers,
        )

    def _recall(self, event: Json) -> Message:
        recalled_id = event["data"]["serverId"]
        self._attachments.forget(recalled_id)
        return Message(
            id=f"recall-{recalled_id}",
            chat=self._chat(event["data"]),
            sender_id="",
            at=datetime.fromisoformat(event["createdAt"]),
            text="",
            to_bot=False,
            kind="recall",
            recalled_id=recalled_id,
        )

    def _chat(self, holder: Json) -> Chat:
        return Chat(self._account, holder["threadId"], is_group(holder["threadId"]))


def _id(saved: Json) -> str:
    """WeChat's own, which quotes and recalls name, and which wcferry gives too."""
    return str(saved["serverId"] or saved["id"])


def _kind(message: Json) -> Kind | None:
    return _KINDS.get((message["type"], message.get("appMessageType") if message["type"] == _APP else None))
