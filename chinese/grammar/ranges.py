"""Runs of days, and days that are counted from other days. Every public rule means a `Days`."""

from datetime import date

from chinese.calendars import DAY as ONE_DAY
from chinese.calendars import Span
from chinese.grammar import days
from chinese.grammar.dates import DAY_KIND, DIGIT_MONTH, ECHOED_DAY, TODAY
from chinese.grammar.days import Days, around_today, between, part_of, sliced, within
from chinese.grammar.lengths import WHOLE_DAYS, Length
from chinese.grammar.periods import (
    AGO_OR_HENCE,
    FOUR_DIGIT_YEAR,
    MONTH,
    MONTH_NUMBER,
    OFFSET,
    SEASON,
    WEEK_RANGE,
    WEEKEND,
    YEAR,
)
from chinese.grammar.rules import alone, before, maybe, meaning, not_after, not_before, one_of, seq, words
from chinese.grammar.setting import Setting
from chinese.grammar.tokens import NOT_COUNTING, OF, TO, WEEKDAY_NAME, number
from chinese.grammar.traditional import HOLIDAY, LUNAR_MONTH

_NOW = Length()


def _last(length: Length, *, vague: bool = False) -> Days:
    """Today is one of them."""
    return around_today(Length(-length.months, 1 - length.days), _NOW, vague=vague)


def _coming(length: Length, *, vague: bool = False) -> Days:
    return around_today(Length(days=1), length, vague=vague)


def _these(length: Length, *, vague: bool = False) -> Days:
    """这三天 starts or ends today."""
    ahead = around_today(_NOW, Length(length.months, length.days - 1))

    def locate(base: date, setting: Setting) -> Span | None:
        return (_last(length) if setting.prefer == "past" else ahead).locate(base, setting)

    return Days(locate, is_range=True, vague=vague)


def _before_today(length: Length) -> Days:
    return around_today(length.times(-1), Length(days=-1))


def _up_to_today(start: Days) -> Days:
    def locate(_: date, setting: Setting) -> Span:
        first = start.nearest(setting.today, "past", setting).first
        return Span(min(first, setting.today), setting.today)

    return Days(locate, is_range=True)


def _lunar_range(month: Days, first: int, last: int) -> Days:
    return part_of(
        month, lambda span, _: Span(*(span.first + ONE_DAY * (n - 1) for n in (first, last))), True
    )


def _years(first: int, count: int) -> Days:
    return between(days.year(first), days.year(first + count - 1))


_WEEK_LONG = Length(days=7)
_SOME_DAYS = seq(WHOLE_DAYS, to=lambda length: length if length.roughly else None)
_INSIDE = "内 以内 之内"
_AROUND_TODAY = one_of(
    seq("最近 最近的 近 过去 过去的 最近这", _SOME_DAYS, maybe("来 以来 内"), to=_last),
    seq(_SOME_DAYS, "来 以来", not_before("[一个]"), to=_last),
    seq("未来 未来的 接下来 接下来的 今后 往后 之后的 随后", _SOME_DAYS, maybe(_INSIDE), to=_coming),
    seq("这", not_before("一[天周年个]"), _SOME_DAYS, to=_these),
    seq(not_after("提以之目的"), "前", not_before("一天"), _SOME_DAYS, to=_before_today),
    seq(not_after("推延然最以之往顺的"), "后", not_before("一天"), _SOME_DAYS, to=_coming),
    seq(
        number(1, 366),
        "个工作日",
        _INSIDE,
        to=lambda count: between(TODAY, days.counted_from(TODAY, count, days.is_workday)),
    ),
    seq(_SOME_DAYS, _INSIDE, to=lambda length: around_today(_NOW, length)),
    meaning(_last(_WEEK_LONG, vague=True), "最近几天 近几天 过去几天 前几天 最近这几天 近几日 最近一段时间"),
    meaning(
        _last(_WEEK_LONG, vague=True),
        not_after("离"),
        "最近 近期 近来 近日",
        not_before("的(?![账帐消花支收记新天])"),
    ),
    meaning(_coming(_WEEK_LONG, vague=True), "未来几天 接下来几天 接下来的几天 今后几天 后几天"),
    meaning(_these(_WEEK_LONG, vague=True), "这几天 这些天"),
    words(
        {
            "今明两天 今明天": around_today(_NOW, Length(days=1)),
            "明后天 明后两天": around_today(Length(days=1), Length(days=2)),
        }
    ),
)

