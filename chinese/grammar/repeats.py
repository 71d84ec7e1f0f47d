"""Repeats: 每周一三五9点, 工作日9点到18点每小时, 每年农历八月十五. Each rule means part of a `Said`."""

from collections.abc import Iterable
from functools import partial

from chinese.festivals import USUAL_NAMES
from chinese.grammar import clocks
from chinese.grammar.clocks import CLOCK, HOURS_OF_A_PART, Clock, in_part
from chinese.grammar.dates import (
    DAY_NUMBER,
    FESTIVAL_NAME,
    LUNAR,
    LUNAR_MONTH_AND_DAY,
    MONTH_NUMBER,
    NOT_A_LABEL,
    ONLY_LUNAR_DAY,
    SOLAR,
)
from chinese.grammar.lengths import EXPECTED_LENGTH, HOUR, MINUTE, WHOLE_DAYS, Length
from chinese.grammar.moments import MOMENT, NOW, OPEN_START
from chinese.grammar.ranges import DAYS, RANGE
from chinese.grammar.rules import (
    Rule,
    before,
    maybe,
    meaning,
    not_after,
    not_before,
    one_of,
    seq,
    several,
    words,
)
from chinese.grammar.schedules import Said, schedule
from chinese.grammar.tokens import (
    AND,
    GAP,
    NOT_COUNTING,
    NUM,
    OF,
    ORDINAL,
    TO,
    WEEK,
    WEEKDAY,
    WEEKDAY_NAME,
    number,
)
from chinese.values import Unclear


def _merge(*pieces: Said | None) -> Said:
    return {name: value for piece in pieces if piece for name, value in piece.items()}


def _all(*parts: Rule | str) -> Rule:
    return seq(*parts, to=_merge)


def _as(name: str, *parts: Rule | str) -> Rule:
    return seq(*parts, to=lambda value: {name: value})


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
    if skipping:
        return (
            {"unit": "day", "every": 2}
            if count == 1
            else {"unit": "day", "every": count, "or_every": count + 1}
        )
    return {"unit": "day", "every": count}


def _spread_parts(said: tuple[Clock, ...]) -> Said:
    """In 晚上8点和10点 the part of the day goes on to the next time, if that keeps the order."""
    found = [said[0]]
    for clock in said[1:]:
        last = found[-1]
        later = last.hour is not None and clock.hour is not None and clock.hour % 12 > last.hour % 12
        found.append(in_part(last.part, clock) if last.part and later else clock)
    return {"clocks": tuple(found)}


def _at_each_part(parts: tuple[clocks.PartOfDay, ...], clock: Clock | None) -> Said:
    return {"clocks": tuple(in_part(part, clock) for part in parts)}


# How often.
_EVERY = one_of("每 每个 每一 每一个 每逢 每到 逢")
_SKIP = "每隔 每间隔 隔"


def _every(unit: str, names: str) -> Rule:
    counted = seq(one_of("每 每过", _SKIP), WHOLE_DAYS, to=lambda length: _cycle(length, False))
    return one_of(
        meaning({"unit": unit}, _EVERY, names),
        seq(before("每"), counted, to=lambda said: said if said["unit"] == unit else None),
    )


_WEEKS = one_of(
    meaning({"unit": "week"}, _EVERY, WEEK),
    meaning({"unit": "week", "every": 2, "or_every": 1}, "每隔", "一 1 一个 1个", WEEK),
    meaning({"unit": "week", "every": 2}, "隔周 每隔周 每双周"),
    seq("每 每隔 每过", number(1, 520), maybe("个"), WEEK, to=lambda count: {"unit": "week", "every": count}),
)
_MONTHS = one_of(_every("month", "月"), meaning({"unit": "month", "every": 3}, _EVERY, "季度"))
_YEARS = one_of(_every("year", "年"))
_DAILY = one_of(
    meaning({"unit": "day"}, "每天 每日 每一天 天天", not_before("向上 酷跑 新闻 快报 坚果 优鲜 邮报")),
    seq(_SKIP, before("[^周星礼]{1,5}[天日]"), WHOLE_DAYS, to=lambda length: _cycle(length, True)),
    meaning({"unit": "day", "every": 2}, "每隔天 隔日"),
    _every("day", "天"),
)

