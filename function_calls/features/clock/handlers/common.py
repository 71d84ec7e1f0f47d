"""What the clock-in handlers share: the working day, and whose record is meant."""

from datetime import date

from chinese.calendars import period
from function_calls import people
from function_calls.arguments import Days
from function_calls.context import Context
from function_calls.spec import Refusal
from services.access import Role
from services.attendance import Action, Policy

CLOCK_TOPIC = "clock"
LONGEST_RANGE = 366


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
