"""Reminders in words."""

from datetime import datetime, timedelta

from chinese import Repeat, say_date, say_moment
from function_calls.context import Context
from function_calls.timed.push_limits import say_push_limits
from services.reminders import REMINDER_TOPIC, Reminder, State
from storage.identity import EVERYONE, fallback_name

_LISTED_CONTENT = 40
_UNITS = (("天", 86400), ("小时", 3600), ("分钟", 60), ("秒", 1))


def say_length(length: timedelta) -> str:
    seconds, words = int(length.total_seconds()), ""
    for unit, size in _UNITS:
        count, seconds = divmod(seconds, size)
        words += f"{count}{unit}" if count else ""
    return words


def say_next(ctx: Context, at: datetime) -> str:
    return say_moment(at.astimezone(ctx.zone), ctx.now)


def say_repeat(repeat: Repeat) -> str:
    """With its hour, even one that the member left to the default."""
    return repeat.model_copy(update={"time_said": True}).describe()


def say_targets(ctx: Context, reminder: Reminder) -> str:
    if EVERYONE in reminder.targets:
        return "大家"
    if rota := reminder.schedule.rota:
        return (
            "、".join(
                say_person(ctx, reminder, key)
                for key in dict.fromkeys(rota.first(len(rota.ahead)) + list(rota.order))
            )
            + "轮流"
        )
    return "、".join("你" if key == ctx.sender.id else name for key, name in reminder.targets.items())


def say_person(ctx: Context, reminder: Reminder, key: str) -> str:
    return "你" if key == ctx.sender.id else reminder.people.get(key, "已退出的人")


def say_turn(ctx: Context, reminder: Reminder) -> str:
    """To follow the next time of a rota."""
    rota = reminder.schedule.rota
    return f"，轮到{say_person(ctx, reminder, rota.next)}" if rota else ""


def say_content(reminder: Reminder) -> str:
    content = " ".join(reminder.content.split()) or "闹钟"
    return content if len(content) <= _LISTED_CONTENT else content[:_LISTED_CONTENT] + "…"


def say_place(ctx: Context, reminder: Reminder) -> str:
    if reminder.chat == ctx.chat:
        return ""
    roster = None if ctx.services.database.writing else ctx.services.directory.roster(reminder.chat)
    return f"在「{roster.title}」" if roster and roster.title else "在群里"


def confirm(ctx: Context, reminder: Reminder, opening: str = "好的，", place: str = "") -> str:
    """All that was understood, read from the stored reminder, and how to undo it. It opens the follow-up."""
    assert reminder.next_at is not None
    schedule, upcoming = reminder.schedule, say_next(ctx, reminder.next_at)
    deed = reminder.content if reminder.call else f"提醒{say_targets(ctx, reminder)}"
    deed += f"：{reminder.content}" if reminder.content and not reminder.call else ""
    lines = [f"{opening}{say_repeat(schedule.repeat) if schedule.repeat else upcoming} {place}{deed}"]
    if schedule.lead:
        event = f"，事情在{say_next(ctx, schedule.at)}" if schedule.at else ""
        lines.append(f"（提前{say_length(schedule.lead)}{event}）")
    if schedule.repeat:
        lines.append(f"下一次：{upcoming}{say_turn(ctx, reminder) or _further_dates(ctx, reminder)}")
        lines += _too_late_for_the_lead(ctx, reminder)
        quiet = ctx.services.timetable.quiet_hours(reminder.chat)
        if quiet and schedule.repeat.rests_when_quiet:
            lines.append(f"{quiet[0]:%H:%M}到{quiet[1]:%H:%M}是免打扰时间，不会响")
    if ctx.message.missed and reminder.next_at <= ctx.services.clock():
        lines.append("这个时间已经过了，我没能按时提醒，现在补发一次")
    if insistence := reminder.insistence:
        gap = say_length(timedelta(seconds=insistence.every_s))
        tell = "，还没回就告诉你" if list(reminder.targets) != [ctx.sender.id] else ""
        lines.append(f"没回「收到」就每{gap}再叫，最多{insistence.times}次{tell}")
    lines += say_push_limits(ctx, reminder)
    if ctx.chat.is_group and not ctx.platform.names and ctx.sender_name == fallback_name(ctx.sender.id):
        lines.append(ctx.hint("我还不知道怎么称呼你，可以说：我的名字是张三"))
    lines.append(ctx.hint(f"回复「取消提醒 {reminder.number}」可撤销"))
    ctx.open_topic(REMINDER_TOPIC, {"ids": [reminder.id]})
    return "\n".join(lines)


def list_line(ctx: Context, reminder: Reminder) -> str:
    upcoming = say_next(ctx, reminder.next_at) if reminder.next_at else ""
    repeat = reminder.schedule.repeat
    if repeat and reminder.schedule.from_done:  # Its start is only its next day again.
        repeat = repeat.model_copy(update={"anchor_said": False})
    when = say_repeat(repeat) if repeat else upcoming or say_next(ctx, reminder.schedule.at or ctx.now)
    notes = [say_place(ctx, reminder)]
    if reminder.creator != ctx.sender:
        notes.append(f"{reminder.creator_name}设的")
    if reminder.people and list(reminder.people) != [reminder.creator.id]:
        notes.append(f"提醒{say_targets(ctx, reminder)}")
    if reminder.schedule.from_done:
        notes.append("从做完那天算")
    if reminder.state in (State.PAUSED, State.SUSPENDED):
        notes.append("已暂停")
    elif repeat and upcoming:
        notes.append(f"下次{upcoming}{say_turn(ctx, reminder)}")
    return "，".join([f"{reminder.number}. {when} {say_content(reminder)}", *filter(None, notes)])


def _too_late_for_the_lead(ctx: Context, reminder: Reminder) -> list[str]:
    """An event that is nearer than the lead gets no push, so the member hears of it now."""
    lead = reminder.schedule.lead
    missed = ctx.services.timetable.next_after(reminder, ctx.now - lead) if lead else None
    if missed is None or missed > ctx.now or reminder.fired:
        return []
    return [f"注意：最近的一次就在{say_next(ctx, missed + lead)}，已经来不及提前提醒了"]


def _further_dates(ctx: Context, reminder: Reminder) -> str:
    """Every second day can be read two ways, and the dates show which."""
    if not (reminder.schedule.repeat and reminder.schedule.repeat.steps_days):
        return ""
    dates: list[str] = []
    at = reminder.next_at
    while at and len(dates) < 2 and (at := ctx.services.timetable.next_after(reminder, at, len(dates) + 1)):
        dates.append(say_date(at.date(), ctx.today))
    return f"，然后是{'、'.join(dates)}" if dates else ""
