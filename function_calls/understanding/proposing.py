"""Gathers the readings of a message, from the features' commands and from the reader."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from function_calls.spec import FunctionCall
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
        if odds < _WORTH_READING:
            break
        if (reading := _heard(u, intent, features)) is None:
            continue
        # Two intents that come to the same calls are no rivals.
        same = next((at for at, other in enumerate(found) if other.reading.calls == reading.calls), None)
        if same is None:
            found.append(Candidate(reading, odds))
        elif not reading.is_guess:
            found[same] = Candidate(found[same].reading, found[same].confidence + odds)
    return found


def _heard(u: Utterance, intent: str, features: Sequence[Sequence[Rule]]) -> Reading | None:
    """Of several features that hear an intent, one that makes room for the others wins, and then a grounded one."""
    heard, claims = Heard(u, intent), []
    for rules in features:
        readings = (as_reading(rule.read(u, heard)) for rule in rules if intent in rule.intents)
        if reading := next(filter(None, readings), None):
            claims.append((reading, rules))
    if not claims:
        return None
    reading, own = max(
        claims, key=lambda claim: (bool(claim[0].also), claim[0].is_grounded, claim[0].is_tracked)
    )
    other = reading.also and _heard(u, reading.also, [rules for rules in features if rules is not own])
    if not reading.calls:
        return other or None
    return _as_one_reading(reading, other) if other else reading


def _as_one_reading(first: Reading, second: Reading) -> Reading:
    return replace(
        first,
        calls=[*first.calls, *second.calls],
        gist=lambda: "，".join(filter(None, (first.gist(), second.gist()))),
        is_guess=first.is_guess or second.is_guess,
        lacks_a_slot=first.lacks_a_slot or second.lacks_a_slot,
    )


def _command(u: Utterance, features: Sequence[Sequence[Rule]]) -> Reading | None:
    """Where two features claim the words, an answer to the bot's question wins, and then the one that the reader favours."""
    claims = []
    for rules in features:
        readings = (as_reading(rule.read(u)) for rule in rules if not rule.intents)
        if reading := next(filter(None, readings), None):
            claims.append((reading, {intent for rule in rules for intent in rule.intents}))
    if len(claims) > 1:
        claims.sort(
            key=lambda claim: (
                not claim[0].is_grounded,
                -sum(u.intents.get(intent, 0) for intent in claim[1]),
            )
        )
    if not claims:
        return None
    (first, _), *others = claims
    return next((_as_one_reading(first, other) for other, intents in others if first.also in intents), first)


def as_reading(proposal: Proposal) -> Reading | None:
    if isinstance(proposal, Reading):
        return replace(proposal, calls=list(proposal.calls)) if proposal.calls or proposal.also else None
    return Reading([proposal] if isinstance(proposal, FunctionCall) else list(proposal)) if proposal else None
