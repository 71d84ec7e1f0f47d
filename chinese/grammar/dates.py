"""Single days. Every public rule means a `Days`, unless its comment says otherwise."""

from chinese.grammar import days
from chinese.grammar.days import Days, from_today, part_of, within
from chinese.grammar.lengths import Length
from chinese.grammar.periods import (
    AGO_OR_HENCE,
    ANY_YEAR,
    DAY_OF_WEEK,
    LONG_PERIOD,
    MONTH,
    MONTH_NUMBER,
    NEAR_YEAR,
    OFFSET,
    SEASON,
    SOLAR,
    WEEK_RANGE,
    WHICH,
    full_year,
    of_a_year,
)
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
    ARABIC,
    GAP,
    NOT_COUNTING,
    NUM,
    NUMERALS,
    OF,
    ORDINAL,
    SPACE,
    WEEK,
    WEEKDAY,
    number,
)
from chinese.grammar.traditional import FESTIVAL_DATE, HOLIDAY, LUNAR_DATE

TODAY = from_today(0)
_MARKS = "-/.·"


def _written(year: int | None, month: int, day: int | None = None) -> Days:
    found = days.months(month) if day is None else within(days.months(month), days.monthday(day))
    return found if year is None else within(days.year(year), found)


def _in_digits(pattern: str, needs: str = _MARKS) -> Rule:
    """Reads groups of year, month and day, of which the year may be empty and the day absent."""
    return token(
        pattern,
        ARABIC,
        lambda year, *rest: _written(full_year(year) if year else None, *map(int, rest)),
        needs=needs,
    )


# Dates in digits.
_Y, _M, _D = "((?:19|2[01])[0-9]{2})", "(0?[1-9]|1[0-2])", "(0?[1-9]|[12][0-9]|3[01])"
_MM, _DD = "(0[1-9]|1[0-2])", "(0[1-9]|[12][0-9]|3[01])"
_BEFORE_A_TIME = before(
    "[日号] [上下中]午 早上 晚上 凌晨 .[0-9]{1,2}[:点] 提醒 那天 当天"
    " 我?[想要得]?(?:请.{0,3}[假天]|[休歇].{0,2}天|[调排]休|出差|加班|[事病年婚产丧]假) 的.?假 的班"
    " (?:[排上改]|安排)?[早中晚夜白]班 谁 的?[上下]班卡?[0-9] 的(?:[上下]班)?卡"
)
MONTH_AND_DAY_DIGITS = rf"{_M}[-/.]{_D}(?![0-9]|[/.][0-9])"
_MONTH_AND_DAY = _in_digits(f"(){MONTH_AND_DAY_DIGITS}")
_DIGIT_DATE = one_of(
    *(
        _in_digits(f"{_Y}{mark}([0-9]{{1,2}}){mark}([0-9]{{1,2}})(?![0-9])")
        for mark in [r"-", r"/", r"\.", r"·"]
    ),
    _in_digits(f"{_Y}[-/.]{_MM}[-/.]{_DD}(?=[0-9]{{2}}:)"),
    _in_digits(f"{_Y} {_M} {_D}(?![0-9])", needs=" "),
    seq(_in_digits(f"{_Y}{_MM}{_DD}(?![0-9])", needs="12"), NOT_COUNTING),
    token(
        rf"{_M}[-/]{_D}[-/]{_Y}(?![0-9])",
        ARABIC,
        lambda m, d, y: _written(int(y), int(m), int(d)),
        needs=_MARKS,
    ),
    token(
        rf"{_D}[-/.]{_M}[-/.]{_Y}(?![0-9])",
        ARABIC,
        lambda d, m, y: _written(int(y), int(m), int(d)),
        needs=_MARKS,
    ),
    _in_digits(f"([0-9]{{2}})[-/]{_MM}[-/]{_DD}(?![0-9-])"),
    seq(_in_digits(f"(){_MM}[-/]{_DD}(?![0-9])"), NOT_COUNTING),
    seq(ANY_YEAR, _MONTH_AND_DAY, not_before("月"), to=within),
    seq(not_before("[0-9]+-[0-9]+[日号]"), _MONTH_AND_DAY, _BEFORE_A_TIME),
    seq(before("[0-9]+/"), _MONTH_AND_DAY, before(r"[-~到至][0-9]+/")),
    seq(look("(?<=[-~到至])[0-9]+/"), _MONTH_AND_DAY),
    # The 1.5 of 请假1.5 is a length.
    seq(look(r"(?<=假)(?![0-9]\.5|[0-9]+-)"), _MONTH_AND_DAY, NOT_COUNTING, not_before("[-~到至点h]")),
    alone(_MONTH_AND_DAY),
)
DIGIT_MONTH = _in_digits(rf"{_Y}[-/.]{_M}(?![0-9]|[/.][0-9])")

