"""A speaker takes a time back, and says only the part that changes: 明天下午三点不对四点."""

import re
from datetime import datetime

from chinese.text import fold
from chinese.times import parse_time
from chinese.values import Instant, Unclear

_NEAR_HOURS = 6
_PIECES = (
    r"(?P<scope>.*?)(?P<day>(?:周|星期|礼拜)[一二三四五六日天1-7]|[\d一二三四五六七八九十]{1,3}[号日])?"
    r"(?P<part>[早晚]上|早晨|[上中下]午|凌晨|傍晚|夜里|[早晚])?(?P<clock>[\d零一二两三四五六七八九十]{1,3}[点:].*)?"
)


def amended(old: str, new: str, now: datetime) -> str:
    """`new`, with what it leaves out taken from `old`."""
    was, said = (re.fullmatch(_PIECES, fold(words).replace(" ", ""), re.DOTALL) for words in (old, new))
    assert was is not None
    assert said is not None
    # 下周三 and then 周四 is next week's, and 3月5号 and then 6号 is in March.
    same_kind = said["day"] and was["day"] and said["day"][0].isnumeric() == was["day"][0].isnumeric()
    if said["scope"] or (said["day"] and not same_kind):
        day = said["scope"] + (said["day"] or "")
    else:
        day = was["scope"] + (said["day"] or was["day"] or "")
    clock = said["clock"] or was["clock"] or ""
    before = parse_time(old, now)
    jumps: dict[str, bool] = {}
    # 上午11点 and then 1点 has left the morning.
    for part in [said["part"]] if said["part"] else [was["part"] or "", ""]:
        value = parse_time(day + part + clock, now)
        if isinstance(value, Instant) and isinstance(before, Instant) and said["clock"]:
            jumps[day + part + clock] = abs(value.at.hour - before.at.hour) > _NEAR_HOURS
        elif value and not isinstance(value, Unclear):
            jumps[day + part + clock] = False
    return min(jumps, key=jumps.__getitem__, default=new)
