"""`replay`: plays a conversation through the real pipeline on a virtual clock."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, model_validator

from function_calls.senses.looking import PICTURE_SUFFIXES
from platforms.messages import Attachment, Mention, Message, Quote, Text
from runtime.commands.lines import iso, local_time, print_json, read_lines, source_name
from runtime.conversation import Conversation, Said, temporary_conversation
from runtime.errors import UsageError
from runtime.settings import Settings
from storage.identity import Chat

_AUDIO_SUFFIXES = (".wav", ".mp3", ".m4a", ".aac", ".ogg", ".opus", ".flac", ".webm", ".amr", ".silk")


class Line(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    at: datetime
    sender: Text | None = None
    name: Text | None = None
    group: Text | None = None
    text: Text | None = None
    mentions: dict[Text, Text] | None = None
    to_bot: bool = True
    file: str | None = None
    quote: Quote | None = None

    @model_validator(mode="after")
    def _has_a_sender(self) -> "Line":
        if not self.sender and (self.text is not None or self.file):
            raise ValueError("a line with `text` or `file` needs a `sender`")
        return self

    def message(self, account: str, number: int, at: datetime) -> Message:
        assert self.sender is not None
        return Message(
            id=str(number),
            chat=Chat(account, self.group or self.sender, is_group=bool(self.group)),
            sender_id=self.sender,
            sender_name=self.name or "",
            at=at,
            text=self.text or "",
            to_bot=self.to_bot,
            mentions=tuple(Mention(id=key, name=name) for key, name in (self.mentions or {}).items()),
            quote=self.quote,
            kind=_kind_of(self.file) if self.file else "text",
            attachment=Attachment(name=Path(self.file).name, ref=self.file) if self.file else None,
        )


def _kind_of(file: str) -> Literal["picture", "voice", "file"]:
    suffix = Path(file).suffix.lower()
    return "picture" if suffix in PICTURE_SUFFIXES else "voice" if suffix in _AUDIO_SUFFIXES else "file"


def run(options: Namespace, settings: Settings) -> None:
    lines = _in_order(options.file, settings.timezone)
    if options.file != "-":
        lines = iter(list(lines))  # A mistake in a file shows before anything is played.
    if (first := next(lines, None)) is None:
        return
    with temporary_conversation(settings, first[1]) as conversation:
        for number, at, line in chain([first], lines):
            _show(conversation.advance(at), None, conversation)
            if line.text is not None or line.file:
                _show(conversation.hear(line.message(conversation.account, number, at)), number, conversation)


def _in_order(source: str, zone: ZoneInfo) -> Iterator[tuple[int, datetime, Line]]:
    before = None
    for number, line in read_lines(source, Line):
        place = f"{source_name(source)}, line {number}"
        try:
            at = local_time(line.at, zone)
        except UsageError as error:
            raise UsageError(f"{place}: {error}") from None
        if before and at < before:
            raise UsageError(f"{place}: `at` is earlier than on the line before")
        before = at
        yield number, at, line


def _show(messages: Iterable[Said], number: int | None, conversation: Conversation) -> None:
    functions, settings = conversation.bot.router.registry.functions, conversation.bot.services.settings
    for said in messages:
        calls = [
            {
                "name": entry["call"]["name"],
                "via": entry["call"].get("via", "direct"),
                "ok": bool(entry.get("ok")),
                "writes": bool((function := functions.get(entry["call"]["name"])) and function.writes),
            }
            | ({"unread": unread} if entry.get("ok") and (unread := entry["call"].get("unread")) else {})
            for entry in said.calls
        ]
        file = said.message.file
        print_json(
            {
                "at": iso(said.at, settings.timezone),
                "line": number if said.is_reply else None,
                "chat": said.message.chat.id,
                "text": said.message.text,
                "at_list": said.message.at_list,
                "calls": calls,
            }
            | ({"file": {"name": file.name, "size": len(file.content)}} if file else {})
        )
