"""Finds where each mentioned id stands in a message's text, which WeChat does not say."""

import re
from collections.abc import Mapping, Sequence

from platforms.mentions import EVERYONE_NAME
from storage.identity import EVERYONE

NAME_END = "\u2005"
"""The narrow space that WeChat puts after a name picked from the member list."""

_PICKED = re.compile(f"@([^@{NAME_END}\n]{{1,64}}){NAME_END}")
_SPACED = re.compile(r"(?<![A-Za-z0-9])@([^@\s]{1,64})(?:\s|$)")

Located = dict[str, re.Match[str]]


def locate(text: str, ids: Sequence[str], names: Mapping[str, str]) -> Located:
    """For each id that can be placed, a match of its whole mention with the name as group 1."""
    found: Located = {}
    for member_id in sorted(ids, key=lambda member_id: -len(names.get(member_id, ""))):
        name = f"{EVERYONE_NAME}|[Aa]ll" if member_id == EVERYONE else re.escape(names.get(member_id, ""))
        if name and (
            matches := _matches_outside(re.compile(rf"@({name})(?:\s|$)"), text, list(found.values()))
        ):
            found[member_id] = next((match for match in matches if match[0].endswith(NAME_END)), matches[0])

    # A name that the roster lacks, or has outdated: the ids are listed in the order of the text.
    unplaced = [member_id for member_id in ids if member_id not in found]
    candidates = _matches_outside(_PICKED, text, list(found.values()))
    if len(candidates) < len(unplaced):
        spaced = _matches_outside(_SPACED, text, [*found.values(), *candidates])
        candidates += spaced[: len(unplaced) - len(candidates)]
    return found | dict(zip(unplaced, sorted(candidates, key=re.Match.start), strict=False))


def without(member_id: str, text: str, located: Located) -> str:
    """The text less every mention of this member, sparing those of a namesake."""
    if member_id not in located:
        return text
    others = [match for other_id, match in located.items() if other_id != member_id]
    own = re.compile(rf"@{re.escape(located[member_id][1])}(?:\s|$)")
    for match in reversed(_matches_outside(own, text, others)):
        text = text[: match.start()] + text[match.end() :]
    return text


def _matches_outside(
    pattern: re.Pattern[str], text: str, taken: Sequence[re.Match[str]]
) -> list[re.Match[str]]:
    return [
        match
        for match in pattern.finditer(text)
        if all(match.end() <= other.start() or other.end() <= match.start() for other in taken)
    ]
