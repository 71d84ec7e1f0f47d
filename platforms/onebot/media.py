"""Files, pictures and voice that members send.

An implementation names paths on its own disk wherever it has no address to give. None of them is ever opened.
"""

import base64
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from platforms.messages import Attachment
from platforms.onebot.actions import Action
from platforms.onebot.line import MAX_MESSAGE_BYTES, Line
from platforms.onebot.segments import wire_id
from storage.identity import Chat

Kind = Literal["voice", "picture", "file"]

_MAX_INLINE_BYTES = MAX_MESSAGE_BYTES * 2 // 3
"""A larger file, as base64 in an answer, would end the connection."""


class Media(BaseModel):
    """What an attachment's `ref` holds."""

    kind: Kind
    message_id: str = ""
    group_id: str = ""
    key: str = ""
    """The implementation's own handle for it."""
    url: str = ""
    size: int | None = None
    busid: int = 0

    @classmethod
    def of(cls, attachment: Attachment) -> "Media":
        try:
            return cls.model_validate_json(attachment.ref)
        except ValidationError:
            raise OSError("the attachment did not come from OneBot") from None


def attach(kind: Kind, data: dict[str, Any], chat: Chat, message_id: str = "") -> Attachment:
    """From the data of a segment, or from the `file` of a notice."""
    label = str(data.get("file") or "")
    if kind == "file":
        # NapCat takes a name too, but may answer with another member's file of that name.
        key = str(data.get("file_id") or data.get("id") or "")
        name = re.split(r"[/\\]", str(data.get("name") or data.get("file_name") or label))[-1] or "file"
    else:
        key = "" if re.search(r"[/\\]", label) else label
        name = "voice.mp3" if kind == "voice" else key or "picture.jpg"
    media = Media(
        kind=kind,
        message_id=message_id,
        group_id=chat.id if chat.is_group else "",
        key=key,
        url=_address(data.get("url")) or _address(label),
        size=_number(data.get("file_size", data.get("size"))),
        busid=_number(data.get("busid")) or 0,
    )
    return Attachment(name=name, ref=media.model_dump_json(exclude_defaults=True))


def fetch(line: Line | None, attachment: Attachment, max_bytes: int, timeout_s: float) -> bytes:
    """Try the message's own address, which may have expired, and then each action that could give another."""
    media, deadline = Media.of(attachment), time.monotonic() + 2 * timeout_s
    failures = []
    # A voice's own address holds SILK, which no transcription endpoint reads.
    if media.url and media.kind != "voice":
        try:
            return _download(media.url, max_bytes, deadline)
        except OSError as error:
            failures.append(str(error))
    for name, params in _ways_to_fetch(media):
        if line is None or time.monotonic() >= deadline:
            failures.append("time ran out" if line else "the link is down")
            break
        try:
            data = Action(line, name, **params).data(min(deadline, time.monotonic() + timeout_s))
            return _content(name, data, max_bytes, deadline)
        except OSError as error:
            failures.append(str(error))
    raise OSError("; ".join(failures) or "the message gave neither a web address nor an id for it")


def transcribe(line: Line, attachment: Attachment, timeout_s: float) -> str:
    action = Action(line, "fetch_ptt_text", message_id=wire_id(Media.of(attachment).message_id))
    text = action.data(time.monotonic() + timeout_s).get("text")
    if not isinstance(text, str) or not text.strip():
        raise OSError("fetch_ptt_text gave no text")
    return text.strip()


def _ways_to_fetch(media: Media) -> Iterator[tuple[str, dict[str, Any]]]:
    if not media.key:
        return
    if media.kind == "voice":
        yield "get_record", {"file": media.key, "out_format": "mp3"}
        return
    if media.kind == "file" and media.group_id:
        where = {"group_id": wire_id(media.group_id), "busid": media.busid}
        yield "get_group_file_url", {"file_id": media.key, **where}
    elif media.kind == "file":
        yield "get_private_file_url", {"file_id": media.key}
    if media.size is not None and media.size <= _MAX_INLINE_BYTES:
        yield (
            ("get_file", {"file_id": media.key})
            if media.kind == "file"
            else ("get_image", {"file": media.key})
        )


def _content(action: str, data: dict[str, Any], max_bytes: int, deadline: float) -> bytes:
    if isinstance(encoded := data.get("base64"), str) and encoded:
        with suppress(ValueError):
            return base64.b64decode(encoded, validate=True)[: max_bytes + 1]
        raise OSError(f"{action} gave broken base64")
    if url := _address(data.get("url")):
        return _download(url, max_bytes, deadline)
    raise OSError(
        f"{action} gave only a local path, which is never read; turn on NapCat's enableLocalFile2Url"
    )


def _download(url: str, max_bytes: int, deadline: float) -> bytes:
    # An account that is sent no file does not pay for these in memory.
    import httpx2

    from platforms.downloads import download

    left_s = max(0.1, deadline - time.monotonic())
    return download(httpx2.stream("GET", url, timeout=left_s / 2), max_bytes, left_s)


def _address(value: object) -> str:
    return value if isinstance(value, str) and value.startswith(("http://", "https://")) else ""


def _number(value: object) -> int | None:
    return int(str(value)) if re.fullmatch("[0-9]{1,18}", str(value)) else None
