"""What a time expression can mean, apart from a repeat."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal

Prefer = Literal["future", "past"]


@dataclass(frozen=True)
class Doubt:
    """Two ways to read the words, the default first. `parse_time` reads each without doubt."""

    kind: Literal["small_hours", "solar_or_lunar", "interval", "odd_week"]
    readings: tuple[str, str]


@dataclass(frozen=True)
class Instant:
    at: datetime
    day_said: bool = True
    hour_said: bool = True
    is_offset: bool = False
    doubt: Doubt | None = None
    until: datetime | None = None


@dataclass(frozen=True)
class Day:
    day: date
    doubt: Doubt | None = None


@dataclass(frozen=True)
class DayRange:
    """Both ends are included. `vague` says that the length is our guess, as for 最近."""

    first: date
    last: date
    vague: bool = False


@dataclass(frozen=True)
class Unclear:
    reason: Literal["vague", "impossible", "too_often"]


@dataclass(frozen=True)
class Duration:
    span: tuple[int, int]
    length: timedelta
