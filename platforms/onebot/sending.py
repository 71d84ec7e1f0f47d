"""Sends one message, and reads its fate from the answer."""

import re
import threading
from collections.abc import Callable
from typing import Any

from platforms.mentions import mentioned_ids
from platforms.messages import Outcome, Outgoing, SendResult, storable
from platforms.onebot.incoming import Incoming
from platforms.onebot.line import Line
from platforms.onebot.segments import compose, wire_id
from storage.identity import EVERYONE, Chat

_BAD_REQUEST, _NO_SUCH_ACTION = 1400, 1404
_MAX_REST_S = 120
# The standard has no codes for these, so each implementation's words are all there is.
_RATE_LIMITED = re.compile(r"频繁|频率|rate.?limit|too (many|frequent)", re.IGNORECASE)
_TIMED_OUT = re.compile(r"超时|timed? ?out", re.IGNORECASE)
_NO_SUCH_CHAT = re.compile(
    r"不是好友|添加对方为好友|被移出|群聊?不存在|(group|user|friend).not.found", re.IGNORECASE
)


class Sending:
    def __init__(self, incoming: Incoming, timeout_s: float) -> None:
        self._incoming = incoming
        self._timeout_s = timeout_s
        self._rest_s: dict[Chat, float] = {}
        self._everyone_failed: set[Chat] = set()

    def send(self, line: Line, message: Outgoing, on_late: Callable[[str], None]) -> SendResult:
        chat, answered, lock = message.chat, threading.Event(), threading.Lock()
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

        action, target = ("send_group_msg", "group_id") if chat.is_group else ("send_private_msg", "user_id")
        params = {target: wire_id(chat.id), "message": compose(message, chat not in self._everyone_failed)}
        if not line.call(action, params, take):
            return SendResult(Outcome.FAILED, "the connection is closed")
        answered.wait(self._timeout_s)
        with lock:
            waiting = False
            return result

    def _judge(self, message: Outgoing, answer: dict[str, Any]) -> SendResult:
        chat, status, code = message.chat, answer.get("status"), answer.get("retcode")
        to_everyone = EVERYONE in mentioned_ids(message.at_list)
        if status in ("ok", "async") or (status is None and code == 0):
            self._rest_s.pop(chat, None)
            if to_everyone:
                self._everyone_failed.discard(chat)
            if isinstance(data := answer.get("data"), dict) and "message_id" in data:
                self._incoming.remember(chat, str(data["message_id"]), message.text, from_bot=True)
            return SendResult(Outcome.SENT)
        if status is None and code is None:
            return SendResult(Outcome.UNKNOWN, "the answer had no status")
        words = " ".join(
            dict.fromkeys(str(answer[key]) for key in ("wording", "message", "msg") if answer.get(key))
        )
        detail = storable(" ".join(f"retcode {code} {words}".split())[:200])
        if _TIMED_OUT.search(words):  # The implementation gave up waiting for QQ, which may still deliver.
            return SendResult(Outcome.UNKNOWN, detail)
        if to_everyone:  # It takes a group admin and has a daily quota. The next attempt goes without.
            self._everyone_failed.add(chat)
        if code in (429, 1429) or _RATE_LIMITED.search(words):
            self._rest_s[chat] = min(self._rest_s.get(chat, 1) * 2, _MAX_REST_S)
            return SendResult(Outcome.FAILED, detail, self._rest_s[chat])
        hopeless = code in (_BAD_REQUEST, _NO_SUCH_ACTION) or _NO_SUCH_CHAT.search(words)
        return SendResult(Outcome.REFUSED if hopeless else Outcome.FAILED, detail)
