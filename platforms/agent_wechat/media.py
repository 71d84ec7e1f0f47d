"""Files, pictures and voice, which the server fetches from WeChat and then serves."""

from functools import partial

from platforms.agent_wechat.api import Api, Json, await_end
from platforms.messages import Attachment

_TRANSFER_S = 20
_NAMES = {"picture": "picture.jpg", "voice": "voice", "file": "file"}
_COPIES = {"picture": ("original", "standard"), "voice": ("normal",)}
"""Best first. A thumbnail is too small to read, and only the `normal` copy of a voice message is playable."""


def attachment(message_id: str, kind: str, name: str | None = None) -> Attachment:
    return Attachment(name=name or _NAMES[kind], ref=f"{kind}:{message_id}")


def file_name(api: Api, message_id: str, kind: str) -> str | None:
    return next((copy["filename"] for copy in _copies(api, message_id, kind) if copy.get("filename")), None)


def fetch(api: Api, ref: str, max_bytes: int) -> bytes:
    kind, _, message_id = ref.partition(":")
    if (copy := _ready(api, message_id, kind)) is None:
        request = {"messageId": message_id, "quality": "normal" if kind == "voice" else "best"}
        transfer = api.post("messages", message_id, "media-transfers", json=request)
        state = await_end(transfer, partial(api.get, "jobs"), _TRANSFER_S)["state"]
        if (copy := _ready(api, message_id, kind)) is None:
            raise OSError(f"agent-wechat does not have the {kind}; its download is {state}")
    # WeChat's own picture format comes with a JPEG of it.
    query = {"representation": "preview"} if copy.get("contentType") == "image/x-wxgf" else {}
    return api.download("media", copy["id"], "content", max_bytes=max_bytes, query=query)


def _ready(api: Api, message_id: str, kind: str) -> Json | None:
    return next((copy for copy in _copies(api, message_id, kind) if copy["state"] == "available"), None)


def _copies(api: Api, message_id: str, kind: str) -> list[Json]:
    copies = api.get("messages", message_id, "media")["items"]
    if kind == "file":
        return [copy for copy in copies if copy["kind"] == "file"]
    return [
        copy
        for wanted in _COPIES[kind]
        for copy in copies
        if (copy.get("actualVariant") or copy["variant"]) == wanted
    ]
