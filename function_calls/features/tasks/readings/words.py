"""The people and the deadline among the tagged words."""

import re
from collections.abc import Sequence

from chinese import Unclear, find_durations
from function_calls.understanding.reader import Part
from function_calls.understanding.utterance import Utterance

_CROWD = "(?:各位|全体|所有|全部|每个人|群里|本群|团队).*"
_TODAY = "下班|打烊|放学|关门|eod"


def names_in(u: Utterance, parts: Sequence[Part]) -> list[str]:
    names: list[str] = []
    for part in parts:
        mentioned = [f"@{m.name}" for m, span in u.mentions if span and part.start <= span[0] < part.end]
        typed = re.split("[、，,和跟 ]|(?=@)", u.text[part.start : part.end])
        names += mentioned or ["大家" if re.fullmatch(_CROWD, name) else name for name in typed if name]
    return list(dict.fromkeys(names))


def deadline_in(u: Utterance, parts: Sequence[Part]) -> str:
    """Words that the grammar reads as one time, without the 前 that would put them in the past."""
    for part in parts:
        if times := [t for t in u.times if t.span[0] < part.end and part.start < t.span[1]]:
            return next((t.text for t in times if t.value != Unclear("vague")), times[0].text)
        words = u.folded[part.start : part.end]
        if lengths := find_durations(words):
            return words[slice(*lengths[0].span)] + "内"
        if re.search(_TODAY, words):
            return "今天"
    return ""
