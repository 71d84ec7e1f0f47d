"""What a search gives, whichever service made it."""

from dataclasses import dataclass

MOST_PAGES = 5


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    """As the answer cites it."""
    title: str
    link: str
    excerpt: str = ""


@dataclass(frozen=True, slots=True)
class Findings:
    pages: list[Page]
    answer: str = ""
