"""Years, months and weeks. Every public rule means a `Days`, unless its comment says otherwise."""

from chinese.calendars import Unit
from chinese.grammar import days
from chinese.grammar.days import Days, from_today, part_of, within
from chinese.grammar.lengths import WHOLE_DAYS, Length
from chinese.grammar.rules import (
    Rule,
    alone,
    before,
    look,
    maybe,
    meaning,
    not_after,
    not_before,
    one_of,
    seq,
    token,
    words,
)
from chinese.grammar.tokens import (
    GAP,
    NUMERALS,
    OF,
    ORDINAL,
    WEEK,
    WEEKDAY,
    WEEKDAY_NAME,
    number,
)
from chinese.numerals import parse_number


def full_year(digits: str) -> int | None:
    value = parse_number(digits)
    if value is None or len(digits) == 4:
        return value
    return value + (2000 if value < 50 else 1900)


# This one, the next, the one before last: a number of periods from now.
# The 下 of 提醒一下周五 and the 上 of 晚上周会 belong to the word before.
WHICH = one_of(
    seq(not_after("晚早马网路线碰撞遇赶"), token("(上{1,4})(?:一?个|一)?", "上", lambda ups: -len(ups))),
    seq(look("(?<![一以])|(?<=[周期拜]一)"), token("(下{1,4})(?:一?个|一)?", "下", len)),
    words({"上个 上一个": -1, "下个 下一个": 1}),
    words({"这 这个 这一 这一个 本 今个": 0}),
)
# In a sentence these count from some other time; with nothing around them, from now.
_ADJACENT = words({"前一 前一个": -1, "后一 后一个 次 翌": 1, "当": 0})
AGO_OR_HENCE = one_of(
    words({"后 以后 之后 过后": 1, "以前 之前": -1}), seq(words({"前": -1}), not_before("往 台 面 端"))
)
OFFSET = one_of(seq(WHOLE_DAYS, AGO_OR_HENCE, to=Length.times))  # means a signed Length


def _relative(unit: Unit, names: str) -> Rule:
    def landing_in(length: Length) -> Days | None:
        """两周后的周三 and 三个月后的5号 name the period in which the offset lands."""
        count = length.days / 7 if unit == "week" else length.months / (12 if unit == "year" else 1)
        return from_today(int(count), unit) if count and count == int(count) else None

    return one_of(
        seq(
            one_of(WHICH, seq(look("^"), _ADJACENT, before(r".{1,2}\Z"))),
            names,
            to=lambda count: from_today(count, unit),
        ),
        seq(OFFSET, before(r"的?(?:[周星礼]|[0-9一二三四五六七八九十]{1,3}[月号日])"), "的", to=landing_in),
    )


# Years. The first three rules mean numbers.
_DIGIT = "[0-9零〇一二三四五六七八九]"
FOUR_DIGIT_YEAR = one_of(
    token(f"([12一二]{_DIGIT}{{3}})(?![0-9])", "12一二", full_year),
    token("([二两]千(?:零[一二三四五六七八九十]{1,3})?)", "二两", parse_number),
)
_TWO_DIGIT_YEAR = token(f"({_DIGIT}{{2}})", NUMERALS, full_year)
NEAR_YEAR = one_of(
    words({"今年 本年 本年度 今年度": 0, "明年 来年": 1, "去年 旧年": -1, "大后年": 3, "大前年": -3}),
    seq(not_after("以之然最提目此"), words({"后年": 2, "前年": -2})),
    seq(WHICH, "年 年度", not_before("纪 级 轻 会")),
)
_WRITTEN_YEAR = seq(maybe("公元"), FOUR_DIGIT_YEAR, "年 年度", to=days.year)
_SHORT_YEAR = seq(_TWO_DIGIT_YEAR, "年", to=days.year)
# 20266年3月5日 must not pass for the next 3月5日. The calendar has no year 0, so it refuses the date.
_MISTYPED_YEAR = seq(
    token("([0-9]{3,6})", "0123456789", int),
    "年",
    before("[0-9一二三四五六七八九十正冬腊]{1,2}月"),
    to=lambda _: days.year(0),
)
ANY_YEAR = one_of(
    _WRITTEN_YEAR, _SHORT_YEAR, _MISTYPED_YEAR, seq(NEAR_YEAR, to=lambda count: from_today(count, "year"))
)
YEAR = one_of(
    _WRITTEN_YEAR,
    seq(NEAR_YEAR, to=lambda count: from_today(count, "year")),
    seq(before("[089][0-9] [零〇六七八九][零〇一二三四五六七八九]"), _SHORT_YEAR, not_before("[了前后来]")),
    alone(_SHORT_YEAR),
    alone(_ADJACENT, "年", to=lambda count: from_today(count, "year")),
)


