"""Answers about a day, a run of days, and the festivals and solar terms in them."""

from datetime import date

from chinese import say_clock, say_date
from chinese.almanac import COMMON_FESTIVALS, animal, dog_days, lunar_date, named_days, nines
from chinese.calendars import DAY, Span, period
from chinese.festivals import DAYS_OFF, FESTIVALS, TERMS, YEAR_CLOSING
from chinese.wording import NEAR_DAYS, say_full_date
from function_calls.context import Context
from function_calls.features.calendar.dates import holidays
from function_calls.features.calendar.dates.asked import Asked, Side, at_most_a_year, read
from function_calls.features.calendar.wording import (
    dated,
    say_distance,
    say_lunar_day,
    say_progress,
    say_span,
    say_weekday,
)

_COMING = 3


def describe(ctx: Context, asked: Asked, side: Side = "") -> str:
    today, span = ctx.today, asked.span
    if asked.name in FESTIVALS:
        return _festival(ctx, asked, side)
    if asked.is_a_day:
        return f"{asked.name}：" * bool(asked.name) + say_a_day(ctx, span.first)
    lines = [f"{asked.words}：{say_span(span, today)}，{say_progress(span, today)}"]
    if asked.name in ("入伏", "三伏"):
        lines += [f"{name} {say_span(part, span.first)}" for name, part in dog_days(span.first.year).items()]
    elif asked.name == "数九":
        lines += [f"现在是{name}" for name, part in nines(span.first.year).items() if today in part.days]
    return "\n".join(lines)


def say_a_day(ctx: Context, day: date) -> str:
    near, lunar_year = NEAR_DAYS.get((day - ctx.today).days), lunar_date(day).year
    names = {
        name.removesuffix("节"): name for _, name in named_days(Span(day, day), TERMS + COMMON_FESTIVALS)
    }
    lunar = say_lunar_day(day) + (
        f"（{animal(lunar_year)}年）" if lunar_year != lunar_date(ctx.today).year else ""
    )
    facts = "，".join(filter(None, [say_weekday(day), lunar, *names.values(), holidays.remark(ctx, day)]))
    if near:
        return f"{near}是{say_full_date(day)} {facts}" + (
            f"，还有{(day - ctx.today).days}天" * (day > ctx.today)
        )
    return f"{say_date(day, ctx.today)}是{facts}，{say_distance(day, ctx.today)}"


def _festival(ctx: Context, asked: Asked, side: Side) -> str:
    """Where the words could mean another year's, that one is given too."""
    today, day = ctx.today, asked.span.first
    others = set()
    if day < today and (day.year == today.year or not asked.year_said):
        others.add(read(ctx, asked.name, "future").first)
    elif not (asked.year_said or side) and (last := read(ctx, asked.name, "past").first).year == today.year:
        others.add(last)
    if asked.name in YEAR_CLOSING and asked.words.startswith(("今年", "明年")):
        others.add(read(ctx, asked.words, "future").first)
        others.add(read(ctx, asked.name, "past").first if asked.words.startswith("今年") else day)
    lines = [f"{asked.name}是{dated(day, today)}，{say_lunar_day(day)}，{say_distance(day, today)}"]
    if asked.name in DAYS_OFF and day >= today and (off := holidays.break_on(ctx, day)):
        lines.append(f"放假：{say_span(off.span, day)}")
    for other in sorted(others - {day}):
        label = "上一次" if other < day else "下一次"
        lines.append(f"{label}是{dated(other, today)}，{say_distance(other, today)}")
    return "\n".join(lines)


def say_gap(ctx: Context, span: Span) -> str:
    days = (span.last - span.first).days
    weeks = f"（{days // 7}周{f'零{days % 7}天' if days % 7 else ''}）" if 7 <= days <= 366 else ""
    ends = f"{dated(span.first, ctx.today)}到{dated(span.last, ctx.today)}"
    return f"{ends}相隔{days}天{weeks}，头尾都算是{days + 1}天"


def say_time(ctx: Context, _: Asked) -> str:
    return f"现在是{say_clock(ctx.now.time().replace(second=0))}，{dated(ctx.today, ctx.today)}"


def say_week(ctx: Context, asked: Asked) -> str:
    day = ctx.today if ctx.today in at_most_a_year(asked.span).days else asked.span.first
    year, week, _ = day.isocalendar()
    count = (day - period(day, "year").first).days + 1
    return (
        f"{dated(day, ctx.today)}在{year}年第{week}周（周一起算），"
        f"是{day.year}年的第{count}天，第{(day.month + 2) // 3}季度"
    )


def say_terms(ctx: Context, asked: Asked) -> str:
    if not asked.is_a_day:
        return _within(ctx, asked, TERMS, "节气")
    day = asked.span.first
    start, current = named_days(Span(day - DAY * 17, day))[-1]
    state = f"是{current}" if start == day else f"在{current}节气里（{say_date(start, day)}起）"
    following = _lines(ctx, named_days(Span(day + DAY, day + DAY * 17))[:1])[0]
    return f"{dated(day, ctx.today)}{state}\n下一个节气：{following}"


def say_festivals(ctx: Context, asked: Asked) -> str:
    if not asked.is_a_day:
        return _within(ctx, asked, COMMON_FESTIVALS, "常见节日")
    day = asked.span.first
    coming = named_days(Span(day + DAY, day + DAY * 120), COMMON_FESTIVALS)[:_COMING]
    if named_days(asked.span, COMMON_FESTIVALS) and day != ctx.today:
        return say_a_day(ctx, day)
    return "\n".join([say_a_day(ctx, day), "接下来的节日：", *_lines(ctx, coming)])


def _within(ctx: Context, asked: Asked, names: tuple[str, ...], kind: str) -> str:
    lines = _lines(ctx, named_days(at_most_a_year(asked.span), names))
    return "\n".join([f"{asked.words}的{kind}：", *lines]) if lines else f"{asked.words}没有{kind}。"


def _lines(ctx: Context, named: list[tuple[date, str]]) -> list[str]:
    return [f"{name} {dated(day, ctx.today)}，{say_distance(day, ctx.today)}" for day, name in named]
