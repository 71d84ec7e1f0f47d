"""The body of a message callback, as a `Message`."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from platforms.messages import Attachment, Mention, Message, Quote, Text
from platforms.wecom.markdown import unescape
from platforms.wecom.names import name_of
from platforms.wecom.said import Said
from storage.identity import Chat

PICTURE_NAME, _FILE_NAME = "图片", "文件"
"""The callback names neither."""

_MENTION = re.compile(r"(?<![A-Za-z0-9])@([^\s@]+)\s?")
_KINDS: dict[str, Literal["voice", "picture", "file"]] = {
    "voice": "voice",
    "image": "picture",
    "file": "file",
    "video": "file",
}


class _Model(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Words(_Model):
    content: Text = ""


class _File(_Model):
    url: Text = ""
    aeskey: Text = ""


class _Mixed(_Model):
    msg_item: list["_Content"] = []


class _Content(_Model):
    msgtype: str = ""
    text: _Words | None = None
    voice: _Words | None = None
    mixed: _Mixed | None = None
    file: _File | None = None
    image: _File | None = None

    @property
    def words(self) -> str:
        if self.mixed:
            return " ".join(filter(None, (item.words for item in self.mixed.msg_item)))
        return (self.text or self.voice or _Words()).content

    @property
    def main(self) -> "_Content":
        """Words mixed with pictures count as the first picture."""
        items = self.mixed.msg_item if self.mixed else []
        return next((item for item in items if item.msgtype == "image"), self)

    @property
    def kind(self) -> Literal["text", "voice", "picture", "file"]:
        return _KINDS.get(self.main.msgtype, "text")

    @property
    def attachment(self) -> Attachment | None:
        """A voice message has none, since WeCom gives only its transcript."""
        name, file = (_FILE_NAME, self.file) if self.file else (PICTURE_NAME, self.main.image)
        return Attachment(name=name, ref=f"{file.aeskey} {file.url}") if file and file.url else None


class _Sender(_Model):
    userid: Text = Field(min_length=1)
    name: Text = ""


class _Callback(_Content):
    msgid: Text = Field(min_length=1)
    chattype: Literal["single", "group"]
    chatid: Text = ""
    sender: _Sender = Field(alias="from")
    create_time: AwareDatetime | None = None
    quote: _Content | None = None


class Reader:
    def __init__(self, account: str, said: Said) -> None:
        self._account = account
        self._said = said
        self._bot_name = ""

    def read(self, body: dict[str, Any], names: Mapping[str, str]) -> Message | None:
        """None for a type that means nothing to the bot. It raises `ValueError` for a broken body.

        `names` has everyone who has written to the bot, by userid.
        """
        callback = _Callback.model_validate(body)
        is_group = callback.chattype == "group"
        if is_group and not callback.chatid:
            raise ValueError("a group message without its group")
        if callback.msgtype not in ("text", "mixed", *_KINDS):
            return None
        sender = callback.sender
        text = (self._without_bot(callback.words) if is_group else callback.words).strip()
        chat = Chat(self._account, callback.chatid if is_group else sender.userid, is_group)
        return Message(
            id=callback.msgid,
            chat=chat,
            sender_id=sender.userid,
            sender_name=sender.name or name_of(sender.userid, names),
            at=callback.create_time or datetime.now(UTC),
            text=text,
            to_bot=True,  # A group delivers nothing but mentions of the bot.
            mentions=_mentions(text, names) if is_group else (),
            quote=self._quote(chat, callback.quote) if callback.quote else None,
            kind=callback.kind,
            attachment=callback.attachment,
        )

    def _quote(self, chat: Chat, quoted: _Content) -> Quote | None:
        words, attachment = quoted.words, quoted.attachment
        if quoted.kind == "text" and self._said.has(chat, words):
            return Quote(text=unescape(words), from_bot=True)
        return Quote(text=words, kind=quoted.kind, attachment=attachment) if words or attachment else None

    def _without_bot(self, text: str) -> str:
        """WeCom never tells the bot its name, but a message's only mention must be it."""
        mentions = list(_MENTION.finditer(text))
        if own := next((mention for mention in mentions if mention[1] == self._bot_name), None):
            return text[: own.start()] + text[own.end() :]
        if len(mentions) == 1:
            self._bot_name = mentions[0][1]
        elif mentions and mentions[0].start() > 0 and mentions[-1].end() == len(text):
            return text[: mentions[-1].start()]
        return _MENTION.sub("", text, count=1)


def _mentions(text: str, names: Mapping[str, str]) -> tuple[Mention, ...]:
    """WeCom lists none, so an @ counts when it has the userid, or the name, of just one known member."""
    mentions = []
    for written in dict.fromkeys(_MENTION.findall(text)):
        ids = [written] if written in names else [key for key in names if name_of(key, names) == written]
        if len(ids) == 1:
            mentions.append(Mention(id=ids[0], name=written))
    return tuple(mentions)
