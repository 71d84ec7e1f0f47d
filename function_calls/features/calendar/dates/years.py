"""Answers about years: their animals, leap days and leap months."""

from calendar import isleap
from itertools import count

from chinese import say_date
from chinese.almanac import animal, leap_month, lunar_date, say_lunar_month, stem_and_branch
from chinese.calendars import lunar_day, lunar_month
from function_calls.context import Context
from function_calls.features.calendar.dates.asked import Asked
from function_calls.features.calendar.wording import say_lunar_day, say_span

_LIFETIME = 96


def say_zodiac(ctx: Context, asked: Asked) -> str:
    day = asked.span.first
    year = lunar_date(day).year if asked.is_a_day else day.year
    name = f"农历{stem_and_branch(year)}{animal(year)}年，属{animal(year)}"
    age = f"\n那年出生的，今年过了生日满{ctx.today.year - day.year}周岁" * (day.year < ctx.today.year - 1)
    if asked.is_a_day:
        return f"{day.year}年{say_date(day, day)}（{say_lunar_day(day)}）在{name}{age}"
    start = lunar_day(year, 1, 1) or day
    return f"{year}年是{name}（从{say_date(start, start)}春节算起）{age}"


def say_animal(ctx: Context, wanted: str) -> str:
    now = ctx.today.year
    years = [year for year in range(now - _LIFETIME, now + 13) if animal(year) == wanted]
    ages = "、".join(f"{year}年（{now - year}岁）" for year in years if year <= now)
    this_year = f"今年{'就' if animal(now) == wanted else ''}是{animal(now)}年"
    return f"{this_year}，下一个{wanted}年是{years[-1]}年\n属{wanted}的出生年份和今年的周岁：{ages}"


def say_leaps(ctx: Context, asked: Asked) -> str:
    year = asked.span.first.year
    solar = (
        f"{year}年是闰年，有366天，2月有29天"
        if isleap(year)
        else f"{year}年是平年，不是闰年，有365天，2月有28天"
    )
    solar += f"；下一个闰年是{next(filter(isleap, count(year + 1)))}年"
    later, its_month = next((each, month) for each in count(year + 1) if (month := leap_month(each)))
    lunar = "没有闰月"
    if (month := leap_month(year)) and (span := lunar_month(year, month, True)):
        lunar = f"有{say_lunar_month(month, True)}：{say_span(span, span.first)}"
    return f"{solar}\n农历{lunar}；下一个闰月是{later}年{say_lunar_month(its_month, True)}"