# Single days.
NEAR_DAY = one_of(  # means a number of days from today
    words(
        {
            "今天 今日 本日 即日 今儿 今儿个 今个儿 今个 今朝 今门儿": 0,
            "明天 明日 明儿 明儿个 明个 明个儿 听日 明朝": 1,
            "昨天 昨日 昨儿 昨儿个 昨个 昨个儿 夜儿个 夜个儿 夜来个 寻日 琴日": -1,
        }
    ),
    seq(
        not_after("以之然最提目此"),
        words({"后天 后日 后儿 后儿个 后个儿": 2, "前天 前日 前儿个 前个儿": -2}),
        not_before("气(?!温) (?<=儿)[子童科歌媳女]"),
    ),
    token(
        "(大{1,4})([前后])(?:[天日]|儿个?)",
        "大",
        lambda run, side: (len(run) + 2) * (1 if side == "后" else -1),
    ),
)
_NO_CHARGE = "(?![面铺库]?(?:管理)?[租贷费])"
"""7号车位 is a place, but in 7号车位租金 the number is the day on which it is paid."""
NOT_A_LABEL = not_before(
    f"[楼线床馆厅桌位机口院栋球键码台窗池站] (?:[房店仓]|车位){_NO_CHARGE} 门(?!诊|面租) 车[厢间] 电[池梯] 选手 "
    "会议室 教室 文件 提醒(?![我他她大@]) 闹钟 "
    "插座 空调 设备 (?<=日)(?:游|[以之]?内|年化|均)"
)
DAY_NUMBER = one_of(
    seq(NUM, "日 号"), seq(number(1, 31), NOT_COUNTING, not_before("[点时:月年周]"))
)  # means a number
DAY_KIND = one_of(  # means a DayTest
    meaning(days.any_day, "天 日"),
    meaning(days.is_workday, maybe("个"), "工作日"),
    seq(maybe("个"), WEEKDAY, to=days.is_weekday),
)
_SAME_DAY = "今天 今日 这一天 这天"
DAY = one_of(
    seq(
        look("(?!(?<=[光发文])明日)"),
        NEAR_DAY,
        not_before("头条 (?<=明日)之[后子] 方舟 (?<=今个)[月星礼]"),
        look(f"(?<!明朝)|(?=[早上中下夜晚提叫喊{NUMERALS}]|\\Z)"),
        to=from_today,
    ),
    LUNAR_DATE,
    seq(words({"二月二": days.festival("龙抬头")}), not_before("[十号日]")),
    seq(MONTH, OF, seq(DAY_NUMBER, to=days.monthday), to=within),
    of_a_year(seq(number(13, 19), "月", NUM, "日 号", to=lambda month, day: _written(None, month, day))),
    seq(not_after("第路街弄巷道车厢排"), number(1, 31), "日 号", NOT_A_LABEL, to=days.monthday),
    seq(SOLAR, _DIGIT_DATE, maybe("日 号")),
    FESTIVAL_DATE,
    seq(
        one_of(LONG_PERIOD, WEEK_RANGE, HOLIDAY, meaning(days.current("month"), "月 月初 月底 月末")),
        OF,
        seq(ORDINAL, DAY_KIND, to=days.nth_day),
        to=part_of,
    ),
    DAY_OF_WEEK,
    seq(
        one_of(MONTH, seq(SEASON, look("(?<=季度)"))),
        "底 末 月底 月末 的月底",
        to=lambda outer: part_of(outer, days.sliced(-1, None)),
    ),
    meaning(part_of(days.current("month"), days.sliced(-1, None)), "月底 月末"),
    seq(NEAR_YEAR, OF, _SAME_DAY, to=lambda count: days.moved(TODAY, Length(months=12 * count))),
    seq(WHICH, "月", OF, _SAME_DAY, to=lambda count: days.moved(TODAY, Length(months=count))),
    seq(WHICH, WEEK, OF, _SAME_DAY, to=lambda count: days.moved(TODAY, Length(days=7 * count))),
    seq(WHICH, "工作日", to=lambda count: days.counted_from(TODAY, count, days.is_workday)),
    seq(
        number(1, 366),
        "个工作日",
        AGO_OR_HENCE,
        to=lambda n, sign: days.counted_from(TODAY, n * sign, days.is_workday),
    ),
    seq(OFFSET, maybe(seq(OF, _SAME_DAY)), to=lambda length: days.moved(TODAY, length)),
    alone(words({"前一天 上一天": -1, "后一天 下一天 第二天 次日 翌日": 1, "当天 当日": 0}), to=from_today),
)

# 3月3日（周二） and 明天（3月3日 周二） say one day twice; the first saying counts.
_ECHO = one_of(
    seq("(", DAY, maybe(seq(maybe(SPACE), WEEKDAY)), ")", to=lambda *_: True),
    seq(maybe(one_of(",", SPACE)), WEEKDAY, not_before("[到至]"), to=lambda _: True),
)
ECHOED_DAY = one_of(
    DAY,
    seq(not_before("[上下这本]*个?[周星礼]"), DAY, _ECHO, to=lambda day, _: day),
    seq(NEAR_DAY, MONTH_NUMBER, NUM, "日 号", to=lambda count, *_: from_today(count)),
    seq(DAY_OF_WEEK, "(", DAY, ")", to=lambda _, day: day),
    seq(DAY_OF_WEEK, GAP, before(".{1,2}月"), DAY, to=lambda _, day: day),
)
