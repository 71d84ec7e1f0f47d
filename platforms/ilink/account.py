"""One login to WeChat's official bot API."""

import time
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from loguru import logger

from platforms.base import Capabilities, has_stored_all
from platforms.calls import CallError, NoAnswerError, SilenceError, TokenRefusedError
from platforms.ilink.allowance import MAX_IN_A_ROW, Allowance, Allowances
from platforms.ilink.api import LONG_POLL_S, Api
from platforms.ilink.files import MAX_UPLOAD, Cdn
from platforms.ilink.incoming import FROM_BOT, TEXT, read_items, read_message
from platforms.ilink.login import log_in
from platforms.messages import Attachment, Outcome, Outgoing, Quote, SendResult
from platforms.network import MALFORMED
from platforms.recent import Recent
from platforms.redial import Redialler
from platforms.state import AccountState

PUSH_WINDOW = timedelta(hours=12)
"""The documented window is 24 hours, but users report refusals from about 15."""
LAST_NOTE = f"\n\n（微信只让我连发 {MAX_IN_A_ROW} 条，这是最后一条。请回一句「在吗」，不然后面的提醒要等你发消息时才能补发。）"
FILE_WAITS = f"有个文件要发给你，但微信只让我连发 {MAX_IN_A_ROW} 条，这是最后一条。请回一句「在吗」，我再发文件和后面的提醒。"
MAX_BACKOFF_S = 60
SHUT_RETRY_S = 900
TOKEN_REST_S = 3600
"""A refused token may work again, and Tencent's own client tries it after this long."""
QUOTABLE = 500
"""How many recent messages a quote can be resolved against."""
_MIN_POLL_S = 0.2
_BURST_TRIES = 5
_NOT_NOW = -2
"""iLink's answer to a closed window, to one message too many in a row, and to a burst."""
_FINISHED = 2
_SPENT = f"iLink takes {MAX_IN_A_ROW} messages, until the user writes again"


