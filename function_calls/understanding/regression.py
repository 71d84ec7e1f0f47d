"""A logistic regression in flat arrays. CRFsuite trains it, but its own form takes eight times the memory."""

import lzma
import struct
import sys
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise
from math import exp
from pathlib import Path
from zlib import crc32

STEP = 1 / 32
"""Of a weight. Its further digits are noise."""
_SIZES = struct.Struct("<3I")


def key_of(clue: str) -> int:
    """A message may hold half a surrogate pair, which is not UTF-8."""
    return crc32(clue.encode(errors="replace"))


def _little_endian(kind: str, data: bytes) -> "array[int]":
    numbers = array(kind, data)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


class Regression:
    def __init__(self, path: Path) -> None:
        data = lzma.decompress(path.read_bytes())
        names, keys, weights = _SIZES.unpack_from(data)
        ends = accumulate((names, 4 * keys, keys, weights, 2 * weights), initial=_SIZES.size)
        labels, gaps, counts, self._label_at, steps = (data[start:end] for start, end in pairwise(ends))
        self.labels = labels.decode().split()
        self._keys = array("I", accumulate(_little_endian("I", gaps)))
        self._starts = array("I", accumulate(counts, initial=0))
        self._steps = _little_endian("h", steps)

    def odds(self, clues: Iterable[str]) -> dict[str, float]:
        """Every label's probability, the likeliest first."""
        scores, keys, starts = [0] * len(self.labels), self._keys, self._starts
        for key in map(key_of, clues):
            at = bisect_left(keys, key)
            if at < len(keys) and keys[at] == key:
                start, end = starts[at], starts[at + 1]
                for label, steps in zip(self._label_at[start:end], self._steps[start:end], strict=True):
                    scores[label] += steps
        best = max(scores)
        shares = [exp((score - best) * STEP) for score in scores]
        total = sum(shares)
        ranked = sorted(zip(self.labels, shares, strict=True), key=lambda pair: -pair[1])
        return {label: share / total for label, share in ranked}


def packed(labels: list[str], weights: Mapping[tuple[int, str], float]) -> bytes:
    """`weights` is by a clue's key and a label, of which there are fewer than 256."""
    rows: dict[int, list[tuple[int, int]]] = {}
    for (key, label), weight in sorted(weights.items()):
        if steps := round(weight / STEP):
            rows.setdefault(key, []).append((labels.index(label), steps))
    names, cells = " ".join(labels).encode(), [cell for row in rows.values() for cell in row]
    parts = (
        _SIZES.pack(len(names), len(rows), len(cells)),
        names,
        struct.pack(f"<{len(rows)}I", *(key - before for before, key in pairwise([0, *rows]))),
        bytes(map(len, rows.values())),
        bytes(label for label, _ in cells),
        struct.pack(f"<{len(cells)}h", *(steps for _, steps in cells)),
    )
    return b"".join(parts)
