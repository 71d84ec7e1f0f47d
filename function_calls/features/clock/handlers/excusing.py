"""请假, 外勤 and 出差."""

import re
from datetime import date, timedelta
from itertools import count, islice

from pydantic import Field

from chinese import Day, DayRange, Instant, fold, parse_time, say_date, say_day
from function_calls.arguments import Days, FutureTime, When, days_of
from function_calls.context import Context
from function_calls.features.clock.handlers.common import (
    CLOCK_TOPIC,
    end_topic,
    policy_of,
    private_note,
    subject,
    working_day,
)
from function_calls.spec import Args, Choice, FunctionResult, Functions, Question, Refusal
from services.access import Role
from services.attendance import Excuse, Half
from services.attendance.wording import EXCUSES

functions = Functions.sharing(for_model=False)

LONGEST = 200
"""Days, which is enough for maternity leave."""
_FAR = timedelta(days=180)
_NOON = 12
_WEEK = 7
_WHICH_DAY = "是哪一天？比如：明天、周四到周五"
_HALVES: dict[Half, str] = {"morning": "上午", "afternoon": "下午"}

Halves = dict[date, list[Half]]


class SpanArgs(Args):
    time_spec: FutureTime | None = None
    half: Half | None = Field(None, title="上午或下午")
    who: str | None = Field(None, max_length=50, title="名字")
    past: bool = False
    """Whether 周一 is the one that has been."""


class ExcuseArgs(SpanArgs):
    excuse: Excuse = Field("leave", title="类型")
    days: float | None = Field(None, ge=0.5, le=LONGEST, title="天数")
    note: str = Field("", max_length=100, title="事由")
    ask_day: bool = False
    """我想请假 names no day, and need not mean today."""


class CancelArgs(SpanArgs):
    excuse: Excuse | None = Field(None, title="类型")


@functions.add(
    description="请假、外勤或出差，不算缺卡",
    examples=["明天请假", "今天下午外勤", "周四到周五出差"],
    writes="假|外勤|出差|调休",
)
def clock_excuse(ctx: Context, args: ExcuseArgs) -> FunctionResult:
    attendance, word = ctx.services.attendance, EXCUSES[args.excuse]
    member_id, name = subject(ctx, args.who)
    aside = private_note(ctx)
    halves = _halves(ctx, args)
    _ask_if_unclear(ctx, args, halves)
    if args.days and len(halves) == 1:
        halves = _lasting(ctx, halves, args.days, workdays_only=args.excuse == "leave")
    if args.excuse == "leave":  # Leave is not spent on a day off, unless that is all that was asked for.
        halves = {
            day: parts for day, parts in halves.items() if attendance.is_workday(ctx.chat, day)
        } or halves
    _check_window(ctx, min(halves))
    attendance.records.excuse(ctx.chat, member_id, halves.items(), args.excuse, args.note)
    attendance.members.note(ctx.chat, {member_id: name})
    whose = "" if member_id == ctx.sender.id else name
    span = f"{min(halves)}到{max(halves)}" if len(halves) > 1 else str(min(halves))
    half = halves[min(halves)][0] if sum(map(len, halves.values())) == 1 else None
    ctx.open_topic(
        CLOCK_TOPIC,
        {
            "span": {"excuse": args.excuse, "who": whose or None, "time_spec": span, "half": half},
            "details": {"days": args.days if len(halves) > 1 else None, "note": args.note},
        },
    )
    note = f"（{args.note}）" if args.note else ""
    return FunctionResult.reply(f"已记下{whose}{word}：{_say(ctx, halves)}{note}{aside}")


@functions.add(description="取消请假、外勤或出差", examples=["取消明天的请假"], writes="销|取消|撤|删")
def clock_excuse_cancel(ctx: Context, args: CancelArgs) -> FunctionResult:
    """With no day named, it takes the next unbroken stretch from today on."""
    attendance = ctx.services.attendance
    member_id, name = subject(ctx, args.who)
    asked = _halves(ctx, args) if args.time_spec or args.half else None
    first, last = (min(asked), max(asked)) if asked else (working_day(ctx), date.max)
    wanted = [args.excuse] if args.excuse else list(EXCUSES)
    found: Halves = {}
    words: dict[str, None] = {}
    for record in attendance.records.between(ctx.chat, first, last, member_id):
        day = date.fromisoformat(record.day)
        if found and not asked:
            gap = Days(max(found), day).days[1:-1]
            if any(attendance.is_workday(ctx.chat, between) for between in gap):
                break
        if parts := [half for half in (asked[day] if asked else _HALVES) if getattr(record, half) in wanted]:
            found[day] = parts
            words |= {EXCUSES[getattr(record, half)]: None for half in parts}
    if not found:
        days = Days(first, last).describe(ctx.today) if asked else "今天和以后都"
        raise Refusal(f"{days}没有{'、'.join(EXCUSES[excuse] for excuse in wanted)}记录。")
    _check_window(ctx, min(found))
    attendance.records.excuse(ctx.chat, member_id, found.items(), None)
    end_topic(ctx)
    whose = "" if member_id == ctx.sender.id else f"{name}的"
    return FunctionResult.reply(f"已取消{whose}{'、'.join(words)}：{_say(ctx, found)}")


