"""The days of a repeat: 每周一三五, 每月最后一个工作日, 每年中秋. Each rule means part of a `Said`."""

from chinese.festivals import USUAL_NAMES
from chinese.grammar.lengths import WHOLE_DAYS, Length
from chinese.grammar.periods import (
    MONTH_NUMBER,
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
    words,
)
from chinese.grammar.schedules import Said
from chinese.grammar.selections import (
    A_CLOCK_FOLLOWS,
    DAYS_OF_A_KIND,
    ENDING,
    ENDINGS,
    EVERY,
    IN_A_MONTH,
    IN_A_YEAR,
    LUNAR_DAYS,
    MONTHDAYS,
    NTH,
    ODD_OR_EVEN,
    WEEKDAYS,
    merge,
    merged,
)
from chinese.grammar.tokens import (
    GAP,
    OF,
    WEEK,
    number,
)
from chinese.grammar.traditional import (
    FESTIVAL_NAME,
    LUNAR,
)

_LONGEST_CYCLE = 3660  # days


def _cycle(length: Length, skipping: bool) -> Said | None:
    if length.seconds or not length.roughly or (length.months and length.days):
        return None
    if length.months:
        years, months = divmod(int(length.months), 12)
        return {"unit": "month", "every": int(length.months)} if months else {"unit": "year", "every": years}
    count = int(length.days)
    if count > _LONGEST_CYCLE:
        return None
    if skipping:
        return (
            {"unit": "day", "every": 2}
            if count == 1
            else {"unit": "day", "every": count, "or_every": count + 1}
        )
    return {"unit": "day", "every": count}


# What follows the length in 三天一次 and 两小时一趟.
EACH_TIME = "一次 1次 一回 一趟 一遍 一轮"
_SKIP = "每隔 每间隔 隔"


def _every(unit: str, names: str) -> Rule:
    counted = seq(one_of("每 每过", _SKIP), WHOLE_DAYS, to=lambda length: _cycle(length, False))
    return one_of(
        meaning({"unit": unit}, EVERY, names),
        seq(before("每"), counted, to=lambda said: said if said["unit"] == unit else None),
    )


_ODD_WEEKS = {"unit": "week", "every": 2, "odd_week": True}
_WEEKS = one_of(
    meaning({"unit": "week"}, EVERY, WEEK),
    meaning({"unit": "week", "every": 2, "or_every": 1}, "每隔", "一 1 一个 1个", WEEK),
    meaning({"unit": "week", "every": 2}, "隔周 每隔周 每双周 隔个周 隔星期 隔个星期 隔礼拜 隔个礼拜"),
    # Without a second 周, 账单周五 would be an odd week's Friday.
    meaning(_ODD_WEEKS, maybe("每逢 逢"), "单周 双周 单数周 双数周", before("的?[周星礼]")),
    meaning(_ODD_WEEKS, "每单周 每个单周 每个双周 逢单周 逢双周 每逢单周 每逢双周"),
    seq(
        number(1, 52),
        maybe("个"),
        WEEK,
        "一次 1次",
        GAP,
        before("[周星礼]"),
        to=lambda count: {"unit": "week", "every": count},
    ),
    seq("每 每隔 每过", number(1, 520), maybe("个"), WEEK, to=lambda count: {"unit": "week", "every": count}),
)
_MONTHS = one_of(
    _every("month", "月"),
    meaning({"unit": "month"}, "月月", not_before("[红舒]")),
    meaning({"unit": "month", "every": 3}, EVERY, "季度"),
)
_YEARS = one_of(_every("year", "年"), meaning({"unit": "year"}, "年年", not_before("有 岁")))
_DAILY = one_of(
    meaning(
        {"unit": "day"},
        "每天 每日 每一天 天天 日日 见天 见天儿",
        not_before("夜夜 向上 酷跑 新闻 快报 坚果 优鲜 邮报"),
    ),
    seq(_SKIP, before("[^周星礼]{1,5}[天日]"), WHOLE_DAYS, to=lambda length: _cycle(length, True)),
    meaning({"unit": "day", "every": 2}, "每隔天 隔日 一天隔一天"),
    meaning({"unit": "day", "every": 2}, "隔天", before("一[次回]")),
    _every("day", "天"),
)

