"""What the ledger's pages say."""

import re

from services.ledger.model import yuan

_CHAT_HINT = re.compile(
    "(?:^合并错了|^如果是同一笔，)可以说「.*\n?|(?:可以教我：.*|回复「撤销」可恢复)$", re.MULTILINE
)


def money(fen: int) -> str:
    return f"{yuan(fen):,}"


def without_hints(reply: str) -> str:
    """The chat's reply, less what to say next: the page has buttons for that."""
    return _CHAT_HINT.sub("", reply).strip()
