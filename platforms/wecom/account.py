"""A WeCom AI bot as a `Platform`."""

import re
import time
from datetime import timedelta
from pathlib import Path
from typing import Any

from loguru import logger

from platforms.base import Capabilities
from platforms.calls import CallError
from platforms.messages import Attachment, Outcome, Outgoing, SendResult
from platforms.state import AccountState
from platforms.wecom import markdown, uploads
from platforms.wecom.incoming import PICTURE_NAME, Reader
from platforms.wecom.kept_files import KeptFiles
from platforms.wecom.link import BUSY, NOT_SUBSCRIBED, Frame, Link, Login, Timing
from platforms.wecom.quota import Quota
from platforms.wecom.said import Said
from storage.files import File
from storage.identity import Chat, Roster

REPLY_WINDOW = timedelta(hours=24)

_TOO_MANY = {45009, 45033, 846607}
_BAD_CONTENT = {44004, 45002}
_BAD_FILE = {40004, 40005, 40006, 40009, 44001, 45001}
"""Of the wrong type, empty or too large."""


class WeComAccount(Link):
    # Pushes have no documented window, but groups are known to refuse them, and then only a reply gets through.
    capabilities = Capabilities(
        markdown.MAX_TEXT,
        mentions=False,
        names=False,
        files=True,
        max_upload=uploads.MAX_FILE,
        group_push_window=REPLY_WINDOW,
    )

    def __init__(self, login: Login, folder: Path, timing: Timing | None = None) -> None:
        super().__init__(login, timing or Timing())
        self._state = AccountState(folder)
        self._said = Said(self._state)
        self._reader = Reader(login.account, self._said)
        self._files = KeptFiles()
        self._quota = Quota()

    def probe(self) -> bool:
        try:
            answer = self.ask("ping")
        except CallError:
            return False
        return answer is not None and not answer.errcode

    def send(self, message: Outgoing) -> SendResult:
        chat = message.chat
        if wait_s := self._quota.wait_s(chat):
            return SendResult(
                Outcome.FAILED, "this chat has had all the messages that WeCom allows", wait_s, tried=False
            )
        return self._send_file(message, message.file) if message.file else self._send_text(message)

    def _send_text(self, message: Outgoing) -> SendResult:
        chat = message.chat
        at_list = message.at_list if chat.is_group else ""
        content = markdown.content(message.text, at_list, {**self._state.get("names", {}), **message.names})
        if len(content.encode()) > markdown.MAX_BYTES:
            return SendResult(Outcome.REFUSED, f"longer than {markdown.MAX_BYTES} bytes")
        self._said.add(chat, content)
        return self._deliver(message, {"msgtype": "markdown", "markdown": {"content": content}})

    def _send_file(self, message: Outgoing, file: File) -> SendResult:
        if not 0 < len(file.content) <= uploads.MAX_FILE:
            return SendResult(Outcome.REFUSED, f"empty, or larger than {uploads.MAX_FILE} bytes", tried=False)
        try:
            body = uploads.upload(self.ask, file)
        except CallError as error:
            if error.code in _TOO_MANY:
                return SendResult(Outcome.FAILED, str(error), self._quota.rest_s(message.chat))
            return SendResult(Outcome.REFUSED if error.code in _BAD_FILE else Outcome.FAILED, str(error))
        return self._deliver(message, body)

    def _deliver(self, message: Outgoing, body: dict[str, Any]) -> SendResult:
        chat = message.chat
        push = body | {"chatid": chat.id, "chat_type": 2 if chat.is_group else 1}
        try:
            result = self._judge(chat, self.ask("aibot_send_msg", push, key=message.key))
            if result.outcome is Outcome.HELD and (window := self._open_windows().get(str(chat))):
                answer = self.ask("aibot_respond_msg", body, req_id=window[0], key=message.key)
                result = self._judge(chat, answer)
        except CallError as error:
            return error.as_result()
        if result.outcome in (Outcome.SENT, Outcome.UNKNOWN):
            self._quota.spend(chat)
        return result

    def roster(self, group_id: str) -> Roster | None:
        return None

    def fetch(self, attachment: Attachment, max_bytes: int) -> bytes:
        from platforms.wecom import files

        if (content := self._files.get(attachment.ref)) is None:
            content = files.fetch(attachment.ref, max_bytes, local=self._login.url.startswith("ws:"))
            # A picture needs no password, and must not push out a zip that waits for one.
            if len(content) <= max_bytes and attachment.name != PICTURE_NAME:
                self._files.keep(attachment.ref, content)
        return content[: max_bytes + 1]

    def _judge(self, chat: Chat, answer: Frame | None) -> SendResult:
        if answer is None:
            return SendResult(Outcome.UNKNOWN, "no answer from WeCom")
        if not answer.errcode:
            return SendResult(Outcome.SENT)
        detail = f"WeCom error {answer.errcode}"
        if answer.errcode in _TOO_MANY or re.search("freq|rate limit", answer.errmsg or "", re.IGNORECASE):
            return SendResult(Outcome.FAILED, detail, self._quota.rest_s(chat))
        if answer.errcode in (BUSY, NOT_SUBSCRIBED):
            return SendResult(Outcome.FAILED, detail)
        if answer.errcode in _BAD_CONTENT:
            return SendResult(Outcome.REFUSED, detail)
        # Groups are reported to answer 600039. No code is documented, and holding a message never loses it.
        return SendResult(Outcome.HELD, f"{detail}; waiting for someone to write in this chat")

    def _open_windows(self) -> dict[str, tuple[str, float]]:
        """The `req_id` and time of each chat's last message, if it can still be replied to."""
        oldest = time.time() - REPLY_WINDOW.total_seconds()
        return {chat: last for chat, last in self._state.get("windows", {}).items() if last[1] > oldest}

    def _on_callback(self, frame: Frame) -> None:
        windows, names = self._open_windows(), self._state.get("names", {})
        try:
            message = self._reader.read(frame.body or {}, names)
        except ValueError:
            logger.warning("{} got a message that it cannot read", self._login.account)
            return
        if message is None:
            return
        if frame.headers.req_id:
            windows[str(message.chat)] = (frame.headers.req_id, time.time())
        try:  # First, because the listener may release held messages that need this window.
            self._state.update(windows=windows, names=names | {message.sender_id: message.sender_name})
        except OSError as error:
            logger.warning("{} cannot save its reply windows: {}", self._login.account, error)
        self._listener.on_message(message)
