"""From the time that was said to a schedule, or to a question when it cannot be one."""

from datetime import datetime, time, timedelta

from chinese import Day, DayRange, Doubt, Instant, Repeat, Unclear, fold, parse_time, say_date, say_day
from function_calls.arguments import When
from function_calls.context import Context
from function_calls.spec import Choice, Question, Refusal
from function_calls.timed.load import require_room
from function_calls.timed.wording import say_length, say_next
from services.reminders import MAX_LIVE, Draft, Reminder, Schedule, TooManyReminders

DEFAULT_CLOCK = time(9)
FURTHEST = timedelta(days=366 * 100)

_EXAMPLE = "比如：明天下午3点、10分钟后、每天8点"


def to_schedule(
    ctx: Context, when: When | None, argument: str, content: str = "", lead_s: int = 0
) -> Schedule:
    """The answer to any question goes into `argument`."""
    if when is None:
        raise Question(("这件事在什么时候？" if lead_s else "什么时候提醒？") + _EXAMPLE, "time", argument)
    match when.value:
        case Unclear(reason="impossible"):
            day = _day_within(ctx, when.words)
            raise Question(f"没有「{when.words}」这个时间。要改到什么时候？", "time", argument, about=day)
        case Unclear(reason="too_often"):
            raise Question("重复提醒至少要隔 1 分钟。多久一次？比如：每5分钟", "time", argument)
        case Unclear():
            raise Question(f"「{when.words}」是什么时候？{_EXAMPLE}", "time", argument)
        case DayRange():
            raise Question(f"「{when.words}」的哪一天、几点？", "time", argument, about=when.words)
        case value:
            if value.doubt and (value.doubt.kind != "solar_or_lunar" or "生日" in fold(content)):
                raise _which_reading(ctx, value.doubt, argument)
    if isinstance(value, Repeat):
        return Schedule(repeat=value, lead_s=lead_s)
    at = value.at if isinstance(value, Instant) else datetime.combine(value.day, DEFAULT_CLOCK, ctx.zone)
    if at <= ctx.now and at.date() == ctx.today and not (isinstance(value, Instant) and value.hour_said):
        raise Question(f"{when.words}几点？", "time", argument, about=when.words)
    if at <= ctx.now:
        raise Question(f"{say_next(ctx, at)} 已经过了。要改到什么时候？", "time", argument)
    if at - ctx.now > FURTHEST:
        raise Question(f"{at.year}年太远了。要改到什么时候？", "time", argument)
    return Schedule(at=at, lead_s=lead_s)


def add(ctx: Context, draft: Draft, argument: str = "time_spec") -> Reminder:
    """Store a draft, or ask about the time in `argument`, or refuse."""
    require_a_firing(ctx, draft, argument)
    require_room(ctx, draft, "这条没有设")
    try:
        return ctx.services.reminders.add(draft, ctx.now)
    except TooManyReminders:
        raise Refusal(f"你已经有 {MAX_LIVE} 条提醒，到上限了。请先发「我的提醒」，取消一些再设。") from None


def require_an_hour(when: When | None, argument: str) -> None:
    if when and (
        isinstance(when.value, Day) or (isinstance(when.value, Repeat) and not when.value.time_said)
    ):
        raise Question(f"{when.words}几点提醒？", "time", argument, about=when.words)


def require_a_firing(ctx: Context, draft: Draft, argument: str, fired: int = 0) -> None:
    timetable, schedule = ctx.services.timetable, draft.schedule
    if timetable.next_after(draft, ctx.now, fired):
        return
    if schedule.at and schedule.lead:
        on_time = Choice(
            words=("准时", "到点", "好", "好的", "可以", "是", "行"), arguments={"lead_minutes": 0}
        )
        text = f"离{say_next(ctx, schedule.at)} 已经不到{say_length(schedule.lead)}了。"
        raise Question(text + ctx.hint("回复「准时」改为到点提醒。"), "choice", choices=(on_time,))
    raise Question("按这个时间，以后一次也不会响。要改到什么时候？", "time", argument)


def _day_within(ctx: Context, words: str) -> str:
    """The 明天 of 明天25点, so that the answer need only give the hour."""
    starts = (words[:end] for end in range(len(words) - 1, 1, -1))
    return next((start for start in starts if isinstance(parse_time(start, ctx.now), Day | Repeat)), "")


def _which_reading(ctx: Context, doubt: Doubt, argument: str) -> Question:
    options = [_option(ctx, doubt, index) for index in range(len(doubt.readings))]
    choices = tuple(
        Choice(
            words=(str(index + 1), ("前者", "后者")[index], reading, *words), arguments={argument: reading}
        )
        for index, (reading, (_, words)) in enumerate(zip(doubt.readings, options, strict=True))
    )
    opening = "已经过了零点，你说的是哪一天？" if doubt.kind == "small_hours" else "你说的是哪一种？"
    lines = (f"{number}. {label}" for number, (label, _) in enumerate(options, 1))
    return Question("\n".join([opening, *lines, "回复 1 或 2"]), "choice", choices=choices)


def _option(ctx: Context, doubt: Doubt, index: int) -> tuple[str, list[str]]:
    """How to show one reading, and the words that pick it."""
    reading = doubt.readings[index]
    value = parse_time(reading, ctx.now, workdays=ctx.services.workdays)
    if doubt.kind == "solar_or_lunar":
        lunar = "农历" in reading
        return (reading if lunar else f"公历{reading}"), ["农历", "阴历", "旧历"] if lunar else [
            "公历",
            "阳历",
            "新历",
        ]
    if not isinstance(value, Instant | Day):
        return reading, []
    day = value.at.date() if isinstance(value, Instant) else value.day
    words = [
        "今天" if day == ctx.today else "明天",
        say_date(day, ctx.today),
        f"{day.month}月{day.day}号",
        f"{day.day}日",
    ]
    label = say_next(ctx, value.at) if isinstance(value, Instant) else say_day(day, ctx.today)
    return label, [*words, f"{day.day}号"]
