"""Years, months, weeks and days. Every public rule means a `Days`, unless its comment says otherwise."""

from chinese.calendars import Unit
from chinese.festivals import AMBIGUOUS, FESTIVALS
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
    WEEKDAY_NAME,
    number,
)
from chinese.numerals import parse_number

TODAY = from_today(0)


def _full_year(digits: str) -> int | None:
    value = parse_number(digits)
    if value is None or len(digits) == 4:
        return value
    return value + (2000 if value < 50 else 1900)


def _written(year: int | None, month: int, day: int | None = None) -> Days:
    found = days.months(month) if day is None else within(days.months(month), days.monthday(day))
    return found if year is None else within(days.year(year), found)


def _in_digits(pattern: str) -> Rule:
    """Reads groups of year, month and day, of which the year may be empty and the day absent."""
    return token(
        pattern, ARABIC, lambda year, *rest: _written(_full_year(year) if year else None, *map(int, rest))
    )


# This one, the next, the one before last: a number of periods from now.
_WHICH = one_of(
    seq(not_after("晚早马网路"), token("(上{1,4})(?:一?个|一)?", "上", lambda ups: -len(ups))),
    seq(not_after("一"), token("(下{1,4})(?:一?个|一)?", "下", len)),
    token("(上{1,4}|下{1,4})一?个", "上下", lambda run: len(run) if run[0] == "下" else -len(run)),
    words({"这 这个 这一 这一个 本 今个": 0}),
    seq(look("(?<=[一查看算问])"), token("(下)(?=周[一二三四五六日天末])", "下", len)),
)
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
        seq(_WHICH, names, to=lambda count: from_today(count, unit)),
        seq(OFFSET, before(r"的?(?:[周星礼]|[0-9一二三四五六七八九十]{1,3}[月号日])"), "的", to=landing_in),
    )


# Years. The first three rules mean numbers.
_DIGIT = "[0-9零〇一二三四五六七八九]"
FOUR_DIGIT_YEAR = one_of(
    token(f"([12一二]{_DIGIT}{{3}})(?![0-9])", "12一二", _full_year),
    token("([二两]千(?:零[一二三四五六七八九十]{1,3})?)", "二两", parse_number),
)
_TWO_DIGIT_YEAR = token(f"({_DIGIT}{{2}})", NUMERALS, _full_year)
_NEAR_YEAR = one_of(
    words({"今年 本年 本年度 今年度": 0, "明年 来年": 1, "去年 旧年": -1, "大后年": 3, "大前年": -3}),
    seq(not_after("以之然最提目此"), words({"后年": 2, "前年": -2})),
    seq(_WHICH, "年 年度", not_before("纪 级 轻 会")),
)
_WRITTEN_YEAR = seq(maybe("公元"), FOUR_DIGIT_YEAR, "年 年度", to=days.year)
_SHORT_YEAR = seq(_TWO_DIGIT_YEAR, "年", to=days.year)
_ANY_YEAR = one_of(_WRITTEN_YEAR, _SHORT_YEAR, seq(_NEAR_YEAR, to=lambda count: from_today(count, "year")))
YEAR = one_of(
    _WRITTEN_YEAR,
    seq(_NEAR_YEAR, to=lambda count: from_today(count, "year")),
    seq(before("[089][0-9] [零〇六七八九][零〇一二三四五六七八九]"), _SHORT_YEAR, not_before("[了前后来]")),
    alone(_SHORT_YEAR),
)


def _of_a_year(inner: Rule) -> Rule:
    """`inner`, with or without a year before it."""
    return one_of(
        inner,
        seq(_NEAR_YEAR, GAP, inner, to=days.within_near_year),
        seq(one_of(_ANY_YEAR, _relative("year", "年")), GAP, inner, to=within),
    )


# Months, and longer parts of a year.
SOLAR = maybe("公历 阳历 新历 国历")
MONTH_NUMBER = one_of(seq(number(1, 12), "月 月份"), words({"元月 元月份": 1}))  # means a number
_NAMED_MONTH = seq(SOLAR, MONTH_NUMBER, to=days.months)
MONTH = one_of(
    _of_a_year(_NAMED_MONTH),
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
    _of_a_year(_PART_OF_YEAR),
    seq(_WHICH, "季度", to=lambda count: from_today(count, "quarter")),
    seq(YEAR, OF, _MONTH_OF_YEAR, not_before("[0-9一二三四五六七八九十]{1,2}(?![月点])"), to=within),
    seq(before("年[初底末]"), _MONTH_OF_YEAR, not_before("[一二三四五六七八九十]")),
)

