"""What the ledger's pages say."""

import re

from services.ledger.model import yuan

_CHAT_HINT = re.compile(
    "(?:^合并错了|^如果是同一笔，)可以说「.*\n?|可以教我：.*$|，(?:可以稍后)?再?说「自动分类」[^。]*",
    re.MULTILINE,
)


def money(fen: int) -> str:
    return f"{yuan(fen):,}"


def without_hints(reply: str) -> str:
    """Imports and classifying are worded without a request, so `ctx.hint` cannot mark what to say next."""
    return _CHAT_HINT.sub("", reply).strip()
