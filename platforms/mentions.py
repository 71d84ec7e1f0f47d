"""The visible side of mentions, for every platform. Only an at-list mentions; text never does."""

import re
from collections.abc import Mapping

from storage.identity import EVERYONE, fallback_name

EVERYONE_NAME = "所有人"

_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_AT_SIGNS = "@＠﹫"


def _any_of(*words: str) -> str:
    """A pattern for the words that characters of no width cannot break up."""
    return "|".join(f"[{_INVISIBLE}]*".join(word) for word in words)


_AT_RUN = f"[{_AT_SIGNS}][{_AT_SIGNS}{_INVISIBLE}]*+"
_AT_EVERYONE = re.compile(
    f"{_AT_RUN}(?={_any_of(EVERYONE_NAME, '全体成员', '全體成員')})"
    # The look-arounds spare bob@all.example and @Allen.
    f"|(?<![a-z0-9]){_AT_RUN}(?=(?:{_any_of('all', 'everyone')})(?![a-z0-9]))",
    re.IGNORECASE,
)


def mentioned_ids(at_list: str) -> list[str]:
    """Each id of an at-list once, in order."""
    return list(dict.fromkeys(filter(None, map(str.strip, at_list.split(",")))))


def defuse(text: str) -> str:
    """Take the @ off whatever would read as a mention of everyone."""
    return _AT_EVERYONE.sub("", text)


def visible_name(member_id: str, names: Mapping[str, str]) -> str:
    """What follows the @: one line, with no @ of its own, and never a member posing as everyone."""
    if member_id == EVERYONE:
        return EVERYONE_NAME
    name = " ".join(re.sub(f"[{_AT_SIGNS}]", " ", names.get(member_id, "")).split())
    return name if name and not _AT_EVERYONE.match(f"@{name}") else fallback_name(member_id)


def with_mentions(text: str, at_list: str, names: Mapping[str, str], separator: str = " ") -> str:
    """The defused text behind one `@name` and separator for each id."""
    prefix = "".join(f"@{visible_name(member_id, names)}{separator}" for member_id in mentioned_ids(at_list))
    return prefix + defuse(text).replace(separator, " ")
