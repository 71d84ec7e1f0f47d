"""A shift's name, hours and break, as people write them. All of it works on folded text."""

import re
from typing import Any

from chinese import NUMBER, whole_minutes
from function_calls.understanding.wall_clock import LOOSE_CLOCK, WallClock, read_clock

COMMON_SHIFT = r"(?:[大小长常]?[早中晚夜白午黑]|[a-z]\d?|行政|两头|通宵?|全天|半天|开店|打烊|周末)班(?![车机级主]|次[表列])|[大小]夜"
HOURS = (
    rf"(?<![\d/.月-])(?<!\d:)从?(?P<start>{LOOSE_CLOCK})(?: ?上?班? ?(?:到|至|-+|~|—+|–) ?|上班?[ ,]*)"
    rf"(?P<end>{LOOSE_CLOCK})(?![\d号日月/个]|小时|分钟)(?:下班?)?"
)
_PAUSE = "(?:午休|休息|吃饭|饭点|用餐|歇)(?:时间)?"
_LENGTH = rf"(?:(?:{NUMBER}|俩)(?:\.\d)?个?半?|半个?)(?:小时|钟头)(?:{NUMBER}分钟?)?|{NUMBER}分钟"
BREAK = (
    rf"(?P<none>(?:不扣|无|没有|不设)(?:{_PAUSE})|不休息)"
    rf"|(?:中间|中午|其中)?{_PAUSE}(?:改[成为到]|[为是])?[ :]*(?:{HOURS}|(?P<length>{_LENGTH}))"
    rf"|(?:含|扣|加)(?P<before>{_LENGTH})的?{_PAUSE}"
)
_NOON, _SHORTEST_HOURS = 12, 2
_EVENING_BELOW = {"夜": 12, "黑": 12, "通宵": 12, "晚": 10, "烊": 10, "中": 7, "午": 7}
"""In a shift with this in its name, a bare hour under the figure is after noon."""


def shift_name(said: str) -> str:
    """a班 is kept as A班."""
    return said.upper()


def same_shift(said: str, name: str) -> bool:
    """早 is 早班, and 大夜 is 大夜班."""
    return said.lower().removesuffix("班") == name.lower().removesuffix("班")


def read_hours(match: re.Match[str], name: str = "") -> dict[str, str]:
    """From a match of `HOURS`. A bare end is the first such hour that makes a shift of some length."""
    start, end = read_clock(match["start"]), read_clock(match["end"])
    first = start.hour if end.is_bare and end.hour > _NOON else _starting_hour(start, name)
    last = end.hour
    is_literal = (start.is_bare and start.hour > _NOON and last < _NOON) or re.search(
        "次日|二天", match["end"]
    )
    if end.is_bare and 0 < last <= _NOON and not is_literal:
        last = min(last, (last + _NOON) % 24, key=lambda hour: (hour - first - _SHORTEST_HOURS) % 24)
    return {"start": start.at(first), "end": end.at(last)}


def read_edge(said: str, edge: str, name: str) -> dict[str, str]:
    """One end alone, as in 晚班改成11点下班."""
    clock = read_clock(said)
    if edge == "start":
        return {edge: clock.at(_starting_hour(clock, name))}
    is_late = clock.is_bare and 0 < clock.hour < _NOON and not re.search("夜|黑|通宵", name)
    return {edge: clock.at(clock.hour + _NOON * is_late)}


def read_break(match: re.Match[str], name: str = "") -> dict[str, Any] | None:
    """From a match of `BREAK`."""
    if match["none"]:
        return {"break_minutes": 0}
    if length := match["length"] or match["before"]:
        minutes = whole_minutes(length.replace("俩", "两"))
        return None if minutes is None else {"break_minutes": minutes}
    start, end = read_clock(match["start"]), read_clock(match["end"])
    first = start.hour + _NOON * (start.is_bare and 0 < start.hour < 7 and "夜" not in name)
    hours = (end.hour, (end.hour + _NOON) % 24) if end.is_bare and end.hour <= _NOON else (end.hour,)
    last = min(hours, key=lambda hour: (hour - first) % 24)
    return {"break_start": start.at(first), "break_end": end.at(last)}


def _starting_hour(clock: WallClock, name: str) -> int:
    below = next((hour for sign, hour in _EVENING_BELOW.items() if sign in name), 0 if name else 5)
    earliest = 3 if below == _NOON else 1  # A night shift may start in the small hours.
    if not clock.is_bare:
        return clock.hour
    if below == clock.hour == _NOON:
        return 0
    return clock.hour + _NOON * (earliest <= clock.hour < below)
