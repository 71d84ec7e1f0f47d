"""Punches for a time that has passed: a member's 补卡, and an admin's correction."""

import re
from datetime import date, datetime, time
from itertools import product
from typing import Annotated

from pydantic import Field

from chinese import Day, Instant, fold, say_date, say_day
from chinese.patterns import lazy_pattern
from function_calls.arguments import PastDay, PastTime, When
from function_calls.context import Context
from function_calls.features.clock.handlers.approval import claims
from function_calls.features.clock.handlers.approval.asking import ask_if_needed
from function_calls.features.clock.handlers.common import (
    CLOCK_TOPIC,
    end_topic,
    makeups_used,
    own_day,
    policy_of,
    subject,
    working_day,
)
from function_calls.features.clock.handlers.wording import clauses, say_hours, say_lapse, say_punch
from function_calls.spec import Args, FunctionResult, Functions, Question, Refusal, Source
from services.access import Role
from services.attendance import Kind, Mark
from services.attendance.approvals import MakeUp
from services.attendance.wording import KINDS

functions = Functions()

_SETTLED_HOUR = lazy_pattern(r"[凌早晨午晚夜]|[ap]m|(?<![\d:])0\d:|\d-\d+[ t]\d")


class MakeUpArgs(Args):
    date: Annotated[PastDay | None, Source.CODE] = None
    time_spec: PastTime | None = Field(None, description="哪天几点")
    kind: Kind | None = Field(None, title="上班或下班")


@functions.add(description="补卡：本人漏打的卡", examples=["补卡 昨天上班 9:05"], writes="补|[忘漏]")
def clock_makeup(ctx: Context, args: MakeUpArgs) -> FunctionResult:
    ctx.require_member()
    policy = policy_of(ctx)
    if not policy.makeup_quota:
        raise Refusal("这里不能补卡，请找管理员更正。")
    if args.date:
        _check_window(ctx, args.date)
    day, kind, at = _punch_meant(ctx, args, ctx.sender.id)
    _check_window(ctx, day)
    claim = MakeUp(day=day, punch=kind, at=at, zone=ctx.zone.key)
    if asked := ask_if_needed(ctx, claim):
        end_topic(ctx)
        return asked
    claims.check(ctx, ctx.sender.id, claim)
    done = _store(ctx, (ctx.sender.id, ctx.sender_name), day, kind, at, "made_up")
    used = makeups_used(ctx, ctx.sender.id, day)
    ctx.open_topic(CLOCK_TOPIC, {"date": day.isoformat()})
    return FunctionResult.reply(f"已补卡：{done}。{day.month}月还能补 {policy.makeup_quota - used} 次")


class CorrectArgs(MakeUpArgs):
    who: str | None = Field(None, max_length=50, title="名字")


@functions.add(
    description="更正成员的打卡",
    examples=["更正@李四 昨天上班 9:00"],
    writes="更正|改|补",
    role=Role.CHAT_ADMIN,
    for_model=False,
)
def clock_correct(ctx: Context, args: CorrectArgs) -> FunctionResult:
    member = subject(ctx, args.who)
    day, kind, at = _punch_meant(ctx, args, member[0])
    if (ctx.today - day).days > 366:
        raise Refusal("只能更正一年内的打卡。")
    record = ctx.services.attendance.records.on(ctx.chat, member[0], day)
    made = record.at("in") or record.at("out")  # The day stays in the zone in which it was punched.
    at = at.replace(tzinfo=made.tzinfo if made else ctx.services.attendance.zone(ctx.chat, member[0]))
    claims.check_order(ctx, member[0], day, kind, at)
    return FunctionResult.reply(f"已更正{member[1]}的打卡：{_store(ctx, member, day, kind, at, 'corrected')}")


def _check_window(ctx: Context, day: date) -> None:
    window = policy_of(ctx).makeup_days
    if day > ctx.today:
        raise Refusal(f"{say_date(day, ctx.today)}还没到，不能补未来的卡。")
    if (working_day(ctx) - day).days > window:
        raise Refusal(f"只能补 {window} 天内的卡，{say_date(day, ctx.today)}的请找管理员更正。")


def _store(ctx: Context, member: tuple[str, str], day: date, kind: Kind, at: datetime, mark: Mark) -> str:
    replaced = claims.store_punch(ctx, member, day, kind, at, mark, by=(ctx.sender.id, ctx.sender_name))
    line = ctx.services.attendance.line(ctx.chat, member[0], day)
    punch = f"{say_day(day, ctx.today)}{KINDS[kind]} {say_punch(line.record, kind)}"
    return clauses([punch, replaced, say_lapse(line, kind), say_hours(line.seconds)])


def _punch_meant(ctx: Context, args: MakeUpArgs, member_id: str) -> tuple[date, Kind, datetime]:
    when = args.time_spec
    if when is None or not isinstance(when.value, Instant) or not when.value.hour_said:
        about = when.words if when and isinstance(when.value, Day | Instant) else ""
        which = KINDS[args.kind] if args.kind else ""
        example = ("18:30" if args.kind == "out" else "9:05") if args.date or about else "昨天9:05"
        raise Question(f"补几点的{which}卡？比如：{example}", "time", "time_spec", about=about)
    said = when.value
    # With the day and the hour in one breath, 昨天凌晨1点 is that very moment; 昨天下班 1:30 is the night after.
    exact = said.day_said and (args.date is None or said.at.date() != args.date)
    asked = said.at.date() if exact or said.is_offset else args.date or own_day(ctx, member_id)
    boundary, options = ctx.services.attendance.boundary(ctx.chat, member_id, asked), []
    for clock, kind in product(_readings(when, said), [args.kind] if args.kind else KINDS):
        by_calendar = datetime.combine(asked, clock, ctx.zone)
        day, at = asked, boundary.moment(asked, clock, ctx.now)
        # 今天下班 6:00, said after a night shift, is this morning's and not tomorrow's.
        if exact or said.is_offset or at == by_calendar or by_calendar <= ctx.now < at:
            day, at = boundary.day_of(by_calendar, kind), by_calendar
        options.append((day, kind, at))
    return min(options, key=lambda option: (boundary.distance(*option), option[2] > ctx.now))


def _readings(when: When, said: Instant) -> list[time]:
    """A bare 6点 may be either half of the day."""
    clock, words = said.at.time(), fold(when.words)
    beyond_twelve = re.search(r"(?<!\d)(?:1[3-9]|2\d)[:点时]|十[三四五六七八九]点|二十.?点", words)
    if said.is_offset or beyond_twelve or _SETTLED_HOUR.search(words):
        return [clock]
    return [clock.replace(hour=clock.hour % 12 + half) for half in (12, 0)]
