"""The things that households buy and pack. Knowing them tells where dictated words part, and that 番茄 is 西红柿."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from chinese import MEASURE, NUMBER, fold
from chinese.patterns import lazy_pattern

QUANTITY = lazy_pattern(
    rf"(?:\d{{1,6}}\.\d{{1,3}}|{NUMBER}|[半几]) ?[大小]?(?:{MEASURE}|[棵头排板捆样打筐两])半?|[x×*] ?\d{{1,4}}"
)
_LONGEST = 6


@cache
def _names() -> dict[str, list[str]]:
    """In the file, `=` joins the names of one thing."""
    entries = Path(__file__).with_name("goods.txt").read_text(encoding="utf-8").split()
    return {name: entry.split("=") for entry in entries for name in entry.split("=")}


def is_known(words: str) -> bool:
    return bare(words) in _names()


def names_goods(words: str) -> bool:
    """It is known, or holds a known name, as 宝宝湿巾 does."""
    return is_known(words) or any(end - start > 1 for start, end in known_in(fold(words)))


def bare(words: str) -> str:
    """Folded, and without how much of it."""
    return QUANTITY.sub("", fold(words)).strip() or fold(words)


def names_of(words: str) -> list[str]:
    return _names().get(bare(words), [bare(words)])


def known_in(folded: str) -> Iterator[tuple[int, int]]:
    """The span of each, the longest from the left."""
    start = 0
    while start < len(folded):
        ends = range(min(start + _LONGEST, len(folded)), start, -1)
        if end := next((end for end in ends if folded[start:end] in _names()), None):
            yield start, end
        start = end or start + 1


def rest_of(text: str, part: str) -> str:
    """What else an item names that was dictated in one breath. Of 低脂牛奶, 牛奶 leaves nothing."""
    amount = f"(?:{QUANTITY.pattern})"
    is_amount_first = QUANTITY.match(fold(text))
    name = "(?:" + "|".join(map(re.escape, sorted(names_of(part), key=len, reverse=True))) + ")"
    found = re.search(f"{amount}?{name}" if is_amount_first else f"{name}{amount}?", fold(text))
    if not found or is_known(text):
        return ""
    rest = (text[: found.start()] + text[found.end() :]).strip("和跟 ")
    # What stands before a known name is mostly its make, as in 蓝月亮洗衣液.
    is_its_make = is_known(part) and found.end() == len(text)
    return rest if names_goods(rest) or len(bare(rest)) > (3 if is_its_make else 2) else ""