class ILinkAccount(Redialler):
    capabilities = Capabilities(
        max_text=4000 - len(LAST_NOTE),
        groups=False,
        mentions=False,
        names=False,
        files=True,
        max_upload=MAX_UPLOAD,
        push_window=PUSH_WINDOW,
        max_in_a_row=MAX_IN_A_ROW,
    )

    def __init__(self, name: str, base_url: str, cdn_url: str, state: AccountState) -> None:
        super().__init__(name, "iLink")
        self._base_url = base_url
        self._state = state
        self._api = Api()
        self._cdn = Cdn(self._api, cdn_url, self._call)
        self._allowances = Allowances(state)
        self._unanswered = ""
        self._token_rests_until = 0.0
        self._limited = 0
        self._recent: Recent[str, Quote] = Recent(QUOTABLE)

    def stop(self) -> None:
        """A poll in flight is abandoned. Its cursor is not stored, so its messages come again."""
        self._mark_stopped()
        self._api.close()

    def probe(self) -> bool:
        return self.link.up and self._answers()

    def roster(self, group_id: str) -> None:
        return None

    def fetch(self, attachment: Attachment, max_bytes: int) -> bytes:
        if self._stopping.is_set():
            raise OSError("the account has stopped")
        return self._cdn.fetch(attachment.ref, max_bytes)

    def send(self, message: Outgoing) -> SendResult:
        if message.chat.is_group:
            return SendResult(Outcome.REFUSED, "iLink has no groups")
        if message.file and len(message.file.content) > MAX_UPLOAD:
            return SendResult(Outcome.REFUSED, f"larger than {MAX_UPLOAD} bytes", tried=False)
        if not self.link.up:
            return SendResult(Outcome.FAILED, self.link.detail)
        user = message.chat.id
        if not (allowance := self._allowances.of(user)):
            return SendResult(Outcome.HELD, "the user has not written to this bot yet", tried=False)
        # The last message has the note that explains the silence, so it goes again if it may be lost.
        if allowance.left <= 0 and message.key != self._unanswered:
            return SendResult(Outcome.HELD, _SPENT, tried=False)
        if not message.file:
            note = LAST_NOTE if allowance.left <= 1 else ""
            return self._deliver(message, _text_item(message.text + note), allowance)
        if allowance.left <= 1:
            return self._announce_file(message, allowance)
        try:
            item = self._cdn.upload(message.file, user)
        except CallError as error:
            return self._not_sent(error, allowance)
        return self._deliver(message, item, allowance)

    def _announce_file(self, message: Outgoing, allowance: Allowance) -> SendResult:
        """A file cannot carry the note that explains the silence, so the note takes the last place."""
        note = Outgoing(f"{message.key}-note", message.chat, FILE_WAITS)
        result = self._deliver(note, _text_item(FILE_WAITS), allowance)
        if result.outcome is Outcome.UNKNOWN:  # Of the file itself nothing has left.
            self._unanswered = message.key
            return SendResult(Outcome.FAILED, result.detail)
        return SendResult(Outcome.HELD, _SPENT) if result.outcome is Outcome.SENT else result

    def _deliver(self, message: Outgoing, item: dict[str, Any], allowance: Allowance) -> SendResult:
        user = message.chat.id
        self._allowances.count(user, 1)  # First, since a crash may come after the message has left.
        self._unanswered = ""
        try:
            self._post(message, item, allowance)
        except NoAnswerError as error:
            self._unanswered = message.key
            return SendResult(Outcome.UNKNOWN, str(error))
        except CallError as error:
            self._allowances.count(user, -1)
            return self._not_sent(error, allowance)
        self._limited = 0
        return SendResult(Outcome.SENT)

    def _post(self, message: Outgoing, item: dict[str, Any], allowance: Allowance) -> None:
        body = {
            "from_user_id": "",
            "to_user_id": message.chat.id,
            "client_id": message.key,
            "message_type": FROM_BOT,
            "message_state": _FINISHED,
            "context_token": allowance.token,
            "item_list": [item],
        }
        if message_id := self._call("sendmessage", {"msg": body}).get("message_id"):
            said = read_items([item]) if message.file else Quote(text=message.text)
            self._recent.remember(str(message_id), said.model_copy(update={"from_bot": True}))

    def _not_sent(self, error: CallError, allowance: Allowance) -> SendResult:
        if error.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            return SendResult(Outcome.REFUSED, str(error))
        is_shut = allowance.left <= 0 or time.time() - allowance.at >= PUSH_WINDOW.total_seconds()
        if error.code == _NOT_NOW and is_shut:
            return SendResult(Outcome.HELD, str(error))
        if error.code != _NOT_NOW and error.status != HTTPStatus.TOO_MANY_REQUESTS:
            return SendResult(Outcome.FAILED, str(error))
        self._limited += 1
        if error.code == _NOT_NOW and self._limited > _BURST_TRIES:
            # No burst lasts this long, so the chat has probably shut sooner than was counted.
            return SendResult(Outcome.HELD, str(error), retry_after_s=SHUT_RETRY_S)
        return SendResult(Outcome.FAILED, str(error), retry_after_s=min(2**self._limited, MAX_BACKOFF_S))

    def _call(self, path: str, body: dict[str, Any], timeout_s: float | None = None) -> dict[str, Any]:
        token = self._state.get("token")
        try:
            return self._api.post(self._state.get("base_url") or self._base_url, path, body, token, timeout_s)
        except TokenRefusedError:
            if self._state.get("token") == token:  # A slow call must not undo a newer login.
                self._token_rests_until = time.monotonic() + TOKEN_REST_S
                self._state.update(refused=True)
                self._set_link(False, "iLink refused the token; log in again")
            raise

    @property
    def _has_login(self) -> bool:
        return bool(self._state.get("token")) and time.monotonic() >= self._token_rests_until

    def _answers(self) -> bool:
        """Whether iLink can be reached and takes the token. Whether it likes the question does not matter."""
        user = self._state.get("user_id") or next(iter(self._state.get("contexts", {})), "")
        try:
            self._call("getconfig", {"ilink_user_id": user})
        except CallError as error:
            return bool(error.code) and not isinstance(error, TokenRefusedError)
        return True

    def _serve(self) -> None:
        while not self._stopping.is_set():
            if not self._has_login:
                self._log_in()
                continue
            # An idle poll takes half a minute, too long for reminders to wait after a start.
            if not self.link.up and self._announce():
                self._set_link(True)
            if self._has_login:
                self._poll()
            self._backoff.reset()

    def _on_lost(self, detail: str) -> None:
        super()._on_lost(detail if self._has_login else f"cannot log in: {detail}")

    def _announce(self) -> bool:
        try:
            self._call("msg/notifystart", {})
        except TokenRefusedError:
            raise
        except CallError:
            return self._answers()
        return True

    def _log_in(self) -> None:
        self._set_link(False, "waiting for you to log in: scan the QR code on standard output with WeChat")
        if login := log_in(self._api, self._base_url, self._account, self._stopping):
            # The cursor and the context tokens belong to one bot, and a scan may make a new one.
            stale = {} if login.bot_id == self._state.get("bot_id") else {"cursor": "", "contexts": {}}
            self._state.update(**login._asdict(), **stale, refused=False)
            self._token_rests_until = 0
            logger.info("Account {} is logged in, for the user {}", self._account, login.user_id)

    def _poll(self) -> None:
        began, cursor = time.monotonic(), self._state.get("cursor", "")
        try:
            answer = self._call("getupdates", {"get_updates_buf": cursor}, LONG_POLL_S)
        except SilenceError:
            if self._answers():
                return
            raise
        if self._state.get("refused"):
            self._token_rests_until = 0
            self._state.update(refused=False)
        self._set_link(True)
        for raw in answer.get("msgs") or []:
            if not self._stopping.is_set():
                self._receive(raw)
        # A poll with the new cursor may let iLink forget these, so none is made until they are stored.
        while not (has_stored_all(self._listener) or self._stopping.wait(_MIN_POLL_S)):
            pass
        if (answer.get("get_updates_buf") or cursor) != cursor and not self._stopping.is_set():
            self._state.update(cursor=answer["get_updates_buf"])
        else:
            self._stopping.wait(began + _MIN_POLL_S - time.monotonic())

    def _receive(self, raw: Any) -> None:
        try:
            message = read_message(self._account, raw, self._recent.get)
        except MALFORMED as error:
            logger.warning("Skipped a malformed message on {} ({})", self._account, type(error).__name__)
            return
        if message is None:
            return
        # First, because the reply and whatever was held need it at once.
        self._allowances.renew(message, raw.get("context_token"))
        self._limited = 0
        if message.text or message.attachment:
            self._recent.remember(message.id, read_items(raw["item_list"]))
        self._listener.on_message(message)


def _text_item(text: str) -> dict[str, Any]:
    return {"type": TEXT, "text_item": {"text": text}}
