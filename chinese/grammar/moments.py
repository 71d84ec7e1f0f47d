"""Points in time: a clock with or without a day, a stretch between two, or an offset from now."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from itertools import islice

from chinese.calendars import DAY, on_wall_clock
from chinese.grammar import clocks
from chinese.grammar.clocks import (
    CLOCK,
    HOUR_WITH_PART,
    HOURS_OF_A_PART,
    LONE_CLOCK,
    SHORT_PART,
    Clock,
    in_part,
)
from chinese.grammar.days import Days, from_today
from chinese.grammar.lengths import EXPECTED_LENGTH, LENGTH, Length
from chinese.grammar.periods import (
    AGO_OR_HENCE,
    WEEKEND,
)
from chinese.grammar.ranges import IN, ONE_DAY_NAMED
from chinese.grammar.rules import alone, before, look, maybe, meaning, not_before, one_of, seq, token, words
from chinese.grammar.setting import NoSuchTimeError, Reading, Setting
from chinese.grammar.tokens import GAP, OF, TO, number
from chinese.values import Instant

_HALF_DAY = DAY / 2


@dataclass(frozen=True, slots=True)
class Moment:
    days: Days | None
    clock: Clock
    end: "Moment | None" = None

    def read(self, setting: Setting) -> Instant:
        start = self.wall(setting)
        until = on_wall_clock(self.end._following(start, setting), setting.now.tzinfo) if self.end else None
        at = on_wall_clock(start, setting.now.tzinfo)
        return Instant(at, self.days is not None, self.clock.hour is not None, until=until)

    def wall(self, setting: Setting) -> datetime:
        """The nearest reading on the preferred side of now; failing that, the one that was said."""
        now, part = setting.wall, self.clock.part
        if self.days is None and self.clock.hour is None and part and part.usual <= now.hour < part.ends:
            return _midnight(setting.today) + timedelta(hours=part.usual)  # 下午, said in the afternoon
        candidates = list(self._candidates(setting))
        if not candidates:
            raise NoSuchTimeError
        if setting.prefer == "past":
            return max((each for each in candidates if each <= now), default=candidates[0])
        return min((each for each in candidates if each > now), default=candidates[0])

    def _candidates(self, setting: Setting) -> Iterator[datetime]:
        readings = self._readings(setting)
        if self.days is None:
            days = [setting.today + DAY * offset for offset in (-2, -1, 0, 1)]
        else:
            spans = islice(self.days.occurrences(setting.today, setting.prefer, setting), 2)
            days = [day for span in spans for day in (span.days if self.days.is_range else [span.first])]
            # Only today leaves the choice of morning or evening to the clock.
            if days != [setting.today] or setting.prefer == "past":
                readings = readings[:1]
        return (_midnight(day) + reading for day in days for reading in readings)

    def _readings(self, setting: Setting) -> list[timedelta]:
        if self.end and not self.end.days:
            return [start for start, _ in stretches(self.clock, self.end.clock, setting)]
        return self.clock.readings(setting)

    def _following(self, start: datetime, setting: Setting) -> datetime:
        """As the end of a stretch."""
        if self.days:
            day = self.days.nearest(start.date(), "future", setting).first
            ends = [_midnight(day) + reading for reading in self.clock.readings(setting)]
            if ends[-1] < start:
                raise NoSuchTimeError
            return next(end for end in ends if end >= start)
        return start + _length_until(self.clock, start - _midnight(start.date()), setting)


def stretches(start: Clock, end: Clock, setting: Setting) -> list[tuple[timedelta, timedelta]]:
    """The readings of A到B as (start, length). 9点到18点 has one, since its end leaves no choice."""
    found = [(reading, _length_until(end, reading, setting)) for reading in start.readings(setting)]
    if (end.hour or 0) > 12 or (
        end.part and end.part.usual >= 12 and (end.hour or 0) < 12
    ):  # Whoever marks only the end, as in 8点到22点, starts in the morning.
        return found[:1]
    return [each for each in found if each[1] <= _HALF_DAY] or found[:1]


def _length_until(end: Clock, start: timedelta, setting: Setting) -> timedelta:
    is_open = end.part is None and not end.exact and 1 <= (end.hour or 0) <= 12
    turn = _HALF_DAY if is_open else DAY
    return (end.readings(setting)[0] - start) % turn or turn


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min)


def _offset(length: Length, setting: Setting) -> Instant:
    now = setting.now
    if length.months or length.days:
        now = on_wall_clock(datetime.combine(length.after(setting.today), now.time()), now.tzinfo)
    at = now.astimezone(UTC) + timedelta(seconds=length.seconds)
    if length.roughly >= timedelta(hours=1) and not length.seconds % 60:
        at = at.replace(second=0, microsecond=0)  # Only a short timer is meant to the second.
    return Instant(at.astimezone(now.tzinfo), is_offset=True)


def _same_time_on(day: Days) -> Reading:
    def read(setting: Setting) -> Instant:
        wall = datetime.combine(day.span(setting).first, setting.now.time().replace(second=0, microsecond=0))
        return Instant(on_wall_clock(wall, setting.now.tzinfo))

    return read


def _next_on(minute: int) -> Reading:
    def read(setting: Setting) -> Instant:
        now = setting.now.replace(second=0, microsecond=0)
        at = now.astimezone(UTC) + timedelta(minutes=(minute - now.minute) % 60 or 60)
        return Instant(at.astimezone(now.tzinfo), is_offset=True)

    return read


def _narrowed(moment: Moment, clock: Clock) -> Moment | None:
    """明天晚上从7点: the hour comes after the part of the day."""
    part = moment.clock.part
    return replace(moment, clock=in_part(part, clock)) if part and moment.clock.hour is None else None


def _up_to_now(length: Length) -> Reading:
    return lambda setting: Instant(_offset(length.times(-1), setting).at, is_offset=True, until=setting.now)


def _shifted(moment: Moment, sign: int, length: Length) -> Reading | None:
    def read(setting: Setting) -> Instant:
        instant = moment.read(setting)
        at = instant.at.astimezone(UTC) + length.roughly * sign
        return replace(instant, at=at.astimezone(setting.now.tzinfo))

    return read if length.seconds and moment.clock.hour is not None else None


# 今晚 and 明早 are a day and a part of it in one word.
DAY_AND_PART = one_of(
    seq(words({"今": 0, "明": 1, "昨": -1}), SHORT_PART, not_before("(?<=早)一点(?![半钟])")),
    words(
        {
            "前晚": (-2, clocks.EVENING),
            "后晚": (2, clocks.EVENING),
            "今黑 今黑儿 今儿黑 今晚黑": (0, clocks.EVENING),
            "明黑 明儿黑 听晚": (1, clocks.EVENING),
            "听朝 听朝早 听早": (1, clocks.MORNING),
            "寻晚 琴晚": (-1, clocks.EVENING),
        }
    ),
    seq(words({"今": 0, "明": 1, "昨": -1}), clocks.PART),
)
_CLOCK_IN_PART = maybe(seq(GAP, one_of(HOUR_WITH_PART, HOURS_OF_A_PART)))
_ON_A_DAY = one_of(
    seq(DAY_AND_PART, _CLOCK_IN_PART, to=lambda said, c: Moment(from_today(said[0]), in_part(said[1], c))),
    seq(one_of(ONE_DAY_NAMED, WEEKEND), maybe("那天 当天 这天"), GAP, CLOCK, to=Moment),
    # Elsewhere 昨天12.50 is a sum of money.
    seq(ONE_DAY_NAMED, GAP, clocks.DOTTED, before("提醒 [叫喊]我 的?闹钟"), to=Moment),
    alone(not_before("[今昨前]"), ONE_DAY_NAMED, GAP, clocks.DOTTED, to=Moment),
    seq(
        ONE_DAY_NAMED,
        SHORT_PART,
        not_before("[一1]?点 [饭餐会班安宴报退到些了起睡读操练跑市宵] 自习 高峰"),
        to=lambda day, part: None if part == clocks.DAYTIME else Moment(day, Clock(part=part)),
    ),
)
# 下午3点，明天. A day that opens a new statement (3点，明天再说) is not the clock's.
_DAY_LAST = seq(
    LONE_CLOCK,
    GAP,
    ONE_DAY_NAMED,
    look(r"(?=[,。!]|\Z|提醒|[叫喊]我)"),
    to=lambda clock, day: None if clock.hour is None else Moment(day, clock),
)
MOMENT = one_of(_ON_A_DAY, seq(LONE_CLOCK, to=lambda clock: Moment(None, clock)))

# The 3 of 下午3到5点.
OPEN_START = seq(
    maybe(one_of(clocks.PART, SHORT_PART)),
    number(0, 24),
    before("[-~到至][0-9一二两三四五六七八九十]{1,3}[点时]"),
    to=lambda part, hour: Clock(hour, part=part),
)
_START = one_of(
    MOMENT,
    seq(MOMENT, "从", CLOCK, to=_narrowed),
    seq(ONE_DAY_NAMED, "从", CLOCK, to=Moment),
    seq(maybe(seq(ONE_DAY_NAMED, GAP)), OPEN_START, to=Moment),
    seq(DAY_AND_PART, OPEN_START, to=lambda said, c: Moment(from_today(said[0]), in_part(said[1], c))),
)
_END = one_of(_ON_A_DAY, seq(maybe("次日 第二天"), CLOCK, to=lambda clock: Moment(None, clock)))
_STRETCH = seq(maybe("从 自"), _START, TO, _END, maybe("之间 止 为止"), to=lambda a, b: replace(a, end=b))

_CLOCK_LENGTH = seq(EXPECTED_LENGTH, to=lambda length: length if length.seconds else None)
NOW = "现在 此刻 此时 立刻 立即 即刻 马上 当前 目前"
_OFFSET = one_of(
    seq(maybe(seq("从现在", maybe("起 开始"))), _CLOCK_LENGTH, maybe("左右"), AGO_OR_HENCE, to=Length.times),
    seq(one_of(IN, "等"), maybe("个 上"), _CLOCK_LENGTH, maybe("后 以后 之后")),
    seq(_CLOCK_LENGTH, "内 以内 之内"),
    alone(meaning(Length(), NOW)),
)


def _stamp(text: str) -> Reading:
    def read(setting: Setting) -> Instant:
        stamp, zone = datetime.fromisoformat(text.upper()), setting.now.tzinfo
        return Instant(stamp.astimezone(zone) if stamp.tzinfo else on_wall_clock(stamp, zone))

    return read


# After a space, -17:00 would be the end of a stretch; it is an offset only if seconds come before it.
_ISO_TIME = r"[0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]{1,6})?)?"
_ISO_ZONE = r"z|(?:\+|(?<=t.{5})-|(?<=:..:..)-|(?<=\.[0-9]{3})-|(?<=\.[0-9]{6})-)[01][0-9]:?[0-5][0-9]"
_ISO = token(
    f"([12][0-9]{{3}}-[0-9]{{2}}-[0-9]{{2}}[t ]{_ISO_TIME}(?:{_ISO_ZONE})?)(?![0-9:])",
    "12",
    _stamp,
    needs=":",
)

INSTANT = one_of(  # means a Reading
    _ISO,
    seq("下个 下一个", words({"整点": 0, "半点": 30}), to=_next_on),
    # In 等下三点, the first word only says that three o'clock is near.
    seq(
        "一会 过会 待会 等会 过一会 等下 等一下 等哈",
        maybe("儿"),
        LONE_CLOCK,
        to=lambda clock: Moment(None, clock).read,
    ),
    seq(one_of(MOMENT, _STRETCH, _DAY_LAST), to=lambda moment: moment.read),
    seq(_OFFSET, to=lambda length: partial(_offset, length)),
    seq("最近 近 过去 过去的", _CLOCK_LENGTH, maybe("内 以内 之内"), to=_up_to_now),
    seq(
        ONE_DAY_NAMED,
        OF,
        "这个时候 这时候 这个时间 这个点 此时 这个点儿 这点儿 这个时间点 同一时间 这会儿 这会",
        to=_same_time_on,
    ),
    seq(MOMENT, OF, AGO_OR_HENCE, OF, LENGTH, to=_shifted),
)
