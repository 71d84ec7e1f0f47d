"""What a reading may know of a chat's notes. Nothing is read from the database until it is needed."""

from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property

from function_calls.features.notes.note import Kept, Kind, Note
from function_calls.understanding.references import Item, closeness
from platforms.messages import Message
from services.hub import Services
from services.records import Records
from services.reminders import Reminder, State

FEATURE = "notes"


@dataclass(frozen=True)
class Notebook:
    services: Services
    message: Message

    @cached_property
    def notes(self) -> list[Kept]:
        services, message = self.services, self.message
        return Records(
            services.database, services.clock, Note, FEATURE, message.chat, message.sender, "", False
        ).all()

    def is_overtaken(self, note: Note, zone: tzinfo | None) -> bool:
        """A reminder for this deed was answered and has ended since, so its history knows better."""
        return note.kind is Kind.DEED and any(
            reminder.changed_at.astimezone(zone).date() > note.day
            and closeness(reminder.content, Item(note.text, note)) == 1
            for reminder in self._finished
        )

    @cached_property
    def _finished(self) -> list[Reminder]:
        owner = self.message.chat if self.message.chat.is_group else self.message.sender
        ended = self.services.reminders.by_ids(set(self.services.rounds.answered_and_ended(owner)))
        return [reminder for reminder in ended if reminder.state is State.DONE]
