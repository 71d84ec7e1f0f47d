"""Repeats: their days, their times and their limits, as in 工作日9点到18点每小时，共7次."""

from functools import partial

from chinese.grammar import clocks
from chinese.grammar.clocks import CLOCK, HOURS_OF_A_PART, Clock, in_part
from chinese.grammar.cycles import EACH_TIME, UNMARKED_WEEKDAYS, WHICH_DAYS
from chinese.grammar.lengths import EXPECTED_LENGTH, HOUR, LENGTH, MINUTE, Length
from chinese.grammar.limits import EXCEPT, LEADING_LIMITS, TRAILING_LIMITS, said_as
from chinese.grammar.moments import OPEN_START
from chinese.grammar.ranges import ONE_DAY_NAMED, SPELLED_RANGE
from chinese.grammar.rules import (
    before,
    look,
    maybe,
    meaning,
    not_before,
    one_of,
    seq,
    several,
    words,
)
from chinese.grammar.schedules import Said, schedule
from chinese.grammar.selections import EVERY, merged
from chinese.grammar.tokens import (
    AND,
    GAP,
    NUM,
    OF,
    TO,
    WEEK,
    number,
)
from chinese.values import Unclear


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


# When on those days.
_PARTS = words(
    {
        "早晚 一早一晚": (clocks.MORNING, clocks.EVENING),
        "早中晚": (clocks.MORNING, clocks.NOON, clocks.EVENING),
    }
)
_CLOCKS = one_of(
    seq(several(CLOCK, maybe(AND), most=24), to=_spread_parts),
    seq(
        several(number(0, 24), "、 , /", most=12), "点", to=lambda hours: {"clocks": tuple(map(Clock, hours))}
    ),
    seq(clocks.DOTTED, to=lambda clock: {"clocks": (clock,)}),
    seq(_PARTS, maybe("各"), maybe(HOURS_OF_A_PART), to=_at_each_part),
)
_STRETCH = one_of(
    said_as(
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
    seq(
        maybe("隔"),
        LENGTH,
        before(f"{EACH_TIME} 提醒我?[一1]次"),
        to=lambda length: length if length.seconds else None,
    ),
    seq(one_of("每 每过 每隔 每间隔"), EXPECTED_LENGTH, to=lambda length: length if length.seconds else None),
    seq(
        EVERY,
        words({"小时 钟头": HOUR, "分钟": MINUTE, "秒 秒钟": Length(seconds=1), "刻钟": MINUTE.times(15)}),
    ),
)
_ON_MINUTE = one_of(words({"整点": 0, "半点": 30}), seq(maybe("第 过"), number(0, 59), "分 分钟"))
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
    seq(EVERY, "整点过", _ON_MINUTE, to=lambda minute: {"step_seconds": 3600, "minute": minute}),
    seq(
        one_of(EVERY, "一到"),
        words({"整点": 0, "半点": 30}),
        to=lambda minute: {"step_seconds": 3600, "minute": minute},
    ),
    seq(words({"每0分钟 每0秒 每0小时": 0}), to=lambda _: {"step_seconds": 0}),
)
_STEPS = one_of(
    merged(_STRETCH, GAP, _STEP),
    merged(_STEP, GAP, not_before("[上下]午 晚上"), _STRETCH),
    merged(_STEP, GAP, before(".{1,9}[到至~-]"), _STRETCH),
    _STEP,
)
_PER_DAY = seq(number(1, 24), "次 遍", to=lambda _: {})
_WHEN = one_of(
    _STEPS,
    _CLOCKS,
    merged(_PER_DAY, maybe(", :"), _CLOCKS),
    # 每天9点到10点 fires when the stretch begins.
    seq(one_of(CLOCK, OPEN_START), TO, CLOCK, to=lambda start, _: {"clocks": (start,)}),
)
_ONCE = maybe(seq(maybe("各"), EACH_TIME))
_CORE = one_of(
    merged(
        one_of(WHICH_DAYS, UNMARKED_WEEKDAYS),
        _ONCE,
        maybe(seq(maybe(","), EXCEPT, look("(?<![午里间夜点])"))),
        GAP,
        _WHEN,
    ),
    WHICH_DAYS,
    merged(
        WHICH_DAYS,
        seq(
            words({"早": clocks.MORNING, "晚": clocks.EVENING}),
            before(r"\Z [,。] 提醒"),
            to=lambda part: {"clocks": (Clock(part=part),)},
        ),
    ),
    seq("每", before("[早晚]"), _WHEN),
    seq(before("[周星礼期拜]{1,2}(?:一三五|二四六|.{3,5}每天)"), UNMARKED_WEEKDAYS),
    seq(
        one_of(
            seq("每 每个 每到 每逢", clocks.PART),
            seq("每", clocks.SHORT_PART),
            words({"晚晚 每黑儿": clocks.EVENING, "朝朝": clocks.MORNING}),
        ),
        maybe(HOURS_OF_A_PART),
        to=lambda part, clock: {"clocks": (in_part(part, clock),)},
    ),
    _STEPS,
    seq(before("早中?晚"), _CLOCKS, before("各 提醒 叫")),
    merged(
        meaning({"unit": "week", "weekdays": (5, 6)}, "周末 双休日"), GAP, one_of(seq("每天", _WHEN), _STEPS)
    ),
)

_BOUNDED = one_of(merged(_CORE, _ONCE, maybe(TRAILING_LIMITS)))
_SAID = one_of(
    _BOUNDED,
    merged(said_as("during", SPELLED_RANGE), GAP, _CLOCKS),
    merged(said_as("during", ONE_DAY_NAMED), GAP, _STEPS),
    merged(LEADING_LIMITS, GAP, _BOUNDED),
)

REPEAT = one_of(  # means a Reading
    seq(_SAID, to=lambda said: partial(schedule, said)),
    # 每天三次 does not say when.
    seq(
        one_of("每天 每日 一天 一日", seq(one_of(EVERY, "一 一个"), f"{WEEK} 月 年")),
        NUM,
        "次 回 遍 顿",
        to=lambda n: (lambda _: Unclear("vague")) if n > 1 else None,
    ),
)
