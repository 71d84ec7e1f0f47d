"""Patterns that compile at first use. Compiling them all would take a fifth of the daemon's start."""

import re
from typing import cast


class LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> object:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)  # So that later uses cost no more than those of a compiled pattern.
        return found


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Call its methods: the functions of `re` do not take it."""
    return cast(re.Pattern[str], LazyPattern(pattern, flags))
