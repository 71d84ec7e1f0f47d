"""Moving a reminder. What the member does not say, the day or the hour, stays as it was."""

import re
from datetime import UTC, date, datetime, time, timedelta

from chinese import NUMBER, Day, Instant, Repeat, fold, parse_time
from chinese.calendars import DAY
from chinese.patterns import lazy_pattern
from function_calls.arguments import When
from function_calls.context import Context
from function_calls.spec import Refusal
from function_calls.timed.parts import part_of_day
from function_calls.timed.scheduling import to_schedule
from function_calls.timed.wording import say_content, say_repeat
from services.reminders import Reminder, Schedule

_BARE_HOUR = lazy_pattern(rf"(?!0){NUMBER} ?[点时:]")
_BARE_CYCLE = rf"每?隔?(?:{NUMBER}|半)?个?(?:周|星期|礼拜|月|年)(?:一次)?"
_HALF_DAY = DAY / 2


def shifted(ctx: Context, reminder: Reminder, shift: timedelta) -> Schedule:
    old = reminder.schedule
    if old.repeat and shift <= -DAY:  # 提前一天 keeps the anniversary, and rings before it.
        return old.model_copy(update={"lead_s": old.lead_s - int(shift.total_seconds())})
    return _keeping_skips(
        old, to_schedule(ctx, _shifted(ctx, old, shift), "time_spec", reminder.content, old.lead_s)
    )


def moved(ctx: Context, reminder: Reminder, when: When) -> Schedule:
    old, when = reminder.schedule, _counted_from_it(ctx, reminder, when)
    if old.repeat:
        value = _repeat_moved(ctx, reminder, old.repeat, when)
    else:
        assert old.at is not None
        value = _once_moved(ctx, old.at.astimezone(ctx.zone), when)
    # 改到10分钟后 speaks of the push itself, not of the event that it comes before.
    lead_s = 0 if isinstance(when.value, Instant) and when.value.is_offset else old.lead_s
    return _keeping_skips(old, to_schedule(ctx, value, "time_spec", reminder.content, lead_s))


def _keeping_skips(old: Schedule, schedule: Schedule) -> Schedule:
    """Its turns and its way of counting stay too."""
    kept = {name: getattr(old, name) for name in ("skipped_days", "skipped_pushes", "rota", "from_done")}
    return schedule.model_copy(update=kept) if schedule.repeat else schedule


def limited(ctx: Context, reminder: Reminder, limit: str) -> When:
    """Its repeat with a limit, such as 除了周末, which replaces one of the same kind."""
    old = reminder.schedule.repeat
    words = f"{say_repeat(old)}，{limit}" if old else ""
    repeat = parse_time(words, ctx.now, workdays=ctx.services.workdays)
    if not isinstance(repeat, Repeat):
        raise Refusal(
            f"「{say_content(reminder)}」没法加上「{limit}」。请直接说新的时间，比如：改到每个工作日9点"
        )
    return When(words, repeat)


def _counted_from_it(ctx: Context, reminder: Reminder, when: When) -> When:
    """改成每周 and 改成两周一次 name no day, so they count from the reminder's own and not from today."""
    if reminder.next_at is None or not re.fullmatch(_BARE_CYCLE, fold(when.words)):
        return when
    day = (reminder.next_at + reminder.schedule.lead).astimezone(ctx.zone).date()
    value = parse_time(f"从{day}开始，{when.words}", ctx.now, workdays=ctx.services.workdays)
    return When(when.words, value) if isinstance(value, Repeat) else when


def _shifted(ctx: Context, old: Schedule, shift: timedelta) -> When:
    if old.at:
        return When("", Instant((old.at.astimezone(UTC) + shift).astimezone(ctx.zone)))
    assert old.repeat is not None
    moments = [datetime.combine(ctx.today, clock) + shift for clock in old.repeat.times]
    if (
        old.repeat.step_seconds
        or old.repeat.overnight
        or any(moment.date() != ctx.today for moment in moments)
    ):
        raise Refusal("这条重复提醒没法这样挪。请直接说新的时间，比如：改到每天9点")
    return When("", _at_times(old.repeat, *(moment.time() for moment in moments)))


