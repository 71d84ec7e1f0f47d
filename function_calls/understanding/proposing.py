"""Gathers the readings of a message, from the features' commands and from the reader."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from function_calls.spec import FunctionCall
from function_calls.understanding.reader import NO_INTENT, intents_of
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Proposal, Rule
from function_calls.understanding.utterance import Utterance

_WORTH_READING = 0.015
_MOST_INTENTS = 4


class Candidate(NamedTuple):
    reading: Reading
    confidence: float
    is_command: bool = False


def candidates(u: Utterance, features: Sequence[Sequence[Rule]]) -> list[Candidate]:
    """A command accounts for every word, so it has no rival."""
    if command := _command(u, features):
        return [Candidate(command, 1.0, is_command=True)]
    found: list[Candidate] = []
    for intent, odds in list(u.intents.items())[:_MOST_INTENTS]:
        rules = (rule for rules in features for rule in rules if intent in rule.intents)
        readings = (as_reading(rule.read(u, Heard(u, intent))) for rule in rules)
        if odds < _WORTH_READING or (reading := next(filter(None, readings), None)) is None:
            continue
        # Two intents that come to the same calls are no rivals.
        same = next((at for at, other in enumerate(found) if other.reading.calls == reading.calls), None)
        if same is None:
            found.append(Candidate(reading, odds))
        elif not reading.is_guess:
            found[same] = Candidate(found[same].reading, found[same].confidence + odds)
    return found


def _command(u: Utterance, features: Sequence[Sequence[Rule]]) -> Reading | None:
    for rules in features:
        for rule in rules:
            if not rule.intents and (reading := as_reading(rule.read(u))):
                return reading
    return None


def as_reading(proposal: Proposal) -> Reading | None:
    if isinstance(proposal, Reading):
        return replace(proposal, calls=list(proposal.calls)) if proposal.calls else None
    return Reading([proposal] if isinstance(proposal, FunctionCall) else list(proposal)) if proposal else None


_JOINTS = ("顺便", "另外", "还有", "然后", "对了", "再", "并且")
_MOST_CUTS = 8
_SURE_OF_A_HALF = 0.7


def halves(u: Utterance) -> Iterator[tuple[Utterance, Utterance]]:
    """The ways to cut a message into two requests of different kinds, at a pause first."""
    tokens = u.tokens
    pauses = [at + 1 for at, token in enumerate(tokens) if token.key in "P \n"]
    joints = [at for at, token in enumerate(tokens) if u.folded.startswith(_JOINTS, token.start)]
    starts = {time.span[0] for time in u.times}
    times = [at for at, token in enumerate(tokens) if token.start in starts]
    cuts = [cut for cut in dict.fromkeys(pauses + joints + times) if 1 < cut < len(tokens) - 1]
    found = []
    for rank, cut in enumerate(cuts[:_MOST_CUTS]):
        (first, odds), (second, other_odds) = (
            next(iter(intents_of(half).items())) for half in (tokens[:cut], tokens[cut:])
        )
        is_two = first != second or first != next(iter(u.intents)) or first.startswith("followup")
        if is_two and NO_INTENT not in (first, second) and min(odds, other_odds) > _SURE_OF_A_HALF:
            found.append((rank >= len(pauses + joints), -odds * other_odds, tokens[cut].start))
    for *_, at in sorted(found)[:3]:
        yield u.alone(u.text[:at]), u.alone(u.text[at:])
