"""A time of day in a setting. Unlike the times of `chinese`, it has no date and does not depend on now."""

import re
from typing import NamedTuple

from chinese import NUMBER, parse_number

_NIGHT = ("晚上", "夜里", "半夜", "晚")
_LATE = ("下午", "傍晚", *_NIGHT)
_PART = "|".join((*_LATE, "凌晨|早上|早晨|上午|中午|早"))
_HOUR = rf"(?:次日|第二天)? ?(?:{_PART})? ?{NUMBER}"
_MINUTES = rf"(?:[:点时](?:半|整|钟|[一三]刻|{NUMBER}分?)?)"

CLOCK = _HOUR + _MINUTES
LOOSE_CLOCK = f"{CLOCK}?"
"""Also a bare number, as in 22到8点."""


class WallClock(NamedTuple):
    hour: int
    minute: int
    part: str
    is_bare: bool
    """Whether it may be of either half of the day: 6点 may, and 06:00 may not."""

    def at(self, hour: int) -> str:
        return f"{hour:02}:{self.minute:02}"


def read_clock(said: str) -> WallClock:
    """`said` has matched `LOOSE_CLOCK`."""
    figure, *minutes = re.findall(NUMBER, said.replace("第二天", ""))
    named = re.search(_PART, said)
    hour, part = parse_number(figure) or 0, named[0] if named else ""
    at_night = part in (*_NIGHT, "凌晨")
    if hour == 24 or (hour == 12 and at_night):
        hour = 0
    elif hour < 12 and ((part in _LATE and not (at_night and hour < 5)) or (part == "中午" and hour < 3)):
        hour += 12
    minute = 30 if said.endswith("半") else (parse_number(minutes[0]) or 0) if minutes else 0
    minute *= 15 if said.endswith("刻") else 1
    return WallClock(hour, minute, part, is_bare=not part and not figure.startswith("0"))
