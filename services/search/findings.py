"""What a search gives, whichever service made it."""

from typing import NamedTuple

MOST_PAGES = 5


class Page(NamedTuple):
    number: int
    """As the answer cites it."""
    title: str
    link: str
    excerpt: str = ""


class Findings(NamedTuple):
    pages: list[Page]
    answer: str = ""
