"""Times of day: 三点一刻, 15:30, 下午, 8pm. Every public rule means a `Clock`."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import NamedTuple

from chinese.grammar.rules import (
    alone,
    before,
    look,
    maybe,
    not_after,
    not_before,
    one_of,
    seq,
    token,
    words,
)
from chinese.grammar.setting import NoSuchTimeError, Setting
from chinese.grammar.tokens import ARABIC, GAP, NOT_COUNTING, NUM, NUMERALS, SPACE, number
from chinese.patterns import lazy_pattern


class PartOfDay(NamedTuple):
    """Hours count from the day's midnight, so 25 is one o'clock on the next morning."""

    # A 12-hour reading falls in the twelve hours from here.
    earliest: int
    usual: int
    ends: int


DAWN = PartOfDay(0, 5, 6)
MORNING = PartOfDay(1, 8, 10)
FORENOON = PartOfDay(1, 9, 12)
DAYTIME = PartOfDay(6, 9, 18)
NOON = PartOfDay(10, 12, 14)
AFTERNOON = PartOfDay(12, 15, 18)
DUSK = PartOfDay(12, 18, 20)
EVENING = PartOfDay(17, 20, 24)
NIGHT = PartOfDay(18, 22, 24)
MIDNIGHT = PartOfDay(19, 24, 24)
AFTER_MIDNIGHT = PartOfDay(24, 26, 30)

# What people do, and the hours in which they do it. An earlier line wins.
_TELLING = [
    (lazy_pattern(pattern), hours)
    for pattern, hours in {
        "午睡|午休|午觉|午饭|午餐|中饭": range(11, 16),
        "起床|晨练|晨跑|晨会|早饭|早餐|早会|早读|早操|早自习|早班": range(3, 12),
        "晚饭|晚餐|晚宴|晚会|晚自习|聚餐": range(16, 23),
        "下班": range(15, 24),
        "睡觉|睡前|夜宵|宵夜|夜跑|夜班|熄灯": range(18, 27),
    }.items()
]


@dataclass(frozen=True, slots=True)
class Clock:
    hour: int | None = None
    # Past the hour; 差五分三点 makes it negative.
    seconds: int = 0
    part: PartOfDay | None = None
    # Written as a 24-hour clock would show it.
    exact: bool = False

    def readings(self, setting: Setting) -> list[timedelta]:
        """The times since midnight that it can mean. Of two, the first is the one meant on a named day."""
        return [timedelta(hours=hour, seconds=self.seconds) for hour in self._hours(setting)]

    def _hours(self, setting: Setting) -> list[int]:
        hour, part = self.hour, self.part
        if hour is None:
            return [part.usual] if part else []
        if hour > 24 or self.seconds >= 3600:
            raise NoSuchTimeError
        if hour > 12:
            return [hour]
        if part:
            return [0 if hour == 0 and part.ends <= 12 else part.earliest + (hour - part.earliest) % 12]
        if self.exact or hour == 0:
            return [hour]
        for nearby in setting.surroundings:
            for pattern, hours in _TELLING:
                if pattern.search(nearby) and (told := [each for each in hours if each % 12 == hour % 12]):
                    return told
        if hour <= 5:
            return [hour + 12]
        return [hour] if hour == 12 else [hour, hour + 12]


def in_part(part: PartOfDay, clock: Clock | None) -> Clock:
    """The clock's own part stands, except that 晚上 carries 凌晨 over to the next morning."""
    if clock is None:
        return Clock(part=part)
    if clock.part == DAWN and part.earliest >= EVENING.earliest:
        return replace(clock, part=AFTER_MIDNIGHT)
    return clock if clock.part else replace(clock, part=part)


def _digital(hour: str, minute: str, second: str | None) -> Clock | None:
    if int(hour) > 29:
        return None
    seconds = int(minute) * 60 + int(second or 0) if int(second or 0) < 60 else 3600
    return Clock(int(hour), seconds, exact=hour.startswith("0") or second is not None)


def _meridiem(clock: Clock, afternoon: bool) -> Clock:
    return replace(clock, part=AFTERNOON if afternoon else DAWN)


