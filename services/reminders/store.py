"""Making, finding and changing reminders."""

from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from itertools import count
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Text, bindparam, cast, delete, exists, func, insert, or_, select, update

from services.clock import Clock
from services.reminders.model import LIVE, UNLISTED, Draft, Reminder, Schedule, State
from services.reminders.timetable import Timetable
from storage.database import Database
from storage.identity import EVERYONE, Chat, Member
from storage.outbox import UNSENT, Outbox
from storage.prepared import Prepared
from storage.tables.base import Json, on_accounts
from storage.tables.queues import OutboxRow
from storage.tables.reminders import NagRow, ReminderRow

MAX_LIVE = 500
"""For each member."""
_LAST_FRESH_NUMBER = 999
_RECENT = timedelta(days=1)
_CHUNK = 200

_IN_CHAT = ReminderRow.chat == bindparam("chat")
_BY_CREATOR = ReminderRow.creator == bindparam("creator")
_IS_LIVE = or_(*(ReminderRow.state == state for state in LIVE))
_IS_LISTED = ReminderRow.number != UNLISTED
_IS_UNSENT = exists().where(OutboxRow.reminder_id == ReminderRow.id, OutboxRow.state.in_(UNSENT))
_IS_INSISTING = exists().where(NagRow.reminder_id == ReminderRow.id)
_TALLY = Prepared(
    select(
        select(func.count()).where(_BY_CREATOR, _IS_LIVE, _IS_LISTED).scalar_subquery(),
        select(func.max(ReminderRow.number)).where(_IN_CHAT).scalar_subquery(),
        select(func.max(ReminderRow.number)).where(_BY_CREATOR).scalar_subquery(),
    )
)
_LIVE_NUMBERS = select(ReminderRow.number).where(or_(_IN_CHAT, _BY_CREATOR), _IS_LIVE)
_LIVE_NUMBER = _LIVE_NUMBERS.where(ReminderRow.number == bindparam("number"))
_INSERT = insert(ReminderRow)


class TooManyReminders(Exception):
    pass


