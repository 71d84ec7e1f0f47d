"""Variants of the split sentences, which teach that any name, thing or sum may stand in their frames."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from function_calls.understanding.sentences import Sentence
from function_calls.understanding.spans import MENTION_MARK

_COPIES = 5
_POOLS = {"p": "person", "o": "person", "x": "person", "c": "c", "j": "j", "m": "m", "a": "a", "u": "u"}
_FIXED = "我俺咱他她@"
_MEMBER = "@" + MENTION_MARK * 4
"""The reading masks the names of a group's members as it does mentions, and no space follows them."""


def variants(originals: Sequence[Sentence]) -> Iterator[Sentence]:
    chance, pools = Random(0), defaultdict(list)
    for tag, words in (part for sentence in originals for part in sentence.parts):
        if tag in _POOLS and words[0] not in _FIXED:
            pools[_POOLS[tag]].append(words)
    for sentence in originals:
        for copy in range(_COPIES):
            parts = []
            for tag, words in sentence.parts:
                pool = _POOLS.get(tag) if words[0] not in _FIXED else None
                if pool == "person" and copy % 2 == 0:
                    parts.append((tag, _MEMBER))
                # The parts of a sum must stay smaller than the whole.
                elif pool and not (tag in "ma" and any(other == "a" for other, _ in sentence.parts)):
                    parts.append((tag, chance.choice(pools[pool])))
                else:
                    parts.append((tag, words))
            yield Sentence(sentence.intent, tuple(parts))