def _once_moved(ctx: Context, old: datetime, when: When) -> When:
    match when.value:
        case Day(day=day, doubt=None):
            return When(when.words, Instant(datetime.combine(day, old.time(), ctx.zone)))
        case Repeat(time_said=False, step_seconds=None) as repeat:
            return When(when.words, _at_times(repeat, old.time()))
        case Instant(day_said=False, is_offset=False) if old > ctx.now:
            at = _clock_on(ctx, old.date(), when, near=old.time(), after=ctx.now)
            return When(when.words, Instant(at))
    return when


def _repeat_moved(ctx: Context, reminder: Reminder, old: Repeat, when: When) -> When:
    hours = (*old.times, *old.overnight)
    match when.value:
        case Instant(day_said=False, is_offset=False) if not old.step_seconds and len(hours) == 1:
            day = ctx.today + timedelta(days=2)
            at = _clock_on(ctx, day, when, near=time.max if old.overnight else hours[0], after=ctx.now)
            if at.date() > day:  # 晚上12点 is the night after each of its days.
                night = {"times": (), "overnight": (at.time(),), "time_said": True}
                return When(when.words, old.model_copy(update=night))
            return When(when.words, _at_times(old, at.time()))
        case Repeat(time_said=False, step_seconds=None) as repeat if not old.step_seconds:
            clocks = {"times": old.times, "overnight": old.overnight, "time_said": True}
            return When(when.words, repeat.model_copy(update=clocks))
        case Instant() | Day() if said := _in_same_cycle(ctx, reminder, old, when.words):
            fields = ["weekdays", "monthdays", "nth"] + ["times", "overnight", "time_said"] * said.time_said
            return When(when.words, old.model_copy(update={name: getattr(said, name) for name in fields}))
        case Instant() | Day():
            pass
        case _:
            return when
    # Turning a repeat into a one-off would silently lose every later firing.
    raise Refusal(
        f"这是重复提醒（{old.describe()}）。要改以后每一次，请说新的规律，比如：改到每天9点。"
        + ctx.hint(f"只改一次的话，可以说「跳过一次提醒 {reminder.number}」再另设一条。")
    )


def _in_same_cycle(ctx: Context, reminder: Reminder, old: Repeat, words: str) -> Repeat | None:
    """Said of a weekly repeat 周六 is every Saturday, and of a monthly one 15号 is every month's."""
    if old.unit == "week" and re.match("周|星期|礼拜", fold(words)):
        every = "每"
    elif (
        old.unit == "month"
        and not old.lunar
        and not old.only
        and re.match(f"{NUMBER}[号日]|月底", fold(words))
    ):
        every = "每月"
    else:
        return None
    said = parse_time(every + words, ctx.now, context=reminder.content)
    return said if isinstance(said, Repeat) else None


def _clock_on(ctx: Context, day: date, when: When, near: time, after: datetime) -> datetime:
    """Of a bare 8点, take the reading nearest to the old time."""
    assert isinstance(when.value, Instant)
    read = parse_time(f"{day.year}年{day.month}月{day.day}日{when.words}", ctx.now)
    at = read.at if isinstance(read, Instant) else datetime.combine(day, when.value.at.time(), ctx.zone)
    if not when.value.hour_said:  # 不是早上是晚上 keeps the 7点.
        first, last = part_of_day(when.value)
        hour = (near.hour + 12) % 24
        return at.replace(hour=hour, minute=near.minute) if first <= hour < last and near != time.max else at
    written_past_noon = re.match(r"(?:1[3-9]|2\d|十[三四五六七八九]|二十)", fold(when.words))
    if not _BARE_HOUR.match(fold(when.words)) or written_past_noon:
        return at
    readings = [
        t for t in (at - _HALF_DAY, at, at + _HALF_DAY) if t.date() == day and t.hour >= 5 and t > after
    ]
    return min(readings, key=lambda t: abs(t - datetime.combine(day, near, ctx.zone)), default=at)


def _at_times(repeat: Repeat, *times: time) -> Repeat:
    return repeat.model_copy(update={"times": times, "overnight": (), "time_said": True})
