"""Sends one message, and reads its fate from the answer."""

import re
import threading
from collections.abc import Callable
from typing import Any

from platforms.mentions import mentioned_ids
from platforms.messages import Outcome, Outgoing, SendResult
from platforms.onebot.actions import NO_SUCH_ACTION, error_detail, error_words
from platforms.onebot.content import Content
from platforms.onebot.line import Line
from platforms.onebot.mutes import Mutes
from platforms.onebot.queries import Queries, Query
from platforms.onebot.quotes import Quotes
from platforms.onebot.segments import compose, inline, wire_id
from storage.identity import EVERYONE, Chat

_BAD_REQUEST = 1400
_UPLOAD_BYTES_PER_S = 256 * 1024
"""A file is answered only when QQ has all of it, so its wait grows with its size."""
_MAX_REST_S = 120
MUTED_REST_S = 10.0
"""How soon a message for a muted group is looked at again, which sends nothing to QQ."""
# The standard has no codes for these, so each implementation's words are all there is.
_RATE_LIMITED = re.compile(r"频繁|频率|rate.?limit|too (many|frequent)", re.IGNORECASE)
_TIMED_OUT = re.compile(r"超时|timed? ?out", re.IGNORECASE)
_MUTED = re.compile(r"禁言|muted|shut.?up", re.IGNORECASE)
_NO_SUCH_CHAT = re.compile(
    r"不是好友|添加对方为好友|被移出|群聊?不存在|(group|user|friend).not.found", re.IGNORECASE
)


class Sending:
    def __init__(self, quotes: Quotes, mutes: Mutes, queries: Queries, timeout_s: float) -> None:
        self._quotes = quotes
        self._mutes = mutes
        self._queries = queries
        self._timeout_s = timeout_s
        self._rest_s: dict[Chat, float] = {}
        self._everyone_failed: set[Chat] = set()

    def send(self, line: Line, message: Outgoing, on_late: Callable[[str], None]) -> SendResult:
        chat = message.chat
        if not chat.is_group:
            return self._attempt(line, message, False, on_late)
        if muted_s := self._mutes.before_send(line, chat.id):
            return _held(muted_s, tried=False)
        to_everyone = not message.file and EVERYONE in mentioned_ids(message.at_list)
        result = self._attempt(line, message, to_everyone and self._may_mention_everyone(line, chat), on_late)
        if result.outcome is Outcome.SENT:
            self._mutes.after_delivery(chat.id)
            if to_everyone:
                self._everyone_failed.discard(chat)
        elif muted_s := self._mutes.after_failure(line, chat.id, bool(_MUTED.search(result.detail))):
            return _held(muted_s, tried=True)
        elif to_everyone and chat not in self._everyone_failed:
            # QQ's refusal may come as an error, a timeout or silence, so any failure earns a plain try.
            self._everyone_failed.add(chat)
            if result.outcome is Outcome.REFUSED:
                return SendResult(Outcome.FAILED, result.detail)
        return result

    def _may_mention_everyone(self, line: Line, chat: Chat) -> bool:
        """It takes a group admin and has a daily quota. Asking spares the ten seconds of a refusal."""
        if chat in self._everyone_failed:
            return False
        allowance: dict[str, Any] = {}
        group = {"group_id": wire_id(chat.id)}
        self._queries.ask(line, Query("get_group_at_all_remain", group, allowance.update))
        return allowance.get("can_at_all") is not False

    def _attempt(
        self, line: Line, message: Outgoing, may_mention_everyone: bool, on_late: Callable[[str], None]
    ) -> SendResult:
        answered, lock = threading.Event(), threading.Lock()
        result, waiting = SendResult(Outcome.UNKNOWN, "no answer came"), True

        def take(answer: dict[str, Any] | None) -> None:
            nonlocal result
            with lock:
                if answer is not None:
                    result = self._judge(message, answer)
                late = not waiting
            answered.set()
            if late and result.outcome is Outcome.SENT:
                on_late(message.key)

        if not line.call(*_action(message, may_mention_everyone), take):
            return SendResult(Outcome.FAILED, "the connection is closed")
        upload_s = len(message.file.content) / _UPLOAD_BYTES_PER_S if message.file else 0
        answered.wait(self._timeout_s + upload_s)
        with lock:
            waiting = False
            return result

    def _judge(self, message: Outgoing, answer: dict[str, Any]) -> SendResult:
        chat, status, code = message.chat, answer.get("status"), answer.get("retcode")
        if status in ("ok", "async") or (status is None and code == 0):
            self._rest_s.pop(chat, None)
            if isinstance(data := answer.get("data"), dict) and "message_id" in data and not message.file:
                self._quotes.remember(chat, str(data["message_id"]), Content(message.text), from_bot=True)
            return SendResult(Outcome.SENT)
        if status is None and code is None:
            return SendResult(Outcome.UNKNOWN, "the answer had no status")
        words, detail = error_words(answer), error_detail(answer)
        if _TIMED_OUT.search(words):  # The implementation gave up waiting for QQ, which may still deliver.
            return SendResult(Outcome.UNKNOWN, detail)
        if code in (429, 1429) or _RATE_LIMITED.search(words):
            self._rest_s[chat] = min(self._rest_s.get(chat, 1) * 2, _MAX_REST_S)
            return SendResult(Outcome.FAILED, detail, self._rest_s[chat])
        hopeless = code in (_BAD_REQUEST, NO_SUCH_ACTION) or _NO_SUCH_CHAT.search(words)
        return SendResult(Outcome.REFUSED if hopeless else Outcome.FAILED, detail)


def _action(message: Outgoing, may_mention_everyone: bool) -> tuple[str, dict[str, Any]]:
    where, target = ("group", "group_id") if message.chat.is_group else ("private", "user_id")
    params, file = {target: wire_id(message.chat.id)}, message.file
    if file and not file.is_picture:
        return f"upload_{where}_file", {**params, "file": inline(file), "name": file.name}
    segments = (
        [{"type": "image", "data": {"file": inline(file)}}]
        if file
        else compose(message, may_mention_everyone)
    )
    return f"send_{where}_msg", {**params, "message": segments}


def _held(muted_s: float, *, tried: bool) -> SendResult:
    detail = "the bot is muted in this group; it goes when the mute ends or a group admin lifts it"
    return SendResult(Outcome.HELD, detail, min(muted_s, MUTED_REST_S), tried)
