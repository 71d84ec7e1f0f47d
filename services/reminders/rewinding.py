"""Sets reminders right after a clock that ran ahead has been put back."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum, auto
from itertools import count

from sqlalchemy import delete, or_, select
from sqlalchemy.orm import Session

from chinese import Repeat
from chinese.calendars import TICK, shift
from services.clock import Clock
from services.directory import Directory
from services.preferences import Preferences
from services.reminders import apologies
from services.reminders.firing import chunks_by_chat
from services.reminders.model import LIVE, UNLISTED, Reminder, State
from services.reminders.refusals import sort_targets
from services.reminders.timetable import Timetable
from services.reminders.turns import firings_between
from storage.database import Database
from storage.identity import Chat, Member
from storage.outbox import Outbox
from storage.tables.base import on_accounts
from storage.tables.queues import Delivery, OutboxRow, RequestRow
from storage.tables.reminders import MarkRow, NagRow, ReminderRow


class Mended(Enum):
    REPEAT = auto()
    """Its next time was worked out again."""
    RANG_EARLY = auto()
    """A one-off, whose owner was told."""
    SET_AMISS = auto()
    """A one-off whose time words were counted from the wrong day. Its owner was asked to check it."""


_APOLOGIES = {Mended.RANG_EARLY: apologies.rang_early, Mended.SET_AMISS: apologies.set_amiss}


@dataclass(frozen=True, slots=True)
class Step:
    """How far the clock went back. Across a stop of unknown length, there are only bounds."""

    least: timedelta
    most: timedelta
    true_until: datetime
    """Nothing was stamped wrongly before this. It matters when the clock ran ahead in several leaps."""

    def earliest(self, stamp: datetime, now: datetime) -> datetime:
        """Of the true times at which the stamp may have been made."""
        return min(now, max(stamp - self.most, self.true_until))

    def latest(self, stamp: datetime, now: datetime) -> datetime:
        return min(now, max(stamp - self.least, self.true_until))


@dataclass(frozen=True, slots=True)
class _Rung:
    """A push or a scheduled call that was queued at a time which has not come yet."""

    due_at: datetime
    state: str = Delivery.SENT


@dataclass(frozen=True)
class Rewinding:
    database: Database
    clock: Clock
    timetable: Timetable
    outbox: Outbox
    allows: Callable[[Chat], bool]
    preferences: Preferences
    directory: Directory

    def rewind(self, step: Step, accounts: Collection[str] | None) -> Counter[Mended]:
        """After a crash it can run again, and repeats nothing.

        It learns what fired from the outbox and the inbox, so their times must still be the wrong ones.
        """
        now, ours = self.clock(), on_accounts(ReminderRow.chat, accounts)
        ahead = or_(ReminderRow.changed_at > now, ReminderRow.settled_until > now)
        query = select(ReminderRow.id, ReminderRow.chat).where(ahead, ours).order_by(ReminderRow.id)
        found = self.database.rows(query)
        calls, tally = self._calls_after(now), Counter[Mended]()
        for ids in chunks_by_chat(found):
            with self.database.write() as session:
                tally += self._rewind_chunk(session, ids, calls, step)
        with self.database.write() as session:
            now = self.clock()
            nags = select(NagRow).join(ReminderRow, ReminderRow.id == NagRow.reminder_id)
            for nag in session.scalars(nags.where(NagRow.next_at > now, ours)).all():
                if nag.next_at and nag.next_at > now + timedelta(seconds=nag.every_s):
                    nag.next_at = min(nag.next_at - step.least, now + timedelta(seconds=nag.every_s))
        return tally

    def _calls_after(self, now: datetime) -> dict[int, list[_Rung]]:
        schedule_id = RequestRow.calls[0]["schedule_id"].as_integer()
        query = select(schedule_id, RequestRow.message["at"].as_string())
        calls = defaultdict(list)
        for key, at in self.database.rows(
            query.where(RequestRow.received_at > now, schedule_id.is_not(None))
        ):
            calls[key].append(_Rung(datetime.fromisoformat(at)))
        return calls

    def _rewind_chunk(
        self, session: Session, ids: list[int], calls: dict[int, list[_Rung]], step: Step
    ) -> Counter[Mended]:
        now, tally = self.clock(), Counter[Mended]()
        pushes: dict[int, list[_Rung]] = defaultdict(list)
        query = select(OutboxRow.reminder_id, OutboxRow.due_at, OutboxRow.state).where(
            OutboxRow.reminder_id.in_(ids),
            OutboxRow.due_at.is_not(None),
            (OutboxRow.queued_at > now)
            | ((OutboxRow.state == Delivery.WITHDRAWN) & (OutboxRow.settled_at > now)),
        )
        for key, due_at, state in self.database.rows(query):
            pushes[key].append(_Rung(due_at, state))
        to_tell: dict[tuple[Mended, Chat, Member], list[Reminder]] = defaultdict(list)
        for key in ids:
            try:
                if (row := session.get(ReminderRow, key)) is None:
                    continue
                rung = (calls if row.call else pushes).get(row.id, [])
                # A row that a member has told to skip is settled ahead too, and rightly so.
                if row.changed_at <= now and not (rung and row.settled_until > now):
                    continue
                if row.changed_at > now:
                    row.changed_at = step.latest(row.changed_at, now)
                reminder = Reminder.of(row)
                if row.state not in (*LIVE, State.DONE):
                    continue
                if reminder.schedule.repeat:
                    tally[Mended.REPEAT] += self._rewind_repeat(row, reminder, rung, now, step)
                elif news := self._rewind_one_off(session, row, reminder, rung, now, step):
                    to_tell[news, row.chat, row.creator].append(replace(reminder, number=row.number))
                    tally[news] += 1
            except (ValueError, KeyError):  # An unreadable row is set aside and reported when it falls due.
                continue
        for (news, _, _), theirs in to_tell.items():
            self.outbox.put(*_APOLOGIES[news](theirs, now))
        return tally

    def _rewind_repeat(
        self, row: ReminderRow, reminder: Reminder, rung: list[_Rung], now: datetime, step: Step
    ) -> bool:
        # A call to insist is in the outbox too, and uses up nothing of the count.
        early = {
            at
            for at in {r.due_at for r in rung}
            if at > now and self.timetable.next_after(reminder, at - TICK) == at
        }
        row.fired = max(0, row.fired - len(early))
        if row.settled_until <= now:
            return False
        if early:
            self.database.execute(delete(NagRow).filter_by(reminder_id=row.id))
            # A push that has replaced an unsent one may be all that is left of a rightful firing.
            if all(r.state != Delivery.WITHDRAWN for r in rung):
                self.outbox.withdraw([row.id])
        # From when it really last rang, so that a firing which has come since is sent late.
        wrongly_until, row.settled_until = row.settled_until, step.earliest(row.settled_until, now)
        unborn = (MarkRow.due_at > now, MarkRow.at > now)
        self.database.execute(delete(MarkRow).filter_by(reminder_id=row.id).where(*unborn))
        if early and (rota := reminder.schedule.rota):
            taken = firings_between(self.timetable, reminder, row.settled_until, wrongly_until)
            reminder = reminder.with_rota(rota.before(taken))
            row.schedule = reminder.schedule.model_dump(mode="json")
        assert reminder.schedule.repeat is not None
        if repeat := _begun_by(reminder.schedule.repeat, now.astimezone(reminder.zone).replace(tzinfo=None)):
            reminder = replace(reminder, schedule=reminder.schedule.model_copy(update={"repeat": repeat}))
            row.schedule = reminder.schedule.model_dump(mode="json")
        if row.state in (State.PAUSED, State.SUSPENDED):
            return False
        next_at = self.timetable.next_after(reminder, row.settled_until, row.fired)
        if next_at is None or not self._heed_refusals(row, reminder):
            return False
        self._revive(row, State.ACTIVE, next_at)
        return True

    def _rewind_one_off(
        self,
        session: Session,
        row: ReminderRow,
        reminder: Reminder,
        rung: list[_Rung],
        now: datetime,
        step: Step,
    ) -> Mended | None:
        """What its owner must be told. One that rang waits as paused, so 恢复提醒 works however late it is said."""
        if row.settled_until <= now:
            return None
        due_at = apologies.due_at(reminder)
        rang_at = row.settled_until = step.latest(row.settled_until, now)
        if row.state == State.ACTIVE:
            return Mended.SET_AMISS
        if row.state != State.DONE or not row.fired or due_at <= rang_at:
            return None
        unheard = bool(rung) and all(r.state in (Delivery.QUEUED, Delivery.HELD) for r in rung)
        if due_at <= now:
            return None if unheard else Mended.RANG_EARLY
        self.outbox.withdraw([row.id])
        session.execute(delete(NagRow).filter_by(reminder_id=row.id))
        if not self._heed_refusals(row, reminder):
            return None
        row.fired = 0
        self._revive(row, *((State.ACTIVE, due_at) if unheard else (State.PAUSED, None)))
        return Mended.RANG_EARLY if row.state == State.PAUSED else None

    def _heed_refusals(self, row: ReminderRow, reminder: Reminder) -> bool:
        """A refusal passes over what has ended, so it is applied now. False if that leaves nobody."""
        if row.state != State.DONE:
            return True
        rest, refused = sort_targets(self.preferences, self.directory, reminder, reminder.creator)
        left = replace(reminder, targets=rest)
        if refused and left.people:
            row.targets, row.schedule = rest, left.among(left.people).schedule.model_dump(mode="json")
        return bool(left.people or not refused)

    def _revive(self, row: ReminderRow, state: State, next_at: datetime | None) -> None:
        """One that had ended may have lost its number, or missed its group being switched off."""
        if row.state == State.DONE:
            kin = or_(ReminderRow.chat == row.chat, ReminderRow.creator == row.creator)
            numbers = select(ReminderRow.number).where(kin, ReminderRow.state.in_(LIVE))
            if row.number != UNLISTED and self.database.rows(numbers.where(ReminderRow.number == row.number)):
                taken = {number for [number] in self.database.rows(numbers)}
                row.number = next(number for number in count(1) if number not in taken)
            if row.chat.is_group and not self.allows(row.chat):
                state, next_at = State.SUSPENDED, None
        row.state, row.next_at = state, next_at


def _begun_by(repeat: Repeat, wall: datetime) -> Repeat | None:
    """Nothing fires before the anchor, so one that the wrong clock gave goes back by whole periods."""
    anchor = repeat.anchor
    if anchor is None or repeat.anchor_said or anchor <= wall:
        return None
    if repeat.step_seconds and repeat.every == 1:
        anchor = wall - (wall - anchor) % timedelta(seconds=repeat.step_seconds)
    while anchor > wall:
        anchor = datetime.combine(shift(anchor.date(), -repeat.every, repeat.unit), anchor.time())
    return repeat.model_copy(update={"anchor": anchor})
