"""Whether a reminder fits the words or the time that a member described it by."""

import re
from collections.abc import Sequence
from datetime import datetime, time, timedelta

from chinese import Instant, Repeat, fold
from chinese.calendars import TICK
from function_calls.arguments import When, days_of
from function_calls.context import Context
from function_calls.people import EVERYONE_WORDS, SELF_WORDS, alias_key
from function_calls.timed.parts import part_of_day
from services.reminders import Reminder
from storage.identity import EVERYONE

_LONGEST_NAME = 20
_CYCLE = ("unit", "every", "only", "step_seconds")
_DAYS = ("weekdays", "monthdays", "months", "festival")


def with_keyword(ctx: Context, reminders: Sequence[Reminder], keyword: str) -> list[Reminder]:
    """The keyword may open with whom the reminder is for, as 我爸吃药 does, or be who set it."""
    wanted = [(r, [fold(keyword), split_person(ctx, r, keyword)[1]]) for r in reminders]
    exact = [r for r, words in wanted if any(word in fold(r.content) for word in words)]
    # 取消交周报的提醒 also finds 交一下周报.
    found = exact or [r for r, words in wanted if any(_holds_in_order(fold(r.content), w) for w in words)]
    return found or [
        r for r in reminders if r.creator != ctx.sender and fold(r.creator_name) == fold(keyword)
    ]


def resembling(reminders: Sequence[Reminder], keyword: str) -> list[Reminder]:
    """Those that share two characters with the keyword, as 交房租 does with 房租交了. It is only a guess."""
    wanted = set(fold(keyword)) - set("的了我不")
    return [r for r in reminders if len(wanted & set(fold(r.content))) > 1]


def split_person(ctx: Context, reminder: Reminder, keyword: str) -> tuple[str | None, str]:
    """The target that a keyword opens with, if any, and the rest of it."""
    keyword = fold(keyword)
    aliases = ctx.services.directory.aliases(ctx.sender, reminder.chat)
    for end in range(min(len(keyword), _LONGEST_NAME), 0, -1):
        name = keyword[:end]
        meant = [key for key, shown in reminder.people.items() if len(name) > 1 and name in fold(shown)]
        meant += aliases.get(alias_key(name), ())[:1]
        meant += [EVERYONE] * (name in EVERYONE_WORDS) + [ctx.sender.id, EVERYONE] * (name in SELF_WORDS)
        if target := next((key for key in meant if key in reminder.people), None):
            return target, keyword[end:].lstrip(" 的")
    return None, keyword


def in_quote(reminders: Sequence[Reminder], quote: str) -> list[Reminder]:
    """A confirmation shows its reminder's number, and a push shows the content as the end of a line."""
    if numbers := re.findall(r"提醒 (\d+)」", quote):
        return [r for r in reminders if str(r.number) in numbers]
    rung = [r for r in reminders if r.fired] or reminders
    return [r for r in rung if re.search(rf"[ ：]{re.escape(r.content or '时间到了')}(?:$|[\s（])", quote)]


def falls_on(ctx: Context, reminder: Reminder, when: When) -> bool:
    value = when.value
    if isinstance(value, Repeat):
        return _same_repeat(reminder.schedule.repeat, value)
    if isinstance(value, Instant) and not value.day_said and not value.is_offset:
        return _at_that_hour(ctx, reminder, when.words, value)
    if (span := _span(ctx, when)) is None:
        return False
    event = reminder.schedule.at
    return bool(event and span[0] <= event <= span[1]) or firing_within(ctx, reminder, when) is not None


def firing_within(ctx: Context, reminder: Reminder, when: When) -> datetime | None:
    """The first push to come on that day, in that part of it or at that minute."""
    if reminder.next_at is None or (span := _span(ctx, when)) is None:
        return None
    firing = ctx.services.timetable.next_after(
        reminder, max(span[0], reminder.next_at) - TICK, reminder.fired
    )
    return firing if firing and firing <= span[1] else None


def _span(ctx: Context, when: When) -> tuple[datetime, datetime] | None:
    value = when.value
    if isinstance(value, Instant):
        if value.hour_said or value.is_offset:
            return value.at - timedelta(seconds=59), value.at + timedelta(seconds=59)
        first, last = part_of_day(value)
        midnight = datetime.combine(value.at.date(), time.min, ctx.zone)
        return midnight + timedelta(hours=first), midnight + timedelta(hours=last) - TICK
    if (days := days_of(value)) is None:
        return None
    return datetime.combine(days.first, time.min, ctx.zone), datetime.combine(days.last, time.max, ctx.zone)


def _at_that_hour(ctx: Context, reminder: Reminder, words: str, said: Instant) -> bool:
    """八点的 is any day's, morning or evening."""
    schedule = reminder.schedule
    if schedule.repeat and not schedule.repeat.step_seconds:
        events = [
            datetime.combine(ctx.today, t) for t in (*schedule.repeat.times, *schedule.repeat.overnight)
        ]
    else:
        events = [at.astimezone(ctx.zone) for at in [schedule.at or reminder.next_at] if at]
    clocks = [at.time() for event in events for at in (event, event - schedule.lead)]
    if not said.hour_said:
        first, last = part_of_day(said)
        return any(first <= clock.hour < last for clock in clocks)
    hours = 24 if fold(words)[0] in "早上中下傍晚凌夜" else 12
    return any(
        (clock.hour - said.at.hour) % hours == 0 and clock.minute == said.at.minute for clock in clocks
    )


def _same_repeat(stored: Repeat | None, said: Repeat) -> bool:
    """What the member left out, such as the hour in 每天的, fits anything."""
    if stored is None or any(getattr(stored, name) != getattr(said, name) for name in _CYCLE):
        return False
    if any(getattr(said, name) not in ((), None, getattr(stored, name)) for name in _DAYS):
        return False
    return not said.time_said or {*said.times, *said.overnight} <= {*stored.times, *stored.overnight}


def _holds_in_order(text: str, keyword: str) -> bool:
    rest = iter(text)
    return len(keyword) > 1 and all(char in rest for char in keyword)
