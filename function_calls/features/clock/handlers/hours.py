"""From the day and the hours that were said to a stretch of the member's working day."""

from datetime import date, time, timedelta

from pydantic import Field

from chinese import Instant, parse_time, say_date
from chinese.calendars import DAY
from function_calls.arguments import When, days_of
from function_calls.context import Context
from function_calls.durations import say_worked
from function_calls.features.clock.handlers.approval.requests import is_approval_on
from function_calls.features.clock.handlers.approval.wording import say_minute
from function_calls.features.clock.handlers.common import policy_of, working_day
from function_calls.spec import Args, Question, Refusal
from services.access import Role
from services.attendance import Plan
from services.attendance.approvals import Hours
from services.attendance.holidays import legal_holidays
from services.attendance.shifts import DAY_MINUTES, minute_of
from services.attendance.stretches import Purpose

LONGEST_OVERTIME = 16 * 60
LONGEST_LEAVE = 12 * 60
"""Where no shift says how long a day is."""
_FAR = timedelta(days=180)
_HALF_DAY, _HOUR = 12 * 60, 60
_EVENING = 19 * 60
_OFFICE_HOURS = (9 * 60, 18 * 60)


class HoursArgs(Args):
    """A length, or two of the three. With one end alone, the member's shift gives the other."""

    minutes: int | None = Field(None, ge=1, le=7 * DAY_MINUTES, title="分钟数")
    start: time | None = Field(None, title="开始时间")
    end: time | None = Field(None, title="结束时间")
    either_half: bool = False
    """A bare 6点 may be in the morning or in the evening."""

    @property
    def has_hours(self) -> bool:
        return any(value is not None for value in (self.minutes, self.start, self.end))


def nearest(ctx: Context, when: When, past: bool) -> When:
    """3月2日, said two days later, is not next year's; 上午, said at noon, is not tomorrow's."""
    value, days = when.value, days_of(when.value)
    words = when.words
    if isinstance(value, Instant) and not value.day_said:
        words = f"今天{words}"
    elif not past and not (days and days.first - ctx.today > _FAR):
        return when
    earlier = parse_time(words, ctx.now, "past", workdays=ctx.services.workdays)
    return When(when.words, earlier or value)


def check_window(ctx: Context, first: date) -> None:
    window, ago = policy_of(ctx).makeup_days, (working_day(ctx) - first).days
    if abs(ago) > 366:
        raise Refusal(f"{say_date(first, ctx.today)}太远了，只能记前后一年内的。")
    if ago > window and ctx.role < Role.CHAT_ADMIN:
        raise Refusal(f"只能改 {window} 天内的记录，{say_date(first, ctx.today)}的请找管理员。")


def check_may_cancel(ctx: Context, member_id: str, first: date) -> None:
    """Leave that was approved and taken is part of the pay."""
    check_window(ctx, first)
    is_past = first < ctx.services.attendance.day_of(ctx.chat, member_id, ctx.now)
    if is_past and ctx.role < Role.CHAT_ADMIN and is_approval_on(ctx):
        raise Refusal(f"{say_date(first, ctx.today)}已经过去了，要取消请找管理员。")


def leave_hours(ctx: Context, member_id: str, when: When | None, args: HoursArgs) -> Hours:
    """It is cut to the shift, since no leave is needed outside it."""
    claim, plan = _placed(ctx, member_id, "leave", when, args)
    if plan.start is None or plan.end is None:
        longest = LONGEST_LEAVE
    elif claim.start is None:
        longest = plan.end - plan.start - plan.break_minutes
    else:
        start, end = max(claim.start, plan.start), min(claim.start + claim.minutes, plan.end)
        if end <= start:
            raise Refusal(f"{_say_shift(ctx, claim.day, plan)}，这段时间不用请假，没有记。")
        return claim.model_copy(update={"start": start, "minutes": end - start})
    if claim.minutes > longest:
        raise Refusal(
            f"按小时请假一天最多{say_worked(longest * 60)}，没有记。更长的请按天说，比如：明天起请假两天"
        )
    return claim


def overtime_hours(ctx: Context, member_id: str, when: When | None, args: HoursArgs) -> Hours:
    claim, plan = _placed(ctx, member_id, "overtime", when, args)
    if claim.minutes > LONGEST_OVERTIME:
        raise Refusal(f"一次加班最多记 {LONGEST_OVERTIME // _HOUR} 小时，没有记。请按天分开说。")
    is_holiday = claim.day in legal_holidays(claim.day.year)
    if not is_holiday and _inside(claim, plan.start, plan.end) == claim.minutes:
        raise Refusal(f"{_say_shift(ctx, claim.day, plan)}，这段时间本来就上班，没有记加班。")
    return claim


