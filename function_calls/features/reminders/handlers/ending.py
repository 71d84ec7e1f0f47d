"""Cancelling a reminder, or leaving someone else's."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from function_calls.context import Context
from function_calls.features.reminders.doing.answering import DoneArgs, reminder_done
from function_calls.features.reminders.handlers.clearing import ClearArgs, clear
from function_calls.features.reminders.handlers.leaving import announce, leave
from function_calls.features.reminders.handlers.matching import split_person
from function_calls.features.reminders.handlers.selection import (
    matching,
    may_change,
    means_some_days,
    pick,
    visible,
)
from function_calls.features.reminders.handlers.senders import received
from function_calls.features.reminders.handlers.skipping import skip_on
from function_calls.spec import FunctionResult, Functions, Refusal, Source
from function_calls.timed.wording import list_line, say_content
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
        return reminder_done(ctx, DoneArgs(ids=[reminder.id], seen=True))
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
    if named and len(reminder.people) > 1 and (reminder.chat.is_group or named != ctx.sender.id):
        ctx.services.reminders.revise(reminder.among(reminder.people.keys() - {named}))
        return FunctionResult.reply(
            f"好的，「{say_content(reminder)}」不再提醒{reminder.people[named]}，其他人照旧。"
        )
    line = list_line(ctx, replace(reminder, next_at=None) if reminder.schedule.repeat else reminder)
    ctx.services.reminders.cancel([reminder])
    ctx.services.topics.close(ctx.chat, ctx.sender.id, REMINDER_TOPIC)
    return announce(ctx, f"已取消提醒 {line}", [reminder])


def _is_shared(ctx: Context, reminder: Reminder, named: str | None) -> bool:
    """Whether the member is one of several whom it reminds, and has not named another of them."""
    if EVERYONE in reminder.targets:
        return reminder.creator != ctx.sender
    is_one_of_several = (
        reminder.chat.is_group and ctx.sender.id in reminder.targets and len(reminder.people) > 1
    )
    return is_one_of_several and named in (None, ctx.sender.id)