# Which days.
_TO_WEEKDAY = maybe(seq(TO, maybe(_EVERY), maybe(WEEK), WEEKDAY_NAME))
_WEEKEND = meaning([5, 6], "周末")
_FIRST_WEEKDAYS = one_of(seq(WEEKDAY_NAME, _TO_WEEKDAY, to=_weekday_run), meaning([5, 6], "末"))
_MORE_WEEKDAYS = one_of(
    seq(
        maybe(_EVERY),
        maybe(WEEK),
        WEEKDAY_NAME,
        not_before("[点:] 十[^点一二]"),
        _TO_WEEKDAY,
        to=_weekday_run,
    ),
    _WEEKEND,
)
# What follows the 周 of 周一三五, 周一到周五 or 周二和周四.
_WEEKDAYS = one_of(
    seq(
        several(_FIRST_WEEKDAYS, maybe(AND), most=7, then=_MORE_WEEKDAYS),
        to=lambda runs: {"weekdays": _ordered(runs)},
    ),
    words({"135": {"weekdays": (0, 2, 4)}, "246": {"weekdays": (1, 3, 5)}}),
)
_KIND_OF_DAY = words(
    {"工作日 上班日 法定工作日": {"only": "workdays"}, "休息日 非工作日": {"only": "days_off"}}
)
_NTH = _all(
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
    several(_LUNAR_DAY, maybe(AND), most=6), to=lambda days: {"lunar": True, "monthdays": _ordered([days])}
)
_IN_A_MONTH = one_of(_NTH, _MONTHDAYS)
_IN_A_YEAR = one_of(
    seq(
        LUNAR_MONTH_AND_DAY,
        to=lambda found: {"lunar": True, "months": (abs(found[0]),), "monthdays": (min(found[1], 99),)},
    ),
    _all(
        SOLAR,
        seq(several(MONTH_NUMBER, maybe(AND), most=12), to=lambda months: {"months": _ordered([months])}),
        maybe(seq(OF, _IN_A_MONTH)),
    ),
    seq(FESTIVAL_NAME, to=lambda name: {"festival": USUAL_NAMES[name]}),
    words(
        {
            "最后一天 年底 底 年末": {"months": (12,), "monthdays": (-1,)},
            "第一天 年初": {"months": (1,), "monthdays": (1,)},
        }
    ),
)
_QUARTERLY = seq(
    _EVERY,
    "季度",
    OF,
    one_of(_IN_A_MONTH, seq("首月 第一个月", OF, _IN_A_MONTH)),
    to=lambda day: {
        "unit": "year",
        "months": (3, 6, 9, 12) if day.get("nth", day.get("monthdays", (1,))[0]) < 0 else (1, 4, 7, 10),
        **day,
    },
)
_MONTHLY = meaning({"unit": "month"}, _EVERY, "月")
_WHICH_DAYS = one_of(
    _all(_WEEKS, one_of(_WEEKDAYS, seq(OF, WEEK, _WEEKDAYS), seq(OF, _NTH))),
    _all(one_of(meaning({}, _EVERY), meaning({}, "每天 每周", OF)), _KIND_OF_DAY, maybe(seq(OF, "每天"))),
    _all(not_after("是个"), _KIND_OF_DAY, maybe(seq(OF, "每天"))),
    _all(_MONTHLY, OF, one_of(seq(LUNAR, _LUNAR_DAYS), seq(before("初[一二三四五六七八九十]"), _LUNAR_DAYS))),
    _all(LUNAR, _MONTHLY, OF, _LUNAR_DAYS),
    _all(meaning({"unit": "month"}, "每逢 逢"), maybe(LUNAR), before("初"), _LUNAR_DAYS),
    _QUARTERLY,
    _all(_MONTHS, maybe(seq(OF, _IN_A_MONTH))),
    _all(_YEARS, maybe(seq(OF, _IN_A_YEAR))),
    seq(
        LUNAR,
        _YEARS,
        OF,
        MONTH_NUMBER,
        _LUNAR_DAYS,
        to=lambda years, m, days: _merge(years, days, {"months": (m,)}),
    ),
    seq("每逢 每个 每到", FESTIVAL_NAME, to=lambda name: {"unit": "year", "festival": USUAL_NAMES[name]}),
    _WEEKS,
    _DAILY,
)
# Without 每, 周一到周五 is a repeat only if a time follows, and 周一和周三 is two days.
_UNMARKED_WEEKDAYS = seq(
    WEEK,
    _WEEKDAYS,
    maybe(seq(GAP, "每天")),
    to=lambda said: {"unit": "week", **said} if len(said["weekdays"]) > 2 else None,
)

