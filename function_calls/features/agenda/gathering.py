"""Collects the dated things of every feature. A group sees only its own."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import islice

from function_calls.context import Context
from function_calls.dated import Dated, Stretch, Whose
from function_calls.features.agenda.window import Window
from function_calls.timed.wording import say_content
from services.reminders import Reminder
from storage.identity import Chat

MOST_FIRINGS = 4
"""A repeat with more than this many in the time asked about is folded into one line."""
_HOURS = {"": (0, 24), "全天": (0, 24), "上午": (0, 12), "下午": (12, 18)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Firing(Dated):
    reminder: Reminder
    is_folded: bool


@dataclass(frozen=True, slots=True)
class Entry:
    thing: Dated
    chat: Chat
    start: datetime
    end: datetime
    """The same as `start`, for what has an hour."""

    @property
    def day(self) -> date:
        return self.start.date()

    @property
    def is_folded(self) -> bool:
        return isinstance(self.thing, Firing) and self.thing.is_folded

    @property
    def takes_time(self) -> bool:
        """A birthday does not, and neither does drinking water every hour."""
        return bool(self.thing.part) or (self.start == self.end and not self.is_folded)


def firings(ctx: Context, stretch: Stretch, whose: Whose) -> Iterator[Firing]:
    ahead = ctx.services.ahead
    start = max(ctx.now, datetime.combine(stretch.first, stretch.since, ctx.zone))
    end = datetime.combine(stretch.last, stretch.until, ctx.zone)
    for reminder in ahead.in_chat(ctx.chat, whose):
        events = list(islice(ahead.events(reminder, start, end, whose), MOST_FIRINGS + 1))
        is_folded = len(events) > MOST_FIRINGS
        for at in events[:1] if is_folded else events:
            takes_turns = is_folded and reminder.schedule.rota
            whom = "、".join(reminder.people.values()) + "轮流" if takes_turns else ahead.whom(reminder, at)
            yield Firing(at, say_content(reminder), whom, reminder=reminder, is_folded=is_folded)


def gather(ctx: Context, window: Window, whose: Whose) -> list[Entry]:
    """In time order, with what has no hour at the head of its day."""
    chats = [ctx.chat] if ctx.chat.is_group else ctx.services.ahead.chats_of(ctx.sender)
    entries = (_placed(ctx, thing, chat) for chat in chats for thing in _asked(ctx, chat, window, whose))
    within = [entry for entry in entries if entry.start <= window.end and window.start <= entry.end]
    return sorted(within, key=lambda entry: entry.start)


def _asked(ctx: Context, chat: Chat, window: Window, whose: Whose) -> Iterator[Dated]:
    assert ctx.function is not None
    message = ctx.message.model_copy(update={"chat": chat})
    there = replace(ctx, message=message, role=ctx.services.access.role(ctx.sender, chat))
    for feature in ctx.registry.features:
        own = feature.functions
        if feature.agenda and (
            feature.agenda is firings or ctx.services.switches.is_on(chat, own.name, own.default)
        ):
            reader = replace(ctx.function, feature=own, writes="")
            yield from feature.agenda(replace(there, function=reader), window.stretch, whose)


def _placed(ctx: Context, thing: Dated, chat: Chat) -> Entry:
    if isinstance(thing.when, datetime):
        return Entry(thing, chat, thing.when.astimezone(ctx.zone), thing.when.astimezone(ctx.zone))
    midnight = datetime(thing.when.year, thing.when.month, thing.when.day, tzinfo=ctx.zone)
    start, end = (midnight + timedelta(hours=hour) for hour in _HOURS[thing.part])
    return Entry(thing, chat, start, end - timedelta(microseconds=1))
