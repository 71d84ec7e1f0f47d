"""The learned reader: a logistic regression for the intent, and a CRF for the part that each word plays.

Both are CRFsuite models, since a CRF over one item is a logistic regression.
"""

import lzma
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from pycrfsuite import Tagger

from function_calls.understanding.clues import message_clues, token_clues
from function_calls.understanding.spans import Token

WEIGHTS = Path(__file__).with_name("weights")
INTENTS = "intents"
NO_INTENT = "none"
UNTAGGED = "-"
WEIGHED = "wc"
"""Words of the schedule and of the content, which must not be lost for want of a tag."""


@dataclass(frozen=True, slots=True)
class Part:
    """A stretch of the message. The parts of a message tile it."""

    tag: str
    """A letter from the labelled sentences, or `UNTAGGED` for keywords and padding."""
    start: int
    end: int


class Tagging(NamedTuple):
    parts: list[Part]
    odds: dict[str, list[float]]
    """For each of the `WEIGHED` tags, every token's probability of having it."""


class _Model:
    def __init__(self, name: str) -> None:
        # CRFsuite reads these bytes in place, and cannot open every path on Windows by itself.
        self._weights = lzma.decompress((WEIGHTS / f"{name}.xz").read_bytes())
        self.tagger = Tagger()
        self.tagger.open_inmemory(self._weights)
        self.labels: list[str] = self.tagger.labels()
        self.lock = Lock()


_model = cache(_Model)


def intents_of(tokens: Sequence[Token]) -> dict[str, float]:
    """Each intent's probability, the likeliest first."""
    model, clues = _model(INTENTS), _encoded(message_clues(tokens))
    with model.lock:
        model.tagger.set([clues])
        odds = [(label, model.tagger.marginal(label, 0)) for label in model.labels]
    return dict(sorted(odds, key=lambda pair: -pair[1]))


def tag_words(tokens: Sequence[Token], intent: str) -> Tagging:
    """Intents that share the word before their dot share a tagger."""
    model, clues = _model(intent.partition(".")[0]), [_encoded(each) for each in token_clues(tokens, intent)]
    with model.lock:
        labels: list[str] = model.tagger.tag(clues)
        odds = {tag: _marginals(model, tag, len(tokens)) for tag in WEIGHED}
    parts: list[Part] = []
    for token, label in zip(tokens, labels, strict=True):
        # A capital opens a part, and its small letter goes on with it.
        start = parts.pop().start if parts and parts[-1].tag == label else token.start
        parts.append(Part(label.lower(), start, token.end))
    return Tagging(parts, odds)


def _marginals(model: _Model, tag: str, length: int) -> list[float]:
    labels = [label for label in (tag, tag.upper()) if label in model.labels]
    return [sum(model.tagger.marginal(label, at) for label in labels) for at in range(length)]


def _encoded(clues: list[str]) -> list[bytes]:
    return [clue.encode(errors="replace") for clue in clues]
