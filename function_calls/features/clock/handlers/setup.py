"""What an admin sets: the rules and the roster."""

from datetime import time, timedelta
from typing import Literal

from pydantic import Field, field_validator

from chinese.calendars import period
from function_calls import people
from function_calls.arguments import Names
from function_calls.context import Context
from function_calls.features.clock.handlers.common import policy_of, working_day
from function_calls.features.clock.handlers.nudging import follow_the_shifts
from function_calls.features.clock.handlers.wording import say_names
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.access import Role
from services.attendance import Policy, Week
from storage.identity import EVERYONE

functions = Functions.sharing(for_model=False)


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
    no_hours: bool = False

    @field_validator("start", "end", "turnover")
    @classmethod
    def _on_the_wall(cls, clock: time | None) -> time | None:
        return clock and time(clock.hour, clock.minute)


@functions.add(
    description="设置上下班时间、宽限、工作制和补卡规则",
    examples=["设置上班时间 9:00-18:00", "迟到宽限10分钟", "设置单休", "开启免@打卡"],
    writes="设|宽限|开启|关闭|改",
    role=Role.CHAT_ADMIN,
    shown_by="clock_rules",
)
def clock_setup(ctx: Context, args: SetupArgs) -> FunctionResult:
    changes = args.model_dump(exclude_none=True, exclude={"saturday_worked", "no_hours"})
    if args.no_hours:
        changes |= {"start": None, "end": None}
    if args.week == "alternating":
        monday = period(ctx.today, "week").first
        changes["long_week"] = monday - timedelta(weeks=args.saturday_worked is False)
    if not changes:
        raise Refusal("要改哪一项？比如：设置上班时间 9:00-18:00")
    policy = ctx.services.attendance.set_policy(ctx.chat, **changes)
    if policy.start and policy.end:
        start, end = (policy.moment(ctx.today, clock, ctx.zone) for clock in (policy.start, policy.end))
        if end <= start:
            raise Refusal(
                f"一天从 {policy.turnover:%H:%M} 算起，下班（{end:%H:%M}）要晚于上班（{start:%H:%M}）。"
                "夜班请先说：设置跨天时间 12:00"
            )
    follow_the_shifts(ctx)
    return FunctionResult.reply(f"已设置。\n{_say_policy(ctx, policy)}")


@functions.add(description="这里的考勤规则", examples=["考勤规则"])
def clock_rules(ctx: Context, args: Args) -> FunctionResult:
    return FunctionResult.reply(_say_policy(ctx, policy_of(ctx)))


def _say_policy(ctx: Context, policy: Policy) -> str:
    hours = [f"{word} {at:%H:%M}" for word, at in (("上班", policy.start), ("下班", policy.end)) if at]
    grace = f"，宽限{policy.grace_minutes}分钟" if policy.grace_minutes else ""
    week = {"statutory": "双休，按法定工作日", "six_days": "单休", "alternating": "大小周"}[policy.week]
    if policy.week == "alternating":
        worked = ctx.services.attendance.is_workday(ctx.chat, ctx.today + timedelta(5 - ctx.today.weekday()))
        week += f"，本周六{'上班' if worked else '休息'}（不对就说：本周六{'休息' if worked else '上班'}，大小周）"
    lines = [
        ("，".join(hours) or "没设上下班时间，不算迟到、早退和缺卡") + grace,
        f"{week}；{policy.turnover:%H:%M} 前的卡算前一天",
        f"补卡限{policy.makeup_days}天内，每月{policy.makeup_quota}次",
    ]
    if ctx.chat.is_group:
        lines.append("直接发「打卡」就算，不用@我" if policy.overhears else "打卡要@我")
    return "\n".join(lines)


class RosterArgs(Args):
    action: Literal["set", "add", "remove", "reset"] = Field(title="操作")
    who: Names = Field([], max_length=500, title="人数")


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
    group = ctx.services.directory.roster(ctx.chat)
    if named.pop(EVERYONE, None):
        if not group or not group.names:
            raise Refusal("现在拿不到群成员名单，请逐个@。")
        named |= group.names
    if not named and args.action != "reset":
        raise Refusal("名单里有谁？比如：设置考勤名单 @李四 @王建国")
    attendance.change_roster(ctx.chat, args.action, named, working_day(ctx))
    return FunctionResult.reply("已更新。" + _say_roster(ctx, attendance.roster_among(ctx.chat, group)))


@functions.add(description="谁需要打卡", examples=["考勤名单"])
def clock_roster(ctx: Context, args: Args) -> FunctionResult:
    return FunctionResult(_say_roster(ctx, ctx.services.attendance.roster(ctx.chat)), foreign=True)


def _say_roster(ctx: Context, roster: dict[str, str]) -> str:
    text = f"考勤名单（{len(roster)}人）：{say_names(roster.values())}" if roster else "考勤名单是空的"
    return text + ("" if policy_of(ctx).roster_fixed else "\n打过卡的人会自动加入。")
