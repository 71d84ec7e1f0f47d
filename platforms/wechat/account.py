"""A WeChat account as a `Platform`: one thread watches the link, and another reads messages."""

import threading
import time
from datetime import datetime
from pathlib import Path
from typing import Any

from loguru import logger

from platforms.base import Capabilities, Listener
from platforms.mentions import mentioned_ids, with_mentions
from platforms.messages import Attachment, Message, Outcome, Outgoing, SendResult
from platforms.network import LinkReporter
from platforms.redial import Backoff
from platforms.wechat.archive import Archive
from platforms.wechat.at_names import NAME_END
from platforms.wechat.attachments import Attachments
from platforms.wechat.commands import Busy, CommandError, Commands, NoAnswer, status_of
from platforms.wechat.directory import Directory, is_group
from platforms.wechat.incoming import read_message
from platforms.wechat.injector import Injector
from platforms.wechat.line import Line, LineClosed
from platforms.wechat.protocol import wcf
from platforms.wechat.spool import Spool
from platforms.wechat.subscription import Subscription
from storage.files import File
from storage.identity import EVERYONE, Chat, Roster, fallback_name

_FIRST_RETRY_S = 0.1
_CHECK_INTERVAL_S = 2.0
_MAX_UPLOAD = 20 * 2**20
_ELSEWHERE = "files pass only when the bot and WeChat are on the same machine"


