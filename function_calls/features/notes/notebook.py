"""What a reading may know of a chat's notes. Nothing is read from the database until it is needed."""

from dataclasses import dataclass
from functools import cached_property

from function_calls.features.notes.note import Kept, Note
from platforms.messages import Message
from services.hub import Services
from services.records import Records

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
