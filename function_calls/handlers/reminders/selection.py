"""Which reminders a member means, among those that are theirs to see."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Annotated

from pydantic import Field

from chinese import Instant, Repeat, fold
from function_calls.arguments import FutureTime, When, days_of
from function_calls.context import Context
from function_calls.handlers.reminders.wording import list_line
from function_calls.spec import Args, Choice, Question, Refusal, Source
from services.access import Role
from services.reminders import Reminder

_OFFERED = 10
_PART_OF_DAY = timedelta(hours=3)
"""How far from its usual hour a time can be and still count as 下午 or 晚上."""


class Which(Args):
    number: int | None = Field(None, ge=0, description="编号")
    keyword: str = Field("", description="内容里的词")
    when: Annotated[FutureTime | None, Source.CODE] = None
    ids: Annotated[list[int], Source.CODE] = []
    """The reminders that were just talked of."""
    latest: Annotated[bool, Source.CODE] = False
    quoted: Annotated[str, Source.CODE] = ""
    """The bot's message that the member quoted."""


def visible(ctx: Context) -> list[Reminder]:
    """The live ones and those just ended. A private reminder never shows in a group."""
    if not ctx.chat.is_group:
        return ctx.services.reminders.made_by(ctx.sender)
    return [
        r for r in ctx.services.reminders.in_chat(ctx.chat) if may_change(ctx, r) or r.is_aimed_at(ctx.sender)
    ]


def may_change(ctx: Context, reminder: Reminder) -> bool:
    return reminder.creator == ctx.sender or (reminder.chat == ctx.chat and ctx.role >= Role.CHAT_ADMIN)


def matching(ctx: Context, which: Which, reminders: Sequence[Reminder]) -> list[Reminder]:
    found = [r for r in reminders if not which.ids or r.id in which.ids]
    if which.quoted:
        found = [
            r
            for r in found
            if (r.content or "时间到了") in which.quoted or f"提醒 {r.number}」" in which.quoted
        ]
    if which.number is not None:
        found = [r for r in found if r.number == which.number]
    if keyword := fold(which.keyword):
        exact = [r for r in found if keyword in fold(r.content) or keyword in map(fold, r.targets.values())]
        # 取消交周报的提醒 also finds 交一下周报.
        found = exact or [r for r in found if _holds_in_order(fold(r.content), keyword)]
    return [r for r in found if which.when is None or falls_on(ctx, r, which.when)]


def pick(ctx: Context, which: Which, reminders: Sequence[Reminder], verb: str) -> Reminder:
    """The one that is meant. An ended reminder counts only if nothing else fits."""
    found = matching(ctx, which, reminders)
    pointed_at = which.ids or which.quoted or which.number is not None
    live = [r for r in found if r.is_live]
    if which.latest:
        found = sorted((r for r in live if r.creator == ctx.sender), key=lambda r: r.id)[-1:]
    elif not (which.ids or which.quoted):
        found = live or (found[-1:] if pointed_at or which.keyword else [])
    if not (pointed_at or which.keyword or which.when):
        found = [r for r in found if r.creator == ctx.sender or r.is_aimed_at(ctx.sender)] or found
    if len(found) == 1:
        return found[0]
    if not found:
        raise Refusal(_nothing_found(which))
    offered = found[:_OFFERED]
    choices = tuple(Choice(words=(str(r.number), r.content), arguments={"ids": [r.id]}) for r in offered)
    lines = [f"有 {len(found)} 条，要{verb}哪一条？回复编号：", *(list_line(ctx, r) for r in offered)]
    raise Question("\n".join(lines), "choice", choices=choices)


def falls_on(ctx: Context, reminder: Reminder, when: When) -> bool:
    value, timetable = when.value, ctx.services.timetable
    if isinstance(value, Repeat):
        return _same_repeat(ctx, reminder.schedule.repeat, value)
    if (days := days_of(value)) is None:
        return False
    if isinstance(value, Instant) and not value.day_said and not value.is_offset:
        # 八点的 is any day's, morning or evening.
        at = (reminder.next_at or reminder.schedule.at or ctx.now).astimezone(ctx.zone)
        if not value.hour_said:
            return abs(datetime.combine(value.at.date(), at.time(), ctx.zone) - value.at) <= _PART_OF_DAY
        hours = 12 if fold(when.words)[0] not in "早上中下傍晚凌夜" else 24
        events = (at, at + reminder.schedule.lead)
        return any((t.hour - value.at.hour) % hours == 0 and t.minute == value.at.minute for t in events)
    first, last = (
        datetime.combine(days.first, time.min, ctx.zone),
        datetime.combine(days.last, time.max, ctx.zone),
    )
    if isinstance(value, Instant):
        slack = timedelta(seconds=59) if value.hour_said or value.is_offset else _PART_OF_DAY
        first, last = value.at - slack, value.at + slack
    if reminder.schedule.at and first <= reminder.schedule.at <= last:
        return True
    if reminder.next_at is None:
        return False
    after = max(first, reminder.next_at) - timedelta(microseconds=1)
    firing = timetable.next_after(reminder, after, reminder.fired)
    return firing is not None and firing <= last


def _same_repeat(ctx: Context, stored: Repeat | None, said: Repeat) -> bool:
    if stored is None:
        return False
    after = datetime.combine(ctx.today, time.max, ctx.zone)
    ours, theirs = (repeat.next_after(after, workdays=ctx.services.workdays) for repeat in (stored, said))
    return bool(ours and theirs and (ours == theirs if said.time_said else ours.date() == theirs.date()))


def _holds_in_order(text: str, keyword: str) -> bool:
    rest = iter(text)
    return len(keyword) > 1 and all(char in rest for char in keyword)


def _nothing_found(which: Which) -> str:
    if which.number is not None:
        return f"你在这里没有编号为 {which.number} 的提醒。发「我的提醒」可以看编号。"
    if named := (which.when.words if which.when else "") + which.keyword:
        return f"没找到「{named}」的提醒。发「我的提醒」可以看全部。"
    return "你在这里没有可以这样操作的提醒。"
