"""What the clock-in handlers share: the working day, and whose record is meant."""

from dataclasses import replace
from datetime import date
from zoneinfo import ZoneInfo

from chinese.calendars import period
from function_calls import people
from function_calls.arguments import Days
from function_calls.context import Context
from function_calls.spec import Functions, Refusal
from platforms.messages import Message
from services.access import Role
from services.attendance import Action, Policy, Sheet
from services.hub import Services

CLOCK_TOPIC = "clock"
LONGEST_RANGE = 366


def on_the_chats_clock(*parts: Functions) -> Functions:
    """Joins them, so that each reads and tells times in the zone by which the member is judged."""
    whole = Functions.joined(*parts)
    whole.items = [replace(function, zone_for=_zone_for) for function in whole.items]
    return whole


def _zone_for(services: Services, message: Message) -> ZoneInfo:
    return services.attendance.zone(message.chat, message.sender_id)


def zone_note(ctx: Context) -> str:
    """A line for a member whose own clock shows another time than the reply."""
    zone = ctx.services.attendance.zone(ctx.chat, ctx.sender.id)
    if ctx.services.directory.zone(ctx.sender).key == zone.key:
        return ""
    hint = ctx.hint("。要各按各的时区，管理员可以说：考勤按各自时区")
    return f"\n（本群考勤按 {zone.key} 的时间算{hint}）"


def sheet_for(ctx: Context, first: date, last: date, member_id: str | None = None) -> Sheet:
    """As the member who asks may see it."""
    sheet = ctx.services.attendance.sheet(ctx.chat, first, last, working_day(ctx), member_id)
    sheet.reader = reader(ctx)
    return sheet


def reader(ctx: Context) -> str | None:
    """The member who may see only their own kinds of leave; None for an admin."""
    return ctx.sender.id if ctx.role < Role.CHAT_ADMIN else None


def policy_of(ctx: Context) -> Policy:
    return ctx.services.attendance.policy(ctx.chat, working_day(ctx))


def working_day(ctx: Context) -> date:
    return ctx.services.attendance.policy(ctx.chat, ctx.today).day_of(ctx.now)


def own_day(ctx: Context, member_id: str) -> date:
    """The member's working day, which follows their shift."""
    return ctx.services.attendance.day_of(ctx.chat, member_id, ctx.now)


def newcomers(ctx: Context) -> dict[str, str]:
    """Those who have never punched and should, which admins need not: id to name."""
    role, everyone = ctx.services.access.role, ctx.services.attendance.newcomers(ctx.chat, working_day(ctx))
    return {
        key: name for key, name in everyone.items() if role(ctx.chat.member(key), ctx.chat) < Role.CHAT_ADMIN
    }


def log_change(ctx: Context, member_id: str, day: date, action: Action, detail: str) -> None:
    ctx.services.attendance.log.add(
        ctx.chat, member_id, day, action, detail, (ctx.sender.id, ctx.sender_name)
    )


def asked_days(ctx: Context, days: Days | None, *, or_month: bool = False) -> Days:
    today = working_day(ctx)
    days = days or Days(today.replace(day=1) if or_month else today, today)
    if (days.last - days.first).days >= LONGEST_RANGE:
        raise Refusal("一次最多查一年的打卡。")
    if not 1970 < days.first.year < 2200:
        raise Refusal(f"查不了{days.first.year}年的打卡。")
    return days


def subject(ctx: Context, who: str | None) -> tuple[str, str]:
    """The id and name of the member whose record changes. Only an admin may name another."""
    member_id, name = people.one(ctx, who or "我", Refusal("一次只能改一个人的记录，请只@一个人。"))
    if member_id != ctx.sender.id and ctx.role < Role.CHAT_ADMIN:
        raise Refusal("只有管理员能改别人的考勤记录。")
    return member_id, name


def private_note(ctx: Context) -> str:
    """A line for a member who punches in a group, and may take their private record for the group's."""
    if ctx.chat.is_group:
        return ""
    chats = ctx.services.attendance.members.chats(ctx.sender.id)
    in_a_group = any(chat.is_group and chat.account == ctx.chat.account for chat in chats)
    return "\n（私聊的考勤和群里的是分开的，群里的请到群里说）" if in_a_group else ""


def end_topic(ctx: Context) -> None:
    """It stays the latest, though empty, so that a follow-up does not reach whatever came before."""
    ctx.open_topic(CLOCK_TOPIC, {})


def makeups_used(ctx: Context, member_id: str, day: date) -> int:
    """In the month of this day."""
    month = ctx.services.attendance.records.between(ctx.chat, *period(day, "month"), member_id)
    return sum([record.mark("in"), record.mark("out")].count("made_up") for record in month)
