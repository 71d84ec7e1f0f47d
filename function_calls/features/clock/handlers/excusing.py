"""请假, 外勤 and 出差."""

import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import islice

from pydantic import Field

from chinese import Day, DayRange, Instant, fold, say_date, say_day
from function_calls.arguments import Days, FutureTime, When, days_of
from function_calls.context import Context
from function_calls.features.clock.handlers.approval import claims
from function_calls.features.clock.handlers.approval.asking import ask_if_needed, withdraw
from function_calls.features.clock.handlers.approval.requests import Stored, waiting
from function_calls.features.clock.handlers.approval.wording import (
    HALVES,
    say_halves,
    say_matter,
    say_note,
    say_stretch,
    say_title,
    say_when,
)
from function_calls.features.clock.handlers.common import CLOCK_TOPIC, end_topic, private_note, subject
from function_calls.features.clock.handlers.hours import (
    HoursArgs,
    check_may_cancel,
    check_window,
    leave_hours,
    nearest,
)
from function_calls.features.clock.handlers.wording import clauses
from function_calls.spec import Args, Choice, FunctionResult, Functions, Question, Refusal
from services.attendance import Excuse, Half, Stretch
from services.attendance.approvals import Away, Hours
from services.attendance.wording import EXCUSES

functions = Functions.sharing(for_model=False)

LONGEST = 200
"""Days, which is enough for maternity leave."""
_FURTHEST = timedelta(days=400)
_NOON = 12
_WEEK = 7
_WHICH_DAY = "是哪一天？比如：明天、周四到周五"

Halves = dict[date, list[Half]]


class SpanArgs(Args):
    time_spec: FutureTime | None = None
    half: Half | None = Field(None, title="上午或下午")
    who: str | None = Field(None, max_length=50, title="名字")
    past: bool = False
    """Whether 周一 is the one that has been."""


class ExcuseArgs(SpanArgs, HoursArgs):
    excuse: Excuse = Field("leave", title="类型")
    kind: str = Field("", max_length=10, title="假别")
    days: float | None = Field(None, ge=0.5, le=LONGEST, title="天数")
    note: str = Field("", max_length=100, title="事由")
    ask_day: bool = False
    """我想请假 names no day, and need not mean today."""


class CancelArgs(SpanArgs):
    excuse: Excuse | None = Field(None, title="类型")
    kind: str = Field("", max_length=10, title="假别")


@functions.add(
    description="请假、外勤或出差，不算缺卡",
    examples=["明天请假", "明天下午2点到4点请事假", "今天下午外勤", "周四到周五出差"],
    writes="假|外勤|出差|调休",
)
def clock_excuse(ctx: Context, args: ExcuseArgs) -> FunctionResult:
    member, aside = subject(ctx, args.who), private_note(ctx)
    claim = _claim(ctx, member[0], args)
    check_window(ctx, claim.days[0])
    whose = "" if member[0] == ctx.sender.id else member[1]
    if (result := ask_if_needed(ctx, claim)) is None:
        claims.check(ctx, member[0], claim)
        replaced = claims.store(ctx, member, claim, by=(ctx.sender.id, ctx.sender_name))
        done = f"已记下{whose}{say_title(claim)}：{say_when(claim, ctx.today)}{say_note(claim)}"
        result = FunctionResult.reply(clauses([done, replaced]) + aside)
    _let_it_move(ctx, claim, args, whose)
    return result


@functions.add(description="取消请假、外勤或出差", examples=["取消明天的请假"], writes="销|取消|撤|删")
def clock_excuse_cancel(ctx: Context, args: CancelArgs) -> FunctionResult:
    """With no day named, it takes the next unbroken stretch from today on. A request that waits is withdrawn."""
    member_id, name = subject(ctx, args.who)
    asked = _whole_shift(ctx, member_id, args) if args.time_spec or args.half else None
    wanted = [args.excuse] if args.excuse else list(EXCUSES)
    found, words, hours = _recorded(ctx, member_id, asked, wanted, args.kind)
    requests = [one for one in waiting(ctx, member_id) if _is_among(one, asked, wanted, args.kind)]
    if not asked and len(requests) + bool(found or hours) > 1:
        raise Question("取消哪一天的？", "time", "time_spec")
    if not (found or hours or requests):
        days = Days(min(asked), max(asked)).describe(ctx.today) if asked else "今天和以后都"
        raise Refusal(f"{days}没有{args.kind or '、'.join(EXCUSES[excuse] for excuse in wanted)}记录。")
    lines = withdraw(ctx, requests)
    if found or hours:
        check_may_cancel(ctx, member_id, min([*found, *hours]))
    whose, by = "" if member_id == ctx.sender.id else f"{name}的", (ctx.sender.id, ctx.sender_name)
    if found:
        ctx.services.attendance.records.excuse(ctx.chat, member_id, found.items(), None)
        claims.log_days(ctx, member_id, list(found), "withdrawn", f"{words} {say_halves(found, None)}", by)
        lines.append(f"已取消{whose}{words}：{say_halves(found, ctx.today)}")
    for day, stretches in hours.items():
        claims.drop_hours(ctx, member_id, day, stretches)
        for stretch in stretches:
            word, length = say_matter("leave", stretch.kind), say_stretch(stretch)
            claims.log_days(ctx, member_id, [day], "withdrawn", f"{word} {length}", by)
            lines.append(f"已取消{whose}{word}：{say_day(day, ctx.today)}{length}")
    end_topic(ctx)
    return FunctionResult.reply("\n".join(lines))


