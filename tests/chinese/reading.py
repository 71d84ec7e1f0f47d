"""A short notation for what the grammar finds, so that its tests can be tables."""

from datetime import datetime
from zoneinfo import ZoneInfo

from chinese import Day, DayRange, Instant, Unclear, find_times

ZONE = ZoneInfo("Asia/Shanghai")


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZONE)


NOW = at("2026-03-04 14:00")  # a Wednesday


def show(value):
    """Dates of 2026 leave out the year."""
    match value:
        case Instant():
            text = " to ".join(
                f"{each:%Y-%m-%d %H:%M:%S}"[:19].removesuffix(":00")
                for each in (value.at, value.until)
                if each
            )
        case Day():
            text = str(value.day)
        case DayRange():
            text = f"{value.first} to {value.last}"
        case Unclear():
            text = value.reason
        case _:
            text = value.describe()
    return text.replace("2026-", "")


def read(text, now=NOW, prefer="future"):
    return " & ".join(show(found.value) for found in find_times(text, now, prefer))


def table(rows):
    """Each line is `text | text | ... = reading`."""
    lines = (line.rsplit("=", 1) for line in rows.strip().splitlines() if line)
    return [(text.strip(), expected.strip()) for texts, expected in lines for text in texts.split("|")]
