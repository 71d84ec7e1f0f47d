"""A file goes up the WebSocket in chunks, and a message then names it by the id that it was given."""

import base64
import hashlib
import time
from collections.abc import Callable
from typing import Any

from platforms.calls import CallError
from platforms.wecom.link import Frame
from storage.files import File

MAX_FILE = 20 * 2**20
MAX_PICTURE = 10 * 2**20
UPLOAD_S = 60
_CHUNK = 512 * 2**10


def upload(ask: Callable[[str, object], Frame | None], file: File) -> dict[str, Any]:
    """The body of the message that sends it. No member sees an upload, so every failure is a certain one."""
    content, deadline = file.content, time.monotonic() + UPLOAD_S
    kind = "image" if file.is_picture and len(content) <= MAX_PICTURE else "file"

    def step(name: str, **body: object) -> dict[str, Any]:
        if time.monotonic() > deadline:
            raise CallError("the file took too long to upload")
        if (answer := ask(f"aibot_upload_media_{name}", body)) is None:
            raise CallError("no answer from WeCom to an upload")
        if answer.errcode:
            raise CallError(f"WeCom refused an upload (error {answer.errcode})", answer.errcode)
        return answer.body or {}

    starts = range(0, len(content), _CHUNK)
    md5 = hashlib.md5(content, usedforsecurity=False).hexdigest()
    begun = step(
        "init", type=kind, filename=file.name, total_size=len(content), total_chunks=len(starts), md5=md5
    )
    upload_id = _required(begun, "upload_id")
    for index, start in enumerate(starts):
        chunk = base64.b64encode(content[start : start + _CHUNK]).decode()
        step("chunk", upload_id=upload_id, chunk_index=index, base64_data=chunk)
    return {"msgtype": kind, kind: {"media_id": _required(step("finish", upload_id=upload_id), "media_id")}}


def _required(answer: dict[str, Any], key: str) -> object:
    if not answer.get(key):
        raise CallError(f"WeCom's answer to an upload has no {key}")
    return answer[key]