# Weeks.
_RELATIVE_WEEK = _relative("week", WEEK)
_PERIOD = one_of(MONTH, SEASON, YEAR)
WEEK_RANGE = one_of(
    seq(_RELATIVE_WEEK, not_before("[年围边期岁] 杰伦")),
    seq(_PERIOD, OF, ORDINAL, maybe("个"), WEEK, to=lambda o, nth: part_of(o, days.nth_run(nth, 0, 7), True)),
)
_WEEKEND = part_of(days.current("week"), days.sliced(5, 7), is_range=True)
WEEKEND = one_of(
    seq(WEEK_RANGE, OF, "末 周末", to=lambda week: within(week, _WEEKEND)),
    seq(_PERIOD, OF, ORDINAL, maybe("个"), "周末", to=lambda o, n: part_of(o, days.nth_run(n, 5, 2), True)),
    meaning(_WEEKEND, "周末 周六日 周六周日"),
)
DAY_OF_WEEK = one_of(
    seq(WEEK_RANGE, one_of(WEEKDAY_NAME, seq(OF, WEEKDAY)), to=lambda week, n: within(week, days.weekday(n))),
    seq(WEEKDAY, to=days.weekday),
)

# Lunar dates. The first three rules mean numbers; a leap month is negative.
LUNAR = "农历 阴历 旧历"
_ONLY_LUNAR_MONTH = one_of(
    words({"正月": 1, "冬月": 11, "腊月": 12}), seq("闰", MONTH_NUMBER, to=lambda month: -month)
)
LUNAR_MONTH_NUMBER = one_of(_ONLY_LUNAR_MONTH, MONTH_NUMBER)
ONLY_LUNAR_DAY = one_of(
    seq("初", number(1, 10), NOT_COUNTING), seq(before("[廿卅]"), NUM, not_before("[日号]"))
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
    seq(words({"大年": 12}), number(23, 29)),
)


def _lunar(month: int, day: int | None = None) -> Days:
    return days.lunar(abs(month), day, leap=month < 0)