_PART_OF_MONTH = words(
    {
        "上旬 初 月初": sliced(0, 10),
        "中旬 月中": sliced(10, 20),
        "下旬": sliced(20, None),
        "上半月 上半个月": sliced(0, 15),
        "下半月 下半个月": sliced(15, None),
    }
)
_EDGE = one_of(
    seq("前 头", number(2, 366), "天", to=lambda count: sliced(0, count)),
    seq("最后", number(2, 366), "天", to=lambda count: sliced(-count, None)),
)
_CENTURY = one_of(  # means its first year
    seq(number(11, 30), "世纪", to=lambda century: (century - 1) * 100),
    words({"上世纪 上个世纪": 1900, "本世纪 这个世纪": 2000}),
)
_ERA = one_of(
    seq(_CENTURY, to=lambda first: _years(first, 100)),
    seq(
        maybe(_CENTURY, 1900),
        OF,
        number(0, 90),
        "年代",
        to=lambda first, ten: None if ten % 10 else _years(first + ten, 10),
    ),
    seq(FOUR_DIGIT_YEAR, "年代", to=lambda first: _years(first, 10)),
)
_PERIOD = one_of(
    _ERA,
    HOLIDAY,
    LUNAR_MONTH,
    MONTH,
    SEASON,
    YEAR,
    WEEKEND,
    WEEK_RANGE,
    seq(MONTH, OF, _PART_OF_MONTH, to=lambda month, part: part_of(month, part, True)),
    seq(
        before("月[初中] [上下]半个?月"),
        _PART_OF_MONTH,
        to=lambda part: part_of(days.current("month"), part, True),
    ),
    seq(one_of(MONTH, SEASON, YEAR, HOLIDAY), OF, _EDGE, to=lambda outer, part: part_of(outer, part, True)),
    seq(DIGIT_MONTH, before("月"), "月 月份"),
    alone(DIGIT_MONTH),
)

_SIDE = seq(OF, one_of(AGO_OR_HENCE, words({"往后 再过": 1, "往前": -1})), OF)
_COUNTED_DAY = one_of(
    seq(ECHOED_DAY, _SIDE, WHOLE_DAYS, to=lambda day, sign, length: days.moved(day, length.times(sign))),
    seq(ECHOED_DAY, maybe("的 起 开始"), OFFSET, to=days.moved),
    seq(
        one_of(ECHOED_DAY, _PERIOD),
        _SIDE,
        one_of(seq("第", number(1, 366)), seq(number(1, 366), before("个工作日"))),
        DAY_KIND,
        to=lambda start, sign, nth, test: days.counted_from(start, sign * nth, test),
    ),
    seq(
        ECHOED_DAY,
        OF,
        words({"前夕 前夜": -1, "次日 第二天": 1}),
        to=lambda day, n: days.moved(day, Length(days=n)),
    ),
)
# 过三天, but not 超过三天 or 去过三天.
IN = one_of(
    "再过 再等 再有", seq(not_after("超不经错度难去来看睡用住学做玩通吃等跑活熬待呆停歇有走练放"), "过")
)
ONE_DAY_NAMED = one_of(
    ECHOED_DAY,
    _COUNTED_DAY,
    seq(IN, WHOLE_DAYS, maybe("后 以后 之后"), to=lambda length: days.moved(TODAY, length)),
)

# A到B, where either end may leave out what the other says: 3到5月, 4月12-19日, 周一到五.
_BARE_YEAR = seq(FOUR_DIGIT_YEAR, to=days.year)
_BARE_MONTH = seq(not_before("一直"), number(1, 12), to=days.months)
_END = one_of(ONE_DAY_NAMED, _PERIOD, seq(DIGIT_MONTH, NOT_COUNTING))
_A_TO_B = one_of(
    seq(_END, TO, _END, to=between),
    seq(meaning(TODAY, "现在"), TO, _END, to=between),
    seq(
        before("[上下这本]*个?[周星礼]"),
        ONE_DAY_NAMED,
        TO,
        seq(WEEKDAY_NAME, to=days.weekday),
        not_before("[点楼]"),
        to=between,
    ),
    seq(_BARE_YEAR, TO, before("[0-9零〇一二三四五六七八九]+年"), _END, to=between),
    seq(DIGIT_MONTH, TO, _BARE_YEAR, to=between),
    alone(_BARE_YEAR, TO, _BARE_YEAR, to=between),
    seq(
        one_of(_BARE_MONTH, seq(YEAR, _BARE_MONTH, to=within)),
        TO,
        seq(MONTH_NUMBER, to=days.months),
        to=between,
    ),
    seq(
        not_before("一直"),
        seq(number(1, 31), to=days.monthday),
        TO,
        before("[^月]{1,3}号"),
        ONE_DAY_NAMED,
        to=between,
    ),
    seq(
        LUNAR_MONTH, maybe("初"), number(1, 29), TO, maybe("初"), number(2, 29), NOT_COUNTING, to=_lunar_range
    ),
)
SPELLED_RANGE = one_of(seq(maybe("从 自 自从"), _A_TO_B, maybe("止 为止 之间 期间")))
RANGE = one_of(
    SPELLED_RANGE,
    seq(maybe("从 自 自从"), _END, "以来 至今 到现在 到目前 迄今", maybe("为止"), to=_up_to_today),
    seq(_END, "和 与", _END, "之间", to=between),
    seq(
        maybe("从"),
        ONE_DAY_NAMED,
        "起 开始",
        OF,
        _SOME_DAYS,
        maybe(_INSIDE),
        to=lambda day, length: part_of(
            day, lambda s, _: Span(s.first, length.after(s.first) - ONE_DAY), True
        ),
    ),
    _PERIOD,
    _AROUND_TODAY,
)
DAYS = one_of(ONE_DAY_NAMED, RANGE)
