"""OneBot's message format: an array of typed segments, or the older string with CQ codes."""

import base64
import re
from typing import Any

from platforms.mentions import EVERYONE_NAME, defuse, mentioned_ids
from platforms.messages import Outgoing
from storage.files import File
from storage.identity import EVERYONE

Segment = dict[str, Any]

_CQ_CODE = re.compile(r"\[CQ:([\w.-]+)(,[^\[\]]*)?\]")


def parse(message: str | Segment | list[Segment]) -> list[Segment]:
    if isinstance(message, list):
        return message
    if isinstance(message, dict):
        return [message]
    segments, position = [], 0
    for code in _CQ_CODE.finditer(message):
        pairs = (pair.partition("=") for pair in (code[2] or "").split(",")[1:])
        data = {key: _unescape(value.replace("&#44;", ",")) for key, _, value in pairs}
        segments += [_text(_unescape(message[position : code.start()])), {"type": code[1], "data": data}]
        position = code.end()
    return [*segments, _text(_unescape(message[position:]))]


def compose(message: Outgoing, may_mention_everyone: bool) -> list[Segment]:
    """Always an array, in which a CQ code that a member typed is only text."""
    segments = []
    for member_id in mentioned_ids(message.at_list) if message.chat.is_group else ():
        if member_id == EVERYONE and not may_mention_everyone:
            segments.append(_text(f"{EVERYONE_NAME}："))
        else:
            segments += [
                {"type": "at", "data": {"qq": "all" if member_id == EVERYONE else member_id}},
                _text(" "),
            ]
    lead = segments.pop()["data"]["text"] if segments else ""
    return [*segments, _text(lead + defuse(message.text))]


def inline(file: File) -> str:
    """The implementation may run on another machine, so a path would be of no use to it."""
    return f"base64://{base64.b64encode(file.content).decode()}"


def bare_id(value: object) -> str:
    """A comma would make two ids of one in an at-list."""
    if not isinstance(value, int | str) or not (text := str(value)).isprintable() or not text or "," in text:
        raise ValueError("not an id")
    return text


def wire_id(text: str) -> int | str:
    """The standard wants numbers, but bridges to other networks have ids that are not."""
    return int(text) if re.fullmatch(r"-?[1-9][0-9]{0,18}", text) else text


def _text(text: str) -> Segment:
    return {"type": "text", "data": {"text": text}}


def _unescape(text: str) -> str:
    return text.replace("&#91;", "[").replace("&#93;", "]").replace("&amp;", "&")
