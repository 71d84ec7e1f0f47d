"""Lunar dates and festivals. Every public rule means a `Days`, unless a comment says otherwise."""

from chinese.festivals import AMBIGUOUS, DAYS_OFF, FESTIVALS, USUAL_NAMES
from chinese.grammar import days
from chinese.grammar.days import Days, within
from chinese.grammar.periods import ANY_YEAR, FOUR_DIGIT_YEAR, MONTH_NUMBER, NEAR_YEAR, OFFSET, of_a_year
from chinese.grammar.rules import (
    alone,
    before,
    look,
    maybe,
    meaning,
    not_before,
    one_of,
    seq,
    token,
    words,
)
from chinese.grammar.tokens import (
    NOT_COUNTING,
    NUM,
    NUMERALS,
    OF,
    number,
)
from chinese.numerals import parse_number

# Lunar dates. The first three rules mean numbers; a leap month is negative.
LUNAR = "农历 阴历 旧历"
_MONTH_NAME = words({"正月": 1, "冬月": 11, "腊月": 12})
_ONLY_LUNAR_MONTH = one_of(_MONTH_NAME, seq("闰", one_of(_MONTH_NAME, MONTH_NUMBER), to=lambda month: -month))
LUNAR_MONTH_NUMBER = one_of(_ONLY_LUNAR_MONTH, MONTH_NUMBER)
ONLY_LUNAR_DAY = one_of(
    seq(token("初(10|[1-9](?![0-9])|[一二三四五六七八九十])", "初", parse_number), NOT_COUNTING),
    seq(before("廿 卅"), NUM, not_before("[日号]")),
)
_LUNAR_DAY = seq(
    one_of(seq(maybe("初"), NUM, "日 号"), ONLY_LUNAR_DAY, seq(NUM, NOT_COUNTING)), not_before("点")
)
LUNAR_MONTH_AND_DAY = one_of(  # means (month, day)
    seq(LUNAR, OF, LUNAR_MONTH_NUMBER, _LUNAR_DAY),
    seq(_ONLY_LUNAR_MONTH, _LUNAR_DAY),
    seq(MONTH_NUMBER, before("初"), ONLY_LUNAR_DAY, not_before("点")),
    seq(MONTH_NUMBER, ONLY_LUNAR_DAY, look("(?<![0-9])"), not_before("点")),
    seq(words({"大年 年": 1}), before("初"), ONLY_LUNAR_DAY),
    seq("大年", number(11, 29), to=lambda day: (1 if day <= 20 else 12, day)),
)


def _lunar(month: int, day: int | None = None) -> Days:
    return days.lunar(abs(month), day, leap=month < 0)


LUNAR_MONTH = one_of(
    of_a_year(seq(one_of(seq(LUNAR, OF, LUNAR_MONTH_NUMBER), _ONLY_LUNAR_MONTH), to=_lunar)),
    seq(LUNAR, ANY_YEAR, seq(LUNAR_MONTH_NUMBER, to=_lunar), to=within),
)
LUNAR_DATE = one_of(
    of_a_year(seq(LUNAR_MONTH_AND_DAY, to=lambda found: _lunar(*found))),
    seq(LUNAR, ANY_YEAR, seq(LUNAR_MONTH_NUMBER, _LUNAR_DAY, to=_lunar), to=within),
    seq(LUNAR, number(1, 30), NOT_COUNTING, not_before("[月年]"), to=days.lunar_monthday),
    seq(LUNAR, ONLY_LUNAR_DAY, to=days.lunar_monthday),
    alone(before("初"), ONLY_LUNAR_DAY, to=days.lunar_monthday),
)

# Festivals. The first rule means a name.
FESTIVAL_NAME = seq(
    maybe(LUNAR),
    words({name: name for name in FESTIVALS}),
    not_before("快乐 好 歌 树 老人 礼物 上河图 粥 饭 联欢 晚会 [点个月号日分块岁]"),
)
_FESTIVAL = seq(FESTIVAL_NAME, to=days.festival)
FESTIVAL_DATE = one_of(
    seq(FESTIVAL_NAME, to=lambda name: None if name in AMBIGUOUS else days.festival(name)),
    seq(
        not_before("[雨小大白]"),
        _FESTIVAL,
        before("假期 长假 小长假 放假 期间 黄金周 [前后] 的?早上 的?[上下中]午 的?晚上"),
    ),
    seq(_FESTIVAL, before("那天 当天 是哪 是几 是什么时候")),
    seq(before("五一 六一"), _FESTIVAL, not_before(f"[{NUMERALS}] 广场 路 大道")),
    seq(
        FOUR_DIGIT_YEAR,
        maybe("年"),
        OF,
        words({"除夕 除夕夜": days.festival("除夕")}),
        to=lambda year, eve: within(days.year(year - 1), eve),
    ),
    seq(
        before("[^雨小大白十]"), FOUR_DIGIT_YEAR, _FESTIVAL, to=lambda year, day: within(days.year(year), day)
    ),
    seq(NEAR_YEAR, OF, _FESTIVAL, to=days.within_near_year),
    seq(ANY_YEAR, OF, _FESTIVAL, to=within),
    seq(
        OFFSET,
        look("(?<=年[前后])|(?<=年[以之][前后])"),
        OF,
        _FESTIVAL,
        to=lambda length, day: days.within_near_year(int(length.months) // 12, day),
    ),
    seq(words({"上个 上一个 上次": -1, "下个 下一个 下次": 1}), _FESTIVAL, to=days.adjacent),
    alone(_FESTIVAL),
)
HOLIDAY = of_a_year(
    seq(
        words({name: days.holiday(name) for name, usual in USUAL_NAMES.items() if usual in DAYS_OFF}),
        one_of("期间 放假期间 放假那几天 那几天", seq("假期 长假 小长假 黄金周 七天", maybe("期间 里"))),
    )
)
# Every school has its own dates.
SCHOOL_HOLIDAY = meaning(Days(days.unknown), maybe("放"), "寒假 暑假 寒暑假", maybe("期间 里 的时候"))
