"""The one place that decides whether to act on a reading, to say what was left out, or to ask."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from chinese.patterns import lazy_pattern
from function_calls.spec import Function, FunctionCall
from function_calls.understanding.proposing import Candidate, candidates, halves
from function_calls.understanding.readings import frame_of
from function_calls.understanding.rules import Rule
from function_calls.understanding.utterance import Utterance

SURE_TO_WRITE = 0.7
GROUNDING = 12
"""The reader sees no context. Being about something of the member's own multiplies a reading's odds by this."""
SURE_TO_ANSWER = 0.5
SURE_IF_OVERHEARD = 0.85
WORTH_OFFERING = 0.35
CLOSE_RIVAL = 0.6
"""A second reading with this share of the first one's confidence makes a tie."""
_MOST_REQUESTS = 3

# These look only at the untagged words, so the member's own text may say anything.
_NEGATED = lazy_pattern(
    r"(?:[别甭莫勿]|不[要用许能必准]|没有?)(?:再|给我|帮我|把_?)?(?:[删改撤动]|取消)|[, ](?:算了|开玩笑的?|逗你的|当我没说)\W*$"
)
_SUPPOSED = lazy_pattern(r"(?:如果|要是|假如|假设|比如)(?!可以|方便|我?忘|你?有空)")


class Decision(StrEnum):
    ACT = "act"
    FLAG = "flag"
    """Act, and say which words had no effect."""
    ASK = "ask"
    NONE = "none"


@dataclass(frozen=True)
class Verdict:
    decision: Decision = Decision.NONE
    calls: Sequence[FunctionCall] = ()
    offer: str = ""
    """What to ask about before the calls run. A verdict that asks without one leaves the asking to a handler."""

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

    def decide(self, u: Utterance, requests: int = _MOST_REQUESTS) -> Verdict:
        found = candidates(u, self.features)
        is_command = bool(found) and found[0].is_command
        if u.message.to_bot and not is_command and requests > 1 and (several := self._several(u, requests)):
            return several
        verdict = self._weigh(u, found) if found else Verdict()
        return verdict if u.message.to_bot or verdict.is_settled else Verdict()

    def _several(self, u: Utterance, requests: int) -> Verdict | None:
        """A message is two requests only if each half would be acted on by itself."""
        for pair in halves(u):
            verdicts = [self.decide(half, requests - 1) for half in pair]
            decisions = {verdict.decision for verdict in verdicts}
            if decisions <= {Decision.ACT, Decision.FLAG} and verdicts[0].calls != verdicts[1].calls:
                return Verdict(max(decisions), [call for verdict in verdicts for call in verdict.calls])
        return None

    def _weigh(self, u: Utterance, found: Sequence[Candidate]) -> Verdict:
        (reading, confidence, is_command), *rivals = _in_context(u, found)
        functions = [function for call in reading.calls if (function := self.functions.get(call.name))]
        writes = [function for function in functions if function.writes]
        if confidence < WORTH_OFFERING:
            return Verdict()
        frame = frame_of(u, reading.parts)
        if writes and not is_command and _NEGATED.search(frame):
            return Verdict()
        needed = SURE_TO_WRITE if writes else SURE_TO_ANSWER
        is_tied = any(
            rival.confidence > CLOSE_RIVAL * confidence and not rival.reading.is_guess for rival in rivals
        )
        is_doubted = bool(writes) and not is_command and _is_wondered_about(u, frame)
        has_unread = any(call.unread for call in reading.calls)
        is_risky = has_unread and not all(function.only_adds for function in writes)
        is_faint = confidence < (needed if u.message.to_bot else SURE_IF_OVERHEARD)
        if reading.is_guess or is_faint or is_tied or is_doubted or is_risky:
            gist = reading.gist() or "，".join(dict.fromkeys(function.title for function in functions))
            return Verdict(Decision.ASK, reading.calls, gist)
        verdict = Verdict(Decision.FLAG if has_unread else Decision.ACT, reading.calls)
        return replace(verdict, decision=Decision.ASK) if reading.lacks_a_slot else verdict


def _in_context(u: Utterance, found: Sequence[Candidate]) -> list[Candidate]:
    """What is overheard gets no benefit of the doubt."""
    weights = [c.confidence * (GROUNDING if c.reading.is_grounded and u.message.to_bot else 1) for c in found]
    total = sum(weights) + 1 - sum(candidate.confidence for candidate in found)
    weighed = (c._replace(confidence=weight / total) for c, weight in zip(found, weights, strict=True))
    return sorted(weighed, key=lambda candidate: -candidate.confidence)


def _is_wondered_about(u: Utterance, frame: str) -> bool:
    """A supposition or a question asks for nothing yet, unless the question is only good manners."""
    is_polite = re.search("能|可以|可否|[帮给]我|[好行成中][不吗么嘛]|ok|[见到住道得白]了?[没吗]", frame)
    is_question = u.asks and not frame.endswith(("_", "嘛", "呢")) and not is_polite
    return bool(_SUPPOSED.search(frame) or is_question)
