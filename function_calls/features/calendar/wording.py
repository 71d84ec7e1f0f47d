"""A day as the calendar's answers give it."""

from datetime import date

from chinese import say_date
from chinese.almanac import lunar_date, say_lunar
from chinese.calendars import Span
from chinese.wording import WEEKDAY_NAMES

_NEAR = {-2: "是前天", -1: "是昨天", 0: "就是今天", 1: "就是明天，还有1天", 2: "就是后天，还有2天"}


def say_weekday(day: date) -> str:
    return f"周{WEEKDAY_NAMES[day.weekday()]}"


def dated(day: date, today: date) -> str:
    """9月25日（周五）."""
    return f"{say_date(day, today)}（{say_weekday(day)}）"


def say_span(span: Span, today: date) -> str:
    if span.first == span.last:
        return dated(span.first, today)
    return f"{dated(span.first, today)}至{dated(span.last, span.first)}，共{len(span.days)}天"


def say_distance(day: date, today: date) -> str:
    days = (day - today).days
    return _NEAR.get(days) or (f"还有{days}天" if days > 0 else f"已经过去{-days}天")


def say_progress(span: Span, today: date) -> str:
    if span.first < today <= span.last:
        return f"今天是第{(today - span.first).days + 1}天，之后还剩{(span.last - today).days}天"
    if today < span.first < span.last:
        return f"还有{(span.first - today).days}天开始"
    return "已经过了" if span.last < today else say_distance(span.first, today)


def say_lunar_day(day: date) -> str:
    return say_lunar(*lunar_date(day)[1:])
