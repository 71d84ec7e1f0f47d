"""A recurring entry together with its schedule: finding it, wording it, and booking what is due."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice, takewhile
from typing import NamedTuple

from chinese import Repeat, say_date, say_day
from function_calls.context import Context
from function_calls.features.ledger.handlers.kinds import placed
from function_calls.features.ledger.handlers.values import guessed
from function_calls.features.ledger.handlers.wording import money, say_entry, warnings
from function_calls.understanding.references import Item
from platforms.messages import Message
from services.hub import Services
from services.ledger.book import Entry
from services.ledger.model import KIND_NAMES, TYPE_NAMES, Kind
from services.ledger.recurring import FEATURE, Recurring, due_after
from services.records import Record, Records
from services.reminders import Reminder

TOPIC = "ledger_recurring"
"""Its data has the `numbers` of the recurring entries that were just spoken of."""
MOST_AT_ONCE = 400
"""Due dates. More than a year of daily ones is likelier a wrong clock than an outage."""
_MOST_LINES = 10


class Plan(NamedTuple):
    record: Record[Recurring]
    schedule: Reminder

    @property
    def number(self) -> int:
        return self.record.number

    @property
    def terms(self) -> Recurring:
        return self.record.item

    @property
    def repeat(self) -> Repeat:
        assert self.schedule.schedule.repeat is not None
        return self.schedule.schedule.repeat

    def unbooked(self, services: Services) -> Iterator[datetime]:
        return due_after(services.timetable, self.schedule, self.terms.through)


def plans_in(services: Services, message: Message) -> list[Plan]:
    """Everyone's in the message's chat, with those that have run out."""
    shelf = Records(
        services.database, services.clock, Recurring, FEATURE, message.chat, message.sender, "", False
    )
    found = ((record, services.reminders.get(record.item.schedule_id)) for record in shelf.all())
    return [Plan(record, schedule) for record, schedule in found if schedule]


def running(services: Services, message: Message) -> list[Plan]:
    return [plan for plan in plans_in(services, message) if plan.schedule.is_live]


def items(services: Services, message: Message) -> list[Item]:
    return [Item(plan.terms.summary, plan) for plan in running(services, message)]


def book_due(ctx: Context, plan: Plan) -> tuple[Plan, list[str]]:
    """Book each date that has come, on that date. It gives the plan as it is then, and what to say."""
    books, terms = ctx.services.ledger.books, plan.terms
    due = list(islice(takewhile(lambda at: at <= ctx.now, plan.unbooked(ctx.services)), MOST_AT_ONCE + 1))
    if not due:
        return plan, []
    category, source = guessed(ctx, terms.summary, terms.type)
    owner, name = plan.record.member.id, plan.record.member_name
    entries, notes = [], []
    for at in due[:MOST_AT_ONCE]:
        [draft] = placed(ctx, Entry.draft(owner, name, terms.bill(at.date(), category), at, source))
        entries.append(books.insert(ctx.chat, draft))
        notes += warnings(ctx, entries[-1])
    through = entries[-1].day
    if len(due) > MOST_AT_ONCE:
        through = ctx.today
        notes.append(f"一次最多补记 {MOST_AT_ONCE} 笔，{say_date(due[-1].date(), ctx.today)}到今天的没有记。")
    terms = terms.having_booked(through, entries[0].number, entries[-1].number)
    plan = Plan(ctx.records(Recurring).replace(plan.number, terms), plan.schedule)
    return plan, [*_say_booked(ctx, entries), *notes[-_MOST_LINES:]]


def _say_booked(ctx: Context, entries: list[Entry]) -> list[str]:
    lines = [say_entry(entry, ctx.today) for entry in entries[-_MOST_LINES:]]
    if len(entries) == 1:
        # The date is spelled out, since a platform may hold the message back until 今天 is wrong.
        return [f"{say_date(entries[0].day, ctx.today)}的自动记账：已记账 {lines[0]}"]
    cut = f"，最近的 {len(lines)} 笔" if len(lines) < len(entries) else ""
    return [f"自动记账补记了 {len(entries)} 笔，各记在当天{cut}：", *lines]


def say_terms(plan: Plan) -> str:
    """每月5号 房租 支出 2800.00 元."""
    terms = plan.terms
    kind = KIND_NAMES[terms.kind] if terms.kind else TYPE_NAMES[terms.type]
    notes = [f"{terms.party}付的"] * bool(terms.party) + ["可报销"] * (terms.kind is Kind.CLAIM)
    words = f"{plan.repeat.describe()} {' '.join(terms.summary.split())} {kind} {money(terms.fen)}"
    return words + (f"（{'，'.join(notes)}）" if notes else "")


def say_next(ctx: Context, plan: Plan, label: str = "下一次") -> str:
    at = next(plan.unbooked(ctx.services), None)
    return f"{label}：{say_day(at.date(), ctx.today)}" if at else "这是最后一次"


def list_line(ctx: Context, plan: Plan) -> str:
    whose = "" if plan.record.member == ctx.sender else f"，{plan.record.member_name}设的"
    return f"{plan.number}. {say_terms(plan)}{whose}，{say_next(ctx, plan)}"
