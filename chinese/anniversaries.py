"""A day that comes round each solar or lunar year, such as a birthday."""

import re
from collections.abc import Iterator
from datetime import date

from pydantic import BaseModel, ConfigDict

from chinese.almanac import YEARS, LunarDate, lunar_date, say_lunar
from chinese.calendars import lunar_day, shift
from chinese.numerals import parse_number
from chinese.patterns import lazy_pattern
from chinese.text import fold

LUNAR = "[农阴旧老古]历"
SOLAR = "[公阳新国]历"
_YEAR_DIGITS = "[0-9〇零一二三四五六七八九]"
YEAR = rf"(?<!{_YEAR_DIGITS})(?:{_YEAR_DIGITS}{{4}}|{_YEAR_DIGITS}{{2}})(?=年|[-/.]\d\d?[-/.]\d)"
_DAY = "[0-9]{1,2}(?![0-9])|[二三]?十[一二三四五六七八九]?|廿[一二三四五六七八九]?|卅|[一二三四五六七八九]"
MONTH_AND_DAY = (
    rf"(?:(?P<leap>闰)?(?P<month>(?<![0-9])[0-9]{{1,2}}|十[一二]?|[正冬腊一二三四五六七八九])(?:月份? ?|[-/.](?=[0-9]))|大?年(?=初))"
    rf"初?(?P<day>{_DAY})(?P<suffix>[日号])?"
)
_DATE = lazy_pattern(MONTH_AND_DAY)
_ONLY_LUNAR = lazy_pattern(f"{LUNAR}|[闰正冬腊初廿卅]")
_AS_DIGITS = str.maketrans("〇零一二三四五六七八九", "00123456789")
_NAMED_MONTHS = {"正": 1, "冬": 11, "腊": 12, None: 1}


class Anniversary(BaseModel):
    """It is stored as JSON. A day that its month lacks falls on the last, and a leap month on the plain one."""

    model_config = ConfigDict(frozen=True)

    month: int
    day: int
    lunar: bool = False
    leap: bool = False
    year: int | None = None
    """The first, by the same calendar."""

    def in_year(self, year: int) -> date:
        if self.lunar:
            found = lunar_day(year, self.month, self.day)
            assert found is not None
            return found
        return shift(date(year, 1, self.day), self.month - 1, "month")

    def since(self, day: date) -> Iterator[date]:
        """In order, from this day on."""
        return (each for year in range(day.year - 1, date.max.year) if (each := self.in_year(year)) >= day)

    @property
    def origin(self) -> date | None:
        if self.year is None:
            return None
        return lunar_day(self.year, self.month, self.day, True) if self.leap else self.in_year(self.year)

    def count_on(self, day: date) -> int | None:
        """How many years are full on one of its days."""
        return None if self.year is None else (lunar_date(day).year if self.lunar else day.year) - self.year

    @property
    def exists(self) -> bool:
        if not (1 <= self.month <= 12 and 1 <= self.day <= 31 - self.lunar) or self.leap > self.lunar:
            return False
        if self.year is None:
            return self.lunar or self.in_year(2000).day == self.day
        if self.year not in YEARS or (origin := self.origin) is None:
            return False
        if self.lunar:
            return lunar_date(origin) == LunarDate(self.year, self.month, self.day, self.leap)
        return origin.day == self.day

    def describe(self) -> str:
        """Words that `read_anniversary` reads back."""
        year = f"{self.year}年" if self.year else ""
        return year + (
            say_lunar(self.month, self.day, self.leap) if self.lunar else f"{self.month}月{self.day}日"
        )


def read_year(words: str, this_year: int) -> int | None:
    """Two digits mean the latest such year that has begun."""
    if (found := re.search(YEAR, words)) is None:
        return None
    number = int(found[0].translate(_AS_DIGITS))
    return number if len(found[0]) == 4 else this_year - (this_year - number) % 100


def read_anniversary(words: str, this_year: int) -> Anniversary | None:
    """The month and day as they were said, which need not exist. A date would lose a 三十 or a 2月29日."""
    words = fold(words)
    if (found := _DATE.search(re.sub(f"{YEAR}.", "", words))) is None:
        return None
    month = _NAMED_MONTHS.get(found["month"]) or parse_number(found["month"]) or 0
    return Anniversary(
        month=month,
        day=parse_number(found["day"]) or 0,
        lunar=bool(_ONLY_LUNAR.search(words)),
        leap=bool(found["leap"]),
        year=read_year(words, this_year),
    )


def may_be_lunar(words: str) -> bool:
    """八月十六 may be, and 8月16 or 八月十六号 is not."""
    words = fold(words)
    found = _DATE.search(words)
    is_marked = _ONLY_LUNAR.search(words) or re.search(SOLAR, words)
    return bool(
        found and not (is_marked or found["suffix"] or found["day"].isdigit() or found["day"] == "三十一")
    )
