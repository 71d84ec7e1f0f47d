"""From the words for a date to the days that a question means by them."""

import re
from datetime import date, datetime, time
from typing import Literal, NamedTuple

from chinese import Prefer, fold, parse_time
from chinese.almanac import DOG_DAYS, NINES, YEARS, dog_days, nines
from chinese.calendars import DAY, Span
from chinese.festivals import FESTIVALS, USUAL_NAMES, YEAR_CLOSING
from chinese.patterns import lazy_pattern
from function_calls.arguments import days_of
from function_calls.context import Context
from function_calls.spec import Refusal

Side = Literal["", "future", "past"]

SEASONS = f"[入初头中末出三]伏|[数进出]九|{'|'.join(NINES)}"
YEAR_WORDS = "[今明去前后]年|[0-9〇零一二三四五六七八九]{4}年"
_NAMED = lazy_pattern(f"(?P<year>{YEAR_WORDS})?的?(?P<name>.+)")
EXAM = "高考"
_SOLAR_MONTH = lazy_pattern("(?:阳历)?[0-9一二三四五六七八九十]+月(?!初.|廿)")
_RECENT = DAY * 62
_LONGEST = DAY * 366


class Asked(NamedTuple):
    words: str
    span: Span
    name: str = ""
    """The usual name of a festival or a season."""
    year_said: bool = False

    @property
    def is_a_day(self) -> bool:
        return self.span.first == self.span.last


def asked_days(ctx: Context, words: str, side: Side = "") -> Asked:
    """With no side, 3月1日 is the next one, unless this year's has only just passed."""
    parts = _NAMED.fullmatch(fold(words))
    year, name = (parts["year"] or "", parts["name"]) if parts else ("", "")
    if re.fullmatch(SEASONS, name):
        return Asked(words, _season(ctx, name, year), name, bool(year))
    if name == EXAM:
        return Asked(words, read(ctx, "6月7日", "future"), f"{EXAM}（按往年的日子算）")
    name = USUAL_NAMES.get(name, "")
    if name in YEAR_CLOSING and year == "明年":  # Most people mean the one that falls in the next solar year.
        day = FESTIVALS[name](ctx.today.year)
        if day and day.year > ctx.today.year:
            return Asked(words, Span(day, day), name, year_said=True)
    span = read(ctx, words, side or "future")
    if not side and _SOLAR_MONTH.match(words) and span.first.year > ctx.today.year:
        earlier = _parse(ctx, words, "past", ctx.today)
        if earlier and earlier.last.year == ctx.today.year and ctx.today - earlier.last <= _RECENT:
            span = earlier
    return Asked(words, span, name, bool(year))


def between(ctx: Context, start: str, end: str) -> Span:
    """An end that comes round, such as 28号, is the one next to the other end."""
    if _comes_round(ctx, end):
        first = asked_days(ctx, start).span.first
        return Span(first, read(ctx, end, "future", first).last)
    last = asked_days(ctx, end).span.last
    first = (
        read(ctx, start, "past", last) if _comes_round(ctx, start) else asked_days(ctx, start).span
    ).first
    return Span(*sorted((first, last)))


def read(ctx: Context, words: str, prefer: Prefer, origin: date | None = None) -> Span:
    span = _parse(ctx, words, prefer, origin or ctx.today)
    if span is None:
        raise Refusal(f"日历上找不到「{words}」这一天。可以这样问：3月15日是星期几")
    return within_the_tables(span)


def within_the_tables(span: Span) -> Span:
    if span.first.year not in YEARS or span.last.year not in YEARS:
        raise Refusal(f"我只能查 {YEARS[0]} 年到 {YEARS[-1]} 年的日历。")
    return span


def at_most_a_year(span: Span) -> Span:
    if span.last - span.first > _LONGEST:
        raise Refusal("这个一次最多查一年。")
    return span


def _parse(ctx: Context, words: str, prefer: Prefer, origin: date) -> Span | None:
    now = ctx.now if origin == ctx.today else datetime.combine(origin, time.min, ctx.zone)
    value = parse_time(words, now, prefer, workdays=ctx.services.workdays)
    return Span(*days) if value and (days := days_of(value)) else None


def _comes_round(ctx: Context, words: str) -> bool:
    tomorrow = ctx.today + DAY  # A day that is today would look fixed from today alone.
    return any(
        _parse(ctx, words, "past", day) != _parse(ctx, words, "future", day) for day in (ctx.today, tomorrow)
    )


def _season(ctx: Context, name: str, year: str) -> Span:
    if year:
        return _season_in(read(ctx, year, "future").first.year, name)
    spans = (_season_in(ctx.today.year + offset, name) for offset in (-1, 0, 1))
    return next(span for span in spans if span.last >= ctx.today)


def _season_in(year: int, name: str) -> Span:
    parts = dog_days(year) if "伏" in name else nines(year)
    first, *_, last = parts.values()
    if name.startswith("出"):
        return Span(last.last + DAY, last.last + DAY)
    return parts.get(DOG_DAYS[0] if name == "头伏" else name) or Span(first.first, last.last)
