"""A stretch of a message that is read piece by piece. What no piece claims is the reminder's content."""

import re
from itertools import pairwise

from chinese import TimeExpression
from function_calls.understanding.utterance import Utterance

TAKEN = "\0"
PUNCTUATION = " ,.。;:!~、\n"
ALSO = r"[ ,]*+(?:和|跟|及|以及|还有|、)[ ,]*+"


class Sentence:
    def __init__(self, utterance: Utterance, start: int, end: int) -> None:
        self.utterance = utterance
        self.start, self.end = start, end
        self.shape = utterance.shape
        """The utterance's, with what has been claimed masked as well."""
        self.folded = utterance.folded

    def take(self, start: int, end: int) -> None:
        self.shape = self.shape[:start] + TAKEN * (end - start) + self.shape[end:]
        self.folded = self.folded[:start] + TAKEN * (end - start) + self.folded[end:]

    def take_time(self, time: TimeExpression) -> None:
        """With the small words around it, such as 在 and 的时候."""
        start, end = time.span
        opening = re.search(
            r"(?:(?<![现实正存])在|(?<![关对由至终属])于|[定设调]在|等到?|到了)$",
            self.shape[max(self.start, start - 3) : start],
        )
        closing = self.at(end, r"(?:左右|整|的时候|时(?![间候])|那天|当天|准时|的)*")
        self.take(start - len(opening[0] if opening else ""), closing.end() if closing else end)

    def is_free(self, start: int, end: int) -> bool:
        return self.start <= start and end <= self.end and TAKEN not in self.shape[start:end]

    def free_times(self) -> list[TimeExpression]:
        return [time for time in self.utterance.times if self.is_free(*time.span)]

    def search(self, pattern: str, start: int | None = None, end: int | None = None) -> re.Match[str] | None:
        return re.compile(pattern).search(self.shape, start or self.start, self.end if end is None else end)

    def at(self, position: int, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.shape, position, self.end)

    def take_all(self, pattern: str, start: int, end: int) -> None:
        for match in list(re.compile(pattern).finditer(self.shape, start, end)):
            self.take(*match.span())

    def rest(self, start: int, end: int) -> str:
        """The member's own spelling of what is unclaimed. A mention in it becomes a plain name."""
        marks = {span[0] for _, span in self.utterance.mentions if span}
        text, shape = self.utterance.text, self.shape
        kept = [i for i in range(start, end) if shape[i] != TAKEN and i not in marks]
        while kept and shape[kept[-1]] in PUNCTUATION:
            kept.pop()
        first = next((n for n, i in enumerate(kept) if shape[i] not in PUNCTUATION), len(kept))
        # A clause that was claimed whole leaves two commas side by side.
        return "".join(
            text[i]
            for before, i in pairwise([-1, *kept[first:]])
            if not (0 <= before < i - 1 and shape[i] in ", " and shape[before] in ", ")
        )
