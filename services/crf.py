"""A trained CRFsuite model, as `scripts.train_reader` writes it."""

import lzma
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import Lock

from pycrfsuite import Tagger

Clues = Sequence[str]


def _unpacked(path: Path) -> bytes:
    """Into one buffer, of the size that the header gives. `lzma.decompress` leaves as much again in the heap."""
    with lzma.open(path) as file:
        (size,) = struct.unpack_from("<4xI", file.peek())
        weights = file.read(size)
        file.read()  # The checksum comes last.
    return weights


class Crf:
    def __init__(self, path: Path) -> None:
        # CRFsuite reads these bytes in place, and cannot open every path on Windows by itself.
        self._weights = _unpacked(path)
        self._tagger = Tagger()
        self._tagger.open_inmemory(self._weights)
        self._lock = Lock()
        self.labels: list[str] = self._tagger.labels()

    @contextmanager
    def reading(self, items: Sequence[Clues]) -> Iterator[Tagger]:
        # A message may hold half a surrogate pair, which is not UTF-8.
        encoded = [[clue.encode(errors="replace") for clue in clues] for clues in items]
        with self._lock:
            self._tagger.set(encoded)
            yield self._tagger

    def odds(self, items: Sequence[Clues]) -> list[dict[str, float]]:
        """For each item, every label's probability, the likeliest first."""
        with self.reading(items) as tagger:
            found = [
                [(label, tagger.marginal(label, at)) for label in self.labels] for at in range(len(items))
            ]
        return [dict(sorted(each, key=lambda pair: -pair[1])) for each in found]


crf = cache(Crf)