def _ask_if_unclear(ctx: Context, args: ExcuseArgs, halves: Halves) -> None:
    when = args.time_spec
    if when is None:
        if args.ask_day:
            raise Question(_WHICH_DAY, "time", "time_spec")
    elif (
        isinstance(when.value, Day | Instant) and when.value.doubt and when.value.doubt.kind == "small_hours"
    ):
        readings = dict(
            zip((min(halves), min(halves) - timedelta(days=1)), when.value.doubt.readings, strict=True)
        )
        choices = tuple(
            Choice(words=(str(number), say_date(day, ctx.today)), arguments={"time_spec": reading})
            for number, (day, reading) in enumerate(readings.items(), 1)
        )
        lines = (f"{number}. {say_day(day, ctx.today)}" for number, day in enumerate(readings, 1))
        raise Question(
            "\n".join(["已经过了零点，你说的是哪一天？", *lines, "回复 1 或 2"]), "choice", choices=choices
        )
    elif len(halves) > 1 and not _names_its_ends(when):
        # 下周请两天假 and 下个月出差 say where the days lie, and not which they are.
        workdays = sum(ctx.services.attendance.is_workday(ctx.chat, day) for day in halves)
        if args.days and args.days not in (workdays, len(halves)):
            raise Question(f"{when.words}从哪天开始？", "time", "time_spec", about=when.words)
        if not args.days and len(halves) > _WEEK:
            raise Question(f"{when.words}的哪几天？", "time", "time_spec", about=when.words)


def _names_its_ends(when: When) -> bool:
    return bool(re.search("[到至~-]", fold(when.words)))


def _check_window(ctx: Context, first: date) -> None:
    window, ago = policy_of(ctx).makeup_days, (working_day(ctx) - first).days
    if abs(ago) > 366:
        raise Refusal(f"{say_date(first, ctx.today)}太远了，只能记前后一年内的。")
    if ago > window and ctx.role < Role.CHAT_ADMIN:
        raise Refusal(f"只能改 {window} 天内的记录，{say_date(first, ctx.today)}的请找管理员。")


def _halves(ctx: Context, args: SpanArgs) -> Halves:
    whole = [args.half] if args.half else list(_HALVES)
    if args.time_spec is None:
        return {ctx.today: whole}
    value = _nearest(ctx, args.time_spec, args.past).value
    days = days_of(value)
    if days is None or (isinstance(value, DayRange) and value.vague):
        raise Question(_WHICH_DAY, "time", "time_spec")
    last = value.until.date() if isinstance(value, Instant) and value.until else days.last
    if (last - days.first).days >= LONGEST:
        raise Refusal(f"一次最多记 {LONGEST} 天。")
    # 本周 said on a Wednesday leaves Monday and Tuesday as they were.
    is_period = not args.past and not _names_its_ends(args.time_spec)
    first = ctx.today if is_period and days.first < ctx.today <= last else days.first
    halves = {day: list(whole) for day in Days(first, last).days}
    if isinstance(value, Instant) and not args.half:
        if value.at.hour >= _NOON:
            halves[first].remove("morning")
        if (value.until or value.at).hour <= _NOON and len(halves[last]) > 1:
            halves[last].remove("afternoon")
    return halves


def _nearest(ctx: Context, when: When, past: bool) -> When:
    """3月2日, said two days later, is not next year's; 上午, said at noon, is not tomorrow's."""
    value, days = when.value, days_of(when.value)
    words = when.words
    if isinstance(value, Instant) and not value.day_said:
        words = f"今天{words}"
    elif not past and not (days and days.first - ctx.today > _FAR):
        return when
    earlier = parse_time(words, ctx.now, "past", workdays=ctx.services.workdays)
    return When(when.words, earlier or value)


def _lasting(ctx: Context, start: Halves, length: float, *, workdays_only: bool) -> Halves:
    [(first, parts)] = start.items()
    if length < 1 and len(parts) > 1:
        choices = tuple(
            Choice(words=(str(number), word, f"{word}半天"), arguments={"half": half})
            for number, (half, word) in enumerate(_HALVES.items(), 1)
        )
        raise Question("上午还是下午？", "choice", choices=choices)
    _check_window(ctx, first)
    later = (first + timedelta(days=offset) for offset in count(1))
    days = (day for day in later if not workdays_only or ctx.services.attendance.is_workday(ctx.chat, day))
    slots = [(first, half) for half in (_HALVES if parts[0] == "morning" else parts)]
    slots += [(day, half) for day in islice(days, int(length) + 1) for half in _HALVES]
    halves: Halves = {}
    for day, half in slots[: round(length * 2)]:
        halves.setdefault(day, []).append(half)
    return halves


def _say(ctx: Context, halves: Halves) -> str:
    ends = [
        say_day(day, ctx.today) + (_HALVES[halves[day][0]] if len(halves[day]) == 1 else "")
        for day in sorted({min(halves), max(halves)})
    ]
    length = sum(map(len, halves.values())) / 2
    return f"{'至'.join(ends)}，{'半天' if length < 1 else f'共{length:g}天'}"
