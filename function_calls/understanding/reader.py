"""The learned reader: a logistic regression for the intent, and a CRF for the part that each word plays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from function_calls.understanding.clues import message_clues, token_clues
from function_calls.understanding.regression import Regression
from function_calls.understanding.spans import Token
from services.crf import Crf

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


def intents_of(tokens: Sequence[Token]) -> dict[str, float]:
    """Each intent's probability, the likeliest first."""
    return _intents().odds(message_clues(tokens))


def load_ahead() -> None:
    """Unpacking the intents' weights leaves the interpreter free, so another core can do it during the start."""
    Thread(target=_intents, name="weights").start()


def tag_words(tokens: Sequence[Token], intent: str) -> Tagging:
    """Intents that share the word before their dot share a tagger."""
    model = _tagger(intent.partition(".")[0])
    with model.reading(token_clues(tokens, intent)) as tagger:
        labels: list[str] = tagger.tag()
        odds = {
            tag: [
                sum(tagger.marginal(label, at) for label in (tag, tag.upper()) if label in model.labels)
                for at in range(len(tokens))
            ]
            for tag in WEIGHED
        }
    parts: list[Part] = []
    for token, label in zip(tokens, labels, strict=True):
        # A capital opens a part, and its small letter goes on with it.
        start = parts.pop().start if parts and parts[-1].tag == label else token.start
        parts.append(Part(label.lower(), start, token.end))
    return Tagging(parts, odds)


@cache
def _intents() -> Regression:
    return Regression(WEIGHTS / f"{INTENTS}.xz")


@cache
def _tagger(name: str) -> Crf:
    return Crf(WEIGHTS / f"{name}.xz")