def of_a_year(inner: Rule) -> Rule:
    """`inner`, with or without a year before it."""
    return one_of(
        inner,
        seq(NEAR_YEAR, GAP, inner, to=days.within_near_year),
        seq(one_of(ANY_YEAR, _relative("year", "年")), GAP, inner, to=within),
    )


# Months, and longer parts of a year.
SOLAR = maybe("公历 阳历 新历 国历")
MONTH_NUMBER = one_of(seq(number(1, 12), "月 月份"), words({"元月 元月份": 1}))  # means a number
_NAMED_MONTH = seq(SOLAR, MONTH_NUMBER, not_before("(?<=五月)天(?!气)"), to=days.months)
MONTH = one_of(
    of_a_year(_NAMED_MONTH),
    seq(_relative("month", "月 月份"), not_before("[亮球饼光]")),
    meaning(from_today(0, "month"), "当月 今月"),
)
_QUARTER_NUMBER = one_of(
    seq(maybe("第"), number(1, 4), "季度"),
    seq("第", number(1, 4), "个季度"),
    words({"首季度": 1, "最后一个季度": 4}),
    token("q([1-4])(?![0-9a-z])", "q", int),
)
_PART_OF_YEAR = one_of(
    seq(_QUARTER_NUMBER, to=lambda quarter: days.months(quarter * 3 - 2, 3)),
    words({"上半年": days.months(1, 6), "下半年": days.months(7, 6)}),
)
_MONTH_OF_YEAR = one_of(
    words(
        {"初 年初": days.months(1), "底 末 年底 年末 年终 年尾": days.months(12), "年中": days.months(6, 2)}
    ),
    seq(ORDINAL, "个月", to=lambda nth: days.months(nth if nth > 0 else 13 + nth)),
    seq("前 头", number(1, 12), "个月", to=lambda count: days.months(1, count)),
    seq("后 最后", number(1, 12), "个月", to=lambda count: days.months(13 - count, count)),
    seq("前", number(1, 4), "季度 个季度", to=lambda count: days.months(1, count * 3)),
    meaning(days.months(1, 12), "全年"),
)
SEASON = one_of(
    of_a_year(_PART_OF_YEAR),
    seq(WHICH, "季度", to=lambda count: from_today(count, "quarter")),
    seq(YEAR, OF, _MONTH_OF_YEAR, not_before("[0-9一二三四五六七八九十]{1,2}(?![月点])"), to=within),
    seq(before("年[初中底末]"), _MONTH_OF_YEAR, not_before("[一二三四五六七八九十]")),
)

# Weeks.
_RELATIVE_WEEK = _relative("week", WEEK)
LONG_PERIOD = one_of(MONTH, SEASON, YEAR)
WEEK_RANGE = one_of(
    seq(_RELATIVE_WEEK, not_before("[年围边期岁] 杰伦")),
    seq(
        LONG_PERIOD,
        OF,
        ORDINAL,
        maybe("个"),
        WEEK,
        to=lambda o, nth: part_of(o, days.nth_run(nth, 0, 7), True),
    ),
)
_WEEKEND = part_of(days.current("week"), days.sliced(5, 7), is_range=True)
WEEKEND = one_of(
    seq(WEEK_RANGE, OF, "末 周末", to=lambda week: within(week, _WEEKEND)),
    seq(
        LONG_PERIOD, OF, ORDINAL, maybe("个"), "周末", to=lambda o, n: part_of(o, days.nth_run(n, 5, 2), True)
    ),
    meaning(_WEEKEND, "周末 周六日 周六周日 双休日"),
)
DAY_OF_WEEK = one_of(
    seq(WEEK_RANGE, one_of(WEEKDAY_NAME, seq(OF, WEEKDAY)), to=lambda week, n: within(week, days.weekday(n))),
    seq(WEEKDAY, to=days.weekday),
)
