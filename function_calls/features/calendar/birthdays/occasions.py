"""A stored birthday or anniversary, and the schedules of its notices."""

from collections.abc import Sequence
from datetime import date, time

from pydantic import BaseModel

from chinese import Repeat
from chinese.anniversaries import Anniversary
from function_calls.context import Context
from function_calls.features.calendar.birthdays.names import SELF, Name, named
from function_calls.understanding.references import Item
from platforms.messages import Message
from services.hub import Services
from services.records import Record, Records
from services.reminders import Draft, Reminder, Schedule
from storage.identity import Member

LONGEST_LEAD = 90
"""In days, for the earliest notice."""
FEATURE = "calendar"
TOPIC = "occasion"
"""Its data has the `number` of the one that was just spoken of."""
USUAL_LEADS = (7, 1, 0)
_DAY_S = 86400


class Occasion(BaseModel):
    who: str
    what: str
    yearly: Anniversary
    leads: tuple[int, ...] = USUAL_LEADS
    """How many days ahead each notice comes, the earliest first."""
    at: time = time(9)
    schedule_ids: tuple[int, ...] = ()
    is_shared: bool = False
    """It was said as 奶奶生日, with no 我: in a family's group that is everyone's word for her."""

    @property
    def name(self) -> Name:
        return Name(self.who, self.what)

    def next_from(self, day: date) -> date:
        return next(self.yearly.since(day))


Kept = Record[Occasion]


def items(services: Services, message: Message) -> list[Item]:
    shelf = Records(
        services.database, services.clock, Occasion, FEATURE, message.chat, message.sender, "", False
    )
    return [Item(record.item.name.words, record) for record in shelf.all()]


def matching(records: Sequence[Kept], name: Name, asker: Member, asker_name: str) -> list[Kept]:
    """The asker's own if there are any, and otherwise what others in the chat have kept."""

    def fits(record: Kept) -> bool:
        stored = record.item.name
        if stored.who == SELF and record.member != asker:
            stored = named(record.member_name, stored.what)
        return name.fits(stored) or (name.who == SELF and named(asker_name, name.what).fits(stored))

    found = list(filter(fits, records)) or [record for record in records if name.fits(record.item.name.bare)]
    exact = [record for record in found if record.item.name.key[1] == name.key[1]] or found
    return [record for record in exact if record.member == asker] or exact


def notices(ctx: Context, occasion: Occasion) -> list[Reminder]:
    """Those that will still come."""
    return [
        found for key in occasion.schedule_ids if (found := ctx.services.reminders.get(key)) and found.is_live
    ]


def lead_days(notice: Reminder) -> int:
    return notice.schedule.lead.days


def schedule(ctx: Context, record: Kept, occasion: Occasion) -> Kept:
    """Store the occasion, with one yearly schedule for each notice in place of those that it had.

    Each has its own, since a firing withdraws what the same schedule has left unsent.
    """
    reminders, day = ctx.services.reminders, occasion.yearly
    reminders.cancel(notices(ctx, record.item))
    yearly = Repeat(
        unit="year", months=(day.month,), monthdays=(day.day,), lunar=day.lunar, times=(occasion.at,)
    )
    drafts = (
        Draft(
            chat=ctx.chat,
            creator=record.member,
            creator_name=record.member_name,
            content=f"{occasion.name.words}的通知",
            schedule=Schedule(repeat=yearly, lead_s=lead * _DAY_S),
            zone=ctx.services.directory.zone(record.member),
            call={"name": "calendar_birthday_notice", "arguments": {"number": record.number, "lead": lead}},
        )
        for lead in occasion.leads
    )
    ids = tuple(reminders.add(draft, ctx.now, listed=False).id for draft in drafts)
    return ctx.records(Occasion).replace(record.number, occasion.model_copy(update={"schedule_ids": ids}))
