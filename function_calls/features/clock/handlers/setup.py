"""What an admin sets: the rules and the roster."""

from datetime import date, time, timedelta
from typing import Any

from pydantic import Field, field_validator

from chinese.calendars import period
from function_calls import people
from function_calls.arguments import FutureTime, Names
from function_calls.context import Context
from function_calls.durations import say_worked
from function_calls.features.clock.handlers.common import policy_of, working_day, zone_note
from function_calls.features.clock.handlers.dating import first_day, has_a_past, say_since
from function_calls.features.clock.handlers.nudging import follow_the_shifts
from function_calls.features.clock.handlers.wording import say_names
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.access import Role
from services.attendance import Policy, RosterChange, Week
from services.attendance.approvals import Approval
from services.attendance.shifts import minutes_from
from storage.identity import EVERYONE

functions = Functions.sharing(for_model=False)

_JUDGING = {"start", "end", "break_start", "break_minutes", "grace_minutes", "week", "long_week"}
"""The rules that decide a day's figures."""
_LONGEST_NIGHT = 16 * 60


class SetupArgs(Args):
    start: time | None = Field(None, title="上班时间")
    end: time | None = Field(None, title="下班时间")
    turnover: time | None = Field(None, title="跨天时间")
    grace_minutes: int | None = Field(None, ge=0, le=240, title="宽限分钟数")
    week: Week | None = Field(None, title="工作制")
    saturday_worked: bool | None = None
    """For alternating weeks: whether this week's is."""
    makeup_days: int | None = Field(None, ge=0, le=90, title="补卡天数")
    makeup_quota: int | None = Field(None, ge=0, le=62, title="补卡次数")
    overhears: bool | None = None
    own_zones: bool | None = None
    no_hours: bool = False
    break_start: time | None = Field(None, title="休息开始时间")
    break_end: time | None = Field(None, title="休息结束时间")
    break_minutes: int | None = Field(None, ge=0, le=480, title="休息分钟数")
    since: FutureTime | None = Field(None, title="生效日期")
    """Said alone, it applies today's rules from that day."""

    @field_validator("start", "end", "turnover", "break_start", "break_end")
    @classmethod
    def _on_the_wall(cls, clock: time | None) -> time | None:
        return clock and time(clock.hour, clock.minute)


@functions.add(
    description="设置上下班时间、宽限、工作制和补卡规则",
    examples=["设置上班时间 9:00-18:00", "迟到宽限10分钟", "设置单休", "开启免@打卡"],
    writes="设|宽限|开启|关闭|改|生效",
    role=Role.CHAT_ADMIN,
    shown_by="clock_rules",
)
def clock_setup(ctx: Context, args: SetupArgs) -> FunctionResult:
    attendance, since = ctx.services.attendance, first_day(ctx, args.since)
    changes = _changes(ctx, args)
    before = attendance.policy(ctx.chat, since)
    policy = attendance.set_policy(ctx.chat, since, **changes)
    _check_hours(ctx, policy)
    follow_the_shifts(ctx)
    done, rules = f"已设置，{say_since(ctx, since)}。", _say_policy(ctx, policy)
    if args.since:
        return FunctionResult.reply(f"{done}\n{rules}")
    if any(getattr(before, name) != getattr(policy, name) for name in _JUDGING) and has_a_past(ctx):
        how = f"考勤规则从{'上' if since.day == 1 else '本'}月1号起生效"
        hint = ctx.hint(f"要按新规则重算，可以说：{how}")
        return FunctionResult.reply(f"{done}\n{rules}\n以前的日子不变。{hint}")
    return FunctionResult.reply(f"已设置。\n{rules}")


def _changes(ctx: Context, args: SetupArgs) -> dict[str, Any]:
    changes = args.model_dump(include=set(Policy.model_fields), exclude_none=True)
    if args.no_hours:
        changes |= {"start": None, "end": None}
    if args.break_start and args.break_end:
        changes["break_minutes"] = minutes_from(args.break_start, args.break_end)
    elif args.break_minutes is not None:
        changes["break_start"] = None
    if args.week == "alternating":
        monday = period(ctx.today, "week").first
        changes["long_week"] = monday - timedelta(weeks=args.saturday_worked is False)
    if not changes and not args.since:
        raise Refusal("要改哪一项？比如：设置上班时间 9:00-18:00")
    return changes or policy_of(ctx).model_dump(include=_JUDGING)


