"""The day, the clock times and the length in a sentence about leave or overtime."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from chinese import Duration, Instant, TimeExpression, find_durations, fold
from chinese.patterns import lazy_pattern
from function_calls.understanding.utterance import TIME_MARK, Utterance

LENGTH = "[\\d.半一二两俩三仨四五六七八九十]+ ?个?半? ?(?:小时|钟头|分钟|(?<=个)钟|h)(?:半|[\\d一二三四五六七八九十]+分钟?)?"
"""Only to tell a fixed sentence. The grammar says how long it is."""

_BEFORE = lazy_pattern(
    r"(?:[请假休班加]|ot|提前|[晚早迟|][来到走退]|时[长间]|[多又]干|[干忙熬做留待超]|超时|改[成为]|是|记|出去|申请)[了咗个一下| ,:]*$"
)
_AFTER = lazy_pattern(r"的?(?:.{0,2}假|调休|加?班)|\W*$|,[^,]{0,5}加班")
_SETTLED = lazy_pattern(
    r"[凌早晨午晚夜]|[ap]m|(?<![\d:])0\d:|(?<![\d:])(?:1[3-9]|2\d)[:点时]|十[三四五六七八九]点|二十.?点"
)


def _lengths(u: Utterance) -> list[Duration]:
    """Those in hours or minutes that measure the leave or the overtime, unlike that in 坐三小时高铁."""
    shape = u.shape.replace(TIME_MARK, "|")  # So that 周五3小时 is three.
    return [
        one
        for one in find_durations(shape)
        if not re.search("[天日周月年]|星期|礼拜", u.folded[slice(*one.span)])
        and (_BEFORE.search(shape[: one.span[0]]) or _AFTER.match(shape, one.span[1]))
    ]


def hours_said(u: Utterance, times: Sequence[TimeExpression]) -> dict[str, Any] | None:
    """The arguments `time_spec`, `start`, `end`, `minutes` and `either_half`. None if they do not make one stretch."""
    clocks = [
        (time, time.value) for time in times if isinstance(time.value, Instant) and time.value.hour_said
    ]
    days = [time for time in times if all(time is not clock for clock, _ in clocks)]
    lengths = _lengths(u)
    if len(clocks) > 2 or len(days) > 1 or len(lengths) > 1 or any(value.is_offset for _, value in clocks):
        return None
    said: dict[str, Any] = {"time_spec": days[0].text} if days else {}
    if lengths:
        said["minutes"] = lengths[0].length // timedelta(minutes=1)
    if not clocks:
        return said
    (first, value), last = clocks[0], clocks[-1][1]
    if value.until and value.until - value.at >= timedelta(days=1):
        return None
    if not days and value.day_said:
        said["time_spec"] = first.text
    words = "".join(fold(time.text) for time in times)
    is_bare = not _SETTLED.search(words)
    if len(clocks) == 1 and not value.until and re.search("[到至] ?$", u.folded[: first.span[0]]):
        # 今晚加班到1点 ends after midnight, so the part of the day does not settle a bare end.
        is_bare = not _SETTLED.search(fold(first.text))
        return said | {"end": f"{value.at:%H:%M}", "either_half": is_bare}
    start, end = value.at, value.until or (last.at if len(clocks) > 1 else None)
    if days and not is_bare and not _SETTLED.search(fold(first.text)):
        whole = u.parse(days[0].text + first.text)
        start, end = (whole.at, whole.until or end) if isinstance(whole, Instant) else (start, end)
    said |= {"start": f"{start:%H:%M}"} | ({"end": f"{end:%H:%M}"} if end else {})
    return said | ({"either_half": True} if is_bare else {})
