"""Sends each message once, however often it is asked to.

The server keeps a receipt under each idempotency key, rejects other words under the same key, and never sends a
failed one again. So the tries of a message are numbered, `KEY.0`, `KEY.1` and so on, and a new one is made only
when the receipt of the last shows that it has ended. The server's receipts are all the memory that this needs.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import httpx2

from platforms.agent_wechat.api import UNDER_WAY, Api, Json, await_end
from platforms.agent_wechat.directory import Directory
from platforms.calls import CallError
from platforms.mentions import mentioned_ids, with_mentions
from platforms.messages import Outcome, Outgoing, SendResult, storable
from platforms.recent import Recent
from platforms.wechat.at_names import NAME_END
from storage.files import File
from storage.identity import EVERYONE

MAX_WAITS = 6
"""A send that has no verdict after this many stops holding up the others."""
_MAX_MENTIONS = 128
_RATE_LIMIT_REST_S = 2.0
_NOT_SENT = ("failed", "cancelled", "expired", "unsupported")
_BAD_REQUEST = (400, 413, 415, 422)


@dataclass(slots=True)
class _Progress:
    number: int = 0
    """Every try below this has ended."""
    waits: int = 0
    reported: str = ""
    """The id of a try whose fate the server does not know, once the sender has been told so."""


class Sending:
    def __init__(self, api: Api, directory: Directory) -> None:
        self._api = api
        self._directory = directory
        self._progress: Recent[str, _Progress] = Recent(1000)

    def send(self, message: Outgoing) -> SendResult:
        progress = self._progress.get(message.key) or _Progress()
        self._progress.remember(message.key, progress)
        try:
            result = self._try(message, progress)
        except CallError as error:
            result = SendResult(Outcome.UNKNOWN, str(error), pending=progress.waits < MAX_WAITS)
        progress.waits = progress.waits + 1 if result.pending else 0
        return result

    def _try(self, message: Outgoing, progress: _Progress) -> SendResult:
        last, key = self._last_receipt(message.key, progress)
        if last is None or last["state"] in _NOT_SENT or last["id"] == progress.reported:
            mention = not _is_about_mentions((last or {}).get("errorCode"))
            try:
                last = self._submit(message, key, mention)
            except CallError as error:
                # Only the server's own answer, with no receipt behind it, shows that nothing went.
                if not error.status or (error.status >= 500 and not error.code):
                    raise
                if (last := self._api.receipt(key)) is None:
                    return _not_taken(error)
        last = await_end(last, partial(self._api.get, "sends"), self._api.timeout_s)
        if last["state"] in UNDER_WAY and progress.waits >= MAX_WAITS:
            with suppress(CallError):
                last = self._api.post("sends", last["id"], "cancel", json={})
        return _verdict(last, progress)

    def _last_receipt(self, key: str, progress: _Progress) -> tuple[Json | None, str]:
        """And the key for a new try."""
        last, number = None, progress.number
        while receipt := self._api.receipt(f"{key}.{number}"):
            last, progress.number, number = receipt, number, number + 1
        return last, f"{key}.{number}"

    def _submit(self, message: Outgoing, key: str, mention: bool) -> Json:
        content = self._upload(message.file) if message.file else self._text(message, mention)
        try:
            body = {"threadId": message.chat.id, **content}
            return self._api.post("sends", json=body, headers={"Idempotency-Key": key})
        except CallError as error:
            if "mentions" not in content or not _is_about_mentions(error.code):
                raise
        self._directory.outdate(message.chat.id)
        return self._submit(message, key, mention=False)

    def _upload(self, file: File) -> Json:
        source = self._api.post("uploads", files={"file": (file.name, file.content)})
        return {"kind": "image" if file.is_picture else "file", "sourceId": source["id"]}

    def _text(self, message: Outgoing, mention: bool) -> Json:
        """The server writes the names of those it mentions. Whoever it would refuse is named in the text."""
        ids = mentioned_ids(message.at_list) if message.chat.is_group else []
        members = [member_id for member_id in ids if member_id != EVERYONE]
        names = self._directory.listing(message.chat.id, members).names if members else {}
        real = [EVERYONE] if EVERYONE in ids else [key for key in ids if key in names][:_MAX_MENTIONS]
        real = real if mention else []
        typed = ",".join(member_id for member_id in ids if member_id not in real)
        content: Json = {"text": with_mentions(storable(message.text), typed, names, NAME_END)}
        if real:
            content["mentions"] = {"all": True} if real == [EVERYONE] else {"userIds": real}
        return content


def _is_about_mentions(code: object) -> bool:
    """The last two are what the server says when it has no member list."""
    return "mention" in str(code) or code in ("media_not_cached", "profile_unavailable")


def _not_taken(error: CallError) -> SendResult:
    if error.status == httpx2.codes.TOO_MANY_REQUESTS:
        return SendResult(Outcome.FAILED, str(error), retry_after_s=_RATE_LIMIT_REST_S)
    return SendResult(Outcome.REFUSED if error.status in _BAD_REQUEST else Outcome.FAILED, str(error))


def _verdict(receipt: Json, progress: _Progress) -> SendResult:
    state = receipt["state"]
    if state == "accepted":
        return SendResult(Outcome.SENT)
    detail = f"agent-wechat reports {state} {receipt.get('errorCode') or receipt.get('reason') or ''}".strip()
    if state in _NOT_SENT:
        return SendResult(Outcome.REFUSED if state == "unsupported" else Outcome.FAILED, detail)
    if state in UNDER_WAY:
        return SendResult(Outcome.UNKNOWN, detail, pending=progress.waits < MAX_WAITS)
    progress.reported = receipt["id"]
    return SendResult(Outcome.UNKNOWN, detail)
