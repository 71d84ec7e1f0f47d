"""The labelled sentences from which the reader's weights are built. docs/features.md has their format."""

import re
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from function_calls.understanding.reader import UNTAGGED, WEIGHTS

DIGEST = WEIGHTS / "digest.txt"

_PACKAGE = Path(__file__).parents[1]
_CLUES = (
    "function_calls/understanding/spans.py",
    "function_calls/understanding/clues.py",
    "services/ledger/parsing/clues.py",
)
_HEADING = re.compile(r"#([a-z_.]+)")
_SPAN = re.compile(r"\[([a-z]) ((?:[^\[\]]|\[[^\[\] ]+\])+)\]")


class Sentence(NamedTuple):
    intent: str
    parts: tuple[tuple[str, str], ...]
    """Each tag with its words."""

    @property
    def text(self) -> str:
        return "".join(words for _, words in self.parts)


def files() -> list[Path]:
    found = [*_PACKAGE.glob("**/sentences.txt"), *_PACKAGE.glob("**/sentences/*.txt")]
    return sorted(found, key=Path.as_posix)


def read(path: Path) -> Iterator[Sentence]:
    intent = ""
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if heading := _HEADING.fullmatch(line.strip()):
            intent = heading[1]
        elif line.strip():
            pieces = [
                UNTAGGED,
                *_SPAN.sub(rf"\0\1\0\2\0{UNTAGGED}\0", line.strip().replace("\\n", "\n")).split("\0"),
            ]
            sentence = Sentence(
                intent, tuple(part for part in zip(pieces[::2], pieces[1::2], strict=True) if part[1])
            )
            if not intent or re.search(r"\[[a-z] ", sentence.text):
                raise ValueError(
                    f"{path}, line {number}: a mark is not closed, or no #intent comes before it"
                )
            yield sentence


def digest() -> str:
    """Of all that the weights are built from, but for the grammars of times and amounts."""
    sources = [*files(), *(_PACKAGE.parent / name for name in _CLUES)]
    return sha256("".join(path.read_text(encoding="utf-8-sig") for path in sources).encode()).hexdigest()