def _claim(ctx: Context, member_id: str, args: ExcuseArgs) -> Away | Hours:
    halves = _halves(ctx, args) if args.days else _whole_shift(ctx, member_id, args)
    _ask_if_unclear(ctx, args, halves)
    if args.excuse == "leave" and args.has_hours:
        hours = leave_hours(ctx, member_id, args.time_spec and nearest(ctx, args.time_spec, args.past), args)
        return hours.model_copy(update={"kind": args.kind, "note": args.note})
    check_window(ctx, first := min(halves))
    schedule = ctx.services.attendance.schedule(ctx.chat, first, first + _FURTHEST, member_id)

    def counts(day: date) -> bool:
        return args.excuse != "leave" or schedule.plan(member_id, day).works

    if args.days and len(halves) == 1:
        halves = _lasting(halves, args.days, counts)
    # Leave is not spent on a day off, unless that is all that was asked for.
    halves = {day: parts for day, parts in halves.items() if counts(day)} or halves
    parts = {day: None if len(parts) > 1 else parts[0] for day, parts in halves.items()}
    return Away(
        matter=args.excuse, parts=parts, kind=args.kind if args.excuse == "leave" else "", note=args.note
    )


def _let_it_move(ctx: Context, claim: Away | Hours, args: ExcuseArgs, whose: str) -> None:
    """So that 改成周四 can follow."""
    first, *later = claim.days
    half = claim.parts[first] if isinstance(claim, Away) and not later else None
    days = f"{first}到{later[-1]}" if later else str(first)
    details = args.model_dump(mode="json", include={"kind", "note", *HoursArgs.model_fields})
    span = {"excuse": args.excuse, "who": whose or None, "time_spec": days, "half": half}
    ctx.open_topic(CLOCK_TOPIC, {"span": span, "details": details | {"days": args.days if later else None}})


def _recorded(
    ctx: Context, member_id: str, asked: Halves | None, wanted: Sequence[str], kind: str
) -> tuple[Halves, str, dict[date, list[Stretch]]]:
    """The halves to cancel, what they are called, and the hours. Leave of no kind answers to any."""
    attendance = ctx.services.attendance
    today = attendance.day_of(ctx.chat, member_id, ctx.now)
    first, last = (min(asked), max(asked)) if asked else (today, today + _FURTHEST)
    found: Halves = {}
    words: dict[str, None] = {}
    for record in attendance.records.between(ctx.chat, first, last, member_id):
        day = date.fromisoformat(record.day)
        if found and not asked:
            gap = Days(max(found), day).days[1:-1]
            if any(attendance.plan(ctx.chat, member_id, between).works for between in gap):
                break
        for half in asked[day] if asked else HALVES:
            excuse, its_kind = getattr(record, half), getattr(record, f"{half}_kind")
            if excuse in wanted and _is_kind(its_kind, kind):
                found.setdefault(day, []).append(half)
                words[its_kind or EXCUSES[excuse]] = None
    within = claims.hours_within(
        ctx, member_id, asked or {day: list(HALVES) for day in Days(first, last).days}
    )
    hours = {
        day: fitting
        for day, stretches in within.items()
        if "leave" in wanted and (fitting := [one for one in stretches if _is_kind(one.kind, kind)])
    }
    if asked or not hours:
        return found, "、".join(words), hours
    if found and min(found) <= min(hours):
        return found, "、".join(words), {}
    return {}, "", {min(hours): hours[min(hours)]}


def _is_kind(kind: str, wanted: str) -> bool:
    return not kind or wanted in ("", kind)


def _is_among(request: Stored, asked: Halves | None, wanted: Sequence[str], kind: str) -> bool:
    claim = request.item.claim
    if not isinstance(claim, Away | Hours) or claim.matter not in wanted or not _is_kind(claim.kind, kind):
        return False
    halves = claim.halves if isinstance(claim, Away) else {claim.day: list(HALVES)}
    return asked is None or any(half in asked.get(day, ()) for day in halves for half in halves[day])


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


def _halves(ctx: Context, args: SpanArgs) -> Halves:
    whole = [args.half] if args.half else list(HALVES)
    if args.time_spec is None:
        return {ctx.today: whole}
    value = nearest(ctx, args.time_spec, args.past).value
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


def _whole_shift(ctx: Context, member_id: str, args: SpanArgs) -> Halves:
    """To someone on nights, 今晚 is all of the shift and not its second half."""
    halves = _halves(ctx, args)
    if len(halves) > 1 or args.half:
        return halves
    [(day, parts)] = halves.items()
    check_window(ctx, day)
    plan = ctx.services.attendance.plan(ctx.chat, member_id, day)
    if plan.start is None or plan.end is None:
        return halves
    is_all = plan.end <= _NOON * 60 if parts == ["morning"] else plan.start >= _NOON * 60
    return {day: list(HALVES)} if is_all else halves


def _lasting(start: Halves, length: float, counts: Callable[[date], bool]) -> Halves:
    [(first, parts)] = start.items()
    if length < 1 and len(parts) > 1:
        choices = tuple(
            Choice(words=(str(number), word, f"{word}半天"), arguments={"half": half})
            for number, (half, word) in enumerate(HALVES.items(), 1)
        )
        raise Question("上午还是下午？", "choice", choices=choices)
    days = filter(counts, Days(first, first + _FURTHEST).days[1:])
    slots = [(first, half) for half in (HALVES if parts[0] == "morning" else parts)]
    slots += [(day, half) for day in islice(days, int(length) + 1) for half in HALVES]
    halves: Halves = {}
    for day, half in slots[: round(length * 2)]:
        halves.setdefault(day, []).append(half)
    return halves
