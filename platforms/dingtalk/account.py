"""A DingTalk app's bot as a `Platform`. It sends by a chat's webhook while that lasts, and otherwise by the API."""

from collections import Counter
from pathlib import Path
from typing import Any

from loguru import logger

from platforms.base import Capabilities
from platforms.calls import CallError, NoAnswerError
from platforms.dingtalk.api import Api, text_content
from platforms.dingtalk.copies import Copies
from platforms.dingtalk.errors import is_rate_limit, result_of
from platforms.dingtalk.incoming import is_outsider, read_message
from platforms.dingtalk.members import Members
from platforms.dingtalk.memory import Memory
from platforms.dingtalk.settings import DingTalkSettings
from platforms.dingtalk.stream import Stream
from platforms.mentions import defuse, mentioned_ids, with_mentions
from platforms.messages import Attachment, Outcome, Outgoing, SendResult
from platforms.network import MALFORMED
from storage.identity import EVERYONE, Chat, Roster

_RESTS_S = (1, 4, 15, 60)
"""After each rate limit in a row."""
_WEBHOOK_LIMITS = 3
"""A throttled webhook may stay shut for ten minutes, so after this many the API is tried instead."""


class DingTalkAccount(Stream):
    # A push holds 15,000 bytes. Most groups' members cannot be listed, so they may also name themselves.
    capabilities = Capabilities(max_text=3000, names=False, files=True, max_upload=20_000_000)

    def __init__(self, settings: DingTalkSettings, folder: Path) -> None:
        self._memory = Memory(settings.id, folder)
        super().__init__(settings.id, Api(settings))
        self._members = Members(self._api, self._memory)
        self._copies = Copies(self._api, self._memory, self._members, self._stopping)
        self._limits: Counter[Chat] = Counter()

    def send(self, message: Outgoing) -> SendResult:
        chat = message.chat
        try:
            result = SendResult(Outcome.SENT) if self._reply(message) else self._push(message)
        except CallError as error:
            if is_rate_limit(error):
                rest_s = _RESTS_S[min(self._limits[chat], len(_RESTS_S) - 1)]
                self._limits[chat] += 1
                return SendResult(Outcome.FAILED, str(error), rest_s)
            result = result_of(error)
        del self._limits[chat]
        return result

    def roster(self, group_id: str) -> Roster | None:
        return self._members.roster(group_id)

    def fetch(self, attachment: Attachment, max_bytes: int) -> bytes:
        return self._api.download(attachment.ref, max_bytes)

    def _reply(self, message: Outgoing) -> bool:
        """False if it certainly did not go this way, and should be pushed."""
        chat, webhook = message.chat, self._memory.webhook(message.chat)
        if message.file or not webhook:
            return False
        ids = mentioned_ids(message.at_list) if chat.is_group else []
        at = {
            "isAtAll": EVERYONE in ids,
            "atUserIds": [member for member in ids if member != EVERYONE and not is_outsider(member)],
            "atDingtalkIds": [member for member in ids if is_outsider(member)],
        }
        try:
            self._api.reply(webhook, defuse(message.text), at)  # DingTalk adds the visible names itself.
        except NoAnswerError as error:
            if error.status:  # A dead webhook is reported to answer 500, so the next try takes the other way.
                self._memory.forget_webhook(chat)
            raise
        except CallError as error:
            if is_rate_limit(error) and self._limits[chat] < _WEBHOOK_LIMITS:
                raise
            logger.info("The webhook of {} failed, so the message is pushed: {}", chat, error)
            return False
        return True

    def _push(self, message: Outgoing) -> SendResult:
        chat = message.chat
        if not chat.is_group and is_outsider(chat.id):
            outcome = Outcome.REFUSED if message.file else Outcome.HELD
            return SendResult(outcome, "someone outside the organisation can only be answered, in text")
        at_list = message.at_list if chat.is_group else ""
        text = with_mentions(message.text, at_list, {**self._memory.names, **message.names})
        content = self._api.upload(message.file) if message.file else text_content(text)
        if chat.is_group:
            self._api.push_to_group(chat.id, content)
            if not message.file:
                self._copy(message)
        elif missed := self._api.push_to_members([chat.id], content):
            raise missed.popitem()[1]
        return SendResult(Outcome.SENT)

    def _copy(self, message: Outgoing) -> None:
        try:
            self._copies.send(message)
        except MALFORMED as error:  # If it were raised, the group would get its message again.
            logger.warning("{} could not send private copies ({})", self._account, type(error).__name__)

    def _on_callback(self, data: Any) -> None:
        if code := data.get("errorCode"):
            logger.error(
                "DingTalk withheld a message from {} (error {}); check the quota", self._account, code
            )
        elif message := read_message(self._account, data, self._members.name_of):
            try:  # First, because the listener may release held messages that need this webhook.
                self._memory.note(message, data)
            finally:
                self._listener.on_message(message)
