"""Puts the pieces of text that were found in a picture into reading order."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from chinese.patterns import lazy_pattern

Corners = Sequence[Sequence[float]]

_SHORTEST_WRAPPED = 10
"""Characters. A shorter row ends because its words do."""
_LONGEST_SENTENCE = 120
"""The grammar reads only the ends of a very long one."""
_SENTENCE_END = lazy_pattern("[。！？!?；;]")
_IN_BRACKETS = lazy_pattern("[(（][^)）]{0,20}$")
_DATED = lazy_pattern(r"\d\d?[月:：]\d|(?:周|星期)[一二三四五六日]")
_BEGINS = lazy_pattern(
    r"[(（]?[\d一二三四五六七八九十]{1,2}[)）、]|\d[.．](?!\d+(?![\d月]))|[①-⑳•·]|[^\W\d]{2,4}[:：]"
)


class Row(NamedTuple):
    text: str
    left: float = 0
    right: float = 0
    middle: float = 0
    height: float = 0
    has_columns: bool = False


@dataclass(frozen=True, slots=True)
class Page:
    rows: Sequence[Row]

    @classmethod
    def of_text(cls, text: str) -> "Page":
        return cls([Row(line) for line in text.splitlines()])

    @classmethod
    def of_pieces(cls, pieces: Sequence[tuple[str, Corners]]) -> "Page":
        """A tilt is taken out first, or a receipt's labels would meet the wrong figures."""
        from statistics import median

        pieces = [(text.strip(), corners) for text, corners in pieces if text.strip()]
        widest = sorted((corners for _, corners in pieces), key=lambda c: -math.dist(c[0], c[1]))[:5]
        tilt = median([math.atan2(b[1] - a[1], b[0] - a[0]) for a, b, *_ in widest] or [0])
        rows: list[list[Row]] = []
        for piece in sorted((_levelled(*piece, tilt) for piece in pieces), key=lambda row: row.middle):
            if rows and piece.middle - rows[-1][0].middle < min(piece.height, rows[-1][0].height) / 2:
                rows[-1].append(piece)
            else:
                rows.append([piece])
        return cls([_joined(sorted(row, key=lambda piece: piece.left)) for row in rows])

    @property
    def paragraphs(self) -> list[str]:
        """The rows, with those that were only wrapped joined again, since a date may be cut in two."""
        found = []
        for block in self._blocks():
            margin = max(row.right for row in block)
            found.append(block[0].text)
            for above, row in pairwise(block):
                is_full = len(above.text) >= _SHORTEST_WRAPPED and margin - above.right < 1.5 * above.height
                if is_full and _runs_on(found[-1], row.text):
                    found[-1] += row.text
                else:
                    found.append(row.text)
        return found

    def _blocks(self) -> Iterator[list[Row]]:
        """Runs of rows that lie close under each other, such as a paragraph or a chat bubble."""
        block: list[Row] = []
        for row in self.rows:
            if block and not _continues(block[-1], row):
                yield block
                block = []
            block.append(row)
        if block:
            yield block


def _runs_on(paragraph: str, row: str) -> bool:
    sentence = _SENTENCE_END.split(paragraph)[-1]
    if not sentence or len(sentence) > _LONGEST_SENTENCE:
        return False
    is_listed = _DATED.match(sentence) and _DATED.match(row)
    return bool(_IN_BRACKETS.search(sentence)) or not (is_listed or _BEGINS.match(row))


def _continues(above: Row, row: Row) -> bool:
    is_close = row.middle - above.middle < 1.9 * min(above.height, row.height)
    return (
        is_close
        and abs(row.left - above.left) < 3 * row.height
        and not (above.has_columns or row.has_columns)
    )


def _levelled(text: str, corners: Corners, tilt: float) -> Row:
    xs = [x * math.cos(tilt) + y * math.sin(tilt) for x, y in corners]
    ys = [y * math.cos(tilt) - x * math.sin(tilt) for x, y in corners]
    return Row(text, min(xs), max(xs), sum(ys) / len(ys), math.dist(corners[0], corners[3]))


def _joined(pieces: Sequence[Row]) -> Row:
    first, height = pieces[0], max(piece.height for piece in pieces)
    has_columns = any(after.left - before.right > height for before, after in pairwise(pieces))
    text = " ".join(piece.text for piece in pieces)
    return Row(text, first.left, pieces[-1].right, first.middle, height, has_columns)
