"""A speaker takes a time back, and says only the part that changes: 明天下午三点不对四点."""

import re
from collections.abc import Sequence
from datetime import datetime

from chinese.text import fold
from chinese.times import TimeExpression, parse_time
from chinese.values import Instant, Unclear

_NEAR_HOURS = 6
_WRONG = r"[, ]*+(?:(?:不对|我?[说搞记打]错了|错了|我是说)[, ]*+){1,3}(?:应该是|还是|改成|是)?[, ]*+"
_AT_ONCE = f"{_WRONG}|[, ]*+(?:不{{1,3}}(?!是)|不是(?=[,是])|等一?下|等等)[, ]*+是?"
_AFTERWARDS = f"(?:{_WRONG}|[, ]*+(?:算了,?还是|算了,?改[成到]|[哦噢]是))$"
_PIECES = (
    r"(?P<scope>.*?)(?P<day>(?:周|星期|礼拜)[一二三四五六日天1-7]|[\d一二三四五六七八九十]{1,3}[号日])?"
    r"(?P<part>[早晚]上|早晨|[上中下]午|凌晨|傍晚|夜里|[早晚])?(?P<clock>[\d零一二两三四五六七八九十]{1,3}[点:].*)?"
)


def corrected(text: str, times: Sequence[TimeExpression], now: datetime) -> str:
    """The text with its first correction made. `times` are those found in it."""
    folded = fold(text)
    for index in range(len(times) - 1):
        old, new = times[index : index + 2]
        start, end = old.span[0], new.span[1]
        between, after = folded[old.span[1] : new.span[0]], folded[end : end + 4]
        is_last = index == 0 and len(times) == 2 and re.fullmatch("[吧啊。.!]*", after)
        if re.fullmatch(_AT_ONCE, between):
            kept = ""
        elif re.fullmatch(",?(?:算了)?还是", between) and re.match("吧.", after):
            kept, end = "", end + 1
        elif (
            folded.endswith("不是", 0, start)
            and re.fullmatch(",?是", between)
            and re.match("提醒|叫|喊", after)
        ):
            kept, start = "", start - 2
        elif is_last and (wrong := re.search(_AFTERWARDS, between[-16:])):
            kept = text[old.span[1] : new.span[0] - len(wrong[0])]
        else:
            continue
        return text[:start] + _amended(old.text, new.text, now) + kept + text[end:]
    return text


def _amended(old: str, new: str, now: datetime) -> str:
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
