"""The hesitations, slips of the tongue and misheard words of a dictated line."""

import re
from collections.abc import Sequence
from itertools import pairwise

from chinese import fold
from chinese.patterns import lazy_pattern
from services.ledger.parsing.figures import Figure

_PAUSE = "[哦噢啊呃嗯哎呀唉 ,。!]"
SLIP = (
    rf"{_PAUSE}*(?:不对|[说打写]?错了|不不+|(?<=[哦噢啊呃呀])不|不(?=[ ,]))"
    rf"(?:不对|[说打写]?错了|不|{_PAUSE})*(?:应该)?是?"
)
FILLER = (
    r"哎[呀哟]?(?:妈呀)?|[嗯呃唉啊呀哦噢嘞]|我跟你[说讲]|就是说|然后呢|那个?啥"
    r"|(?:就是)?那个什么(?:来着)?对?|^(?:[嗯呃啊, ]|那个|就是)+"
)
_MISHEARD = lazy_pattern(
    r"(?<=[0-9一二两三四五六七八九十百])(?:快(?=[0-9一二三四五六七八九](?:\W|$))|园(?=\W|$)|[蚊闷](?![香子帐]))"
    r"|(?<![融溶消变文老恶])化(?=了[0-9一二两三四五六七八九十])"
)
_MEANT = {"快": "块", "园": "元", "蚊": "块", "闷": "块", "化": "花"}


def as_meant(text: str) -> str:
    """Folded, and of the same length."""
    return _MISHEARD.sub(lambda word: _MEANT[word[0]], fold(text))


def taken_back(folded: str, figures: Sequence[Figure]) -> set[int]:
    """The places of the figures that the speaker corrects at once. 三十不是三十五 could mean either."""
    found = set()
    for at, (first, second) in enumerate(pairwise(figures)):
        before, gap = folded[max(0, first.start - 2) : first.start], folded[first.end : second.start]
        if re.match(SLIP, gap) or (before == "不是" and re.fullmatch(f"{_PAUSE}*而?是", gap)):
            found.add(at)
        elif before.endswith("是") and re.fullmatch(f"{_PAUSE}*不是", gap):
            found.add(at + 1)
    return found
