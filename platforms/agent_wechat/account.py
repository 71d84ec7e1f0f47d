"""An agent-wechat account as a `Platform`. One thread watches the login and reads the events."""

import time

from loguru import logger

from platforms.agent_wechat import media
from platforms.agent_wechat.api import Api, Json
from platforms.agent_wechat.directory import Directory, is_group
from platforms.agent_wechat.events import EventLog
from platforms.agent_wechat.incoming import Reader
from platforms.agent_wechat.sending import Sending
from platforms.base import Capabilities, has_stored_all
from platforms.calls import CallError
from platforms.messages import Attachment, Outgoing, SendResult
from platforms.network import MALFORMED
from platforms.redial import Backoff, Redialler
from platforms.state import AccountState
from storage.identity import Roster, fallback_name

POLL_S = 0.25
MAX_REFUSED_READS = 60
"""A message that the server will not hand over is asked for this often, and then stops holding up the rest."""
_RETRY_S = 1.0
_CHECK_INTERVAL_S = 3.0


class AgentWeChatAccount(Redialler):
    capabilities = Capabilities(files=True, max_upload=20 * 2**20, idempotent=True)

    def __init__(self, account: str, api: Api, state: AccountState) -> None:
        super().__init__(account, "agent-wechat", Backoff(longest_s=5))
        self._api = api
        self._directory = Directory(api)
        self._events = EventLog(account, api, state)
        self._reader = Reader(account, api, self._directory)
        self._sending = Sending(api, self._directory)
        self._self_id = ""
        self._refused_reads = 0

    def stop(self) -> None:
        self._mark_stopped()

    def probe(self) -> bool:
        try:
            self._api.login()
        except CallError as error:
            self._set_link(False, str(error))
        return self.link.up

    def send(self, message: Outgoing) -> SendResult:
        return self._sending.send(message)

    def roster(self, group_id: str) -> Roster | None:
        if not is_group(group_id):
            return None
        listing = self._directory.listing(group_id) if self.link.up else self._directory.cached(group_id)
        names = {
            key: name or fallback_name(key) for key, name in listing.names.items() if key != self._self_id
        }
        return Roster(listing.title, names) if names else None

    def fetch(self, attachment: Attachment, max_bytes: int) -> bytes:
        try:
            return media.fetch(self._api, attachment.ref, max_bytes)
        except (LookupError, TypeError, AttributeError):
            raise OSError("agent-wechat's answer has an unexpected shape") from None

    def _serve(self) -> None:
        next_check = pause_s = 0.0
        while not self._stopping.wait(pause_s):
            if not self.link.up or time.monotonic() >= next_check:
                login = self._api.login()
                self._self_id = login.self_id
                self._events.open(login.log)
                next_check = time.monotonic() + _CHECK_INTERVAL_S
            try:
                pause_s = (
                    0 if self._events.read(self._take, lambda: has_stored_all(self._listener)) else POLL_S
                )
            except _NotYetError:
                pause_s = _RETRY_S
            self._set_link(True)
            self._backoff.reset()

    def _take(self, event: Json) -> None:
        message = None
        try:
            message = self._reader.read(event, self._self_id)
        except CallError as error:
            if not error.status:
                raise
            self._refused_reads += 1
            if error.status != 410 and self._refused_reads < MAX_REFUSED_READS:
                raise _NotYetError from None
            logger.warning("Skipped a message on {}: {}", self._account, error)
        except MALFORMED as error:
            # Only the kind of error: its text could quote a private message.
            logger.warning("Skipped an unreadable message on {}: {}", self._account, type(error).__name__)
        self._refused_reads = 0
        if self._stopping.is_set():
            raise _NotYetError
        if message:
            self._listener.on_message(message)


class _NotYetError(Exception):
    """The event stays ahead of the cursor, though nothing is wrong with the link."""
