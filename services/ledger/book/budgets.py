"""Monthly limits, which hold until they are changed."""

from typing import NamedTuple

from services.preferences import Preference

WHOLE = ""
"""In place of a category: all spending."""
_NEAR_PERCENT = 80


class Limits(Preference):
    section = "budgets"
    fen: dict[str, int] = {}
    """By category, or `WHOLE`."""


class Budget(NamedTuple):
    category: str
    limit: int
    spent: int

    @property
    def left(self) -> int:
        return self.limit - self.spent

    def crossed_by(self, fen: int) -> bool:
        """Whether the last `fen` of the spending took it near the limit, or past it."""
        before, near = self.spent - fen, self.limit * _NEAR_PERCENT
        return before <= self.limit < self.spent or before * 100 < near <= self.spent * 100