def _check_hours(ctx: Context, policy: Policy) -> None:
    """Hours that wrap nearly round the clock are a slip, such as a new start beside the old end."""
    plan = policy.hours
    if plan.shift is None or plan.start is None or plan.end is None:
        return
    hours = f"{policy.start:%H:%M} 到 {policy.end:%H:%M}"
    if policy.follows_shifts and plan.shift.minutes > _LONGEST_NIGHT:
        raise Refusal(
            f"从 {hours} 太长了，没有改。" + ctx.hint("请把上下班时间一起说，比如：设置上班时间 22:00-6:00")
        )
    if (plan.break_start or plan.start) + plan.break_minutes >= plan.end:
        raise Refusal(f"休息时间不在 {hours} 之内，没有改。" + ctx.hint("不要休息时间可以说：取消午休时间"))


@functions.add(description="这里的考勤规则", examples=["考勤规则"])
def clock_rules(ctx: Context, args: Args) -> FunctionResult:
    return FunctionResult.reply(_say_policy(ctx, policy_of(ctx)))


def _say_policy(ctx: Context, policy: Policy) -> str:
    hours = [f"{word} {at:%H:%M}" for word, at in (("上班", policy.start), ("下班", policy.end)) if at]
    if policy.start and policy.end and policy.end < policy.start:
        hours[1] = f"下班 次日{policy.end:%H:%M}"
    if policy.break_minutes:
        at = f"{policy.break_start:%H:%M} 起" if policy.break_start else ""
        hours.append(f"{at}休息{say_worked(policy.break_minutes * 60)}不算工时")
    boundary = "卡记在上班的那一天" if policy.follows_shifts else f"{policy.turnover:%H:%M} 前的卡算前一天"
    grace = f"，宽限{policy.grace_minutes}分钟" if policy.grace_minutes else ""
    week = {"statutory": "双休，按法定工作日", "six_days": "单休", "alternating": "大小周"}[policy.week]
    if policy.week == "alternating":
        worked = ctx.services.attendance.is_workday(ctx.chat, ctx.today + timedelta(5 - ctx.today.weekday()))
        week += f"，本周六{'上班' if worked else '休息'}"
        week += ctx.hint(f"（不对就说：本周六{'休息' if worked else '上班'}，大小周）")
    lines = [
        ("，".join(hours) or "没设上下班时间，不算迟到、早退和缺卡") + grace,
        f"{week}；{boundary}",
        f"补卡限{policy.makeup_days}天内，每月{policy.makeup_quota}次",
    ]
    if ctx.services.preferences.get(ctx.chat, Approval).on:
        lines.append("请假、外勤、出差、补卡和加班要管理员审批")
    if ctx.chat.is_group:
        lines.append("直接发「打卡」就算，不用@我" if policy.overhears else "打卡要@我")
    if policy.own_zones:
        return "\n".join([*lines, "上下班时间按各人自己设的时区算"])
    return "\n".join(lines) + zone_note(ctx)


class RosterArgs(Args):
    action: RosterChange = Field(title="操作")
    who: Names = Field([], max_length=500, title="人数")
    since: FutureTime | None = Field(None, title="生效日期")


@functions.add(
    description="设置考勤名单",
    examples=["设置考勤名单 @李四 @王建国", "把@李四 移出考勤名单"],
    writes="名单|考勤|打卡",
    scope="group",
    role=Role.CHAT_ADMIN,
    shown_by="clock_roster",
)
def clock_roster_set(ctx: Context, args: RosterArgs) -> FunctionResult:
    attendance, named = ctx.services.attendance, people.resolve(ctx, args.who)
    group, since = attendance.call_roll(ctx.chat), first_day(ctx, args.since)
    if named.pop(EVERYONE, None):
        if not group or not group.names:
            raise Refusal("现在拿不到群成员名单，请逐个@。")
        named |= group.names
    if not named and args.action != "reset":
        raise Refusal("名单里有谁？比如：设置考勤名单 @李四 @王建国")
    attendance.change_roster(ctx.chat, args.action, named, since)
    done = f"已更新，{say_since(ctx, since)}。" if args.since else "已更新。"
    if not args.since and has_a_past(ctx):
        done = f"已更新，{say_since(ctx, since)}，以前的考勤不变。"
    day = max(since, working_day(ctx))
    return FunctionResult.reply(done + _say_roster(ctx, attendance.roster_among(ctx.chat, group, day), day))


@functions.add(description="谁需要打卡", examples=["考勤名单"])
def clock_roster(ctx: Context, args: Args) -> FunctionResult:
    return FunctionResult(
        _say_roster(ctx, ctx.services.attendance.roster(ctx.chat), working_day(ctx)), foreign=True
    )


def _say_roster(ctx: Context, roster: dict[str, str], day: date) -> str:
    text = f"考勤名单（{len(roster)}人）：{say_names(roster.values())}" if roster else "考勤名单是空的"
    return text + (
        "" if ctx.services.attendance.policy(ctx.chat, day).roster_fixed else "\n打过卡的人会自动加入。"
    )
