"""The one place that decides whether to act on a reading, to say what was left out, or to ask."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from chinese.patterns import lazy_pattern
from function_calls.spec import Function, FunctionCall
from function_calls.understanding.clauses import JOINTS, halves
from function_calls.understanding.proposing import Candidate, candidates
from function_calls.understanding.reader import NO_INTENT
from function_calls.understanding.readings import frame_of
from function_calls.understanding.rules import Rule
from function_calls.understanding.stance import is_denied, is_not_meant_yet
from function_calls.understanding.utterance import Utterance

SURE_TO_WRITE = 0.7
"""Confidences add up to one, so a reading with a close rival falls short of this too."""
GROUNDING = 12
"""The reader sees no context. Being about something of the member's own multiplies a reading's odds by this."""
GROUNDING_IF_OVERHEARD = 3
HABIT = 8
"""In a group that keeps a feature's records, a request is this much likelier to be for that feature."""
SURE_WITHOUT_ITS_WORDS = 0.85
"""For a write that has none of the words with which people ask for it, and is about nothing of the member's."""
SURE_TO_ANSWER = 0.5
SURE_TO_ANSWER_BY_HABIT = 0.3
SURE_IF_OVERHEARD = 0.85
WORTH_OFFERING = 0.35
_MOST_REQUESTS = 3
_QUERY = lazy_pattern("^[帮给]?我?[查看搜]一?+下?+\\w\\w|多少|怎么样|咋样|什么|啥")


class Decision(StrEnum):
    ACT = "act"
    FLAG = "flag"
    """Act, and say which words had no effect."""
    ASK = "ask"
    NONE = "none"


class Verdict(NamedTuple):
    decision: Decision = Decision.NONE
    calls: Sequence[FunctionCall] = ()
    offer: str = ""
    """What to ask about before the calls run. A verdict that asks without one leaves the asking to a handler."""
    is_beyond_a_model: bool = False
    """Only its details are in doubt, and a model, which is not offered the function, would call a wrong one."""

    @property
    def is_settled(self) -> bool:
        """If not, a model may do better."""
        return bool(self.calls) and not self.offer and self.decision is not Decision.FLAG

    @property
    def unread(self) -> list[str]:
        return [words for call in self.calls for words in call.unread]


