"""Where the replies to the operator go: to the dashboard, and not to the chat."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from function_calls.spec import OpenQuestion
from storage.files import File
from storage.identity import EVERYONE, OPERATOR_NAME, Chat
from storage.outbox import Letter
from storage.tables.queues import Priority

_UNDO_HINT = re.compile(r"[，。\n](?:\w错了可?)?回复?「撤销」(?:可恢复|可撤销)?$", re.MULTILINE)
"""A member's 撤销 takes back their own last step, and never the operator's."""


@dataclass
class Screen:
    tell: Sequence[str] = ()
    """The ids of the members who are to hear of each write."""
    notice: str = ""
    """What they hear, in place of the reply."""
    file: File | None = None
    question: OpenQuestion | None = None
    hints: list[str] = field(default_factory=list)
    """The parts of the reply that say what to type in the chat."""

    def without_hints(self, reply: str) -> str:
        for hint in self.hints:
            reply = reply.replace(f"\n{hint}", "").replace(hint, "")
        return reply

    def letter(self, chat: Chat, text: str, hearers: Sequence[str], request_id: int) -> Letter:
        """It is a push, since those who hear it have not asked for anything."""
        at_list = EVERYONE if EVERYONE in hearers else ",".join(dict.fromkeys(hearers))
        return Letter(
            chat,
            f"【{OPERATOR_NAME}】{_UNDO_HINT.sub('', text)}",
            at_list if chat.is_group else "",
            priority=Priority.PUSH,
            request_id=request_id,
        )
