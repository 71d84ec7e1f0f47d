"""Telling of a birthday or anniversary unasked: in its notices, and on the agenda."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import takewhile

from pydantic import Field

from chinese.almanac import YEARS
from chinese.calendars import DAY
from function_calls.context import Context
from function_calls.dated import Dated, Stretch, Whose
from function_calls.features.calendar.birthdays import wording
from function_calls.features.calendar.birthdays.occasions import (
    LONGEST_LEAD,
    Occasion,
)
from function_calls.spec import Args, FunctionResult, Functions

functions = Functions()


class NoticeArgs(Args):
    number: int = 0
    lead: int = Field(0, ge=0, le=LONGEST_LEAD)


@functions.add(description="生日、纪念日的通知", examples=[], for_model=False)
def calendar_birthday_notice(ctx: Context, args: NoticeArgs) -> FunctionResult:
    """After an outage only the latest notice that is due speaks, and it counts from the real day."""
    record = ctx.records(Occasion).get(args.number)
    if record is None or ctx.schedule_id is None:
        return FunctionResult("" if ctx.schedule_id else "这是定时发出的通知。想看生日，可以说：生日列表")
    occasion, now = record.item, ctx.services.clock().astimezone(ctx.zone)
    # A change of the clocks may move a firing across midnight.
    day = occasion.next_from(ctx.today + DAY * (args.lead - 1))
    later = (day - timedelta(days=lead) for lead in occasion.leads if lead < args.lead)
    if any((due, occasion.at) <= (now.date(), now.time()) for due in later):
        return FunctionResult("")
    text = f"{wording.title(ctx, record)}：{wording.say_when(occasion, day, now.date())}"
    return FunctionResult(text, at_list=record.member.id)


def on_the_agenda(ctx: Context, stretch: Stretch, whose: Whose) -> Iterator[Dated]:
    """What is kept in a group concerns all of it."""
    for record in ctx.records(Occasion).all() if stretch.last.year in YEARS else ():
        for day in takewhile(lambda day: day <= stretch.last, record.item.yearly.since(stretch.first)):
            count = wording.say_count(record.item, day)
            yield Dated(day, wording.title(ctx, record) + f"（{count}）" * bool(count))
