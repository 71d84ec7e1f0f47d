"""What is stored."""

from datetime import date, time
from enum import StrEnum

from pydantic import BaseModel

from services.records import Record


class Kind(StrEnum):
    FACT = "fact"
    PLACE = "place"
    DEED = "deed"


class Note(BaseModel):
    text: str
    """In the member's own words."""
    kind: Kind
    subjects: list[str] = []
    """The things whose place it gives, or what it gives the one value of. A newer note about them replaces it."""
    day: date
    """When the deed was done, or else when the note was taken."""
    clock: time | None = None


Kept = Record[Note]


def recency(kept: Kept) -> tuple[date, time, int]:
    return kept.item.day, kept.item.clock or time.max, kept.number
