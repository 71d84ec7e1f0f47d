"""Whether a time from the model agrees with the times that code read in the message."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from chinese import DayRange, Instant, Repeat, TimeExpression, fold
from chinese.calendars import DAY
from chinese.patterns import lazy_pattern
from function_calls.arguments import Days, When, days_of
from function_calls.understanding.utterance import TIME_MARK, Utterance

_OFFSET_SLACK = timedelta(seconds=90)
_COMPARED_FIRINGS = 3
# With one of these in the message, the time meant is near the one said, and the model has to work it out.
_DAYS_BEFORE = lazy_pattern(r"(?:提[前早]|[前头早]).{0,3}(?:天|晚|周|星期|月)")
_DAYS_AFTER = lazy_pattern(
    rf"第二天|次日|隔天|(?:[推延][迟后]|往后|过).{{0,4}}(?:天|周|星期|月)|{TIME_MARK}[之以]后"
)
_BEFORE = lazy_pattern(r"提[前早]|[之以]前|前(?![台端面往任])|早一?点|早.{1,3}(?:小时|分钟)")
_AFTER = lazy_pattern(r"[推延][迟后]|往后|[之以完束]后|晚一?点|[晚过].{1,3}(?:小时|分钟)")
_RECURRING = lazy_pattern(r"每|天天|[年月周]{2}|都|以后|定期|工作日|生日|纪念")
_PART_OF_DAY = lazy_pattern("[早上中下傍晚凌夜]|[ap]m|1[3-9][点:]|2[0-3][点:]")
_TRACE_OF_TIME = lazy_pattern(
    r"[\da-z点时分秒刻天日号周期拜月年早晚晨午夜前后节末初底]|[会下]儿|[一等待过]会|马上|立"
)


def may_name_a_time(text: str) -> bool:
    """Generous, since the grammar does not know every way to say one."""
    return bool(_TRACE_OF_TIME.search(fold(text)))


class SaidTimes:
    """`elsewhere` are times from a quote or the turn before. `day_is_open` when the record has its own day."""

    def __init__(
        self, utterance: Utterance, elsewhere: Sequence[TimeExpression], *, day_is_open: bool
    ) -> None:
        self._utterance = utterance
        self._day_is_open = day_is_open
        self._values = [time.value for time in utterance.times]
        self._clocks = [time for time in utterance.times if _is_bare_clock(time)]
        self._repeats = [value for value in self._values if isinstance(value, Repeat)]
        self._dated = _dated(utterance.times)
        self._spans = [span for time in self._dated or _dated(elsewhere) if (span := days_of(time.value))]

    def allow(self, argument: object, *, needs_hour: bool = False) -> bool:
        if not (self._dated or self._clocks or self._repeats):
            return True
        match argument:
            case date():
                return self._allow_days(Days(argument, argument))
            case Days():
                return self._allow_days(argument)
            case When(value=Repeat() as repeat):
                return self._allow_repeat(repeat)
            case When(value=value) if days := days_of(value):
                if needs_hour and self._repeats and not (self._dated or self._day_is_open):
                    return False
                if isinstance(value, Instant) and (value.hour_said or value.is_offset):
                    return self._allow_instant(value)
                hour_lost = needs_hour and all(isinstance(v, Instant) and v.hour_said for v in self._values)
                return not hour_lost and self._allow_days(days)
        return True

    def _allow_days(self, days: Days) -> bool:
        if not self._dated or any(isinstance(v, DayRange) and v.vague for v in self._values):
            return True
        since_today = days.first != days.last and self._utterance.now.date() in (days.first, days.last)
        ends = [self._near_a_day(day, self._spans) for day in (days.first, days.last)]
        return any(ends) if since_today else all(ends)

    def _allow_instant(self, value: Instant) -> bool:
        at = value.at
        exact = [
            v for time in self._dated if isinstance(v := time.value, Instant) and (v.hour_said or v.is_offset)
        ]
        if any(self._near_an_instant(at, other) for other in exact):
            return True
        if not self._clocks:
            loose = [s for time in self._dated if time.value not in exact and (s := days_of(time.value))]
            return self._near_a_day(at.date(), loose) or not self._dated
        if self._dated:
            right_day = self._near_a_day(at.date(), self._spans)
        else:
            soon = abs(at - self._utterance.now) <= DAY
            right_day = soon or self._day_is_open or self._near_a_day(at.date(), self._spans)
        return right_day and self._on_a_clock(at)

    def _allow_repeat(self, repeat: Repeat) -> bool:
        firings: list[datetime] = []
        at = self._utterance.now
        while len(firings) < _COMPARED_FIRINGS and (following := self._next(repeat, at)):
            firings.append(at := following)
        if not self._repeats:
            return not self._dated or self._day_is_open or self._has(_RECURRING)
        if self._has(_BEFORE) or self._has(_AFTER) or self._has(_DAYS_BEFORE):
            return True
        # 每周一三 may come as two calls, but 每天 does not come as 每周一.
        alike = [said for said in self._repeats if self._day_is_open or said.unit == repeat.unit or said.only]
        alike = alike or [said for said in self._repeats if repeat.only]
        return all(any(self._fires(said, at) for said in alike) for at in firings)

    def _fires(self, said: Repeat, at: datetime) -> bool:
        if self._next(said, at - timedelta(seconds=1)) == at:
            return True
        that_day = self._next(said, at.replace(hour=0, minute=0, second=0) - timedelta(seconds=1))
        right_day = self._day_is_open or (that_day is not None and that_day.date() == at.date())
        if self._clocks:
            return right_day and self._on_a_clock(at)
        return right_day and (self._day_is_open or not (said.time_said or said.step_seconds))

    def _next(self, repeat: Repeat, after: datetime) -> datetime | None:
        return repeat.next_after(after, workdays=self._utterance.workdays)

    def _near_a_day(self, day: date, spans: Sequence[Days]) -> bool:
        before = 31 if self._has(_DAYS_BEFORE) else 7 if self._has(_BEFORE) else 0
        after = 31 if self._has(_DAYS_AFTER) else 0
        return any((span.first - day).days <= before and (day - span.last).days <= after for span in spans)

    def _near_an_instant(self, at: datetime, said: Instant) -> bool:
        slack = _OFFSET_SLACK if said.is_offset else timedelta(seconds=59)
        before = 31 * DAY if self._has(_DAYS_BEFORE) else DAY / 2 if self._has(_BEFORE) else slack
        after = DAY / 2 if self._has(_AFTER) else slack
        after = 31 * DAY if self._has(_DAYS_AFTER) else after
        return said.at - before <= at <= said.at + after or at == said.until

    def _on_a_clock(self, at: datetime) -> bool:
        if self._has(_BEFORE) or self._has(_AFTER):
            return True
        for time in self._clocks:
            said = time.value
            assert isinstance(said, Instant)
            # Morning or evening may hang on words elsewhere in the sentence.
            hours = 24 if _PART_OF_DAY.search(fold(time.text)) else 12
            if not said.hour_said or ((at.hour - said.at.hour) % hours == 0 and at.minute == said.at.minute):
                return True
        return False

    def _has(self, cue: re.Pattern[str]) -> bool:
        return bool(cue.search(self._utterance.shape))


def _is_bare_clock(time: TimeExpression) -> bool:
    return isinstance(time.value, Instant) and not (time.value.day_said or time.value.is_offset)


def _dated(times: Sequence[TimeExpression]) -> list[TimeExpression]:
    return [time for time in times if days_of(time.value) and not _is_bare_clock(time)]
