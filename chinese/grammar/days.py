"""The meanings of date words, and how they combine. The words themselves are in `dates`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date

from chinese.calendars import DAY, Span, Unit, lunar_day, lunar_month, nth_of, period, shift
from chinese.festivals import FESTIVALS, YEAR_CLOSING
from chinese.grammar.lengths import Length
from chinese.grammar.setting import NoSuchTimeError, Setting, VagueTimeError
from chinese.values import Day, DayRange, Prefer

# Picks days out of a period, as 最后一天 or 上旬 does.
Part = Callable[[Span, Setting], Span | None]
DayTest = Callable[[date, Setting], bool]

# How many cycles to search. Some leap months come less than once in a generation.
_PATIENCE: dict[Unit, int] = {"week": 4, "month": 14, "quarter": 4, "year": 40}


@dataclass(frozen=True, slots=True)
class Days:
    """One day or a run of them.

    Words such as 3号 or 周五 come round in every `cycle`, and `locate` finds them in the one that holds
    the date it is given. Words such as 明天 have no cycle, and ignore that date.
    """

    locate: Callable[[date, Setting], Span | None]
    cycle: Unit | None = None
    is_range: bool = False
    vague: bool = False
    closes_lunar_year: bool = False

    def occurrences(self, origin: date, prefer: Prefer, setting: Setting) -> Iterator[Span]:
        """Those that hold `origin` or lie on the preferred side of it, nearest first."""
        if self.cycle is None:
            if span := self.locate(origin, setting):
                yield span
            return
        direction = 1 if prefer == "future" else -1
        # One of the previous cycle may reach into this one.
        for index in range(-1 if prefer == "future" else 0, _PATIENCE[self.cycle]):
            span = self.locate(shift(origin, index * direction, self.cycle), setting)
            if span and (span.last >= origin if prefer == "future" else span.first <= origin):
                yield span

    def nearest(self, origin: date, prefer: Prefer, setting: Setting) -> Span:
        for span in self.occurrences(origin, prefer, setting):
            return span
        raise NoSuchTimeError

    def span(self, setting: Setting) -> Span:
        return self.nearest(setting.today, setting.prefer, setting)

    def read(self, setting: Setting) -> Day | DayRange:
        first, last = self.span(setting)
        return DayRange(first, last, self.vague) if self.is_range else Day(first)


def single(day: date | None) -> Span | None:
    return Span(day, day) if day else None


def from_today(count: int, unit: Unit = "day") -> Days:
    """明天, 上个月, 后年."""
    return Days(lambda _, setting: period(shift(setting.today, count, unit), unit), is_range=unit != "day")


def around_today(first: Length, last: Length, *, vague: bool = False) -> Days:
    def locate(_: date, setting: Setting) -> Span:
        return Span(first.after(setting.today), last.after(setting.today))

    return Days(locate, is_range=True, vague=vague)


def current(unit: Unit) -> Days:
    """The period that 月底 and 周末 leave unsaid."""
    return Days(lambda base, _: period(base, unit), unit, is_range=True)


def year(number: int) -> Days:
    return Days(lambda *_: Span(date(number, 1, 1), date(number, 12, 31)), is_range=True)


def months(first: int, count: int = 1) -> Days:
    def locate(base: date, _: Setting) -> Span | None:
        if not 1 <= first <= 12:
            return None
        start = date(base.year, first, 1)
        return Span(start, shift(start, count, "month") - DAY)

    return Days(locate, "year", is_range=True)


def monthday(number: int) -> Days:
    def locate(base: date, _: Setting) -> Span | None:
        try:
            return single(base.replace(day=number))
        except ValueError:
            return None

    return Days(locate, "month")


def weekday(number: int) -> Days:
    return Days(lambda base, _: single(base + DAY * (number - base.weekday())), "week")


def festival(name: str) -> Days:
    locate = FESTIVALS[name]
    return Days(lambda base, _: single(locate(base.year)), "year", closes_lunar_year=name in YEAR_CLOSING)


def holiday(name: str) -> Days:
    """The days off around a statutory festival."""
    return part_of(
        festival(name), lambda day, setting: setting.workdays.holiday_around(day.first) or day, True
    )


def unknown(base: date, setting: Setting) -> Span:
    raise VagueTimeError


def lunar(month: int, day: int | None = None, leap: bool = False) -> Days:
    def locate(base: date, _: Setting) -> Span | None:
        if day is None:
            return lunar_month(base.year, month, leap)
        return single(lunar_day(base.year, month, day, leap))

    return Days(locate, "year", is_range=day is None, closes_lunar_year=month >= 11)


def lunar_monthday(day: int) -> Days:
    """初八, in whichever lunar month is nearest."""

    def locate(_: date, setting: Setting) -> Span | None:
        years = (setting.today.year - 1, setting.today.year)
        found = [lunar_day(y, m, day, leap) for y in years for m in range(1, 13) for leap in (False, True)]
        if setting.prefer == "past":
            return single(max(each for each in found if each and each <= setting.today))
        return single(min(each for each in found if each and each >= setting.today))

    return Days(locate)


def within(outer: Days, inner: Days) -> Days:
    """`inner`, in the cycle that `outer` names: 明年 and 3月, 下周 and 周五."""

    def locate(base: date, setting: Setting) -> Span | None:
        span = outer.locate(base, setting)
        return span and inner.locate(span.first, setting)

    return Days(locate, outer.cycle, inner.is_range)


def within_near_year(count: int, inner: Days) -> Days:
    """Until the Spring Festival, 今年腊月 and 今年除夕 belong to the lunar year that is ending."""

    def locate(_: date, setting: Setting) -> Span | None:
        today = setting.today
        ending = inner.closes_lunar_year and today < (lunar_day(today.year, 1, 1) or today)
        return inner.locate(date(today.year + count - ending, 1, 1), setting)

    return Days(locate, is_range=inner.is_range)


def adjacent(direction: int, days: Days) -> Days:
    """上个中秋节 and 下个春节, which are never today."""
    prefer: Prefer = "future" if direction > 0 else "past"
    return Days(lambda _, setting: days.nearest(setting.today + DAY * direction, prefer, setting))


def part_of(outer: Days, part: Part, is_range: bool = False) -> Days:
    def locate(base: date, setting: Setting) -> Span | None:
        span = outer.locate(base, setting)
        return span and part(span, setting)

    return Days(locate, outer.cycle, is_range)


def moved(days: Days, length: Length) -> Days:
    """So long after the last of `days`, or, if the length is negative, before the first."""
    backwards = length.months < 0 or length.days < 0
    return part_of(days, lambda span, _: single(length.after(span.first if backwards else span.last)))


def counted_from(days: Days, count: int, test: DayTest) -> Days:
    """The `count`th day after `days` that passes the test; before them, if the count is negative."""

    def part(span: Span, setting: Setting) -> Span | None:
        day, step = (span.last, DAY) if count > 0 else (span.first, -DAY)
        for _ in range(abs(count)):
            day += step
            while not test(day, setting):
                day += step
        return single(day)

    return part_of(days, part)


def nth_day(nth: int, test: DayTest) -> Part:
    return lambda span, setting: single(nth_of([day for day in span.days if test(day, setting)], nth))


def nth_run(nth: int, first_weekday: int, length: int) -> Part:
    """The nth week or weekend. A week belongs to the period that holds its Thursday."""

    def part(span: Span, _: Setting) -> Span | None:
        deciding = max(first_weekday, 3)
        day = nth_of([day for day in span.days if day.weekday() == deciding], nth)
        if day is None:
            return None
        first = day - DAY * (deciding - first_weekday)
        return Span(first, first + DAY * (length - 1))

    return part


def sliced(start: int | None, stop: int | None) -> Part:
    return lambda span, _: Span(days[0], days[-1]) if (days := span.days[start:stop]) else None


def between(start: Days, end: Days) -> Days:
    """A到B. An end that leaves out its year or month takes the first that fits."""

    def from_start(base: date, setting: Setting) -> Span | None:
        span = start.locate(base, setting)
        return span and Span(span.first, end.nearest(span.first, "future", setting).last)

    def from_end(_: date, setting: Setting) -> Span | None:
        first, last = start.span(setting).first, end.span(setting).last
        if first > last or start.cycle == "year":
            first = start.nearest(last, "past", setting).first
        return Span(first, last) if first <= last else None

    return Days(from_start, start.cycle, True) if end.cycle else Days(from_end, is_range=True)


def any_day(day: date, setting: Setting) -> bool:
    return True


def is_workday(day: date, setting: Setting) -> bool:
    return setting.workdays.is_workday(day)


def is_weekday(number: int) -> DayTest:
    return lambda day, _: day.weekday() == number
