"""The limits of a repeat: its start, its end and what it leaves out. Each rule means part of a `Said`."""

from chinese.grammar.clocks import CLOCK, Clock
from chinese.grammar.lengths import WHOLE_DAYS
from chinese.grammar.moments import MOMENT, NOW, OPEN_START
from chinese.grammar.ranges import DAYS, RANGE
from chinese.grammar.rules import Rule, before, maybe, meaning, not_before, one_of, seq, several, words
from chinese.grammar.selections import WEEKDAYS, merge, merged
from chinese.grammar.tokens import TO, WEEK, number
from chinese.grammar.traditional import SCHOOL_HOLIDAY


def said_as(name: str, *parts: Rule | str) -> Rule:
    return seq(*parts, to=lambda value: {name: value})


def _listed(item: Rule, separator: Rule, most: int) -> Rule:
    return seq(several(item, separator, most=most), to=lambda pieces: merge(*pieces))


def _hours(first: int, last: int) -> dict[str, object]:
    return {"not_hours": ((Clock(first, exact=True), Clock(last, exact=True)),)}


_DAYS = one_of(DAYS, SCHOOL_HOLIDAY)
_HOLIDAYS = "节假日 法定节假日 法定假日 假日 节日 假期 休息日 非工作日 放假 过节"
_OFF = one_of(
    _HOLIDAYS,
    seq("周末 双休日", maybe("和 或 、 及 或者"), _HOLIDAYS),
    seq(_HOLIDAYS, maybe("和 或 、 及 或者"), "周末 双休日"),
)
_HOUR = seq(CLOCK, to=lambda clock: None if clock.hour is None else clock)
_LEFT_OUT = one_of(
    meaning({"only": "workdays"}, _OFF),
    seq(maybe("每"), WEEK, WEEKDAYS, to=lambda said: {"not_weekdays": said["weekdays"]}),
    words(
        {
            "双休日": {"not_weekdays": (5, 6)},
            "工作日": {"only": "days_off"},
            "午休 午休时间 午休时段 午睡 午睡时间 中午 中午休息": _hours(12, 14),
            "夜里 夜间 半夜": _hours(23, 7),
        }
    ),
    seq(_DAYS, maybe("那天 当天"), to=lambda days: {"not_dates": (days,)}),
    seq(
        maybe("午休"),
        one_of(_HOUR, OPEN_START),
        TO,
        _HOUR,
        maybe("之间"),
        to=lambda *run: {"not_hours": (run,)},
    ),
    seq(_HOUR, to=lambda clock: {"not_hours": ((clock, None),)}),
)
# A comma ends the list: in 除了周末，9点到18点 the hours are those of the repeat.
_ALL_LEFT_OUT = _listed(_LEFT_OUT, one_of("、 / 和 跟 与 及 以及 还有"), 12)
EXCEPT = one_of(
    seq("除 除了 除去 除开 不含 不包括", _ALL_LEFT_OUT, maybe("外 以外 之外")), seq(_ALL_LEFT_OUT, "除外")
)
_MOVE = merged(
    maybe("如 如果 若 要是"),
    maybe("遇 遇到 遇上 逢 碰上 碰到 赶上"),
    one_of(
        meaning({"moves_for": "holidays"}, _OFF), meaning({"moves_for": "weekends"}, "周末 双休日 周六日")
    ),
    maybe("就 则 自动 的话就"),
    words(
        {
            "提前 往前提 往前挪": {"moves": "earlier"},
            "顺延 延后 推迟 推后 往后推 往后延 往后顺延": {"moves": "later"},
        }
    ),
    maybe(one_of("一天 1天", seq("到 至", maybe("前一个 上一个 下一个 下个 最近的 节前 节后"), "工作日"))),
    not_before("[0-9一二两三四五六七八九十半]{1,3}个?[天小分]"),
)
_START = one_of(
    said_as("start", maybe("从 自"), one_of(MOMENT, _DAYS), "开始 起"),
    meaning({}, maybe("从"), NOW, "开始 起"),
    meaning({}, "以后 今后 往后"),
)
_LIMIT = one_of(
    _MOVE,
    said_as(
        "end",
        "到 至 直到 一直到 截止到 截至 截止 持续到",
        _DAYS,
        maybe("为止 止 结束 截止"),
        not_before("[的前]"),
    ),
    said_as("end", _DAYS, "为止 截止 结束"),
    said_as("count", "共 一共 总共 重复 连续 共计 只", maybe("提醒"), number(1, 9999), "次 遍"),
    said_as("lasting", "共 一共 总共 连续 持续 坚持 连着 为期", WHOLE_DAYS),
    words({"夜里也响": {"through_night": True}, "夜里不响": {"through_night": False}}),
)
_BEFORE = one_of(
    _START,
    _LIMIT,
    EXCEPT,
    # The days to come begin with the first firing, which may be today's.
    said_as("lasting", "接下来 接下来的 未来 未来的 今后 往后", WHOLE_DAYS, maybe("内")),
    said_as("during", one_of(RANGE, SCHOOL_HOLIDAY)),
    said_as("end", _DAYS, "之前 以前 前"),
)
_AFTER = one_of(
    _LIMIT,
    EXCEPT,
    seq(before("从"), one_of(_START, said_as("during", RANGE))),
    seq(not_before("以后 今后 往后"), _START, before(r"\Z [,。]")),
)
LEADING_LIMITS = _listed(_BEFORE, maybe(","), 4)
# A description can hold more limits than anyone says.
TRAILING_LIMITS = seq(maybe(","), _listed(_AFTER, maybe(","), 6))
