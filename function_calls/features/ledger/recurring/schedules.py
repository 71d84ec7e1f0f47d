"""From the time that was said to the repeat of a recurring entry, or to a question."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import islice

from chinese import Repeat, parse_time
from chinese.calendars import DAY, period
from function_calls.arguments import When
from function_calls.context import Context
from function_calls.features.ledger.recurring.plans import Plan
from function_calls.spec import Question
from function_calls.timed.scheduling import to_schedule
from services.ledger.recurring import due_after
from services.reminders import Draft, Schedule

MOST_TIMES = 1000
_ARGUMENT = "time_spec"
_CYCLES = {"week": "每", "month": "每月", "year": "每年"}


def repeat_of(ctx: Context, when: When | None, before: Repeat | None = None) -> Repeat:
    """`before` is the repeat that it replaces, which gives a bare 8号 its cycle, and the new one its end."""
    if when and before and before.every == 1 and not isinstance(when.value, Repeat):
        words = _CYCLES.get(before.unit, "") + when.words
        when = When(words, _parse(ctx, words) or when.value)
    if when is None or not isinstance(when.value, Repeat):
        raise _ask("多久记一次？比如：每月5号、每周一、每个工作日")
    repeat = to_schedule(ctx, when, _ARGUMENT).repeat
    assert repeat is not None
    step = timedelta(seconds=repeat.step_seconds or 0)
    if timedelta() < step < DAY or len(repeat.times + repeat.overnight) > 1:
        raise _ask("一条自动记账一天最多记一次，一天几笔的请分开设。多久记一次？比如：每天")
    if (repeat.count or 0) > MOST_TIMES:
        raise _ask(f"次数最多 {MOST_TIMES}，也可以不限次数。多久记一次？比如：每月5号")
    if when.words.endswith("月") and repeat.unit == "month" and repeat.every == 1:
        tomorrow = _parse(replace(ctx, now=ctx.now + DAY), when.words)
        if isinstance(tomorrow, Repeat) and tomorrow.monthdays != repeat.monthdays:
            raise Question("每月几号记？", "time", _ARGUMENT, about=when.words)
    if before and not (repeat.until or repeat.count):
        return repeat.model_copy(update={"until": before.until})
    return repeat


def started(ctx: Context, draft: Draft, through: date = date.min) -> tuple[Draft, date]:
    """The draft as it is stored, and the day before its first. Nothing up to `through` is booked again."""
    timetable, repeat = ctx.services.timetable, draft.schedule.repeat
    assert repeat is not None
    upcoming = timetable.next_after(draft, ctx.now)
    through = max(through, ctx.today - DAY if upcoming and upcoming.date() == ctx.today else ctx.today)
    if not (dates := list(islice(due_after(timetable, draft, through), repeat.count or 1))):
        raise _ask("按这个时间，以后一次也不会记。要改到什么时候？")
    if repeat.count:
        # The scheduler counts firings, and one firing may book several dates.
        repeat = repeat.model_copy(update={"count": None, "until": dates[-1].date()})
    return replace(draft, schedule=Schedule(repeat=repeat)), through


def covered_through(ctx: Context, plan: Plan, new: Repeat) -> date:
    """Rent that is booked on the 5th and then moved to the 8th is not booked twice in that month."""
    books, terms, old = ctx.services.ledger.books, plan.terms, plan.repeat
    last = books.get(ctx.chat, terms.runs[-1][1]) if terms.runs else None
    if last and old.unit == new.unit and _is_once_a_period(old) and _is_once_a_period(new):
        return period(last.day, new.unit).last
    return min(terms.through, ctx.today)


def _is_once_a_period(repeat: Repeat) -> bool:
    days = len(repeat.monthdays) + len(repeat.weekdays)
    return bool(repeat.nth or days == 1) and len(repeat.months) <= 1 and not repeat.lunar


def _parse(ctx: Context, words: str) -> Repeat | None:
    value = parse_time(words, ctx.now, workdays=ctx.services.workdays)
    return value if isinstance(value, Repeat) else None


def _ask(text: str) -> Question:
    return Question(text, "time", _ARGUMENT)