LUNAR_MONTH = one_of(
    _of_a_year(seq(one_of(seq(LUNAR, OF, LUNAR_MONTH_NUMBER), _ONLY_LUNAR_MONTH), to=_lunar)),
    seq(LUNAR, _ANY_YEAR, seq(LUNAR_MONTH_NUMBER, to=_lunar), to=within),
)
_LUNAR_DATE = one_of(
    _of_a_year(seq(LUNAR_MONTH_AND_DAY, to=lambda found: _lunar(*found))),
    seq(LUNAR, _ANY_YEAR, seq(LUNAR_MONTH_NUMBER, _LUNAR_DAY, to=_lunar), to=within),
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
_FESTIVAL_DATE = one_of(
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
    seq(_NEAR_YEAR, OF, _FESTIVAL, to=days.within_near_year),
    seq(_ANY_YEAR, OF, _FESTIVAL, to=within),
    alone(_FESTIVAL),
)

# Dates in digits.
_Y, _M, _D = "((?:19|2[01])[0-9]{2})", "(0?[1-9]|1[0-2])", "(0?[1-9]|[12][0-9]|3[01])"
_MM, _DD = "(0[1-9]|1[0-2])", "(0[1-9]|[12][0-9]|3[01])"
_BEFORE_A_TIME = before("[日号] [上下中]午 早上 晚上 凌晨 [ ][0-9]{1,2}[:点] 提醒 那天 当天")
_MONTH_AND_DAY = _in_digits(rf"(){_M}[-/.]{_D}(?![0-9]|[/.][0-9])")
_DIGIT_DATE = one_of(
    *(_in_digits(f"{_Y}{mark}([0-9]{{1,2}}){mark}([0-9]{{1,2}})(?![0-9])") for mark in r"- / \. ·".split()),
    _in_digits(f"{_Y}[-/.]{_MM}[-/.]{_DD}(?=[0-9]{{2}}:)"),
    _in_digits(f"{_Y} {_M} {_D}(?![0-9])"),
    seq(_in_digits(f"{_Y}{_MM}{_DD}(?![0-9])"), NOT_COUNTING),
    token(rf"{_M}[-/]{_D}[-/]{_Y}(?![0-9])", ARABIC, lambda m, d, y: _written(int(y), int(m), int(d))),
    token(rf"{_D}[-/.]{_M}[-/.]{_Y}(?![0-9])", ARABIC, lambda d, m, y: _written(int(y), int(m), int(d))),
    _in_digits(f"([0-9]{{2}})[-/]{_MM}[-/]{_DD}(?![0-9-])"),
    seq(_in_digits(f"(){_MM}[-/]{_DD}(?![0-9])"), NOT_COUNTING),
    seq(_ANY_YEAR, _MONTH_AND_DAY, not_before("月"), to=within),
    seq(not_before("[0-9]+-[0-9]+[日号]"), _MONTH_AND_DAY, _BEFORE_A_TIME),
    seq(before("[0-9]+/"), _MONTH_AND_DAY, before(r"[-~到至][0-9]+/")),
    seq(look("(?<=[-~到至])[0-9]+/"), _MONTH_AND_DAY),
    alone(_MONTH_AND_DAY),
)
DIGIT_MONTH = _in_digits(rf"{_Y}[-/.]{_M}(?![0-9]|[/.][0-9])")

# Single days.
NEAR_DAY = one_of(  # means a number of days from today
    words(
        {
            "今天 今日 本日 即日 今儿 今儿个 今个儿": 0,
            "明天 明日 明儿 明儿个 明个 明个儿 听日": 1,
            "昨天 昨日 昨儿 昨儿个 昨个 寻日 琴日": -1,
        }
    ),
    seq(
        not_after("以之然最提目此"),
        words({"后天 后日 后儿个": 2, "前天 前日 前儿个": -2}),
        not_before("气(?!温)"),
    ),
    token("(大{1,4})([前后])[天日]", "大", lambda run, side: (len(run) + 2) * (1 if side == "后" else -1)),
)
NOT_A_LABEL = not_before(
    "[楼线床房馆厅桌位机口院栋球键码台店仓窗池站] 门(?!诊) 车[厢间位] 电[池梯] 选手 会议室 教室 文件 提醒(?![我他她大@]) 闹钟 游 [以之]?内"
)
DAY_NUMBER = one_of(seq(NUM, "日 号"), seq(NUM, NOT_COUNTING, not_before("[点时:月年周]")))  # means a number
DAY_KIND = one_of(  # means a DayTest
    meaning(days.any_day, "天 日"),
    meaning(days.is_workday, maybe("个"), "工作日"),
    seq(maybe("个"), WEEKDAY, to=days.is_weekday),
)
_SAME_DAY = "今天 今日 这一天 这天"
DAY = one_of(
    seq(NEAR_DAY, not_before("头条 之后 之子 方舟"), to=from_today),
    _LUNAR_DATE,
    seq(MONTH, OF, seq(DAY_NUMBER, to=days.monthday), to=within),
    _of_a_year(seq(number(13, 19), "月", NUM, "日 号", to=lambda month, day: _written(None, month, day))),
    seq(not_after("第路街弄巷道"), number(1, 31), "日 号", NOT_A_LABEL, to=days.monthday),
    seq(SOLAR, _DIGIT_DATE, maybe("日 号")),
    DAY_OF_WEEK,
    _FESTIVAL_DATE,
    seq(
        one_of(_PERIOD, WEEK_RANGE, meaning(days.current("month"), "月")),
        OF,
        seq(ORDINAL, DAY_KIND, to=days.nth_day),
        to=part_of,
    ),
    seq(MONTH, "底 末 月底 月末 的月底", to=lambda month: part_of(month, days.sliced(-1, None))),
    meaning(part_of(days.current("month"), days.sliced(-1, None)), "月底 月末"),
    seq(_NEAR_YEAR, OF, _SAME_DAY, to=lambda count: days.moved(TODAY, Length(months=12 * count))),
    seq(_WHICH, "月", OF, _SAME_DAY, to=lambda count: days.moved(TODAY, Length(months=count))),
    seq(_WHICH, WEEK, OF, _SAME_DAY, to=lambda count: days.moved(TODAY, Length(days=7 * count))),
    seq(_WHICH, "工作日", to=lambda count: days.counted_from(TODAY, count, days.is_workday)),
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
)
