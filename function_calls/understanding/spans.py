"""A message as the reader sees it: a token for each character, and one for each span that the grammar reads."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from chinese import Day, DayRange, Instant, Repeat, TimeExpression, find_durations
from chinese.patterns import lazy_pattern

MENTION_MARK = "\ue001"

TIME_KEYS = frozenset("ABDHLORTV")
"""A part of day, bygone, day, hour, length, offset, repeat, day with its hour, and vague."""

HEAD, TAIL = 240, 60
"""Characters. What lies between the two in a longer message is one token, since a request stands at an end."""

_TOKEN = lazy_pattern(
    rf"(?s)(?P<M>@{MENTION_MARK}+)|(?P<N>\d+(?:\.\d+)?)|(?P<W>[a-z]+)|(?P<E>\[[^\[\]]{{1,4}}\]|[\u2190-\u2bff\U0001f000-\U0001faff]\ufe0f?)"
    r"|(?P<P>[,。;!~…][,。;!~… ]*)|."
)
_BYGONE = lazy_pattern("昨|前天|前[几两]|上个?(?:周|星期|礼拜|月)|去年|前年|[之以]?前$")


class Token(NamedTuple):
    start: int
    end: int
    key: str
    """The character itself, or a capital letter for the kind of span. Folded text has no capitals."""
    words: str


def tokenize(folded: str, times: Sequence[TimeExpression]) -> list[Token]:
    spans = {time.span[0]: (time.span[1], _kind(time, folded[slice(*time.span)])) for time in times}
    timeless = list(folded[: HEAD + TAIL])
    for start, (end, _) in takewhile(lambda span: span[0] < len(timeless), spans.items()):
        timeless[start:end] = "_" * (end - start)
    spans |= {length.span[0]: (length.span[1], "L") for length in find_durations("".join(timeless))}
    tokens, at = [], 0
    while at < len(folded):
        if HEAD <= at < len(folded) - TAIL:
            end, key = len(folded) - TAIL, "X"
        elif at in spans:
            end, key = spans[at]
        else:
            match = _TOKEN.match(folded, at)
            assert match is not None
            end = next((inside for inside in range(at + 1, match.end()) if inside in spans), match.end())
            key = match.lastgroup or match[0]
        tokens.append(Token(at, end, key, folded[at:end]))
        at = end
    return tokens


def _kind(time: TimeExpression, words: str) -> str:
    if _BYGONE.search(words):
        return "B"
    match time.value:
        case Instant(is_offset=True):
            return "O"
        case Instant(hour_said=False):
            return "A"
        case Instant(day_said=True):
            return "T"
        case Instant():
            return "H"
        case Day() | DayRange():
            return "D"
        case Repeat():
            return "R"
    return "H" if re.search("[点:]", words[1:]) and "晚点" not in words else "V"
