"""Answers about days off and 调休. Of a year that is not published, they say so."""

from datetime import date

from chinese import say_day
from chinese.breaks import Break, breaks
from chinese.calendars import DAY, Span
from chinese.festivals import DAYS_OFF, FESTIVALS
from function_calls.context import Context
from function_calls.features.calendar.dates.asked import Asked, at_most_a_year
from function_calls.features.calendar.wording import dated, say_distance, say_progress, say_span

_DAY_BY_DAY = 3


def break_on(ctx: Context, day: date) -> Break | None:
    """The holiday that a day is part of, or is worked for."""
    return next((off for off in _near(ctx, Span(day, day)) if day in (*off.span.days, *off.worked)), None)


def remark(ctx: Context, day: date) -> str:
    """Empty for a day that is worked or not as its weekday suggests."""
    off = break_on(ctx, day)
    return "" if off is None else "调休上班" if day in off.worked else "放假"


def say_rest(ctx: Context, asked: Asked) -> str:
    span, today = at_most_a_year(asked.span), ctx.today
    if unknown := _unpublished(ctx, span):
        return f"{unknown}\n{asked.name or asked.words}是{say_span(span, today)}，{say_progress(span, today)}"
    off = break_on(ctx, span.first)
    if off and (asked.name in DAYS_OFF or span == off.span):
        return _in_full(ctx, off)
    if len(span.days) <= _DAY_BY_DAY:
        label = f"{asked.name}没有单独的全民假期。" * bool(asked.name and not off)
        return label + "\n".join(_of_a_day(ctx, day) for day in span.days)
    days = set(span.days)
    within = [off for off in _near(ctx, span) if days.intersection((*off.span.days, *off.worked))]
    lines = [_in_short(ctx, off) for off in within] or ["没有法定假期，也没有调休", say_next_break(ctx)]
    return "\n".join([say_workdays(ctx, asked), *lines])


def say_workdays(ctx: Context, asked: Asked) -> str:
    span, today = at_most_a_year(asked.span), ctx.today
    if unknown := _unpublished(ctx, span):
        return unknown
    worked = list(filter(ctx.services.workdays.is_workday, span.days))
    left = f"；从今天算起还剩{sum(day >= today for day in worked)}个工作日" * (
        span.first < today <= span.last
    )
    return f"{say_span(span, today)}：{len(worked)}个工作日，休息{len(span.days) - len(worked)}天{left}"


def say_next_break(ctx: Context, asked: Asked | None = None) -> str:
    """With words for days, all that are still to come in them."""
    today = ctx.today
    if asked and not asked.is_a_day and not _unpublished(ctx, at_most_a_year(asked.span)):
        left = [off for off in _near(ctx, asked.span) if today < off.span.first <= asked.span.last]
        if left:
            return "\n".join(
                [f"{asked.words}还有{len(left)}个假期：", *(_in_short(ctx, off) for off in left)]
            )
    for off in _near(ctx, Span(today, today + DAY * 366)):
        if off.span.first > today:
            return f"下一个假期是{_in_full(ctx, off)}"
    year = today.year + ctx.services.workdays.knows(today.year)
    coming = ((FESTIVALS[name](each), name) for each in (year, year + 1) for name in DAYS_OFF)
    day, name = min((day, name) for day, name in coming if day and day > today)
    unknown = _unpublished(ctx, Span(day, day))
    return f"下一个法定节日是{name}，{dated(day, today)}，{say_distance(day, today)}\n{unknown}".strip()


def say_make_ups(ctx: Context, asked: Asked) -> str:
    span = Span(ctx.today, ctx.today + DAY * 366) if asked.is_a_day else at_most_a_year(asked.span)
    lines = [
        f"{dated(day, ctx.today)}补{_title(off)}的班，{say_distance(day, ctx.today)}"
        for off in _near(ctx, span)
        for day in off.worked
        if span.first <= day <= span.last
    ]
    if not lines:
        return _unpublished(ctx, span) or f"{asked.words}没有调休，不用补班。"
    return (
        f"下一次调休上班：{lines[0]}" if asked.is_a_day else "\n".join([f"{asked.words}的调休上班：", *lines])
    )


def _of_a_day(ctx: Context, day: date) -> str:
    off, is_worked = break_on(ctx, day), ctx.services.workdays.is_workday(day)
    if off is None:
        state = "要上班，是工作日" if is_worked else "休息，不用上班"
    elif is_worked:
        state = f"要上班，是{_title(off)}调休的补班"
    else:
        state = f"放假，不用上班。{_title(off)}假期是{say_span(off.span, day)}"
    distance = f"（{say_distance(day, ctx.today)}）" * (abs(day - ctx.today) > DAY * 2)
    if own := _by_the_roster(ctx, day, is_worked):
        state = own + (f"。这天在{_title(off)}假期里" if off and not is_worked else "")
    return f"{say_day(day, ctx.today)}{state}{distance}"


def _by_the_roster(ctx: Context, day: date, is_worked: bool) -> str:
    """Empty unless the member's shifts, or the chat's working week, say more than the public calendar."""
    plan = ctx.services.attendance.plan(ctx.chat, ctx.sender.id, day)
    if not plan.is_own and plan.works == is_worked:
        return ""
    basis = "按你的排班" if plan.is_own else "按这里的考勤规则"
    shift = plan.shift and f"：{plan.shift.name} {plan.shift.start:%H:%M}-{plan.shift.end:%H:%M}".replace(
        "： ", "："
    )
    return f"{basis}要上班{shift or ''}" if plan.works else f"{basis}休息，不用上班"


def _in_full(ctx: Context, off: Break) -> str:
    today, first = ctx.today, off.span.first
    worked = "、".join(dated(day, first) for day in off.worked)
    return (
        f"{_title(off)}：{say_span(off.span, today)}，{say_progress(off.span, today)}\n"
        f"{f'调休：{worked}上班' if worked else '不用调休'}\n"
        f"节后{dated(off.span.last + DAY, first)}上班"
    )


def _in_short(ctx: Context, off: Break) -> str:
    worked = "、".join(dated(day, off.span.first) for day in off.worked)
    return f"{_title(off)}：{say_span(off.span, ctx.today)}" + f"；{worked}调休上班" * bool(worked)


def _title(off: Break) -> str:
    return "、".join(off.names)


def _near(ctx: Context, span: Span) -> list[Break]:
    """A New Year's holiday may reach back into December."""
    years = range(span.first.year, span.last.year + 1 + (span.last.month == 12))
    return [off for year in years for off in breaks(year, ctx.services.workdays)]


def _unpublished(ctx: Context, span: Span) -> str:
    year = next((day.year for day in span if not ctx.services.workdays.knows(day.year)), None)
    if year is None:
        return ""
    reason = "我这里没有" if year <= ctx.today.year else "还没有公布，或者我这里还没更新"
    return f"{year}年的放假安排{reason}，所以说不准哪天放假、哪天调休。"