PART = words(  # means a PartOfDay
    {
        "凌晨 黎明 拂晓": DAWN,
        "早上 早晨 清晨 清早 一早 一大早 大清早 早间 朝早 朝头早 早起 大早上 一清早 一早儿 早浪 早浪向": MORNING,
        "上午 午前 上昼 头晌 前晌 头午 头晌午 半晌午 前半晌": FORENOON,
        "中午 正午 晌午 午间 晌午头 中晌 中午头 大中午": NOON,
        "下午 午后 下昼 晏昼 后晌 下晌 下半日 后半晌 下半晌": AFTERNOON,
        "傍晚 黄昏 傍黑 傍黑儿 擦黑儿 挨晚 挨黑 晚么晌儿": DUSK,
        "晚上 晚间 夜晚 下晚 下晚儿 夜晚黑 黑夜 黑间 夜里向 晚夕": EVENING,
        "夜里 夜间 深夜 夜里头": NIGHT,
        "半夜 午夜 子夜": MIDNIGHT,
        "后半夜 下半夜": AFTER_MIDNIGHT,
    }
)
# These begin or end other words, as in 擦黑板 and 吃过午饭, so they need an hour after them.
_PART_BEFORE_AN_HOUR = words(
    {
        "大早 早清 赶早 早上头 早起来 天亮": MORNING,
        "过晌 过午 下半天": AFTERNOON,
        "擦黑": DUSK,
        "晚黑 黑了 黑喽 夜到 夜头 晚上头": EVENING,
    }
)
# These need a day before them or an hour after them.
SHORT_PART = words({"早 晨": MORNING, "晚": EVENING, "夜": NIGHT, "白天": DAYTIME})

