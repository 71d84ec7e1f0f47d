"""Cancelling a reminder, leaving someone else's, and answering one that insists."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated

from pydantic import Field

from function_calls.context import Context
from function_calls.features.reminders.handlers.clearing import ClearArgs, clear
from function_calls.features.reminders.handlers.leaving import announce, leave
from function_calls.features.reminders.handlers.matching import split_person
from function_calls.features.reminders.handlers.selection import (
    Which,
    matching,
    may_change,
    means_some_days,
    pick,
    visible,
)
from function_calls.features.reminders.handlers.senders import received
from function_calls.features.reminders.handlers.skipping import skip_next, skip_on
from function_calls.spec import FunctionResult, Functions, Refusal, Source
from function_calls.timed.wording import list_line, say_content, say_next
from services.reminders import REMINDER_TOPIC, Reminder
from storage.identity import EVERYONE

functions = Functions()


class DeleteArgs(ClearArgs):
    all: bool = Field(False, description="全部取消")
    leaving: Annotated[bool, Source.CODE] = False
    """The member only wants to be left out."""
    enough: Annotated[bool, Source.CODE] = False
    """别叫了, said to a push that insists, answers it and keeps the repeat."""


@functions.add(
    description="取消提醒",
    examples=["取消提醒 3", "取消开会的提醒", "取消所有提醒", "取消别人给我设的提醒"],
    writes="取消|删|清[空除掉]|撤[销回]|[不别][用要再必]?(?:提醒|叫)|去掉|关[掉了闭]|不要了|算了",
)
def reminder_delete(ctx: Context, args: DeleteArgs) -> FunctionResult:
    if args.all or args.member:
        return clear(ctx, args)
    reminders = [] if args.set_by else visible(ctx)
    if args.set_by or not (ctx.chat.is_group or matching(ctx, args, reminders)):
        reminders += received(ctx, args.set_by)
    reminder = pick(ctx, args, reminders, "取消")
    if args.enough and ctx.services.insisting.awaiting(ctx.sender, [reminder]):
        return reminder_done(ctx, Which(ids=[reminder.id]))
    if not ctx.services.reminders.is_pending(reminder):
        raise Refusal(f"「{say_content(reminder)}」已经提醒过了，不会再响。")
    some_days = means_some_days(ctx, args, reminder)
    named, _ = split_person(ctx, reminder, args.keyword)
    if args.set_by or not may_change(ctx, reminder) or (args.leaving and _is_shared(ctx, reminder, named)):
        if some_days:
            raise Refusal(f"这条提醒没法只为你跳过。以后都不想被提醒，可以说：退出提醒 {reminder.number}")
        return leave(ctx, reminder)
    if args.when and some_days:
        return FunctionResult.reply(skip_on(ctx, reminder, args.when))
    if named and len(reminder.targets) > 1:
        rest = {key: name for key, name in reminder.targets.items() if key != named}
        ctx.services.reminders.revise(replace(reminder, targets=rest))
        return FunctionResult.reply(
            f"好的，「{say_content(reminder)}」不再提醒{reminder.targets[named]}，其他人照旧。"
        )
    line = list_line(ctx, replace(reminder, next_at=None) if reminder.schedule.repeat else reminder)
    ctx.services.reminders.cancel([reminder])
    ctx.services.topics.close(ctx.chat, ctx.sender.id, REMINDER_TOPIC)
    return announce(ctx, f"已取消提醒 {line}", [reminder])


def _is_shared(ctx: Context, reminder: Reminder, named: str | None) -> bool:
    """Whether the member is one of several whom it reminds, and has not named another of them."""
    if EVERYONE in reminder.targets:
        return reminder.creator != ctx.sender
    return ctx.sender.id in reminder.targets and len(reminder.targets) > 1 and named in (None, ctx.sender.id)


@functions.add(description="事情已办完，这次不用再提醒", examples=[], writes="收到|了", for_model=False)
def reminder_done(ctx: Context, args: Which) -> FunctionResult:
    """It ends a one-off, and of a repeat only the nearest firing and its insisting."""
    reminders = ctx.services.reminders.in_chat(ctx.chat)
    waiting = ctx.services.insisting.awaiting(ctx.sender, matching(ctx, Which(ids=args.ids), reminders))
    for reminder in waiting:
        ctx.services.insisting.answer(ctx.sender, reminder)
    if waiting or not args.ids:
        return FunctionResult("好的，这次不再叫你了。" if waiting else "好的。", ok=bool(waiting))
    reminder = pick(ctx, args, visible(ctx), "算作完成")
    upcoming, content = reminder.next_at, say_content(reminder)
    if upcoming is None:
        return FunctionResult("好的。", ok=False)
    is_shared = not may_change(ctx, reminder) or _is_shared(ctx, reminder, None)
    if reminder.schedule.repeat is None:
        if is_shared:
            return leave(ctx, reminder)
        ctx.services.reminders.cancel([reminder])
        return FunctionResult.reply(f"好的，「{content}」办完了，不再提醒。")
    # A dose that was taken just after its push is no reason to skip the next one.
    answers_the_last = reminder.fired and ctx.now - reminder.changed_at < upcoming - ctx.now
    if is_shared or answers_the_last or not _is_this_round(ctx, reminder, upcoming):
        return FunctionResult(f"好的。「{content}」下一次照常：{say_next(ctx, upcoming)}", ok=False)
    return FunctionResult.reply("好的，" + skip_next(ctx, reminder, 1))


def _is_this_round(ctx: Context, reminder: Reminder, upcoming: datetime) -> bool:
    """Rent may be paid some days early, but today's pill is not tomorrow's."""
    following = ctx.services.timetable.next_after(reminder, upcoming, reminder.fired)
    days_early = (upcoming.astimezone(ctx.zone).date() - ctx.today).days
    return days_early == 0 or (following is not None and days_early * 3 <= (following - upcoming).days)
