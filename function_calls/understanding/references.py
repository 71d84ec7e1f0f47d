"""Which of a member's own things some words mean, in whatever feature they lie."""

from collections.abc import Sequence
from typing import NamedTuple

from chinese import fold

_EMPTY = str.maketrans("", "", "的了我你他她那这个条儿事去要给把在和跟一下 ,。")
_VERBS = "买吃喝交打拿取做开看接送收写发上带还回"
"""Two errands that share only one of these have nothing to do with each other."""


class Item(NamedTuple):
    words: str
    thing: object
    """A value of its feature's own type."""
    is_current: bool = True


def closeness(said: str, item: Item) -> float:
    """From 0 to 1, the share of what was said that the item holds too."""
    wanted, held = (fold(words).translate(_EMPTY) for words in (said, item.words))
    if not wanted or wanted in held or (len(held) > 1 and held in wanted):
        return float(bool(wanted))
    telling = set(wanted).difference(_VERBS)
    if not telling.intersection(held):
        return 0.0
    pairs = sum(wanted[at : at + 2] in held for at in range(len(wanted) - 1))
    return min(0.9, (len(set(wanted).intersection(held)) + pairs) / (len(set(wanted)) + 1))


def resolve(said: str, items: Sequence[Item]) -> tuple[list[Item], float]:
    """The items that fit best, and how well."""
    scores = [closeness(said, item) for item in items]
    best = max(scores, default=0.0)
    return _current([item for item, score in zip(items, scores, strict=True) if score == best > 0]), best


def mentioned(text: str, items: Sequence[Item]) -> list[Item]:
    """The items that share the most pairs of characters with a whole sentence."""
    pairs = {text[at : at + 2] for at in range(len(text) - 1)}
    telling = [pair for pair in pairs if pair.isalpha() and pair.translate(_EMPTY) == pair and pair != "提醒"]
    scores = [sum(pair in fold(item.words) for pair in telling) for item in items]
    return _current([item for item, score in zip(items, scores, strict=True) if score == max(scores) > 0])


def _current(items: list[Item]) -> list[Item]:
    return [item for item in items if item.is_current] or items
