"""Measuring and mending the text that goes to and comes from a model."""

import math
from typing import Any


def estimate_tokens(text: str) -> int:
    """Meant to err high: a token per 3 ASCII characters, 2 per emoji, and 1 per other character."""
    ascii_count = len(text.encode("ascii", "ignore"))
    utf16_units = len(text.encode("utf-16-le", "surrogatepass")) // 2
    return math.ceil(ascii_count / 3) + utf16_units - ascii_count


def well_formed(value: Any) -> Any:
    """A copy of a JSON value with U+FFFD for each half of an emoji, which UTF-8 cannot carry."""
    if isinstance(value, str):
        return value.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    if isinstance(value, dict):
        return {well_formed(key): well_formed(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [well_formed(item) for item in value]
    return value
