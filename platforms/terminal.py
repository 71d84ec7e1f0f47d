"""A private chat on standard input and output."""

import os
import sys
import threading
import uuid
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from loguru import logger

from platforms.base import Capabilities, Listener
from platforms.local import LocalPlatform
from platforms.messages import Message, Outcome, Outgoing, SendResult
from storage.files import MAX_FILE, save
from storage.identity import Member, Roster

USER = "me"


class Terminal(LocalPlatform):
    def __init__(
        self, account: str, bot_name: str, clock: Callable[[], datetime], folder: Path | None = None
    ) -> None:
        """It saves the bot's files in `folder`, and without one takes none."""
        self.capabilities = Capabilities(groups=False, max_upload=MAX_FILE if folder else 0)
        self.ended = False
        """Whether the input has run out."""
        self._chat = Member(account, USER).private_chat
        self._bot_name = bot_name
        self._clock = clock
        self._folder = folder

    def start(self, listener: Listener) -> None:
        self.ended = sys.stdin is None
        if not self.ended:
            threading.Thread(target=self._read, args=(listener,), name="terminal", daemon=True).start()

    def send(self, message: Outgoing) -> SendResult:
        text = message.text
        if message.file and self._folder:
            try:
                text = f"文件保存在 {save(message.file, self._folder)}"
            except OSError as error:
                logger.error("A file could not be saved: {}", error)
                return SendResult(Outcome.REFUSED, str(error))
        try:
            print(f"{self._bot_name}：{text}", flush=True)
        except OSError as error:
            self.ended = True
            return SendResult(Outcome.FAILED, str(error))
        return SendResult(Outcome.SENT)

    def roster(self, group_id: str) -> Roster | None:
        return None

    def _read(self, listener: Listener) -> None:
        with suppress(OSError):  # Input that is closed or cannot be read has run out too.
            self._listen(listener)
        self.ended = True

    def _listen(self, listener: Listener) -> None:
        # Its own handle, since a thread that is blocked on `sys.stdin` aborts the interpreter's exit.
        with os.fdopen(os.dup(sys.stdin.fileno()), encoding="utf-8-sig", errors="replace") as lines:
            for line in filter(None, map(str.strip, lines)):
                fields = {"id": uuid.uuid4().hex, "sender_id": USER, "sender_name": "我", "text": line}
                listener.on_message(Message(chat=self._chat, at=self._clock(), to_bot=True, **fields))
