"""What the bot says of a birthday or an anniversary."""

from datetime import date

from chinese import say_clock
from chinese.almanac import animal, lunar_date, say_lunar, say_lunar_month
from chinese.calendars import lunar_day
from function_calls.context import Context
from function_calls.features.calendar.birthdays.names import BIRTHDAY, SELF
from function_calls.features.calendar.birthdays.occasions import Kept, Occasion, lead_days, notices
from function_calls.features.calendar.wording import dated, say_distance


def title(ctx: Context, record: Kept) -> str:
    """In a group, a relative is named with the member whose relative it is."""
    name = record.item.name
    if name.who == SELF:
        return f"{record.member_name if ctx.chat.is_group else '你'}的{name.what}"
    if ctx.chat.is_group and name.is_relative and not record.item.is_shared:
        return f"{record.member_name}的{name.who}{name.what}"
    return f"{name.who}{name.what}"


def say_count(occasion: Occasion, day: date) -> str:
    count = occasion.yearly.count_on(day)
    return "" if not count else f"满{count}岁" if occasion.what == BIRTHDAY else f"{count}周年"


def say_when(occasion: Occasion, day: date, today: date) -> str:
    """4月24日（周五），农历三月初八，还有53天，满60岁."""
    lunar = say_lunar(occasion.yearly.month, lunar_date(day).day) if occasion.yearly.lunar else ""
    return "，".join(
        filter(None, [dated(day, today), lunar, say_distance(day, today), say_count(occasion, day)])
    )


def list_line(ctx: Context, record: Kept, since: date | None = None) -> str:
    day = record.item.next_from(since or ctx.today)
    return f"{record.number}. {title(ctx, record)}：{say_when(record.item, day, ctx.today)}"


def in_full(ctx: Context, record: Kept, since: date | None = None) -> str:
    occasion, today = record.item, ctx.today
    day = occasion.next_from(since or today)
    lines = [f"{title(ctx, record)}：{say_when(occasion, day, today)}", *say_exceptions(occasion, day, today)]
    if (origin := occasion.yearly.origin) and origin <= today:
        coming = occasion.next_from(today)
        full = max((occasion.yearly.count_on(coming) or 0) - (coming > today), 0)
        age = (
            f"出生，属{animal(lunar_date(origin).year)}，现在{full}周岁，"
            if occasion.what == BIRTHDAY
            else f"起，已满{full}年，"
        )
        lines.append(f"{occasion.yearly.describe()}{age}到今天{(today - origin).days}天")
    return "\n".join(lines)


def say_exceptions(occasion: Occasion, day: date, today: date) -> list[str]:
    """How a day that some years lack is kept."""
    kept = occasion.yearly
    if not kept.lunar:
        return ["没有2月29日的年份按2月28日过"] * ((kept.month, kept.day) == (2, 29))
    lines = ["这个月没有三十的年份按廿九过"] * (kept.day == 30)
    if kept.leap:
        lines.append(
            f"{say_lunar_month(kept.month, True)}不是年年有，每年按{say_lunar(kept.month, kept.day)}过"
        )
        if again := lunar_day(lunar_date(day).year, kept.month, kept.day, True):
            lines.append(f"这一年正好有闰月，那一天是{dated(again, today)}")
    return lines


def say_notices(ctx: Context, occasion: Occasion) -> str:
    """From the schedules that stand, and not from what was asked for."""
    leads = [f"提前{days}天" if (days := lead_days(notice)) else "当天" for notice in notices(ctx, occasion)]
    return f"每年{'、'.join(leads)}的{say_clock(occasion.at)} 告诉你" if leads else "只记着，不另外通知"
