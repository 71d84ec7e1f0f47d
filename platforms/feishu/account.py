"""A Feishu app as a platform: events over the long connection, and everything else over REST."""

import asyncio
import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from importlib import import_module
from typing import Any
from urllib.parse import quote

from loguru import logger

from platforms.base import Capabilities
from platforms.calls import CallError
from platforms.feishu import incoming
from platforms.feishu.api import Api
from platforms.feishu.errors import QuotaError, describe
from platforms.feishu.history import History
from platforms.feishu.outgoing import MAX_UPLOAD, file_body, text_body
from platforms.feishu.quota import Quota
from platforms.feishu.rosters import Rosters
from platforms.messages import Attachment, Message, Outcome, Outgoing, Quote, SendResult
from platforms.network import MALFORMED
from platforms.recent import Recent
from platforms.redial import LinkError, Redialler
from platforms.state import AccountState
from storage.identity import Chat, Roster

_QUOTE_S = 0.8
"""With a roster's wait, this stays inside the 3 s that Feishu gives for an acknowledgement."""
_HISTORY_S = 30
_REMEMBERED = 10_000
_QUOTABLE = 2000
_NO_PERMISSION = 230027
_NO_SCOPE = 99991672
_HOPELESS = {
    230001,  # A bad parameter, such as an unknown chat.
    230002,  # The bot is not in the group.
    230013,  # The member is outside the app's availability.
    230018,  # The group's settings forbid it.
    230022,  # Sensitive content.
    230025,  # Too long.
    230028,  # Stopped by the tenant's data protection.
    230029,  # The member has left the organisation.
    230034,  # An invalid receiver.
    230035,  # The bot may not speak here.
    230053,  # The member has muted the bot.
    232009,  # The group is dissolved.
    234001,  # A bad parameter of an upload.
    234006,  # The file is too large.
    234010,  # The file is empty.
    234011,  # Not a picture that Feishu knows.
    234039,  # The picture has too many pixels.
    99992351,  # No such open id.
    99992361,  # An open id of another app.
}