@dataclass(frozen=True)
class Judge:
    features: Sequence[Sequence[Rule]]
    functions: Mapping[str, Function]

    def decide(self, u: Utterance) -> Verdict:
        verdict = self._decide(u, _MOST_REQUESTS)
        return verdict if u.message.to_bot or verdict.is_settled else Verdict()

    def _decide(self, u: Utterance, requests: int, *, is_a_half: bool = False) -> Verdict:
        found = self._pooled(u, _in_context(u, self._by_habit(u, candidates(u, self.features))))
        if is_a_half:
            found = [candidate for candidate in found[:1] if candidate.reading.stands_alone]
        whole = self._weigh(u, found[0]) if found else Verdict()
        if not u.message.to_bot or requests == 1 or (found and found[0].is_command):
            return whole
        for pair in () if whole.is_settled and found[0].reading.is_exhaustive else halves(u):
            verdicts = [self._half(half, requests - 1) for half in pair]
            if not all(verdict.calls for verdict in verdicts) or verdicts[0].calls == verdicts[1].calls:
                continue
            if any(self._is_torn(candidate, verdicts) for candidate in found):
                continue
            doubtful = [half.text.strip("，, ") for half, v in zip(pair, verdicts, strict=True) if v.offer]
            if not doubtful:
                return _together(verdicts)
            if whole.is_settled and self._habit(u, found[0]) and self._only_tells(pair, verdicts):
                continue
            if [call.name for call in whole.calls] == [call.name for v in verdicts for call in v.calls]:
                continue  # The whole already makes a call for each half, so no words went unused.
            if len(doubtful) == 1 and whole.calls and not (whole.offer or whole.unread):
                last = whole.calls[-1].model_copy(update={"unread": tuple(doubtful)})
                whole = self._weigh(
                    u, found[0]._replace(reading=replace(found[0].reading, calls=[*whole.calls[:-1], last]))
                )
        return whole

    def _habit(self, u: Utterance, candidate: Candidate) -> str:
        """The reading's feature, if the group keeps its records."""
        if candidate.is_command or candidate.reading.is_guess or not u.message.to_bot:
            return ""
        function = self.functions.get(candidate.reading.calls[0].name)
        return function.feature.name if function and u.keeps(function.feature.name) else ""

    def _by_habit(self, u: Utterance, found: list[Candidate]) -> list[Candidate]:
        """Habit says which request is meant, and never that one is: mere talk keeps its share."""
        factors = [HABIT if self._habit(u, candidate) else 1 for candidate in found]
        if HABIT not in factors:
            return found
        asked = 1 - u.intents.get(NO_INTENT, 0)
        total = asked + sum(c.confidence * (factor - 1) for c, factor in zip(found, factors, strict=True))
        return [
            c._replace(confidence=c.confidence * factor * asked / total)
            for c, factor in zip(found, factors, strict=True)
        ]

    def _pooled(self, u: Utterance, found: list[Candidate]) -> list[Candidate]:
        """Questions about the same records are no rivals, since the likeliest answer does no harm."""
        if not found or self._writes(found[0].reading.calls) or not (own := self._habit(u, found[0])):
            return found
        alike = (c for c in found if self._habit(u, c) == own and not self._writes(c.reading.calls))
        return [found[0]._replace(confidence=sum(c.confidence for c in alike)), *found[1:]]

    def _only_tells(self, pair: Sequence[Utterance], verdicts: Sequence[Verdict]) -> bool:
        """A doubtful clause with no word of asking and no hour is the reason for the request beside it."""
        return not any(
            any(token.key in "HTOR" for token in half.tokens)
            or any(function.is_asked_for(half.folded) for function in self._writes(verdict.calls))
            for half, verdict in zip(pair, verdicts, strict=True)
            if verdict.offer
        )

    def _is_torn(self, whole: Candidate, verdicts: Sequence[Verdict]) -> bool:
        if not whole.reading.is_one_piece:
            return False
        own = self.functions[whole.reading.calls[0].name].feature
        calls = (call for verdict in verdicts if verdict.is_settled for call in verdict.calls)
        return all(self.functions[call.name].feature is own for call in calls)

    def _half(self, u: Utterance, requests: int) -> Verdict:
        """Beside another request, a query must be plainly asked, or 写周报 would be one."""
        verdict = self._decide(u, requests, is_a_half=True)
        is_asked = (
            self._writes(verdict.calls) or u.asks or u.folded.startswith(JOINTS) or _QUERY.search(u.folded)
        )
        return verdict if is_asked else Verdict()

    def _writes(self, calls: Sequence[FunctionCall]) -> list[Function]:
        return [function for call in calls if (function := self.functions.get(call.name)) and function.writes]

    def _weigh(self, u: Utterance, best: Candidate) -> Verdict:
        reading, confidence, is_command = best
        writes, frame = self._writes(reading.calls), frame_of(u, reading.parts)
        only_adds = all(function.only_adds for function in writes)
        is_loose_write = bool(writes) and not is_command
        needed = SURE_IF_OVERHEARD if not u.message.to_bot else SURE_TO_WRITE if writes else SURE_TO_ANSWER
        if not writes and self._habit(u, best) and not _calls_people(reading.calls):
            needed = SURE_TO_ANSWER_BY_HABIT
        if confidence < min(needed, WORTH_OFFERING) or (
            is_loose_write and is_denied(frame, only_adds=only_adds)
        ):
            return Verdict()
        if is_loose_write and not (reading.is_grounded or any(f.is_asked_for(u.folded) for f in writes)):
            needed = SURE_WITHOUT_ITS_WORDS
        has_unread = any(call.unread for call in reading.calls)
        if (
            reading.is_guess
            or confidence < needed
            or (is_loose_write and is_not_meant_yet(u, frame, only_adds=only_adds))
            or (has_unread and is_loose_write and not only_adds)
        ):
            titles = dict.fromkeys(self.functions[call.name].title for call in reading.calls)
            is_beyond = bool(writes) and confidence >= needed and not any(f.for_model for f in writes)
            return Verdict(Decision.ASK, reading.calls, reading.gist() or "，".join(titles), is_beyond)
        decision = Decision.ASK if reading.lacks_a_slot else Decision.FLAG if has_unread else Decision.ACT
        return Verdict(decision, reading.calls)


def _calls_people(calls: Sequence[FunctionCall]) -> bool:
    """A nudge stores nothing, but it is not harmless."""
    return any(call.arguments.get("nudge") for call in calls)


def _together(verdicts: Sequence[Verdict]) -> Verdict:
    decisions = {verdict.decision for verdict in verdicts}
    decision = next(each for each in (Decision.FLAG, Decision.ACT, Decision.ASK) if each in decisions)
    return Verdict(decision, [call for verdict in verdicts for call in verdict.calls])


def _in_context(u: Utterance, found: Sequence[Candidate]) -> list[Candidate]:
    """The likeliest first."""
    grounding = GROUNDING if u.message.to_bot else GROUNDING_IF_OVERHEARD
    weights = [c.confidence * (grounding if c.reading.is_grounded else 1) for c in found]
    total = sum(weights) + 1 - sum(candidate.confidence for candidate in found)
    weighed = (c._replace(confidence=weight / total) for c, weight in zip(found, weights, strict=True))
    return sorted(weighed, key=lambda candidate: -candidate.confidence)
