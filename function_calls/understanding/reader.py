"""The learned reader: a logistic regression for the intent, and a CRF for the part that each word plays.

Both are CRFsuite models, since a CRF over one item is a logistic regression.
"""

import lzma
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock

from pycrfsuite import Tagger

from function_calls.understanding.clues import message_clues, token_clues
from function_calls.understanding.spans import Token

WEIGHTS = Path(__file__).with_name("weights")
INTENTS = "intents"
NO_INTENT = "none"
UNTAGGED = "-"


@dataclass(frozen=True, slots=True)
class Part:
    """A stretch of the message. The parts of a message tile it."""

    tag: str
    """A letter from the labelled sentences, or `UNTAGGED` for keywords and padding."""
    start: int
    end: int
    confidence: float = 1.0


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


def parts_of(tokens: Sequence[Token], intent: str) -> list[Part]:
    """Intents that share the word before their dot share a tagger."""
    model, clues = _model(intent.partition(".")[0]), [_encoded(each) for each in token_clues(tokens, intent)]
    with model.lock:
        labels: list[str] = model.tagger.tag(clues)
        odds = [
            sum(
                model.tagger.marginal(same, at)
                for same in {label.lower(), label.upper()}
                if same in model.labels
            )
            for at, label in enumerate(labels)
        ]
    parts: list[Part] = []
    for token, label, confidence in zip(tokens, labels, odds, strict=True):
        start = token.start
        if parts and parts[-1].tag == label:  # A capital opens a part, and its small letter goes on with it.
            last = parts.pop()
            start, confidence = last.start, min(confidence, last.confidence)
        parts.append(Part(label.lower(), start, token.end, confidence))
    return parts


def _encoded(clues: list[str]) -> list[bytes]:
    return [clue.encode(errors="replace") for clue in clues]