class FeishuAccount(Redialler):
    capabilities = Capabilities(max_text=10_000, files=True, max_upload=MAX_UPLOAD)

    def __init__(self, account: str, app_id: str, app_secret: str, domain: str, state: AccountState) -> None:
        super().__init__(account, "Feishu")
        self._app_id = app_id
        self._app = (app_id, app_secret, domain)
        self._api = Api(*self._app)
        self._bot_id = ""
        self._rosters = Rosters(self._call)
        self._history = History(self._call, state)
        self._origins: Recent[str, tuple[Chat, str]] = Recent(_REMEMBERED)
        self._sent: Recent[str, Quote] = Recent(_QUOTABLE)
        self._quota = Quota(lambda: self._call("bot/v3/info"), self._report_link, self._stopping)
        self._disconnected = self.link.detail
        """Why the long connection is not open. Empty while it is."""
        self._link_lock = threading.Lock()
        self._task: asyncio.Task[Any] | None = None

    def stop(self) -> None:
        self._mark_stopped()
        self._api.close()
        if task := self._task:
            with suppress(RuntimeError):  # The loop has ended already.
                task.get_loop().call_soon_threadsafe(task.cancel)
            self._thread.join(0.9)

    def probe(self) -> bool:
        try:
            return self.link.up and bool(self._call("bot/v3/info"))
        except CallError:
            return False

    def send(self, message: Outgoing) -> SendResult:
        try:
            body = self._body(message)
            answer = self._call(
                "im/v1/messages", body, receive_id_type="chat_id" if message.chat.is_group else "open_id"
            )
        except CallError as error:
            # A text waits until a missing permission is granted. A file's owner is better told at once.
            hopeless = error.code in _HOPELESS or (message.file and error.code == _NO_SCOPE)
            return SendResult(Outcome.REFUSED, str(error)) if hopeless else error.as_result()
        self._quota.note_delivery()
        with suppress(*MALFORMED):
            if not message.file:
                self._sent.remember(answer["data"]["message_id"], Quote(text=message.text, from_bot=True))
            self._history.note_chat_id(message.chat, answer["data"]["chat_id"])
        return SendResult(Outcome.SENT)

    def roster(self, group_id: str) -> Roster | None:
        return self._rosters.get(group_id) if self.link.up else self._rosters.cached(group_id)

    def fetch(self, attachment: Attachment, max_bytes: int) -> bytes:
        return self._api.download(incoming.resource_path(attachment), max_bytes)

    def history(self, chat: Chat, since: datetime, limit: int) -> list[Message]:
        if not self._bot_id:
            raise CallError("not connected")
        deadline = time.monotonic() + _HISTORY_S
        messages: list[Message] = []
        try:
            for item in self._history.newest_first(chat, since, deadline):
                if message := self._listed(chat, item, quoting=time.monotonic() < deadline):
                    messages.append(message)
                if len(messages) >= limit:
                    break
        except MALFORMED as error:
            raise CallError(f"cannot list the messages: {_with_cure(error)}") from None
        return messages[:limit][::-1]

    def _listed(self, chat: Chat, item: Any, quoting: bool) -> Message | None:
        try:
            if not item.get("deleted"):
                return self._received(incoming.as_event(chat, self._app_id, self._bot_id, item), quoting)
        except MALFORMED as error:
            logger.warning("{} skipped an unreadable message ({})", self._account, describe(error))
        return None

    def _body(self, message: Outgoing) -> dict[str, str]:
        if message.file:
            with self._watching_quota():
                return file_body(message, message.file, self._api)
        roster = self._rosters.cached(message.chat.id)
        return text_body(message, roster.names if roster else {})

    def _call(self, *args: Any, **options: Any) -> Any:
        with self._watching_quota():
            return self._api.call(*args, **options)

    @contextmanager
    def _watching_quota(self) -> Iterator[None]:
        try:
            yield
        except QuotaError as error:
            self._quota.note_refusal(error)
            raise

    def _note_connection(self, trouble: str = "") -> None:
        self._disconnected = trouble
        self._report_link()

    def _report_link(self) -> None:
        """Events still arrive on a spent quota, but nothing can be sent, so the account counts as down."""
        with self._link_lock:
            trouble = self._quota.refusal or self._disconnected
            self._set_link(not trouble, trouble)

    def _serve(self) -> None:
        try:
            import_module("platforms.feishu.connection")  # Seconds, which no other account should wait for.
        except Exception as error:
            raise LinkError(f"cannot load lark-oapi; install it again ({error})") from None
        with suppress(asyncio.CancelledError):
            asyncio.run(self._listen())

    async def _listen(self) -> None:
        from platforms.feishu.connection import listen, off_loop

        self._task = asyncio.current_task()
        if not self._stopping.is_set():
            self._bot_id = await off_loop(self._own_id)
            await listen(*self._app, self._note_connection, self._on_event)

    def _on_lost(self, detail: str) -> None:
        self._note_connection(detail)

    def _own_id(self) -> str:
        if self._quota.refusal:  # The connection itself costs no call, and keeps members' requests coming.
            if self._bot_id:
                return self._bot_id
            raise CallError("connecting")
        if open_id := (self._call("bot/v3/info").get("bot") or {}).get("open_id"):
            return str(open_id)
        raise CallError("the app has no bot; add the bot feature and publish a version")

    def _on_event(self, payload: bytes) -> None:
        try:
            envelope = json.loads(payload)
            message = self._read(envelope["header"], envelope["event"])
        except MALFORMED as error:
            # It is acknowledged all the same: it would be no better the next time.
            logger.warning("{} skipped an unreadable event ({})", self._account, describe(error))
            return
        if self._stopping.is_set():
            raise CallError("stopped")  # So that Feishu delivers it again.
        if message:
            self._listener.on_message(message)

    def _read(self, header: Any, event: Any) -> Message | None:
        kind = header["event_type"]
        if kind == "im.message.receive_v1":
            return self._received(event)
        if kind == "im.message.recalled_v1":
            return self._recalled(event)
        if kind.startswith("im.chat."):
            self._rosters.expire(event["chat_id"])
        if kind == "im.chat.member.user.added_v1":
            return incoming.read_join(self._account, header, event)
        return None

    def _received(self, event: Any, quoting: bool = True) -> Message | None:
        message = incoming.read_message(self._account, self._bot_id, event)
        if message is None:
            return None
        self._origins.remember(message.id, (message.chat, message.sender_id))
        self._history.note_chat_id(message.chat, event["message"]["chat_id"])
        if quoting and message.to_bot and (parent := event["message"].get("parent_id")):
            return message.model_copy(update={"quote": self._quoted(parent)})
        return message

    def _quoted(self, message_id: str) -> Quote | None:
        """The bot's own recent messages, which members quote most, need neither a call nor a permission."""
        if sent := self._sent.get(message_id):
            return sent
        try:
            answer = self._call(f"im/v1/messages/{quote(message_id, safe='')}", timeout_s=_QUOTE_S)
            return incoming.read_quote(self._app_id, message_id, answer["data"]["items"][0])
        except MALFORMED as error:
            logger.warning("{} cannot read a quoted message: {}", self._account, _with_cure(error))
            return None

    def _recalled(self, event: Any) -> Message | None:
        """The event names neither the author nor the kind of chat."""
        self._sent.forget(event["message_id"])
        if origin := self._origins.get(event["message_id"]):
            return incoming.read_recall(*origin, event)
        if self.roster(event["chat_id"]):
            return incoming.read_recall(Chat(self._account, event["chat_id"], is_group=True), "", event)
        return None


def _with_cure(error: Exception) -> str:
    denied = isinstance(error, CallError) and error.code == _NO_PERMISSION
    return describe(error) + ("; grant im:message.group_msg and publish a version" if denied else "")
