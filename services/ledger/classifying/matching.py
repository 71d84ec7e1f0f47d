"""Finds which of many words a text holds, in time that depends only on the text."""

from collections.abc import Mapping
from typing import NamedTuple

from chinese import fold
from chinese.patterns import lazy_pattern

_LONGEST_TEXT = 80
_BRANCH = lazy_pattern(r"\([^()]*\)")
_NO_NAME = frozenset(["", "/", "-", "支出", "收入", "消费", "付款", "收款", "其他", "记账"])


class Hit(NamedTuple):
    word: str
    category: str


def plain(text: str) -> str:
    return fold(text[:_LONGEST_TEXT]).strip()


def merchant_key(summary: str) -> str:
    """The same for every branch, as in 星巴克(国贸店). Empty for a summary that names nothing."""
    text = plain(summary)
    key = (_BRANCH.sub("", text).strip() or text) if "(" in text else text
    return "" if key in _NO_NAME else key


class Matcher:
    """Words and texts are `plain`."""

    def __init__(self, categories: Mapping[str, str]) -> None:
        self._categories = categories
        self._lengths: dict[str, set[int]] = {}
        for word in categories:
            self._lengths.setdefault(word[0], set()).add(len(word))

    def __bool__(self) -> bool:
        return bool(self._categories)

    def find(self, text: str) -> Hit | None:
        """The longest word. Among equals it is the last, since a Chinese phrase ends in its head."""
        best = ""
        if self._lengths:
            for start, character in enumerate(text):
                for length in self._lengths.get(character, ()):
                    word = text[start : start + length]
                    if word in self._categories and len(word) >= len(best) and _whole(word, text, start):
                        best = word
        return Hit(best, self._categories[best]) if best else None


def _whole(word: str, text: str, start: int) -> bool:
    """A Latin word must not be part of a longer one: etc is not in sketch."""
    if not word.isascii():
        return True
    around = text[max(start - 1, 0) : start] + text[start + len(word) : start + len(word) + 1]
    return not any("a" <= character <= "z" for character in around)