class Reminders:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        timetable: Timetable,
        outbox: Outbox,
        on_scheduled: Callable[[datetime], None],
    ) -> None:
        self._database = database
        self._clock = clock
        self._timetable = timetable
        self._outbox = outbox
        self._on_scheduled = on_scheduled

    def add(self, draft: Draft, said_at: datetime, *, listed: bool = True) -> Reminder:
        """Its firings count from `said_at`, so that one handled late still fires."""
        next_at = self._timetable.next_after(draft, said_at)
        with self._database.transaction():
            number = self._free_number(draft) if listed else UNLISTED
            row = _columns(draft) | self._timing(next_at, said_at) | {"number": number, "fired": 0}
            key = self._database.execute(_INSERT, row).inserted_primary_key
            assert key is not None
        stored: Json = {name: row[name] for name in ("number", "state", "next_at", "fired", "changed_at")}
        return Reminder(**vars(draft), id=key[0], **stored)

    def _free_number(self, draft: Draft) -> int:
        owners = {"chat": draft.chat, "creator": draft.creator}
        [(live, *highest)] = self._database.rows(_TALLY, owners)
        if live >= MAX_LIVE:
            raise TooManyReminders
        # Counting up keeps an old 取消提醒 3 from hitting a new reminder.
        if (fresh := max(number or 0 for number in highest) + 1) <= _LAST_FRESH_NUMBER:
            return fresh
        # Where the short numbers have all been in use at once, a search for a gap would slow every request.
        if fresh > _LAST_FRESH_NUMBER + 1 and self._database.rows(
            _LIVE_NUMBER, owners | {"number": fresh - 1}
        ):
            return fresh
        taken = {row.number for row in self._database.rows(_LIVE_NUMBERS, owners)}
        return next(number for number in count(1) if number not in taken)

    def get(self, reminder_id: int) -> Reminder | None:
        return next(iter(self._select(ReminderRow.id == reminder_id)), None)

    def by_ids(self, ids: Collection[int]) -> list[Reminder]:
        """The newest first."""
        return sorted(self._select(ReminderRow.id.in_(ids)), key=lambda each: -each.id) if ids else []

    def in_chat(self, chat: Chat) -> list[Reminder]:
        """The live ones, soonest first, and then those that ended within a day or are still to be heard."""
        return self._select(ReminderRow.chat == chat, self._current())

    def made_by(self, creator: Member) -> list[Reminder]:
        """As `in_chat`, across chats."""
        return self._select(ReminderRow.creator == creator, self._current())

    def aimed_at(self, member: Member) -> list[Reminder]:
        """As `in_chat`, those that name the member or everyone, in any chat. No index serves it."""
        targets = cast(ReminderRow.targets, Text)
        may_name = or_(*(targets.contains(key, autoescape=True) for key in (member.id, EVERYONE)))
        ours = on_accounts(ReminderRow.chat, [member.account])
        found = self._select(ours, ReminderRow.creator != member, may_name, self._current())
        return [reminder for reminder in found if reminder.is_aimed_at(member)]

    def _current(self) -> ColumnElement[bool]:
        is_fresh = or_(ReminderRow.changed_at > self._clock() - _RECENT, _IS_UNSENT, _IS_INSISTING)
        return _IS_LISTED & or_(_IS_LIVE, (ReminderRow.state == State.DONE) & is_fresh)

    def _select(self, *conditions: ColumnElement[bool]) -> list[Reminder]:
        order = (~_IS_LIVE, ReminderRow.next_at.nulls_last(), ReminderRow.id)
        with self._database.read() as session:
            rows = session.scalars(select(ReminderRow).where(*conditions).order_by(*order))
            return [reminder for row in rows if (reminder := _readable(row))]

    def is_pending(self, reminder: Reminder) -> bool:
        """Whether anything more would be heard of it."""
        with self._database.read() as session:
            insisting = session.get(NagRow, reminder.id) is not None
        return reminder.is_live or insisting or bool(self._outbox.unsent_pushes([reminder.id]))

    def reschedule(self, reminder: Reminder, schedule: Schedule, zone: ZoneInfo, now: datetime) -> Reminder:
        before, after = reminder.schedule.repeat, schedule.repeat
        same_count = before is not None and after is not None and before.count == after.count
        changed = replace(reminder, schedule=schedule, zone=zone, fired=reminder.fired if same_count else 0)
        return self._restart(changed, now)

    def resume(self, reminder: Reminder, now: datetime) -> Reminder:
        return self._restart(reminder, now)

    def skip(self, reminder: Reminder, through: datetime) -> Reminder:
        """Pass over every firing up to and including `through`."""
        return self._restart(reminder, through)

    def do_early(self, reminder: Reminder) -> Reminder:
        """The next firing does not ring, and still uses up its turn and one of the count."""
        assert reminder.next_at is not None
        schedule, rota = reminder.schedule, reminder.schedule.rota
        # Skipped by name as well, so that it stays silent if the repeat is paused and resumed.
        skipped = (*(at for at in schedule.skipped_pushes if at > self._clock()), reminder.next_at)
        schedule = schedule.model_copy(update={"skipped_pushes": skipped, "rota": rota and rota.after(1)})
        return self._restart(replace(reminder, schedule=schedule, fired=reminder.fired + 1), reminder.next_at)

    def revise(self, reminder: Reminder) -> Reminder:
        """Store new words or targets. A push that has not left yet is made again from them."""
        with self._database.write() as session:
            if unsent := [row.due_at for row in self._outbox.unsent_pushes([reminder.id]) if row.due_at]:
                again = self._timing(min(unsent), min(unsent)) | {"fired": max(reminder.fired - 1, 0)}
                return self._change(reminder, _columns(reminder) | again)
            # Those who are still its targets still owe their answer.
            if nag := session.get(NagRow, reminder.id):
                targets = reminder.targets.items()
                nag.waiting = {key: name for key, name in targets if {key, EVERYONE} & set(nag.waiting)}
                if not nag.waiting:
                    session.delete(nag)
            session.execute(update(ReminderRow).filter_by(id=reminder.id).values(_columns(reminder)))
            return reminder.among(reminder.people)

    def pause(self, reminder: Reminder) -> Reminder:
        return self._change(reminder, {"state": State.PAUSED, "next_at": None})

    def cancel(self, reminders: Collection[Reminder]) -> None:
        self.cancel_ids([reminder.id for reminder in reminders])

    def cancel_ids(self, ids: list[int]) -> None:
        """Also for a row that can no longer be read as a reminder."""
        self._stop(ids, State.CANCELLED)

    def rearm(self, ids: Collection[int]) -> list[Reminder]:
        """For rows that were put back as they had been. One whose time came meanwhile is sent late."""
        reminders = self._select(ReminderRow.id.in_(ids))
        if due := [reminder.next_at for reminder in reminders if reminder.next_at]:
            self._database.after_commit(partial(self._on_scheduled, min(due)))
        return reminders

    def suspend_chat(self, chat: Chat) -> int:
        with self._database.transaction():
            reminders = self.in_chat(chat)
            active = [reminder.id for reminder in reminders if reminder.state is State.ACTIVE]
            self._silence([reminder.id for reminder in reminders])
            unlisted = self._select(ReminderRow.chat == chat, ~_IS_LISTED, ReminderRow.state == State.ACTIVE)
            self._stop([*active, *(each.id for each in unlisted)], State.SUSPENDED)
            return len(active)

    def resume_chat(self, chat: Chat) -> int:
        """A one-off whose time came meanwhile is sent late; a repeat takes up from now, unless it is unlisted."""
        with self._database.transaction():
            suspended = self._select(ReminderRow.chat == chat, ReminderRow.state == State.SUSPENDED)
            for reminder in suspended:
                at = reminder.schedule.at
                since = self._clock() if reminder.is_listed else reminder.changed_at
                self._restart(reminder, at - reminder.schedule.lead - _RECENT if at else since)
            return sum(reminder.is_listed for reminder in suspended)

    def recompute(self, zone_of: Callable[[Member], ZoneInfo], *, only: Chat | Member | None = None) -> None:
        """Work out the next time of repeats again, after a zone, quiet hours or workdays have changed."""
        owner = ReminderRow.chat if isinstance(only, Chat) else ReminderRow.creator
        query = select(ReminderRow).where(ReminderRow.schedule["at"].as_string().is_(None), _IS_LIVE)
        query = (query.where(owner == only) if only else query).order_by(ReminderRow.id).limit(_CHUNK)
        last_id = 0
        while True:
            with self._database.write() as session:
                rows = session.scalars(query.where(ReminderRow.id > last_id)).all()
                for row in rows:
                    self._recompute(row, zone_of(row.creator))
            if len(rows) < _CHUNK:
                return
            last_id = rows[-1].id

    def _recompute(self, row: ReminderRow, zone: ZoneInfo) -> None:
        now, row.zone = self._clock(), zone.key
        if row.next_at is None or row.next_at <= now:  # What is already due still fires.
            return
        try:
            next_at = self._timetable.next_after(Reminder.of(row), max(now, row.settled_until), row.fired)
        except ValueError:  # An unreadable row is set aside and reported when it falls due.
            return
        for column, value in self._timing(next_at, row.settled_until).items():
            setattr(row, column, value)

    def _restart(self, reminder: Reminder, after: datetime) -> Reminder:
        next_at = self._timetable.next_after(reminder, after, reminder.fired)
        with self._database.transaction():
            timing = self._timing(next_at, after)
            return self._change(reminder, _columns(reminder) | timing | {"fired": reminder.fired})

    def _timing(self, next_at: datetime | None, settled_until: datetime) -> Json:
        if next_at is not None:
            self._database.after_commit(partial(self._on_scheduled, next_at))
        state = State.ACTIVE if next_at else State.DONE
        return {
            "state": state,
            "next_at": next_at,
            "settled_until": settled_until,
            "changed_at": self._clock(),
        }

    def _change(self, reminder: Reminder, values: Json) -> Reminder:
        with self._database.write() as session:
            self._silence([reminder.id])
            session.execute(update(ReminderRow).filter_by(id=reminder.id).values(values))
            return Reminder.of(session.get_one(ReminderRow, reminder.id, populate_existing=True))

    def _stop(self, ids: list[int], state: State) -> None:
        with self._database.write() as session:
            self._silence(ids)
            values = {"state": state, "next_at": None, "changed_at": self._clock()}
            session.execute(update(ReminderRow).where(ReminderRow.id.in_(ids)).values(values))

    def _silence(self, ids: list[int]) -> None:
        with self._database.write() as session:
            self._outbox.withdraw(ids)
            session.execute(delete(NagRow).where(NagRow.reminder_id.in_(ids)))


def _readable(row: ReminderRow) -> Reminder | None:
    """A damaged row must not hide the others. It is set aside and reported when it falls due."""
    try:
        return Reminder.of(row)
    except (ValueError, KeyError):
        return None


def _columns(draft: Draft) -> Json:
    """Whoever is no longer a target has no more turns, by whichever way they left."""
    draft = draft.among(draft.people) if draft.schedule.rota else draft
    return {
        "chat": draft.chat,
        "creator": draft.creator,
        "creator_name": draft.creator_name,
        "targets": dict(draft.targets),
        "content": draft.content,
        "schedule": draft.schedule.model_dump(mode="json"),
        "zone": draft.zone.key,
        "insistence": draft.insistence and draft.insistence.model_dump(),
        "call": draft.call,
    }
