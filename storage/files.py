"""A file that the bot sends."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

MAX_FILE = 10 * 2**20
"""Bytes. A file waits in the database, and is whole in memory while it leaves."""
_MAX_STEM, _MAX_EXTENSION = 50, 10
"""Characters, so that a name fits in the 255 bytes that file systems allow."""


@dataclass(frozen=True, slots=True)
class File:
    name: str
    """What the member sees, with its extension. It is changed into one that any system can save under."""
    content: bytes = field(repr=False)
    optional: bool = False
    """It only decorates its text, as a chart does. Where it cannot be sent, nothing is said of it."""

    def __post_init__(self) -> None:
        if not isinstance(self.content, bytes):
            raise TypeError(f"a file's content must be bytes, not {type(self.content).__name__}")
        object.__setattr__(self, "name", _safe(self.name))

    @property
    def is_picture(self) -> bool:
        """A picture is shown in the chat, and any other file is offered for download."""
        return self.name.lower().endswith((".png", ".jpg", ".jpeg"))


def save(file: File, folder: Path) -> Path:
    """Under its name, with a number added if that is taken. Nothing is overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    first = folder.absolute() / file.name
    numbered = (first.with_stem(f"{first.stem}-{number}") for number in count(2))
    path = first
    while True:
        try:
            target = path.open("xb")
        except FileExistsError:
            path = next(numbered)
            continue
        try:
            with target:
                target.write(file.content)
        except OSError:
            path.unlink()
            raise
        return path


def _safe(name: str) -> str:
    """Names are made of members' words, and end up in paths, headers and terminals."""
    name = "".join("_" if c in '<>:"/\\|?*' or unicodedata.category(c)[0] == "C" else c for c in name)
    stem, dot, extension = name.rstrip(". ").rpartition(".")
    if not dot or len(extension) > _MAX_EXTENSION:
        stem, dot, extension = name, "", ""
    stem = stem.strip(". ")[:_MAX_STEM].rstrip(". ") or "文件"
    is_device = re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", stem)
    return f"{'_' if is_device else ''}{stem}{dot}{extension}"
