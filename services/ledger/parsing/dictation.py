"""Takes hesitations, slips of the tongue and misheard words out of a dictated line."""

import re
from collections.abc import Iterator
from itertools import pairwise

from chinese import find_amounts, fold
from chinese.patterns import lazy_pattern

_FILLER = lazy_pattern(
    r"哎[呀哟]?|[嗯呃唉啊呀哦噢嘞](?![0-9一二两三四五六七八九十不])|我跟你[说讲]|就是说|然后呢|那个?啥"
    r"|(?:就是)?那个什么(?:来着)?对?|^(?:[嗯呃啊, ]|那个|就是)+"
)
_PAUSE = "[哦噢啊呃嗯哎呀唉 ,。!]"
_SLIP = lazy_pattern(
    rf"{_PAUSE}*(?:不对|[说打写]?错了|不不+|(?<=[哦噢啊呃呀])不|不(?=[ ,]))"
    rf"(?:不对|[说打写]?错了|不|{_PAUSE})*(?:应该)?是?"
)
_MISHEARD = lazy_pattern(
    r"(?<=[0-9一二两三四五六七八九十百])(?:快(?=[0-9一二三四五六七八九](?:\W|$))|园(?=\W|$))"
    r"|(?<![融溶消变文老恶])化(?=了[0-9一二两三四五六七八九十])"
)
_MEANT = {"快": "块", "园": "元", "化": "花"}
_BEFORE_A_CONTRAST = lazy_pattern("不?是$")


def tidy(text: str) -> str:
    """午饭二十啊不二十二 becomes 午饭二十二."""
    folded, kept = fold(text), list(text)
    for word in _MISHEARD.finditer(folded):
        kept[word.start()] = _MEANT[word[0]]
    for start, end in (*_slips(folded), *(filler.span() for filler in _FILLER.finditer(folded))):
        kept[start:end] = [""] * (end - start)
    return "".join(kept)


def _slips(folded: str) -> Iterator[tuple[int, int]]:
    """Each amount that was taken back, with the words that did it. 三十不是三十五 could mean either, and stays."""
    for first, second in pairwise(find_amounts(folded)):
        (start, end), gap = first.span, folded[first.span[1] : second.span[0]]
        lead = _BEFORE_A_CONTRAST.search(folded, max(0, start - 2), start)
        if slip := _SLIP.match(gap):
            yield start, end + slip.end()
        elif lead and lead[0] == "不是" and re.fullmatch(f"{_PAUSE}*而?是", gap):
            yield lead.start(), second.span[0]
        elif lead and re.fullmatch(f"{_PAUSE}*不是", gap):
            yield end, second.span[1]