def _placed(
    ctx: Context, member_id: str, purpose: Purpose, when: When | None, args: HoursArgs
) -> tuple[Hours, Plan]:
    attendance, day = ctx.services.attendance, _day(ctx, member_id, when, has_start=args.start is not None)
    check_window(ctx, day)
    schedule = attendance.schedule(ctx.chat, day - DAY, day, member_id)
    start, end = (None if clock is None else minute_of(clock) for clock in (args.start, args.end))
    plan = schedule.plan(member_id, day)
    if start is None and end is None:
        return Hours(matter=purpose, day=day, minutes=args.minutes or 0), plan
    # Of two bare hours, the second is the next time that the clock shows it.
    cycle = _HALF_DAY if args.either_half else DAY_MINUTES
    if start is None and end is not None and not args.minutes:
        start = plan.start if purpose == "leave" else plan.end
        if start is None:
            raise Refusal(_unplanned(purpose))
        return Hours(matter=purpose, day=day, start=start, minutes=(end - start) % cycle or cycle), plan
    if start is None:
        start = ((end or 0) - (args.minutes or 0)) % DAY_MINUTES
    options = []
    for minute in (start % _HALF_DAY, start % _HALF_DAY + _HALF_DAY) if args.either_half else (start,):
        # The small hours belong to the evening before, and so does the rest of a night shift.
        before = schedule.plan(member_id, day - DAY).end or 0
        turnover = minute_of(schedule.policy(day).turnover)
        is_night = minute + DAY_MINUTES < before + _HOUR * (purpose == "overtime")
        is_early = minute < turnover and not (plan.start is not None and plan.start < minute + 3 * _HOUR)
        its_day, minute = (day - DAY, minute + DAY_MINUTES) if is_night or is_early else (day, minute)
        its_plan = schedule.plan(member_id, its_day)
        if end is not None:
            length = (end - minute) % cycle or cycle
        elif args.minutes:
            length = args.minutes
        elif purpose == "leave" and its_plan.end is not None:
            length = max(its_plan.end - minute, 1)
        else:
            raise Refusal(_unplanned(purpose))
        options.append((Hours(matter=purpose, day=its_day, start=minute, minutes=length), its_plan))
    return min(options, key=lambda option: _oddness(*option))


def _day(ctx: Context, member_id: str, when: When | None, *, has_start: bool) -> date:
    """With a start it is the calendar's day, and otherwise the member's working day."""
    if when is None:
        return ctx.today if has_start else ctx.services.attendance.day_of(ctx.chat, member_id, ctx.now)
    days = days_of(when.value)
    if days is None or days.first != days.last:
        raise Question("按小时记的一次只能记一天，是哪一天？", "time", "time_spec")
    is_tonight = days.first == ctx.today and "晚" in when.words and not has_start
    return working_day(ctx) if is_tonight else days.first


def _oddness(claim: Hours, plan: Plan) -> tuple[bool, int, int]:
    """Leave is likeliest within the day's work, and overtime next to it, or by day if there is none.

    Whoever is at work through those hours of the night means the ones by day, however far from the shift.
    """
    assert claim.start is not None
    start, end = _OFFICE_HOURS if plan.start is None or plan.end is None else (plan.start, plan.end)
    inside = _inside(claim, start, end)
    gap = max(start - claim.start - claim.minutes, claim.start - end, 0)
    if claim.matter == "overtime" and plan.works:
        is_their_night = claim.start >= _EVENING and 2 * inside >= claim.minutes
        return is_their_night, 2 * inside + gap, -claim.start
    return False, gap - inside, -claim.start


def _inside(claim: Hours, start: int | None, end: int | None) -> int:
    if claim.start is None or start is None or end is None:
        return 0
    return max(min(claim.start + claim.minutes, end) - max(claim.start, start), 0)


def _say_shift(ctx: Context, day: date, plan: Plan) -> str:
    return f"{say_date(day, ctx.today)}的班是 {say_minute(plan.start or 0)}-{say_minute(plan.end or 0)}"


def _unplanned(purpose: Purpose) -> str:
    example = "明天下午2点到4点请事假" if purpose == "leave" else "今晚6点到9点加班"
    return f"那天没有排上下班时间，算不出多久，没有记。请说几点到几点，比如：{example}"
