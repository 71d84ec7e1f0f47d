"""A OneBot v11 account behind a reverse WebSocket. The newest connection is the link."""

import json
import threading
from datetime import datetime
from queue import Empty, SimpleQueue
from typing import Any

from loguru import logger
from pydantic import SecretStr
from websockets.http11 import Request

from platforms.base import Capabilities, LinkState, Listener
from platforms.messages import Attachment, Message, Outcome, Outgoing, SendResult
from platforms.network import MALFORMED
from platforms.onebot import media
from platforms.onebot.arrivals import Arrivals
from platforms.onebot.directory import Directory
from platforms.onebot.history import read_history
from platforms.onebot.incoming import Incoming
from platforms.onebot.line import Line
from platforms.onebot.mutes import Mutes
from platforms.onebot.queries import Queries
from platforms.onebot.quotes import Quotes
from platforms.onebot.sending import Sending
from platforms.onebot.server import PATH, Server
from storage.identity import Chat, Roster

_UP = LinkState(up=True)
_LOGGED_OUT = LinkState(up=False, detail="the account is offline; log in again in the OneBot implementation")


class OneBotAccount:
    capabilities = Capabilities(max_text=2000, files=True, max_upload=10 * 2**20)
    _listener: Listener
    _arrivals: Arrivals

    def __init__(self, account: str, listen: str, token: SecretStr, timeout_s: float) -> None:
        self._account = account
        self._listen = listen
        self._token = token
        self._timeout_s = timeout_s
        self._waiting = LinkState(up=False, detail=f"waiting for a connection to ws://{listen}{PATH}")
        self.link = self._waiting
        self._directory = Directory()
        quotes = Quotes(self._directory)
        self._incoming = Incoming(account, self._directory, quotes)
        self._queries = Queries(self._directory)
        self._mutes = Mutes(self._directory, self._queries)
        self._sending = Sending(quotes, self._mutes, self._queries, timeout_s)
        self._server: Server | None = None
        self._line: Line | None = None
        self._lock = threading.Lock()
        self._stopped = False

    def start(self, listener: Listener) -> None:
        self._listener = listener
        self._arrivals = Arrivals(listener.on_message)
        self._server = Server(self._listen, self._token, self._timeout_s, self._serve, self._note_refusal)
        logger.info("{} listens at ws://{}{}", self._account, self._listen, PATH)

    def stop(self) -> None:
        with self._lock:
            self._stopped, self._line, self.link = True, None, LinkState(up=False, detail="stopped")
        if self._server:
            self._server.stop()

    def probe(self) -> bool:
        pongs: SimpleQueue[object] = SimpleQueue()
        if not (line := self._line) or not self.link.up or not line.ping(pongs.put):
            return False
        try:
            return pongs.get(timeout=self._timeout_s) is not None and self.link.up
        except Empty:
            return False

    def send(self, message: Outgoing) -> SendResult:
        if not (line := self._line) or not self.link.up:
            return SendResult(Outcome.FAILED, self.link.detail)
        return self._sending.send(line, message, self._listener.on_late_acknowledgement)

    def roster(self, group_id: str) -> Roster | None:
        return self._directory.roster(self._line if self.link.up else None, group_id)

    def fetch(self, attachment: Attachment, max_bytes: int) -> bytes:
        return media.fetch(self._line, attachment, max_bytes, self._timeout_s)

    def transcribe(self, attachment: Attachment) -> str:
        return media.transcribe(self._open_line(), attachment, self._timeout_s)

    def history(self, chat: Chat, since: datetime, limit: int) -> list[Message]:
        return read_history(self._open_line(), self._incoming, chat, since, limit, self._timeout_s)

    def _open_line(self) -> Line:
        if not (line := self._line) or not self.link.up:
            raise ConnectionError(f"the link is down: {self.link.detail}")
        return line

    def _serve(self, line: Line, request: Request) -> None:
        with self._lock:
            if self._stopped:
                return
            old, self._line = self._line, line
        if old:
            logger.warning("A new connection to {} replaces the old one", self._account)
            old.hang_up()
        for self_id in request.headers.get_all("X-Self-ID"):
            self._directory.self_id = self_id
        self._queries.connected()
        self._mutes.connected()
        try:
            self._set_link(line, _UP)
            self._directory.survey(line)
            for frame in line.messages():
                try:
                    self._take(line, json.loads(frame.decode(errors="replace")))
                except MALFORMED as error:
                    # The error's own text could quote a member's message.
                    logger.warning("{} skipped a malformed frame ({})", self._account, type(error).__name__)
        finally:
            with self._lock:
                if self._line is line:
                    self._line = None
            self._set_link(None, self._waiting)

    def _take(self, line: Line, frame: dict[str, Any]) -> None:
        if "post_type" not in frame:
            line.answer(str(frame.get("echo")), frame)
        elif frame.get("meta_event_type") == "heartbeat":
            self._set_link(line, _LOGGED_OUT if (frame.get("status") or {}).get("online") is False else _UP)
        elif frame.get("notice_type") == "bot_offline":
            self._set_link(line, _LOGGED_OUT)
        elif frame.get("notice_type") in ("group_ban", "group_admin"):
            self._mutes.take_notice(frame)
        elif arrival := self._incoming.read(line, frame):
            if not self.link.up:
                self._set_link(line, _UP)
            self._arrivals.put(arrival)

    def _note_refusal(self, reason: str) -> None:
        self._set_link(None, LinkState(up=False, detail=reason))

    def _set_link(self, line: Line | None, link: LinkState) -> None:
        """Only while `line` is the current one: a stranger or a replaced connection cannot take the link down."""
        with self._lock:
            if self._stopped or self._line is not line or self.link == link:
                return
            self.link = link
        self._listener.on_link_change()
