"""Where a message might be cut into two requests."""

from collections.abc import Iterator
from dataclasses import replace

from function_calls.understanding.reader import NO_INTENT, intents_of
from function_calls.understanding.utterance import Utterance

JOINTS = ("顺便", "顺带", "另外", "还有", "然后", "对了", "再", "并且")
_MOST_CUTS = 8
_MOST_TRIES = 3
_LONGEST = 120
_LIKELY = 0.35


def halves(u: Utterance) -> Iterator[tuple[Utterance, Utterance]]:
    """The likeliest cuts first. Dictation has no pauses, so a cut may also lie before a time."""
    tokens, starts = u.tokens if len(u.text) <= _LONGEST else [], {time.span[0] for time in u.times}
    pauses = [at + 1 for at, token in enumerate(tokens) if token.key in "P \n"]
    # In 8点再叫我, the word belongs with the time before it.
    bound = {time.span[1] for time in u.times if u.folded.startswith("再", time.span[1])}
    joints = [
        at
        for at, token in enumerate(tokens)
        if u.folded.startswith(JOINTS, token.start) and token.start not in bound
    ]
    times = [at for at, token in enumerate(tokens) if token.start in starts]
    cuts = [cut for cut in dict.fromkeys(pauses + joints + times) if 1 < cut < len(tokens) - 1]
    found = []
    for cut in cuts[:_MOST_CUTS]:
        (first, odds), (second, other_odds) = (
            _likeliest(intents_of(half)) for half in (tokens[:cut], tokens[cut:])
        )
        # The reader deals with several reminders, or several bills, in one reading.
        if min(odds, other_odds) > _LIKELY and (first != second or first.startswith("followup")):
            found.append((cut not in pauses + joints, -odds * other_odds, tokens[cut].start))
    for *_, at in sorted(found)[:_MOST_TRIES]:
        pair = u.alone(u.text[:at]), replace(u.alone(u.text[at:]), follows=u.follows + u.folded[:at])
        # Cut off from 请假, the day 3.17 would be a sum.
        if at not in starts or pair[1].times:
            yield pair


def _likeliest(intents: dict[str, float]) -> tuple[str, float]:
    return next((intent, odds) for intent, odds in intents.items() if intent != NO_INTENT)
