"""What was written in a chat while the link was down, by NapCat's two history actions."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from platforms.messages import Message
from platforms.network import MALFORMED
from platforms.onebot.actions import Action, ActionFailed
from platforms.onebot.arrivals import Arrival
from platforms.onebot.incoming import Incoming
from platforms.onebot.line import Line
from platforms.onebot.segments import wire_id
from storage.identity import Chat

PAGE = 50
_EMPTY = re.compile("消息.*不存在")
"""NapCat reports an empty page as an error."""


def read_history(
    line: Line, incoming: Incoming, chat: Chat, since: datetime, limit: int, timeout_s: float
) -> list[Message]:
    arrivals: list[Arrival] = []
    entries = _newest_first(line, chat, timeout_s)
    # QQ's times are whole seconds.
    while (
        len(arrivals) < limit and (entry := next(entries, None)) and entry["time"] >= int(since.timestamp())
    ):
        with suppress(*MALFORMED):
            if arrival := incoming.read_past(line, chat, entry):
                arrivals.append(arrival)
    return [message for arrival in reversed(arrivals) if (message := arrival.wait())]


def _newest_first(line: Line, chat: Chat, timeout_s: float) -> Iterator[dict[str, Any]]:
    name, target = (
        ("get_group_msg_history", "group_id") if chat.is_group else ("get_friend_msg_history", "user_id")
    )
    params: dict[str, Any] = {target: wire_id(chat.id), "count": PAGE, "parse_mult_msg": False}
    deadline = time.monotonic() + 2 * timeout_s
    seen: set[str] = set()
    while True:
        try:
            data = Action(line, name, **params).data(min(deadline, time.monotonic() + timeout_s))
        except ActionFailed as error:
            if _EMPTY.search(str(error)):
                return
            raise
        if not isinstance(entries := data.get("messages"), list):
            raise OSError(f"{name} gave no list of messages")
        # A page holds the message that it starts from, and may be short though more is to come.
        page = {str(entry["message_id"]): entry for entry in entries if _is_placed(entry)}
        fresh = sorted((page[key] for key in page if key not in seen), key=lambda entry: entry["time"])
        if not fresh:
            return
        seen.update(page)
        yield from reversed(fresh)
        # Unless told to reverse, NapCat reads on towards the present. Older releases know only the second spelling.
        start = fresh[0].get("message_seq", fresh[0]["message_id"])
        params |= {"message_seq": start, "reverse_order": True, "reverseOrder": True}


def _is_placed(entry: object) -> bool:
    return (
        isinstance(entry, dict)
        and entry.get("message_id") is not None
        and isinstance(entry.get("time"), int | float)
    )