_QUARTERLY = seq(
    EVERY,
    "季度",
    OF,
    one_of(IN_A_MONTH, seq("首月 第一个月", OF, IN_A_MONTH)),
    to=lambda day: {
        "unit": "year",
        "months": (3, 6, 9, 12) if day.get("nth", day.get("monthdays", (1,))[0]) < 0 else (1, 4, 7, 10),
        **day,
    },
)
_MONTHLY = meaning({"unit": "month"}, EVERY, "月")
WHICH_DAYS = one_of(
    merged(_WEEKS, one_of(WEEKDAYS, seq(OF, WEEK, WEEKDAYS), seq(OF, NTH))),
    merged(one_of(meaning({}, EVERY), meaning({}, "每天 每周", OF)), DAYS_OF_A_KIND, maybe(seq(OF, "每天"))),
    merged(not_after("是个"), DAYS_OF_A_KIND, not_before("[程志报历期]"), maybe(seq(OF, "每天"))),
    # In 定一个工作日六点半的闹钟, the 个 counts alarms.
    seq(look("(?<=个)(?<![0-9二两三四五六七八九十几]个)(?<![第后]一个)"), DAYS_OF_A_KIND, A_CLOCK_FOLLOWS),
    seq(one_of(EVERY, "每月 每个月"), ODD_OR_EVEN),
    seq(not_after("递订运账工流的"), ODD_OR_EVEN, A_CLOCK_FOLLOWS),
    alone(ODD_OR_EVEN),
    seq(maybe("每月 每个月"), ENDINGS),
    seq(
        "每月逢 每个月逢",
        one_of(ENDING, number(1, 9)),
        maybe("的日子"),
        not_before("[点号]"),
        to=lambda digit: {"endings": (digit,)},
    ),
    merged(
        EVERY,
        words(
            {
                "单月": {"unit": "year", "months": (1, 3, 5, 7, 9, 11)},
                "双月": {"unit": "year", "months": (2, 4, 6, 8, 10, 12)},
            }
        ),
        OF,
        IN_A_MONTH,
    ),
    meaning(
        {"unit": "month", "lunar": True, "monthdays": (1, 15)},
        "初一十五 初一、十五 初一和十五",
        A_CLOCK_FOLLOWS,
    ),
    seq(before("一三五 二四六"), WEEKDAYS, A_CLOCK_FOLLOWS, to=lambda said: {"unit": "week", **said}),
    meaning({"only": "workdays"}, "平日 周间", A_CLOCK_FOLLOWS),
    seq(
        LUNAR,
        ENDINGS,
        to=lambda said: {
            "unit": "month",
            "lunar": True,
            "monthdays": tuple(day for day in range(1, 31) if day % 10 in said["endings"]),
        },
    ),
    merged(meaning({"unit": "month"}, "每逢 逢 每到"), before("[^月点]{1,9}号 月[底末初]"), MONTHDAYS),
    merged(_MONTHLY, OF, one_of(seq(LUNAR, LUNAR_DAYS), seq(before("初[一二三四五六七八九十]"), LUNAR_DAYS))),
    merged(LUNAR, _MONTHLY, OF, LUNAR_DAYS),
    merged(
        meaning({"unit": "month"}, "每逢 逢"), one_of(seq(LUNAR, LUNAR_DAYS), seq(before("初"), LUNAR_DAYS))
    ),
    _QUARTERLY,
    merged(_MONTHS, maybe(seq(OF, IN_A_MONTH))),
    merged(_YEARS, maybe(seq(OF, IN_A_YEAR))),
    seq(
        LUNAR,
        _YEARS,
        OF,
        MONTH_NUMBER,
        LUNAR_DAYS,
        to=lambda years, m, days: merge(years, days, {"months": (m,)}),
    ),
    seq("每逢 每个 每到", FESTIVAL_NAME, to=lambda name: {"unit": "year", "festival": USUAL_NAMES[name]}),
    _WEEKS,
    _DAILY,
    seq(WHOLE_DAYS, before(f"{EACH_TIME} 一[换交]"), to=lambda length: _cycle(length, False)),
)
# Without 每, 周一到周五 is a repeat only if a time follows, and 周一和周三 is two days.
UNMARKED_WEEKDAYS = seq(
    maybe("每天"),
    WEEK,
    WEEKDAYS,
    maybe(seq(GAP, "每天")),
    to=lambda said: {"unit": "week", **said} if len(said["weekdays"]) > 2 else None,
)
