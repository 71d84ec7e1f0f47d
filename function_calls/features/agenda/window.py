"""The time that a question is about."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from chinese import Instant, Unclear, parse_time, say_clock, say_day
from chinese.calendars import TICK
from function_calls.arguments import Days, days_of
from function_calls.context import Context
from function_calls.dated import Stretch
from function_calls.spec import Refusal
from function_calls.timed.parts import part_of_day

MAX_DAYS = 366
_AROUND = timedelta(hours=1)


@dataclass(frozen=True)
class Window:
    start: datetime
    end: datetime
    name: str

    @property
    def days(self) -> Days:
        return Days(self.start.date(), self.end.date())

    @property
    def is_one_day(self) -> bool:
        return self.start.date() == self.end.date()

    @property
    def stretch(self) -> Stretch:
        return Stretch(self.start.date(), self.end.date(), self.start.time(), self.end.time())


def window_of(ctx: Context, words: str) -> Window:
    """Times joined by 、 give all that lies from the first to the last. Days gone by are left out."""
    parts = [_single_window(ctx, part) for part in words.split("、")]
    start, end = min(part.start for part in parts), max(part.end for part in parts)
    name = "到".join(dict.fromkeys(part.name for part in sorted(parts, key=lambda part: part.start)))
    if end < ctx.now:
        raise Refusal(f"{name}已经过去了，我只列还没到的安排。")
    start = max(start, _midnight(ctx, ctx.today))
    if (end - start).days >= MAX_DAYS:
        raise Refusal("一次最多看一年的安排。")
    return Window(start, end, name)


def _single_window(ctx: Context, words: str) -> Window:
    if not words:
        return replace(_whole(ctx, ctx.today, ctx.today + timedelta(MAX_DAYS - 1)), name="接下来")
    if words.endswith(("之前", "之后")):
        edge, side = _single_window(ctx, words[:-2]), words[-2:]
        if edge.name.endswith("前后"):
            at = edge.start + (edge.end - edge.start) / 2
            edge = Window(at, at, edge.name.removesuffix("前后"))
        if side == "之后":
            return Window(edge.start, _whole(ctx, edge.end.date()).end, edge.name + side)
        is_within_a_day = edge.end - edge.start < timedelta(hours=12)
        return Window(
            _midnight(ctx, edge.end.date() if is_within_a_day else ctx.today), edge.end, edge.name + side
        )
    value = parse_time(words, ctx.now, "future", workdays=ctx.services.workdays)
    if value == Unclear("vague"):
        return _whole(ctx, ctx.today)
    days = days_of(value) if value else None
    if days is None or days.last.year > ctx.today.year + 100:
        raise Refusal(f"看不懂「{words}」是什么时候。可以这样说：明天下午有什么安排")
    if isinstance(value, Instant):
        return _hours(ctx, value)
    if "近" in words and days.last == ctx.today:  # On an agenda, 最近 lies ahead.
        return _whole(ctx, ctx.today, ctx.today + (days.last - days.first))
    return _whole(ctx, max(days.first, min(ctx.today, days.last)), days.last)


def _whole(ctx: Context, first: date, last: date | None = None) -> Window:
    last = last or first
    name = say_day(first, ctx.today) if first == last else Days(first, last).describe(ctx.today)
    return Window(_midnight(ctx, first), datetime.combine(last, time.max, ctx.zone), name)


def _hours(ctx: Context, said: Instant) -> Window:
    day, clock = _whole(ctx, said.at.date()), say_clock(said.at.time())
    if said.until:
        other_day = say_day(said.until.date(), ctx.today) if said.until > day.end else ""
        return Window(said.at, said.until, f"{day.name}{clock}到{other_day}{say_clock(said.until.time())}")
    if said.hour_said or said.is_offset:
        return Window(said.at - _AROUND, said.at + _AROUND, f"{day.name}{clock}前后")
    start, end = (day.start + timedelta(hours=hour) for hour in part_of_day(said))
    part = "凌晨" if start == day.start else clock.rstrip("0123456789:")
    return Window(max(start, day.start), min(end - TICK, day.end), day.name + part)


def _midnight(ctx: Context, day: date) -> datetime:
    return datetime.combine(day, time.min, ctx.zone)
