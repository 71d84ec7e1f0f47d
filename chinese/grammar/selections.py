"""Days within a week, month or year: 一三五, 最后一个工作日, 中秋. Each rule means part of a `Said`."""

from collections.abc import Iterable

from chinese.festivals import USUAL_NAMES
from chinese.grammar.dates import DAY_NUMBER, MONTH_AND_DAY_DIGITS, NOT_A_LABEL
from chinese.grammar.periods import (
    MONTH_NUMBER,
    SOLAR,
)
from chinese.grammar.rules import (
    Rule,
    before,
    maybe,
    meaning,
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
    LUNAR_MONTH_AND_DAY,
    ONLY_LUNAR_DAY,
)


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


def _annual(month: int, day: int) -> Said:
    return {"months": (month,), "monthdays": (day,)}


EVERY = one_of("每 每个 每一 每一个 每逢 每到 逢 个个")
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
DAYS_OF_A_KIND = one_of(
    _KIND_OF_DAY, meaning({"unit": "week", "weekdays": (0, 1, 2, 3, 4), "only": "workdays"}, "交易日")
)
ODD_OR_EVEN = words(
    {
        "单号 单日 单数日 单日子": {"endings": (1, 3, 5, 7, 9)},
        "双号 双日 双数日 双日子": {"endings": (0, 2, 4, 6, 8)},
    }
)
ENDING = seq(
    words({name: (index + 1) % 10 for index, name in enumerate("一二三四五六七八九十")}),
    not_before("[点号月]"),
)
ENDINGS = seq(
    "逢 每逢",
    several(ENDING, maybe(one_of("逢 、逢 ,逢 、")), most=5),
    to=lambda digits: {"endings": _ordered([digits])} if len(digits) > 1 else None,
)
A_CLOCK_FOLLOWS = before("的?(?:[早晚上下中凌傍每]|[0-9一二两三四五六七八九十]{1,3}[点:])")
NTH = merged(
    maybe("初 底 末 月初 月底 月末"),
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
    words({"底 末 月尾 月底 月末 月底最后一天": [-1], "初 月初 月头": [1], "月中": [15]}),
)
MONTHDAYS = seq(several(_MONTHDAY, maybe(AND), most=31), to=lambda runs: {"monthdays": _ordered(runs)})
_LUNAR_DAY = seq(
    one_of(ONLY_LUNAR_DAY, seq(number(1, 30), NOT_COUNTING, not_before("[点:]"))), maybe("日 号")
)
LUNAR_DAYS = seq(
    several(_LUNAR_DAY, maybe(AND), most=15), to=lambda days: {"lunar": True, "monthdays": _ordered([days])}
)
IN_A_MONTH = one_of(NTH, MONTHDAYS)
IN_A_YEAR = one_of(
    seq(
        LUNAR_MONTH_AND_DAY,
        to=lambda found: {"lunar": True, "months": (abs(found[0]),), "monthdays": (found[1],)},
    ),
    merged(
        SOLAR,
        seq(several(MONTH_NUMBER, maybe(AND), most=12), to=lambda months: {"months": _ordered([months])}),
        maybe(seq(OF, IN_A_MONTH)),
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
