"""Rounds and answers in words."""

from datetime import datetime

from chinese import say_clock, say_date
from function_calls.context import Context
from function_calls.timed.wording import say_content
from services.reminders import Reminder
from services.reminders.rounds import Answer
from storage.identity import EVERYONE

_DAYS = {-1: "昨天", 0: "今天", 1: "明天"}


def say_when(ctx: Context, at: datetime) -> str:
    at = at.astimezone(ctx.zone).replace(second=0)
    return _DAYS.get((at.date() - ctx.today).days, say_date(at.date(), ctx.today)) + say_clock(at.time())


def say_deed(ctx: Context, reminder: Reminder, whose: str = "") -> str:
    """With whose it is, where that is one other person."""
    people = reminder.people
    whose = whose or (next(iter(people)) if len(people) == 1 else "")
    name = people.get(whose) if whose not in (ctx.sender.id, EVERYONE) else None
    return f"{f'{name}的' if name else ''}「{say_content(reminder)}」"


def say_answer(ctx: Context, answer: Answer) -> str:
    who = "你" if answer.member_id == ctx.sender.id else answer.member_name
    return f"{who}在{say_when(ctx, answer.at)} {'记为完成' if answer.is_done else '回了「收到」'}"
