"""Which lines a change is about, and the call that makes it."""

import re
from collections.abc import Sequence

from chinese import NUMBER
from function_calls.features.lists.goods import is_known
from function_calls.features.lists.lines import Kind, Line, kind_of, lists_meant, names_in
from function_calls.features.lists.readings.mentions import Mention, mentions
from function_calls.features.lists.readings.naming import NOUN, just_talked_of, kind_said, lines_of, name_said
from function_calls.spec import call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.utterance import Utterance

MORE = "(?:_|[、和跟与]|还有|以及)*"
"""In a frame, the other lines that are named in the same breath."""
_GISTS = {"tick": "划掉「{}」", "untick": "把「{}」放回清单", "remove": "从清单里删掉「{}」"}


def mentioned(heard: Heard, *, is_done: bool = False) -> list[Mention]:
    """One thing may be on two lists, so the likelier lines come first."""
    u = heard.utterance
    lines, kind, last = lines_of(u), kind_said(u.folded), just_talked_of(u)
    named = lists_meant(name_said(heard), names_in(lines)) or names_in(lines)
    lines.sort(
        key=lambda line: (
            line.is_done != is_done,
            bool(kind) and kind_of(line.name) != kind,
            line.name != last,
        )
    )
    return mentions(heard, [line for line in lines if line.name in named])


def whole_list(heard: Heard, spared: Sequence[Mention] = (), *, is_done: bool = False) -> list[Line]:
    """All but the spared. Empty unless it is clear which list."""
    u = heard.utterance
    lines, last, said = lines_of(u), just_talked_of(u), name_said(heard) or kind_said(u.folded)
    if not (said or last is not None or spared or re.search(f"{NOUN}|划|勾", u.folded)):
        return []
    kept = [each.line for each in spared]
    names = names_in(kept) or lists_meant(said, names_in(lines))
    names = [last] if last in names else names
    lines = [line for line in lines if line.name in names and line.text and line.is_done == is_done]
    return (
        [line for line in lines if line not in kept]
        if len(names_in(lines)) == 1 or said == Kind.SHOPPING
        else []
    )


def frame_around(u: Utterance, found: Sequence[Mention]) -> str:
    """The folded message, with underscores for the lines that it mentions."""
    return "".join("_" if any(m.start <= at < m.end for m in found) else c for at, c in enumerate(u.folded))


def strays(heard: Heard, found: Sequence[Mention]) -> list[str]:
    """Goods that were named beside the lines, and are on no list. The reply says so."""
    u = heard.utterance
    beside = {at for each in found for at in (each.start - 1, each.start, each.end, each.end + 1)}
    said = [
        u.text[part.start : part.end]
        for part in heard.tagged("c")
        if {part.start, part.end} & beside
        and not any(m.start < part.end and part.start < m.end for m in found)
    ]
    return [words for words in said if is_known(words)]


def changing(action: str, lines: Sequence[Line], words: Sequence[str] = ()) -> Reading:
    names, items = names_in(lines), list(dict.fromkeys(words or [line.text for line in lines]))
    change = call("list_change", action=action, items=items, name=names[0] if len(names) == 1 else "")
    return Reading([change], lambda: _GISTS[action].format("、".join(items)), is_grounded=True)


def unmatched(heard: Heard, action: str) -> Reading | None:
    """Where the member speaks of a list, the handler says what it lacks."""
    u = heard.utterance
    words = heard.words("c") + heard.words("r") or re.findall(f"第{NUMBER}[个条项样]", u.folded)
    if not (words and (re.search(f"{NOUN}|划掉|勾", u.folded) or (just_talked_of(u) and "买" in u.folded))):
        return None
    change = call("list_change", action=action, items=words, name=name_said(heard))
    return Reading([change], lambda: _GISTS[action].format("、".join(words)), heard.parts)
