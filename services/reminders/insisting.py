"""What follows a push: the chance to snooze it, and calling again until someone answers."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta
from functools import partial

from loguru import logger
from sqlalchemy import Select, bindparam, select, update

from services.clock import Clock
from services.reminders.model import Insistence, Reminder
from services.reminders.pushes import push
from services.topics import FOLLOW_UP_WINDOW, Topics
from storage.database import Database
from storage.identity import EVERYONE, Member
from storage.outbox import Letter, Outbox, Queued
from storage.prepared import Prepared
from storage.tables.base import on_accounts
from storage.tables.reminders import NagRow, ReminderRow

REMINDER_TOPIC = "reminder"
"""Holds the `ids` just confirmed or pushed, and whether they were `pushed`."""
ANSWER_TOPIC = "insisting"

_NAGS = Prepared(select(NagRow).where(NagRow.reminder_id.between(bindparam("first"), bindparam("last"))))


def due_nags(now: datetime, accounts: Collection[str] | None) -> Select[NagRow, ReminderRow]:
    return (
        select(NagRow, ReminderRow)
        .join(ReminderRow, ReminderRow.id == NagRow.reminder_id)
        .where(NagRow.next_at <= now, on_accounts(ReminderRow.chat, accounts))
        .order_by(NagRow.next_at, NagRow.reminder_id)
    )


class Insisting:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        outbox: Outbox,
        topics: Topics,
        on_scheduled: Callable[[datetime], None],
    ) -> None:
        self._database = database
        self._clock = clock
        self._outbox = outbox
        self._topics = topics
        self._on_scheduled = on_scheduled

    def begin(self, reminder: Reminder, insistence: Insistence) -> None:
        row = {
            "waiting": dict(reminder.targets),
            "repeats": 0,
            "every_s": insistence.every_s,
            "next_at": None,
        }
        self._database.upsert(NagRow, [row | {"reminder_id": reminder.id}])

    def note_delivery(self, rows: Sequence[Queued]) -> None:
        """Both the follow-up window and the wait for an answer start when the push has really left."""
        pushed: dict[str, list[int]] = defaultdict(list)
        for row in rows:
            if row.reminder_id is not None:
                for member_id in filter(None, row.at_list.split(",")) if row.chat.is_group else [row.chat.id]:
                    pushed[member_id].append(row.reminder_id)
        if not pushed:
            return
        chat, ids = rows[0].chat, {row.reminder_id for row in rows if row.reminder_id is not None}
        with self._database.unit():
            topics = ((member_id, {"ids": theirs, "pushed": True}) for member_id, theirs in pushed.items())
            self._topics.open(chat, REMINDER_TOPIC, topics)
            for nag in self._database.rows(_NAGS, {"first": min(ids), "last": max(ids)}):
                if nag.reminder_id not in ids or not nag.waiting:  # Only a retry waits for nobody.
                    continue
                wait = timedelta(seconds=nag.every_s)
                next_at = self._clock() + wait
                self._database.execute(
                    update(NagRow).filter_by(reminder_id=nag.reminder_id).values(next_at=next_at)
                )
                self._database.after_commit(partial(self._on_scheduled, next_at))
                self._topics.open(
                    chat, ANSWER_TOPIC, ((key, {}) for key in nag.waiting), wait + FOLLOW_UP_WINDOW
                )

    def awaiting(self, member: Member, reminders: Sequence[Reminder]) -> list[Reminder]:
        """Those of `reminders` that still wait for this member's answer."""
        query = select(NagRow).where(NagRow.reminder_id.in_([r.id for r in reminders if r.insistence]))
        with self._database.read() as session:
            ids = {
                nag.reminder_id for nag in session.scalars(query) if {member.id, EVERYONE} & set(nag.waiting)
            }
        return [reminder for reminder in reminders if reminder.id in ids]

    def answer(self, member: Member, reminder: Reminder) -> None:
        """For a reminder to everyone, one answer is enough."""
        with self._database.write() as session:
            self._topics.close(reminder.chat, member.id, ANSWER_TOPIC)
            if (nag := session.get(NagRow, reminder.id)) is None:
                return
            nag.waiting = {key: name for key, name in nag.waiting.items() if key not in (member.id, EVERYONE)}
            if not nag.waiting:
                session.delete(nag)
                self._outbox.withdraw([reminder.id])

    def call_again(self, now: datetime, accounts: Collection[str] | None = None) -> None:
        due = due_nags(now, accounts)
        with self._database.read() as session:
            if not session.scalar(select(due.exists())):
                return
        with self._database.write() as session:
            for nag, row in session.execute(due.with_for_update(skip_locked=True)).all():
                if row.call:  # A retry.
                    continue
                nag.repeats, nag.next_at = nag.repeats + 1, None
                try:
                    letter, last = _next_word(Reminder.of(row), nag, now)
                except (ValueError, KeyError):
                    logger.exception("Reminder {} cannot insist", row.id)
                    letter, last = None, True
                if letter:
                    self._outbox.put(letter)
                if last:
                    session.delete(nag)


def _next_word(reminder: Reminder, nag: NagRow, now: datetime) -> tuple[Letter | None, bool]:
    """What to send, and whether that ends the matter."""
    content = reminder.content or "时间到了"
    if reminder.insistence and nag.repeats <= reminder.insistence.times:
        return push(reminder, f"⏰ 再提醒一次：{content}\n看到请回「收到」", nag.waiting, now), False
    silent = [name for key, name in nag.waiting.items() if key != reminder.creator.id]
    if not silent:
        return None, True
    text = f"提醒了 {nag.repeats} 次，{'、'.join(silent)}还没有回复：{content}"
    return push(reminder, text, {reminder.creator.id: reminder.creator_name}, now), True
