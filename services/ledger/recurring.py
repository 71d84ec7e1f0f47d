"""Entries that book themselves. A schedule only wakes one: the days that it has booked are its own to know."""

from collections.abc import Callable, Collection, Iterator
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict
from sqlalchemy import select

from chinese import say_date
from services.ledger.book import Books
from services.ledger.model import Bill, EntryType, Kind
from services.reminders import Draft, Timetable
from storage.database import Database
from storage.identity import Member
from storage.outbox import Letter, Outbox
from storage.tables.base import on_accounts
from storage.tables.ledger import EntryRow
from storage.tables.queues import Priority
from storage.tables.records import RecordRow

FEATURE = "ledger"
_RUNS_KEPT = 200


class Recurring(BaseModel):
    """It is stored as a record of the ledger."""

    model_config = ConfigDict(frozen=True)

    summary: str
    fen: int
    type: EntryType
    kind: Kind | None = None
    party: str | None = None
    schedule_id: int
    through: date
    """No day up to this one is booked again. It is written in the same transaction as the entries."""
    runs: tuple[tuple[int, int], ...] = ()
    """The first and last number of the entries of each recent booking."""

    def bill(self, day: date, category: str | None) -> Bill:
        return Bill(self.fen, self.summary, day, self.type, category, self.kind, self.party)

    def having_booked(self, through: date, first: int, last: int) -> "Recurring":
        return self.model_copy(update={"through": through, "runs": (*self.runs, (first, last))[-_RUNS_KEPT:]})


def due_after(timetable: Timetable, schedule: Draft, day: date) -> Iterator[datetime]:
    """The first firing of each later day that has one."""
    while at := timetable.next_after(schedule, datetime.combine(day, time.max, schedule.zone)):
        yield at
        day = at.date()


def take_back_early(
    database: Database,
    books: Books,
    outbox: Outbox,
    zone_of: Callable[[Member], ZoneInfo],
    now: datetime,
    accounts: Collection[str] | None,
) -> None:
    """After a fast clock is put back, strike out what it booked for days to come. They are booked on the day.

    It goes by the records' stamps, so those must still be the wrong ones. It may run again after a crash.
    """
    touched = select(RecordRow.id).filter_by(feature=FEATURE, kind=Recurring.__name__)
    touched = touched.where(RecordRow.changed_at > now, on_accounts(RecordRow.chat, accounts))
    for [key] in database.rows(touched.order_by(RecordRow.id)):
        with database.write() as session:
            if (row := session.get(RecordRow, key)) is None or row.data is None:
                continue
            plan, today = Recurring.model_validate(row.data), now.astimezone(zone_of(row.member)).date()
            if plan.through <= today:
                continue
            ahead = books.everything(row.chat, EntryRow.day > today.isoformat())
            early = [e for e in ahead if any(first <= e.number <= last for first, last in plan.runs)]
            row.data = plan.model_copy(update={"through": today}).model_dump(mode="json")
            if early:
                books.hide(row.chat, [entry.number for entry in early])
                text = (
                    f"抱歉，服务器的时间之前走快了，现已调回。自动记账「{plan.summary}」提前记的 {len(early)} 笔"
                    f"（{say_date(early[0].day, today)}起）已删除，到日子会重新记。"
                )
                outbox.put(Letter(row.chat, text, row.member.id * row.chat.is_group, priority=Priority.PUSH))
