"""Values from the words that the reader tagged.

In the `books` sentences, `w` is the days of some entries, `c` a thing or category, `r` an entry's number and `o` its
present amount. `m` is a new amount, `k` a new category, type or date, and `n` a new note. `p` is a member, and `x`
what the speaker denies.
"""

import re
from typing import Any

from chinese import find_amounts
from function_calls.spec import FunctionCall, call
from function_calls.understanding.reader import UNTAGGED
from function_calls.understanding.readings import Heard, Reading

FORGIVEN = "不[用要必].?还|[免抹]了"
"""A debt that is let go was not repaid, and no entry of it was wrong."""
LONGEST = 80
"""Characters. No request to a ledger is longer, but for a list of bills."""
AMOUNT = (
    r"[¥￥]?(?:\d{1,3}(?:,\d{3})+|[\d零一二两三四五六七八九十])"
    r"[\d.点零一二两三四五六七八九十百千万kw块元毛角分]{0,16}(?:钱|整|rmb|人民币)?"
)


def call_with(name: str, /, **arguments: Any) -> FunctionCall:
    return call(name, **{key: value for key, value in arguments.items() if value not in (None, "", [])})


def first(heard: Heard, tag: str) -> str:
    return next(iter(heard.words(tag)), "").strip('「」“”"的')


def frame(heard: Heard) -> str:
    """The untagged words, folded."""
    return " ".join(heard.utterance.folded[part.start : part.end] for part in heard.tagged(UNTAGGED))


def amount(heard: Heard, tag: str) -> str:
    """The grammar's amount around the tagged words. 4点 holds a number, and is none."""
    u = heard.utterance
    for part in heard.tagged(tag)[-1:]:
        for start, end in (found.span for found in find_amounts(u.folded)):
            if start <= part.start and len(u.folded[: part.end].rstrip()) <= end:
                return u.text[start:end]
    return ""


def writing(heard: Heard, calls: list[FunctionCall], gist: str) -> Reading:
    """A figure among the untagged words had no effect, so the judge will ask."""
    unread = tuple(re.findall(r"[1-9][\d.]*", frame(heard)))
    return Reading([each.model_copy(update={"unread": unread}) for each in calls], lambda: gist, heard.parts)
