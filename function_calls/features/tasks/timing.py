"""From the time that was said to a deadline, and from a deadline to the moments at which the bot speaks."""

from datetime import date, datetime, time, timedelta

from chinese import Day, DayRange, Instant, Repeat
from chinese.calendars import DAY
from function_calls.arguments import When
from function_calls.context import Context
from function_calls.features.tasks.model import Task
from function_calls.spec import Question, Refusal
from function_calls.timed.civil import CIVIL_UNTIL, civil
from function_calls.timed.wording import say_next

CHASES = 3
FURTHEST = timedelta(days=366 * 2)

_MORNING, _END_OF_WORK, _END_OF_DAY = time(9), time(18), time(23, 59)
_ENDS_OF_PARTS = (
    (time(8), _MORNING),
    (time(12), time(12)),
    (time(17), _END_OF_WORK),
    (time.max, CIVIL_UNTIL),
)
"""The hour that the grammar gives 早上, 上午, 下午 and 晚上 at the latest, and the hour at which each is over."""
_HOUR = timedelta(hours=1)
_LONG_TASK = timedelta(days=3)
_SHORTEST_LEAD = timedelta(minutes=10)


def deadline(ctx: Context, when: When | None, clock: time = _END_OF_WORK) -> datetime:
    """A stretch of time is due at its end, and a day at `clock`. The answer to a question goes into `due`."""
    match when and when.value:
        case Instant(at=at, hour_said=True):
            pass
        case Instant(at=at):
            end = next(end for latest, end in _ENDS_OF_PARTS if at.time() <= latest)
            at = datetime.combine(at.date(), end, ctx.zone)
        case Day(day=day) | DayRange(last=day):
            at = datetime.combine(day, clock, ctx.zone)
            at = at if at > ctx.now or day != ctx.today else datetime.combine(day, _END_OF_DAY, ctx.zone)
        case Repeat():
            raise Refusal(
                "任务只有一个截止时间，这条没有记。重复的事可以设提醒，比如：每周五下午3点提醒我交周报"
            )
        case _:
            raise Question("什么时候截止？比如：周五、明天中午", "time", "due")
    return require_ahead(ctx, at)


def require_ahead(ctx: Context, at: datetime) -> datetime:
    if at <= ctx.now:
        raise Question(f"{say_next(ctx, at)} 已经过了。什么时候截止？", "time", "due")
    if at - ctx.now > FURTHEST:
        raise Question("截止时间最远是两年后。什么时候截止？", "time", "due")
    return at


def next_moment(ctx: Context, task: Task, after: datetime) -> datetime | None:
    moments = (*_notices(ctx, task), *_chases(ctx, task.due.astimezone(ctx.zone)))
    return min((at for at in moments if at > after), default=None)


def _notices(ctx: Context, task: Task) -> list[datetime]:
    """On the last morning, and for a long task the morning before too. A short one gets an hour, or half its time."""
    due, span = task.due.astimezone(ctx.zone), task.due - task.set_at
    last = datetime.combine(due.date(), _MORNING, ctx.zone)
    if due - last < 2 * _HOUR:
        planned = [datetime.combine(due.date() - DAY, _END_OF_WORK, ctx.zone) - _HOUR]
    else:
        planned = [last - DAY, last] if span > _LONG_TASK else [last]
    planned = [at for at in planned if at > task.set_at + _HOUR]
    if not planned and (lead := min(_HOUR, span / 2)) >= _SHORTEST_LEAD:
        planned = [(due - lead).replace(second=0, microsecond=0)]
    return [at for at in (civil(ctx, at) for at in planned) if at < due]


def _chases(ctx: Context, due: datetime) -> list[datetime]:
    """At the deadline, and then each morning. What was due on a workday is not chased on days off."""
    workdays, chases = ctx.services.workdays, [civil(ctx, due)]
    while len(chases) < CHASES:
        day: date = chases[-1].date() + DAY
        while workdays.is_workday(due.date()) and not workdays.is_workday(day):
            day += DAY
        chases.append(civil(ctx, datetime.combine(day, _MORNING, ctx.zone)))
    return chases
