"""The events that reminders stand for, for the agenda and for calendar apps."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import select

from chinese.calendars import TICK
from services.access import Access
from services.directory import Directory
from services.reminders.model import Reminder, State
from services.reminders.rounds import Rounds
from services.reminders.store import Reminders
from services.reminders.timetable import Timetable
from services.reminders.turns import coming
from storage.database import Database
from storage.identity import EVERYONE, Chat, Member
from storage.tables.reminders import ReminderRow


@dataclass(frozen=True)
class Ahead:
    database: Database
    reminders: Reminders
    timetable: Timetable
    directory: Directory
    access: Access

    def chats_of(self, member: Member) -> list[Chat]:
        """Their private chat and their groups. Where no members are listed, having set a reminder there counts."""
        set_in = dict.fromkeys(r.chat for r in self.reminders.made_by(member) if r.chat.is_group)
        unlisted = [chat for chat in set_in if self.directory.roster(chat) is None]
        groups = [*self.directory.groups_of(member), *unlisted]
        return [member.private_chat, *filter(self.access.allows, groups)]

    def in_chat(self, chat: Chat, whose: Member | None) -> list[Reminder]:
        """Those that ring for one member, or for anyone. A scheduled push is no event."""
        # A reminder that rang early has ended, though its event is still to come.
        rang_early = select(ReminderRow.id).where(
            ReminderRow.chat == chat,
            ReminderRow.state == State.DONE,
            ReminderRow.schedule["lead_s"].as_integer() > 0,
        )
        found = [r for r in self.reminders.in_chat(chat) if r.state is State.ACTIVE]
        found += self.reminders.by_ids([row.id for row in self.database.rows(rang_early)])
        return [r for r in found if r.is_listed and not r.call and (whose is None or r.is_aimed_at(whose))]

    def events(
        self, reminder: Reminder, start: datetime, end: datetime, whose: Member | None = None
    ) -> Iterator[datetime]:
        """In UTC and in order, both ends included: when the thing itself is, however early it rings.

        Of a group's rota, a member has only their own turns.
        """
        lead = reminder.schedule.lead
        pushes = self._pushes(reminder, start.astimezone(UTC) - lead)
        if whose and reminder.schedule.rota and reminder.chat.is_group:
            pushes = (at for at, turn in coming(self.timetable, reminder) if turn == whose.id)
        for push in pushes:
            if (event := push.astimezone(UTC) + lead) > end:
                return
            if event >= start:
                yield event

    def whom(self, reminder: Reminder, event: datetime) -> str:
        """The names of those whom this event is for."""
        if reminder.schedule.rota:
            push = event - reminder.schedule.lead
            turns = (turn for at, turn in coming(self.timetable, reminder) if at >= push)
            is_to_come = reminder.next_at and push >= reminder.next_at
            turn = (
                next(turns, "")
                if is_to_come
                else Rounds(self.database, self.timetable).turn_at(reminder, push)
            )
            return reminder.people.get(turn or "", "")
        return "大家" if EVERYONE in reminder.targets else "、".join(reminder.targets.values())

    def _pushes(self, reminder: Reminder, since: datetime) -> Iterator[datetime]:
        following, repeat = self.timetable.next_after, reminder.schedule.repeat
        push, fired = reminder.next_at, reminder.fired
        if reminder.schedule.lead:
            # A push from before the row last changed is over, but its event may still be to come.
            rung = following(reminder, since - TICK)
            while rung and rung <= reminder.changed_at and (push is None or rung < push):
                yield rung
                rung = following(reminder, rung)
        if push and push < since and not (repeat and repeat.count):  # A count has to be walked through.
            push = following(reminder, since - TICK)
        while push:
            yield push
            fired += 1
            push = following(reminder, push, fired)
