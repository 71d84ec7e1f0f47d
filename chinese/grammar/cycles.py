"""The days of a repeat: 每周一三五, 每月最后一个工作日, 每年中秋. Each rule means part of a `Said`."""

from collections.abc import Iterable

from chinese.festivals import USUAL_NAMES
from chinese.grammar.dates import DAY_NUMBER, MONTH_AND_DAY_DIGITS, NOT_A_LABEL
from chinese.grammar.lengths import WHOLE_DAYS, Length
from chinese.grammar.periods import (
    MONTH_NUMBER,
    SOLAR,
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
    several,
    token,
    words,
)
from chinese.grammar.schedules import Said
from chinese.grammar.tokens import (
    AND,
    ARABIC,
    GAP,
    NOT_COUNTING,
    OF,
    ORDINAL,
    TO,
    WEEK,
    WEEKDAY,
    WEEKDAY_NAME,
    number,
)
from chinese.grammar.traditional import (
    FESTIVAL_NAME,
    LUNAR,
    LUNAR_MONTH_AND_DAY,
    ONLY_LUNAR_DAY,
)

_LONGEST_CYCLE = 3660  # days


def merge(*pieces: Said | None) -> Said:
    """A later piece overrides an earlier one, but what they leave out adds up."""
    said: Said = {}
    for piece in filter(None, pieces):
        for name, value in piece.items():
            said[name] = said.get(name, ()) + value if name.startswith("not_") else value
    return said


def merged(*parts: Rule | str) -> Rule:
    return seq(*parts, to=merge)


def _ordered(groups: Iterable[Iterable[int]]) -> tuple[int, ...]:
    return tuple(sorted({each for group in groups for each in group}, key=lambda each: (each < 0, each)))


def _weekday_run(first: int, last: int | None) -> list[int]:
    return [(first + step) % 7 for step in range(1 if last is None else (last - first) % 7 + 1)]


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


def _annual(month: int, day: int) -> Said:
    return {"months": (month,), "monthdays": (day,)}


# How often.
EVERY = one_of("每 每个 每一 每一个 每逢 每到 逢 个个")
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
        "每天 每日 每一天 天天 日日 见天",
        not_before("夜夜 向上 酷跑 新闻 快报 坚果 优鲜 邮报"),
    ),
    seq(_SKIP, before("[^周星礼]{1,5}[天日]"), WHOLE_DAYS, to=lambda length: _cycle(length, True)),
    meaning({"unit": "day", "every": 2}, "每隔天 隔日"),
    _every("day", "天"),
)