# When on those days.
_PARTS = words(
    {"早晚": (clocks.MORNING, clocks.EVENING), "早中晚": (clocks.MORNING, clocks.NOON, clocks.EVENING)}
)
_CLOCKS = one_of(
    seq(several(CLOCK, maybe(AND), most=24), to=_spread_parts),
    seq(_PARTS, maybe("各"), maybe(HOURS_OF_A_PART), to=_at_each_part),
)
_STRETCH = one_of(
    _as(
        "stretch",
        seq(maybe("从"), one_of(CLOCK, OPEN_START), TO, maybe("次日 第二天"), CLOCK, maybe("之间 期间")),
    ),
    words(
        {
            names: {"stretch": (Clock(first, exact=True), Clock(last, seconds, exact=True))}
            for names, (first, last, seconds) in {
                "全天 整天 24小时": (0, 23, 3540),
                "上午": (9, 12, 0),
                "白天": (8, 18, 0),
                "下午": (13, 18, 0),
                "晚上": (18, 23, 0),
            }.items()
        }
    ),
)
_STEP_LENGTH = one_of(
    seq(one_of("每 每过 每隔 每间隔"), EXPECTED_LENGTH, to=lambda length: length if length.seconds else None),
    seq(
        _EVERY,
        words({"小时 钟头": HOUR, "分钟": MINUTE, "秒 秒钟": Length(seconds=1), "刻钟": MINUTE.times(15)}),
    ),
)
_ON_MINUTE = one_of(words({"整点": 0, "半点": 30}), seq(maybe("第"), number(0, 59), "分 分钟"))
_STEP = one_of(
    seq(_STEP_LENGTH, to=lambda length: {"step_seconds": int(length.roughly.total_seconds())}),
    seq(
        _STEP_LENGTH,
        OF,
        _ON_MINUTE,
        to=lambda step, at: (
            None if step.seconds % 3600 else {"step_seconds": int(step.seconds), "minute": at}
        ),
    ),
    seq(_EVERY, words({"整点": 0, "半点": 30}), to=lambda minute: {"step_seconds": 3600, "minute": minute}),
    seq(words({"每0分钟 每0秒 每0小时": 0}), to=lambda _: {"step_seconds": 0}),
)
_STEPS = one_of(
    _all(_STRETCH, GAP, _STEP),
    _all(_STEP, GAP, not_before("[上下]午 晚上"), _STRETCH),
    _all(_STEP, GAP, before(".{1,9}[到至~-]"), _STRETCH),
    _STEP,
)
_PER_DAY = seq(number(1, 24), "次 遍", to=lambda _: {})
_WHEN = one_of(
    _STEPS,
    _CLOCKS,
    _all(_PER_DAY, maybe(", :"), _CLOCKS),
    # 每天9点到10点 fires when the stretch begins.
    seq(one_of(CLOCK, OPEN_START), TO, CLOCK, to=lambda start, _: {"clocks": (start,)}),
)
_CORE = one_of(
    _all(one_of(_WHICH_DAYS, _UNMARKED_WEEKDAYS), GAP, _WHEN),
    _WHICH_DAYS,
    seq(before("[周星礼期拜]{1,2}(?:一三五|二四六|.{3,5}每天)"), _UNMARKED_WEEKDAYS),
    seq(
        "每",
        one_of(clocks.PART, clocks.SHORT_PART, seq("个", clocks.PART)),
        maybe(HOURS_OF_A_PART),
        to=lambda part, clock: {"clocks": (in_part(part, clock),)},
    ),
    _STEPS,
    seq(before("早中?晚"), _CLOCKS, before("各 提醒 叫")),
    _all(
        meaning({"unit": "week", "weekdays": (5, 6)}, "周末 双休日"), GAP, one_of(seq("每天", _WHEN), _STEPS)
    ),
)

# From when, and for how long.
_START = one_of(
    _as("start", maybe("从 自"), one_of(MOMENT, DAYS), "开始 起"),
    meaning({}, maybe("从"), NOW, "开始 起"),
    meaning({}, "以后 今后 往后"),
)
_LIMIT = one_of(
    _as(
        "end",
        "到 至 直到 一直到 截止到 截至 截止 持续到",
        DAYS,
        maybe("为止 止 结束 截止"),
        not_before("[的前]"),
    ),
    _as("end", DAYS, "为止 截止 结束"),
    _as("count", "共 一共 总共 重复 连续 共计 只", maybe("提醒"), number(1, 9999), "次 遍"),
    _as("lasting", "共 一共 总共 连续 持续 坚持 连着 为期", WHOLE_DAYS),
)
_BEFORE = one_of(_START, _LIMIT, _as("during", RANGE), _as("end", DAYS, "之前 以前 前"))
_AFTER = one_of(_LIMIT, seq(before("从"), _START), seq(before("从"), _as("during", RANGE)))
_ONCE = maybe(seq(maybe("各"), "一次 1次"))
_SAID = _all(
    maybe(seq(several(_BEFORE, maybe(","), most=2), GAP, to=lambda pieces: _merge(*pieces))),
    _CORE,
    _ONCE,
    maybe(seq(maybe(","), several(_AFTER, maybe(","), most=3), to=lambda pieces: _merge(*pieces))),
)

REPEAT = one_of(  # means a Reading
    seq(_SAID, to=lambda said: partial(schedule, said)),
    # 每天三次 does not say when.
    seq(
        one_of("每天 每日 一天 一日", seq(_EVERY, f"{WEEK} 月")),
        NUM,
        "次",
        to=lambda n: (lambda _: Unclear("vague")) if n > 1 else None,
    ),
)
