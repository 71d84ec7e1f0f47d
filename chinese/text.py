"""Folds the many ways of typing a text into one, without moving any character."""

from pathlib import Path

# scripts/simplified_characters.py writes this table.
_TABLE = Path(__file__).with_name("simplified.txt").read_text(encoding="utf-8")
_PAIRS = (pair for line in _TABLE.splitlines() if not line.startswith("#") for pair in line.split())

_FOLDED = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **{ord(space): ord(" ") for space in "\u3000\u00a0\u2002\u2003\u2005\u2009\u202f"},
    **{ord(traditional): ord(simplified) for traditional, simplified in map(tuple, _PAIRS)},
    ord("∶"): ord(":"),
    ord("︰"): ord(":"),
    ord("○"): ord("〇"),
    ord("İ"): ord("i"),  # the one letter that lower() turns into two
}


def fold(text: str) -> str:
    """Half-width, simplified and lower case. A span in the result is the same span in `text`."""
    return text.translate(_FOLDED).lower()