# Which days.
_AGAIN = maybe(seq(maybe(EVERY), WEEK))
_TO_WEEKDAY = maybe(seq(TO, _AGAIN, WEEKDAY_NAME))
_WEEKEND = meaning([5, 6], "周末")
_FIRST_WEEKDAYS = one_of(seq(WEEKDAY_NAME, _TO_WEEKDAY, to=_weekday_run), meaning([5, 6], "末"))
_MORE_WEEKDAYS = one_of(
    seq(
        _AGAIN,
        WEEKDAY_NAME,
        not_before("[点:] 十[^点一二]"),
        _TO_WEEKDAY,
        to=_weekday_run,
    ),
    _WEEKEND,
)
# What follows the 周 of 周一三五, 周一到周五 or 周二和周四.
WEEKDAYS = one_of(
    seq(
        several(_FIRST_WEEKDAYS, maybe(AND), most=7, then=_MORE_WEEKDAYS),
        to=lambda runs: {"weekdays": _ordered(runs)},
    ),
    words({"135": {"weekdays": (0, 2, 4)}, "246": {"weekdays": (1, 3, 5)}}),
)
_KIND_OF_DAY = words(
    {
        "工作日 上班日 法定工作日 上学日 返工日 上班的日子 上学的日子 上课的日子": {"only": "workdays"},
        "休息日 非工作日 休息的日子 不上班的日子 不上学的日子 放假的日子": {"only": "days_off"},
    }
)
# Exchanges stay shut on a weekend that is worked.
_DAYS_OF_A_KIND = one_of(
    _KIND_OF_DAY, meaning({"unit": "week", "weekdays": (0, 1, 2, 3, 4), "only": "workdays"}, "交易日")
)
_ODD_OR_EVEN = words(
    {
        "单号 单日 单数日 单日子": {"endings": (1, 3, 5, 7, 9)},
        "双号 双日 双数日 双日子": {"endings": (0, 2, 4, 6, 8)},
    }
)
_ENDING = seq(
    words({name: (index + 1) % 10 for index, name in enumerate("一二三四五六七八九十")}),
    not_before("[点号月]"),
)
_ENDINGS = seq(
    "逢 每逢",
    several(_ENDING, maybe(one_of("逢 、逢 ,逢 、")), most=5),
    to=lambda digits: {"endings": _ordered([digits])} if len(digits) > 1 else None,
)
_A_CLOCK_FOLLOWS = before("的?(?:[早晚上下中凌傍每]|[0-9一二两三四五六七八九十]{1,3}[点:])")
_NTH = merged(
    seq(ORDINAL, to=lambda nth: {"nth": nth} if abs(nth) <= 23 else None),
    maybe("个"),
    one_of(_KIND_OF_DAY, seq(WEEKDAY, to=lambda day: {"weekdays": (day,)})),
)
_MONTHDAY = one_of(
    seq(DAY_NUMBER, NOT_A_LABEL, to=lambda day: [day] if day else None),
    seq(
        number(1, 31), maybe("号 日"), TO, number(1, 31), "号 日", to=lambda a, b: [*range(a, b + 1)] or None
    ),
    seq(ORDINAL, "天 日", to=lambda nth: [nth]),
    words({"底 末 月底 月末 月底最后一天": [-1], "初 月初": [1], "月中": [15]}),
)
_MONTHDAYS = seq(several(_MONTHDAY, maybe(AND), most=31), to=lambda runs: {"monthdays": _ordered(runs)})
_LUNAR_DAY = seq(
    one_of(ONLY_LUNAR_DAY, seq(number(1, 30), NOT_COUNTING, not_before("[点:]"))), maybe("日 号")
)
_LUNAR_DAYS = seq(
    several(_LUNAR_DAY, maybe(AND), most=15), to=lambda days: {"lunar": True, "monthdays": _ordered([days])}
)
_IN_A_MONTH = one_of(_NTH, _MONTHDAYS)
_IN_A_YEAR = one_of(
    seq(
        LUNAR_MONTH_AND_DAY,
        to=lambda found: {"lunar": True, "months": (abs(found[0]),), "monthdays": (found[1],)},
    ),
    merged(
        SOLAR,
        seq(several(MONTH_NUMBER, maybe(AND), most=12), to=lambda months: {"months": _ordered([months])}),
        maybe(seq(OF, _IN_A_MONTH)),
    ),
    token(MONTH_AND_DAY_DIGITS, ARABIC, lambda month, day: _annual(int(month), int(day))),
    seq(number(13, 19), "月", DAY_NUMBER, to=_annual),
    seq(FESTIVAL_NAME, to=lambda name: {"festival": USUAL_NAMES[name]}),
    words(
        {
            "最后一天 年底 底 年末": {"months": (12,), "monthdays": (-1,)},
            "今天 这一天 这天": {},
            "第一天 年初": {"months": (1,), "monthdays": (1,)},
        }
    ),
)
_QUARTERLY = seq(
    EVERY,
    "季度",
    OF,
    one_of(_IN_A_MONTH, seq("首月 第一个月", OF, _IN_A_MONTH)),
    to=lambda day: {
        "unit": "year",
        "months": (3, 6, 9, 12) if day.get("nth", day.get("monthdays", (1,))[0]) < 0 else (1, 4, 7, 10),
        **day,
    },
)
_MONTHLY = meaning({"unit": "month"}, EVERY, "月")
WHICH_DAYS = one_of(
    merged(_WEEKS, one_of(WEEKDAYS, seq(OF, WEEK, WEEKDAYS), seq(OF, _NTH))),
    merged(one_of(meaning({}, EVERY), meaning({}, "每天 每周", OF)), _DAYS_OF_A_KIND, maybe(seq(OF, "每天"))),
    merged(not_after("是个"), _DAYS_OF_A_KIND, not_before("[程志报历期]"), maybe(seq(OF, "每天"))),
    # In 定一个工作日六点半的闹钟, the 个 counts alarms.
    seq(look("(?<=个)(?<![0-9二两三四五六七八九十几]个)(?<![第后]一个)"), _DAYS_OF_A_KIND, _A_CLOCK_FOLLOWS),
    seq(one_of(EVERY, "每月 每个月"), _ODD_OR_EVEN),
    seq(not_after("递订运账工流的"), _ODD_OR_EVEN, _A_CLOCK_FOLLOWS),
    alone(_ODD_OR_EVEN),
    seq(maybe("每月"), _ENDINGS),
    seq(
        LUNAR,
        _ENDINGS,
        to=lambda said: {
            "unit": "month",
            "lunar": True,
            "monthdays": tuple(day for day in range(1, 31) if day % 10 in said["endings"]),
        },
    ),
    merged(meaning({"unit": "month"}, "每逢 逢 每到"), before("[^月点]{1,9}号 月[底末初]"), _MONTHDAYS),
    merged(
        _MONTHLY, OF, one_of(seq(LUNAR, _LUNAR_DAYS), seq(before("初[一二三四五六七八九十]"), _LUNAR_DAYS))
    ),
    merged(LUNAR, _MONTHLY, OF, _LUNAR_DAYS),
    merged(meaning({"unit": "month"}, "每逢 逢"), maybe(LUNAR), before("初"), _LUNAR_DAYS),
    _QUARTERLY,
    merged(_MONTHS, maybe(seq(OF, _IN_A_MONTH))),
    merged(_YEARS, maybe(seq(OF, _IN_A_YEAR))),
    seq(
        LUNAR,
        _YEARS,
        OF,
        MONTH_NUMBER,
        _LUNAR_DAYS,
        to=lambda years, m, days: merge(years, days, {"months": (m,)}),
    ),
    seq("每逢 每个 每到", FESTIVAL_NAME, to=lambda name: {"unit": "year", "festival": USUAL_NAMES[name]}),
    _WEEKS,
    _DAILY,
    seq(WHOLE_DAYS, before("[一1][次回]"), to=lambda length: _cycle(length, False)),
)
# Without 每, 周一到周五 is a repeat only if a time follows, and 周一和周三 is two days.
UNMARKED_WEEKDAYS = seq(
    maybe("每天"),
    WEEK,
    WEEKDAYS,
    maybe(seq(GAP, "每天")),
    to=lambda said: {"unit": "week", **said} if len(said["weekdays"]) > 2 else None,
)
