"""Plain text as Markdown that shows the same, since the bot can send nothing else."""

import re
from collections.abc import Mapping

from platforms.mentions import defuse, mentioned_ids, visible_name
from platforms.wecom.names import name_of

MAX_BYTES = 20_480
MAX_TEXT = 4000
"""Escaped text takes at most four bytes a character, which leaves over 4,000 bytes for names."""

# An underscore within a word and an ampersand that starts no entity are spared, to keep addresses whole.
_INLINE = re.compile(r"[\\`*\[\]<>~|$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_BLOCK = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+=#]|:-))")
_INDENT = re.compile(r"^[ \t]+")


def escape(text: str) -> str:
    lines = "\n".join(_escape_line(line.rstrip()) for line in text.splitlines())
    # Without two spaces before it, a single line break is shown as a space.
    return re.sub(r"(?<=[^\n])\n(?=[^\n])", "  \n", lines)


def unescape(content: str) -> str:
    """The text that `escape` made this of. Anything else is returned as it is."""
    text = re.sub(r"\\(.)", r"\1", content.replace("  \n", "\n").replace("<\u200b@", "<@"))
    return text if escape(text) == content else content


def _escape_line(line: str) -> str:
    line = _BLOCK.sub(r"\1\\", _INLINE.sub(r"\\\g<0>", line))
    line = _INDENT.sub(lambda indent: "\u00a0" * len(indent[0]), line)
    # Other WeCom bots mention by <@userid>, which may be looked for before Markdown is read.
    return line.replace("<@", "<\u200b@")


def content(text: str, at_list: str, names: Mapping[str, str]) -> str:
    """The text behind as many `@name` as fit."""
    text = defuse(text)
    room = MAX_BYTES - len(escape(text).encode())
    prefix = ""
    for member in mentioned_ids(at_list):
        label = f"@{visible_name(member, {member: name_of(member, names)})} "
        room -= len(escape(label).encode()) + 3
        if room < 0:
            break
        prefix += label
    return escape(prefix + text)
