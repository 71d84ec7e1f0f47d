"""Lengths of time: 半小时, 1小时20分钟, 三天, 一年半."""

import itertools
from datetime import date, timedelta
from typing import NamedTuple

from chinese.calendars import shift
from chinese.grammar.rules import (
    alone,
    maybe,
    meaning,
    not_after,
    not_before,
    one_of,
    seq,
    several,
    token,
    words,
)
from chinese.grammar.tokens import ARABIC, NUM, NUMERALS, SPACE
from chinese.numerals import parse_number


class Length(NamedTuple):
    """Months and days follow the calendar; seconds are time that passes."""

    months: float = 0
    days: float = 0
    seconds: float = 0

    def times(self, factor: float) -> "Length":
        months, days = self.months * factor, self.days * factor
        days += (months - int(months)) * 30
        seconds = self.seconds * factor + (0 if self.months else (days - int(days)) * 86400)
        return Length(int(months), int(days), round(seconds))

    def after(self, day: date) -> date:
        return shift(day, int(self.months), "month") + timedelta(days=self.days)

    @property
    def roughly(self) -> timedelta:
        years, months = divmod(self.months, 12)
        return timedelta(days=years * 365 + months * 30 + self.days, seconds=self.seconds)


def _sum(terms: tuple[Length, ...]) -> Length | None:
    sizes = [term.roughly for term in terms]
    if any(earlier <= later for earlier, later in itertools.pairwise(sizes)):
        return None
    return Length(*map(sum, zip(*terms, strict=True)))


def _decimal(whole: str, fraction: str) -> float:
    return float(f"{parse_number(whole)}.{parse_number(fraction) if len(fraction) == 1 else fraction}")


HOUR, MINUTE = Length(seconds=3600), Length(seconds=60)

_LATIN_UNIT = words(
    {"h hr hrs hour hours": HOUR, "m min mins minute minutes": MINUTE, "s sec secs": Length(seconds=1)}
)
_UNIT = one_of(
    words(
        {
            "秒 秒钟": Length(seconds=1),
            "分钟": MINUTE,
            "刻钟": Length(seconds=900),
            "小时 钟头 个小时 个钟头 个钟 个点儿": HOUR,
            "天": Length(days=1),
            "周 星期 礼拜 个星期 个礼拜 个周": Length(days=7),
            "个月": Length(months=1),
            "个季度": Length(months=3),
        }
    ),
    seq(maybe(SPACE), _LATIN_UNIT, not_before("[a-z]")),
)
_QUANTITY = one_of(
    NUM,
    token(r"([0-9]{1,3})[.点]([0-9]{1,2})(?=个?(?:小时|钟头|月)|[天年h]|(?<=\.[0-9])分)", ARABIC, _decimal),
    token("([零一二两三四五六七八九])点(五)(?=个?小时)", NUMERALS, _decimal),
    words({"半": 0.5, "俩": 2, "仨": 3}),
)
_YEARS = seq(_QUANTITY, "年", to=lambda count: count if count <= 200 else None)
_TERM = one_of(
    seq(_QUANTITY, _UNIT, to=lambda count, unit: unit.times(count)),
    seq(NUM, _UNIT, "半", not_before("小时 个 分钟"), to=lambda count, unit: unit.times(count + 0.5)),
    seq(NUM, "个半", _UNIT, to=lambda count, unit: unit.times(count + 0.5)),
    seq(NUM, "个半钟", to=lambda count: HOUR.times(count + 0.5)),
    seq(NUM, "个半月", to=lambda count: Length(months=1).times(count + 0.5)),
    seq(NUM, "分半 分半钟", to=lambda count: MINUTE.times(count + 0.5)),
    seq(NUM, "分", NUM, "秒 秒钟", to=lambda minutes, seconds: Length(seconds=minutes * 60 + seconds)),
    seq(_YEARS, maybe(words({"半": 0.5}), 0), to=lambda count, half: Length(months=12).times(count + half)),
    words({"半月 半拉月": Length(days=15), "俩月": Length(months=2), "仨月": Length(months=3)}),
    meaning(MINUTE.times(30), "半拉", "小时 钟头 点儿"),
)
_TERMS = seq(several(_TERM, maybe(one_of("零 又 加", SPACE)), most=4), to=_sum)
_BARE_MINUTES = seq(NUM, "分", not_before("钟 之[0-9一二三四五六七八九]"), to=MINUTE.times)

LENGTH = one_of(
    _TERMS,
    seq(_TERMS, maybe("零 又"), _BARE_MINUTES, to=lambda *terms: _sum(terms)),
    seq(_TERMS, NUM, "刻", to=lambda hours, quarters: _sum((hours, MINUTE.times(15 * quarters)))),
)
# 十分 and 三日 are lengths only where one is expected, as before 后.
EXPECTED_LENGTH = one_of(LENGTH, _BARE_MINUTES, seq(NUM, "日", to=lambda days: Length(days=days)))
WHOLE_DAYS = one_of(seq(EXPECTED_LENGTH, to=lambda length: None if length.seconds else length))
BARE_LENGTH = one_of(
    seq(not_after("第点"), LENGTH, not_before("级 岁 年")),
    seq(not_after("点"), _BARE_MINUTES, not_before("[^的后前,.。!提叫]")),
    alone(EXPECTED_LENGTH),
)
