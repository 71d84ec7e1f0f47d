"""What a printed calendar says of a day: its lunar date, its year's animal, its festivals, 三伏 and 数九."""

from datetime import date
from typing import NamedTuple

from chinese.calendars import DAY, LUNAR_DAY_NAMES, LUNAR_MONTH_NAMES, Span, lunar_month, solar_term
from chinese.festivals import FESTIVALS, TERMS

YEARS = range(1901, 2100)
"""Those for which the published tables give lunar dates and solar terms."""
ANIMALS = "鼠牛虎兔龙蛇马羊猴鸡狗猪"
COMMON_FESTIVALS = (
    *("元旦", "腊八节", "小年", "除夕", "春节", "元宵节", "情人节", "龙抬头", "妇女节", "植树节", "清明节"),
    *("劳动节", "青年节", "护士节", "母亲节", "儿童节", "父亲节", "端午节", "建党节", "建军节", "七夕"),
    *("中元节", "教师节", "中秋节", "国庆节", "重阳节", "万圣节", "感恩节", "平安夜", "圣诞节"),
)
DOG_DAYS = ("初伏", "中伏", "末伏")
NINES = tuple(f"{digit}九" for digit in "一二三四五六七八九")

_STEMS, _BRANCHES = "甲乙丙丁戊己庚辛壬癸", "子丑寅卯辰巳午未申酉戌亥"
_A_JIAZI_YEAR = 1984
_A_GENG_DAY = date(2024, 7, 15)


class LunarDate(NamedTuple):
    year: int
    month: int
    day: int
    leap: bool = False


def lunar_date(day: date) -> LunarDate:
    from tyme4py.solar import SolarDay

    found = SolarDay.from_ymd(day.year, day.month, day.day).get_lunar_day()
    return LunarDate(found.get_year(), abs(found.get_month()), found.get_day(), found.get_month() < 0)


def say_lunar_month(month: int, leap: bool = False) -> str:
    return f"{'闰' * leap}{LUNAR_MONTH_NAMES[month - 1]}月"


def say_lunar(month: int, day: int, leap: bool = False) -> str:
    return f"农历{say_lunar_month(month, leap)}{LUNAR_DAY_NAMES[day - 1]}"


def leap_month(year: int) -> int | None:
    return next((month for month in range(1, 13) if lunar_month(year, month, True)), None)


def animal(lunar_year: int) -> str:
    return ANIMALS[(lunar_year - _A_JIAZI_YEAR) % 12]


def stem_and_branch(lunar_year: int) -> str:
    count = lunar_year - _A_JIAZI_YEAR
    return _STEMS[count % 10] + _BRANCHES[count % 12]


def named_days(span: Span, names: tuple[str, ...] = TERMS) -> list[tuple[date, str]]:
    """These festivals or solar terms within the span, in order."""
    # The festivals that close a lunar year fall in the next solar one.
    years = range(span.first.year - 1, span.last.year + 1)
    found = ((FESTIVALS[name](year), name) for year in years for name in names)
    return sorted((day, name) for day, name in found if day and span.first <= day <= span.last)


def dog_days(year: int) -> dict[str, Span]:
    """They start on the third and fourth 庚 day from 夏至, and on the first from 立秋."""
    first, last = _geng_from(solar_term(year, "夏至")) + DAY * 20, _geng_from(solar_term(year, "立秋"))
    starts = (first, first + DAY * 10, last, last + DAY * 10)
    return {name: Span(starts[at], starts[at + 1] - DAY) for at, name in enumerate(DOG_DAYS)}


def nines(year: int) -> dict[str, Span]:
    """Nine runs of nine days, from the year's 冬至."""
    first = solar_term(year, "冬至")
    return {name: Span(first + DAY * 9 * at, first + DAY * (9 * at + 8)) for at, name in enumerate(NINES)}


def _geng_from(day: date) -> date:
    return day + DAY * ((_A_GENG_DAY - day).days % 10)