_HOUR = number(0, 60)
_SECONDS = seq(number(0, 59), "秒")
_MINUTES = one_of(  # means seconds
    words({"半": 1800, "一刻 1刻": 900, "两刻 二刻 2刻": 1800, "三刻 3刻": 2700}),
    seq(maybe("过 零 又"), NUM, "分", maybe(_SECONDS, 0), to=lambda minutes, seconds: minutes * 60 + seconds),
    seq(
        maybe("过"),
        before("[0零〇][0-9一二三四五六七八九] [1-9][0-9] [一二三四五]?十"),
        number(0, 99),
        NOT_COUNTING,
        not_before("[点月日年:] 字路 分"),
        to=lambda minutes: minutes * 60,
    ),
    seq(number(1, 11), "个字", to=lambda marks: marks * 300),
    seq("零", number(1, 9), NOT_COUNTING, to=lambda minutes: minutes * 60),
    seq("过", words({"半": 1800, "一刻": 900})),
)
_SHORT_OF = seq(  # means negative seconds
    "差",
    one_of(words({"一刻 1刻 一刻钟": 15}), seq(number(1, 30), maybe("分 分钟"))),
    to=lambda minutes: -60 * minutes,
)
# 三点建议, 一点都不 and 三点五公里 are not times.
_NOT_A_POINT = not_before(
    "点 儿 都[不没] 也[不没] 建议 意见 要求 原因 理由 看法 想法 说明 内容 注意事项 体会 经验 好处 "
    f"[{NUMERALS}]{{1,2}}(?:[倍米斤克吨度元块万亿折%]|公[里斤]|版本|\\Z)(?<![十0-9][0-9一二三四五六七八九])(?<!十)"
)
# The 半 of these words is not half past.
_HALF_WORDS = "[个刻价岛径票糖]|会儿|小时|导体|决赛|成品|年[报度]|月[谈板]|自动|马拉松|程马|身裙|挂车"
_DIGITAL = token(
    "([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:\\.[0-9]{1,6})?)?(?![0-9])", ARABIC, _digital, needs=":"
)
_FULL = one_of(
    seq(_DIGITAL, maybe("分 整")),
    seq(
        _HOUR,
        "点 时",
        _MINUTES,
        not_before(f"(?<=半)(?:{_HALF_WORDS}) (?<=分)之"),
        maybe("钟 整"),
        to=Clock,
    ),
    seq(_HOUR, "点", _SHORT_OF, to=Clock),
    seq(_SHORT_OF, maybe("到"), _HOUR, "点", to=lambda seconds, hour: Clock(hour, seconds)),
    seq(_HOUR, one_of("点钟 点整 点钟整 时整", seq("点正 时正", not_before("[式好在常]"))), to=Clock),
)
_ON_THE_HOUR = seq(_HOUR, "点", _NOT_A_POINT, maybe("多 多钟 来钟"), to=Clock)
_FORMAL_HOUR = seq(_HOUR, "时", not_before("[间候期代区速刻]"), to=Clock)
_MERIDIEM = seq(maybe(SPACE), words({"am a.m. a.m": False, "pm p.m. p.m": True}), not_before("[a-z]"))
_WESTERN = one_of(
    seq(one_of(_FULL, _ON_THE_HOUR, seq(number(1, 12), to=Clock)), _MERIDIEM, to=_meridiem),
    seq(_MERIDIEM, maybe(SPACE), one_of(_FULL, _ON_THE_HOUR), to=lambda pm, clock: _meridiem(clock, pm)),
)
_HOURS = one_of(_FULL, _ON_THE_HOUR, _FORMAL_HOUR, _WESTERN)
ABOUT = "大约 大概 约 差不多"
DOTTED = seq(
    token(
        r"([01]?[0-9]|2[0-3])\.([0-5][0-9])(?![0-9])", ARABIC, lambda h, m: _digital(h, m, None), needs="."
    ),
    NOT_COUNTING,
)
# After a part of the day, 下午5 and 晚上8.30 are clear enough.
HOURS_OF_A_PART = one_of(
    seq(maybe(ABOUT), _HOURS),
    DOTTED,
    seq(number(1, 12), "半", not_before(_HALF_WORDS), to=lambda hour: Clock(hour, 1800)),
    seq(number(1, 12), before(r"\Z [,。!] 提醒 叫我"), to=Clock),
)
_WITH_PART = one_of(
    seq(PART, GAP, HOURS_OF_A_PART, to=in_part),
    seq(_PART_BEFORE_AN_HOUR, not_before("[一1]点(?![半钟])"), _HOURS, to=in_part),
    seq(SHORT_PART, not_before("[一1]点(?![半钟0-9十二三四五])"), _HOURS, to=in_part),
)
HOUR_WITH_PART = one_of(_WITH_PART, seq(PART, _WITH_PART, to=in_part))
# The 早八 of students, and the 晚9 of a notice.
_CLIPPED = seq(
    words({"早": MORNING, "晚": EVENING}),
    number(5, 11),
    NOT_COUNTING,
    not_before(f"[点时:分秒周月年课的{NUMERALS}]"),
    to=lambda part, hour: Clock(hour, part=part),
)
JUST_A_PART = seq(
    PART,
    not_before("好(?![好像多]) 茶 安(?![排装静]) 模式 (?<=间)新闻"),
    not_before("(?<=头)[疼痛晕发孢] (?<=下晚)[自班课] (?<=[天日]早起)(?!提醒|[叫喊])"),
    to=lambda part: Clock(part=part),
)

# Beside a day or a repeat, any hour is a time.
CLOCK = one_of(HOUR_WITH_PART, seq(maybe(ABOUT), _HOURS), JUST_A_PART, _CLIPPED)

# On its own, an hour has to look like one: not 快一点, 第三点 or 涨了50点.
_ONE_OCLOCK = seq(
    look("(?<![^我你他她在到从是为成个定设于,。 ])"),
    before(
        "[一1]点(?:提醒|叫|喊|的?闹|开会|起床|左右|以?[前后]|之[前后]|的时候|[到至-][0-9一二两三四五六七八九十])"
    ),
    _ON_THE_HOUR,
)
_BARE = one_of(
    _FULL,
    _WESTERN,
    seq(not_before("一点"), not_after("这那"), _ON_THE_HOUR),
    _ONE_OCLOCK,
    seq(before("[0-9] 十 二十 零"), _FORMAL_HOUR),
    alone(_HOURS),
)
LONE_CLOCK = one_of(
    HOUR_WITH_PART,
    seq(not_after("第"), _BARE, to=lambda clock: clock if clock.hour < 30 else None),
    # These are also ordinary words, so they need an hour or a day beside them.
    seq(not_before("早起 黑夜 下晚"), JUST_A_PART),
    seq(_CLIPPED, before("提醒 [叫喊]我")),
    alone(_CLIPPED),
)
