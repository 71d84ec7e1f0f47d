"""A private chat on standard input and output."""

import os
import sys
import threading
import uuid
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from platforms.base import Capabilities, Listener
from platforms.local import LocalPlatform
from platforms.messages import Message, Outcome, Outgoing, SendResult
from storage.identity import Member, Roster

USER = "me"


class Terminal(LocalPlatform):
    capabilities = Capabilities(groups=False)

    def __init__(self, account: str, bot_name: str, clock: Callable[[], datetime]) -> None:
        self.ended = False
        """Whether the input has run out."""
        self._chat = Member(account, USER).private_chat
        self._bot_name = bot_name
        self._clock = clock

    def start(self, listener: Listener) -> None:
        self.ended = sys.stdin is None
        if not self.ended:
            threading.Thread(target=self._read, args=(listener,), name="terminal", daemon=True).start()

    def send(self, message: Outgoing) -> SendResult:
        try:
            print(f"{self._bot_name}：{message.text}", flush=True)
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