class WeChatAccount(LinkReporter):
    def __init__(
        self,
        account: str,
        host: str,
        port: int,
        timeout_s: float,
        injector: Injector | None = None,
        shared_folder: Path | None = None,
    ) -> None:
        """`shared_folder` is the account's folder, if WeChat is on this machine and can use it too."""
        super().__init__()
        self.capabilities = (
            Capabilities(files=True, max_upload=_MAX_UPLOAD) if shared_folder else Capabilities()
        )
        self._account = account
        self._injector = injector
        self._wake = threading.Event()
        self._command_line = Line(host, port, redial_cap_ms=2000, on_change=self._wake.set)
        # The server drops a message that nobody takes within five seconds.
        self._push_line = Line(host, port + 1, redial_cap_ms=250, on_change=self._wake.set)
        self._commands = Commands(
            self._command_line, timeout_s, lambda key: self._listener.on_late_acknowledgement(key)
        )
        self._subscription = Subscription(self._commands, self._command_line, self._push_line)
        self._directory = Directory(self._commands)
        self._archive = Archive(self._commands)
        self._spool = Spool(shared_folder) if shared_folder else None
        self._attachments = (
            Attachments(self._commands, self._archive, self._spool, self._stopping) if self._spool else None
        )
        self._threads: list[threading.Thread] = []

    def start(self, listener: Listener) -> None:
        self._listener = listener
        self._command_line.dial()
        for job, target in (("link", self._watch), ("reader", self._read)):
            thread = threading.Thread(target=target, name=f"{self._account}-{job}", daemon=True)
            thread.start()
            self._threads.append(thread)

    def stop(self) -> None:
        self._mark_stopped()
        if self._injector:
            if self._injector.started_server:
                self._commands.send_last(wcf.Request(func=wcf.FUNC_SHUTDOWN))
            self._injector.stop()
        self._command_line.close()
        self._push_line.close()
        self._wake.set()
        self._subscription.identified.set()
        deadline = time.monotonic() + 0.3
        for thread in self._threads:
            thread.join(max(deadline - time.monotonic(), 0))

    def probe(self) -> bool:
        try:
            with self._commands.turn():
                try:
                    self._subscription.maintain()
                except CommandError as error:
                    self._went_down(error)
                    return False
                self._set_link(True)
                return True
        except Busy:
            return False

    def send(self, message: Outgoing) -> SendResult:
        if not self.link.up:
            return SendResult(Outcome.FAILED, self.link.detail)
        if not message.file:
            request = wcf.Request(func=wcf.FUNC_SEND_TXT, txt=self._compose(message))
        elif not self._spool:
            return SendResult(Outcome.REFUSED, _ELSEWHERE, tried=False)
        else:
            try:
                request = _file_request(
                    message.chat, message.file, self._spool.put(message.key, message.file)
                )
            except OSError as error:
                return SendResult(Outcome.FAILED, f"cannot write the file: {error.strerror}", tried=False)
        try:
            with self._commands.turn():
                return self._deliver(request, message.key)
        except CommandError as error:
            self._wake.set()
            return SendResult(Outcome.FAILED, str(error))

    def roster(self, group_id: str) -> Roster | None:
        listing = self._directory.current(group_id) if is_group(group_id) else None
        if listing is None:
            return None
        names = {
            member_id: name or fallback_name(member_id)
            for member_id, name in listing.names.items()
            if member_id != self._subscription.self_id
        }
        return Roster(listing.title, names)

    def fetch(self, attachment: Attachment, max_bytes: int) -> bytes:
        if not self._attachments:
            raise OSError(_ELSEWHERE)
        return self._attachments.fetch(attachment, max_bytes)

    def history(self, chat: Chat, since: datetime, limit: int) -> list[Message]:
        if not self.link.up:
            raise OSError(self.link.detail)
        try:
            stored = self._archive.since(chat.id, since, limit)
        except CommandError as error:
            raise OSError(str(error)) from None
        return [message for pushed in stored if (message := self._message(pushed))]

    def _message(self, pushed: Any) -> Message | None:
        try:
            self_id, files = self._subscription.self_id, self.capabilities.files
            message = read_message(pushed, self._account, self_id, self._directory, files=files)
        except Exception as error:
            self._skipped(error)
            return None
        if message and message.attachment and self._attachments:
            self._attachments.note(message.attachment, pushed)
        return message

    def _skipped(self, error: Exception) -> None:
        # Only the kind of error: its text could quote a private message.
        logger.warning("Skipped an unreadable message on {}: {}", self._account, type(error).__name__)

    def _compose(self, message: Outgoing) -> object:
        ids = mentioned_ids(message.at_list) if message.chat.is_group else []
        members = [member_id for member_id in ids if member_id != EVERYONE]
        listing = self._directory.current(message.chat.id, members, patient=True) if members else None
        aters = ",".join(ids)
        # Half an emoji cannot be encoded, and the server would end the text at a NUL.
        text = message.text.encode(errors="replace").decode().replace("\0", "")
        text = with_mentions(text, aters, listing.names if listing else {}, NAME_END)
        return wcf.TextMsg(msg=text, receiver=message.chat.id, aters=aters)

    def _deliver(self, request: object, key: str) -> SendResult:
        try:
            # The server acknowledges a send even while WeChat is logged out.
            self._subscription.require_login()
        except CommandError as error:
            self._went_down(error)
            raise
        try:
            status = status_of(self._commands.call(request, key=key))
        except NoAnswer as error:
            self._went_down(error)
            self._wake.set()
            return SendResult(Outcome.UNKNOWN, str(error))
        if status == 0:
            return SendResult(Outcome.SENT)
        if status is None:
            return SendResult(Outcome.UNKNOWN, "the server answered without a status")
        return SendResult(Outcome.REFUSED if status == -1 else Outcome.FAILED, f"status {status}")

    def _went_down(self, error: CommandError) -> None:
        detail = str(error)
        if self._injector and not self._command_line.connection:
            if self._injector.waiting:
                detail = (
                    "starting the server inside WeChat; answer its dialog (免责声明) if the desktop shows one"
                )
            elif self._injector.failed:
                detail = (
                    "could not start the server inside WeChat; "
                    "wcferry needs WeChat 3.9.12.51, 64-bit, and its disclaimer accepted"
                )
        self._set_link(False, detail)

    def _watch(self) -> None:
        backoff = Backoff(_FIRST_RETRY_S, _CHECK_INTERVAL_S)
        while not self._stopping.is_set():
            try:
                if self._injector:
                    self._injector.tend(connected=bool(self._command_line.connection))
                self.probe()
                if self._spool:
                    self._spool.sweep()
            except Exception:
                if not self._stopping.is_set():
                    logger.exception("Checking the link of {} failed", self._account)
            self._wake.wait(_CHECK_INTERVAL_S if self.link.up else backoff.next_s())
            self._wake.clear()
            if self.link.up:
                backoff.reset()

    def _read(self) -> None:
        # Pushes wait in the socket until the bot can tell whether they mention it.
        self._subscription.identified.wait()
        while not self._stopping.is_set():
            try:
                if not (frame := self._push_line.receive()):
                    continue
                if message := self._message(wcf.Response.FromString(frame).wxmsg):
                    self._listener.on_message(message)
            except LineClosed:
                return
            except Exception as error:
                self._skipped(error)


def _file_request(chat: Chat, file: File, path: Path) -> Any:
    func = wcf.FUNC_SEND_IMG if file.is_picture else wcf.FUNC_SEND_FILE
    return wcf.Request(func=func, file=wcf.PathMsg(path=str(path), receiver=chat.id))
