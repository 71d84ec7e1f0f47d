"""Festivals and solar terms. Stored repeats refer to them by name, so no name may be removed."""

from collections.abc import Callable
from datetime import date

from chinese.calendars import DAY, lunar_day, nth_of, period, solar_term

Locator = Callable[[int], date | None]


def _solar(month: int, day: int) -> Locator:
    return lambda year: date(year, month, day)


def _lunar(month: int, day: int) -> Locator:
    return lambda year: lunar_day(year, month, day)


def _term(name: str) -> Locator:
    return lambda year: solar_term(year, name)


def _weekday(month: int, nth: int, weekday: int) -> Locator:
    def locate(year: int) -> date | None:
        days = period(date(year, month, 1), "month").days
        return nth_of([day for day in days if day.isoweekday() == weekday], nth)

    return locate


def _beside(other: Locator, days: int) -> Locator:
    return lambda year: day + DAY * days if (day := other(year)) else None


def _easter(year: int) -> date:
    """The Sunday after the Gregorian calendar's paschal full moon."""
    golden, century = year % 19, year // 100
    days = (19 * golden + 15 + century - century // 4 - (8 * century + 13) // 25) % 30
    full_moon = date(year, 3, 21) + DAY * (days - (days == 29 or (days == 28 and golden > 10)))
    return full_moon + DAY * (7 - full_moon.isoweekday() % 7)


_TERMS = (
    "小寒 大寒 立春 雨水 惊蛰 春分 清明 谷雨 立夏 小满 芒种 夏至 "
    "小暑 大暑 立秋 处暑 白露 秋分 寒露 霜降 立冬 小雪 大雪 冬至"
)
TERMS = tuple(_TERMS.split())
DAYS_OFF = ("元旦", "春节", "清明", "劳动节", "端午节", "中秋节", "国庆节")
"""The festivals that have a statutory holiday."""

# These close a lunar year, so they mostly fall in the solar year after the one they are given.
_YEAR_CLOSING: dict[str, Locator] = {
    "腊八节 腊八": _lunar(12, 8),
    "小年 小年夜 北方小年": _lunar(12, 23),
    "南方小年": _lunar(12, 24),
    "除夕 除夕夜 大年夜 大年三十 大年30 年三十": _lunar(12, 30),
}
_BY_NAMES: dict[str, Locator] = {
    "元旦 元旦节 新年 阳历新年": _solar(1, 1),
    "情人节 西方情人节": _solar(2, 14),
    "女生节": _solar(3, 7),
    "妇女节 三八节 三八妇女节 女神节 国际妇女节 国际劳动妇女节": _solar(3, 8),
    "植树节": _solar(3, 12),
    "白色情人节": _solar(3, 14),
    "消费者权益日 国际消费者权益日": _solar(3, 15),
    "愚人节": _solar(4, 1),
    "地球日 世界地球日": _solar(4, 22),
    "世界读书日": _solar(4, 23),
    "劳动节 五一 五一节 五一劳动节 国际劳动节 五一国际劳动节 51劳动节": _solar(5, 1),
    "青年节 五四青年节 五四": _solar(5, 4),
    "护士节 国际护士节": _solar(5, 12),
    "儿童节 六一 六一节 六一儿童节 国际儿童节 六一国际儿童节": _solar(6, 1),
    "世界环境日": _solar(6, 5),
    "建党节 七一建党节 七一": _solar(7, 1),
    "建军节 八一建军节 八一": _solar(8, 1),
    "教师节": _solar(9, 10),
    "国庆节 国庆 十一国庆节 十一国庆 十一": _solar(10, 1),
    "万圣节 万圣夜": _solar(10, 31),
    "记者节": _solar(11, 8),
    "双十一 双11 光棍节": _solar(11, 11),
    "双十二 双12": _solar(12, 12),
    "国家公祭日": _solar(12, 13),
    "平安夜 圣诞夜": _solar(12, 24),
    "圣诞节 圣诞 耶诞节": _solar(12, 25),
    "跨年夜": _solar(12, 31),
    "母亲节": _weekday(5, 2, 7),
    "父亲节": _weekday(6, 3, 7),
    "感恩节": _weekday(11, 4, 4),
    "黑色星期五": _beside(_weekday(11, 4, 4), 1),
    "复活节": _easter,
    "春节 农历新年 过年": _lunar(1, 1),
    "元宵节 元宵 上元节": _lunar(1, 15),
    "龙抬头 二月二龙抬头": _lunar(2, 2),
    "上巳节": _lunar(3, 3),
    "端午节 端午 端阳节": _lunar(5, 5),
    "七夕 七夕节 七夕情人节 乞巧节": _lunar(7, 7),
    "中元节 中元 鬼节 七月半": _lunar(7, 15),
    "中秋节 中秋": _lunar(8, 15),
    "重阳节 重阳": _lunar(9, 9),
    "寒衣节": _lunar(10, 1),
    "下元节": _lunar(10, 15),
    "寒食节 寒食": _beside(_term("清明"), -1),
    **{f"{name} {name}节 {name}节气": _term(name) for name in TERMS},
    **_YEAR_CLOSING,
}

FESTIVALS = {name: locate for names, locate in _BY_NAMES.items() for name in names.split()}
USUAL_NAMES = {name: names.split()[0] for names in _BY_NAMES for name in names.split()}
YEAR_CLOSING = frozenset(name for names in _YEAR_CLOSING for name in names.split())
# Also numbers, weather, food or people's names: only their surroundings make them dates.
AMBIGUOUS = frozenset(
    [
        "五一",
        "五四",
        "六一",
        "七一",
        "八一",
        "十一",
        "雨水",
        "小雪",
        "大雪",
        "小满",
        "白露",
        "新年",
        "过年",
        "中元",
        "寒食",
    ]
)
