"""Private copies of a group message that could mention nobody. Their fate never changes that message's."""

import threading
from collections.abc import Sequence

from loguru import logger

from platforms.calls import CallError
from platforms.dingtalk.api import Api, Content, text_content
from platforms.dingtalk.errors import result_of
from platforms.dingtalk.incoming import is_outsider
from platforms.dingtalk.members import Members
from platforms.dingtalk.memory import Memory
from platforms.mentions import defuse, mentioned_ids
from platforms.messages import Outcome, Outgoing
from storage.identity import EVERYONE

MAX_FOR_EVERYONE = 20
RETRIES_S = (5.0, 30.0, 120.0, 600.0)
_IN_ONE_CALL = 20


class Copies:
    def __init__(self, api: Api, memory: Memory, members: Members, stopping: threading.Event) -> None:
        self._api = api
        self._memory = memory
        self._members = members
        self._stopping = stopping

    def send(self, message: Outgoing) -> None:
        """Once the group has the message. Retries go on in the background, until the account stops."""
        group_id, ids = message.chat.id, mentioned_ids(message.at_list)
        if EVERYONE in ids:
            ids = self._members.lately_in(group_id)[:MAX_FOR_EVERYONE]
        ids = [member for member in ids if not is_outsider(member)]
        if not ids or not self._memory.claim_copy(message.key):
            return
        title = self._memory.title(group_id)
        source = f"群「{title}」" if title else "群聊"
        content = text_content(defuse(f"{message.text}\n（来自{source}，要回复请到群里@我）"))
        if left := self._try(ids, content):
            threading.Thread(target=self._retry, args=(left, content), daemon=True).start()

    def _retry(self, ids: list[str], content: Content) -> None:
        for wait_s in RETRIES_S:
            if self._stopping.wait(wait_s) or not (ids := self._try(ids, content)):
                return
        logger.warning("Gave up a private copy for {} members; the group has the message", len(ids))

    def _try(self, ids: Sequence[str], content: Content) -> list[str]:
        """Those who certainly did not get it, and still may."""
        missed: dict[str, CallError] = {}
        for start in range(0, len(ids), _IN_ONE_CALL):
            batch = ids[start : start + _IN_ONE_CALL]
            try:
                missed |= self._api.push_to_members(batch, content)
            except CallError as error:
                missed |= dict.fromkeys(batch, error)
        for reason in set(map(str, missed.values())):
            logger.warning("A private copy of a group message failed: {}", reason)
        return [member for member, error in missed.items() if result_of(error).outcome is Outcome.FAILED]
