"""Dates and times as the bot says them. The grammar reads each wording back."""

from datetime import date, datetime, time

WEEKDAY_NAMES = "一二三四五六日"
NEAR_DAYS = {-2: "前天", -1: "昨天", 0: "今天", 1: "明天", 2: "后天"}

_PARTS_UNTIL = (
    (5, "凌晨"),
    (9, "早上"),
    (12, "上午"),
    (13, "中午"),
    (18, "下午"),
    (19, "傍晚"),
    (24, "晚上"),
)


def say_full_date(day: date) -> str:
    return f"{day.year}年{day.month}月{day.day}日"


def say_date(day: date, today: date) -> str:
    """3月3日, with the year if it is not this one."""
    return f"{day.month}月{day.day}日" if day.year == today.year else say_full_date(day)


def say_day(day: date, today: date) -> str:
    """明天（3月3日 周二）, or 3月10日（周二）."""
    written, weekday = say_date(day, today), f"周{WEEKDAY_NAMES[day.weekday()]}"
    near = NEAR_DAYS.get((day - today).days)
    return f"{near}（{written} {weekday}）" if near else f"{written}（{weekday}）"


def say_clock(clock: time) -> str:
    """下午3:00, with seconds only if there are any."""
    part = next(name for end, name in _PARTS_UNTIL if clock.hour < end)
    hour = clock.hour - 12 if clock.hour > 12 else clock.hour
    seconds = f":{clock.second:02}" if clock.second else ""
    return f"{part}{hour}:{clock.minute:02}{seconds}"


def say_moment(at: datetime, now: datetime) -> str:
    """明天（3月3日 周二）下午3:00, in `now`'s zone."""
    local = at.astimezone(now.tzinfo)
    return say_day(local.date(), now.date()) + say_clock(local.time())
