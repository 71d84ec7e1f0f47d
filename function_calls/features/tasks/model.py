"""What a task is. Its record belongs to whoever set it."""

from pydantic import AwareDatetime, BaseModel

from function_calls.understanding.references import Item
from platforms.messages import Message
from services.hub import Services
from services.records import Record, Records
from storage.identity import Chat

TASK_TOPIC = "task"
"""Holds the `numbers` just talked of."""


class Owner(BaseModel):
    name: str
    done_at: AwareDatetime | None = None


class Task(BaseModel):
    content: str
    due: AwareDatetime
    set_at: AwareDatetime
    """When the deadline was last set."""
    members: dict[str, Owner]
    """The owners, by id. Each does it for themselves. It is empty once all have declined or erased their data."""
    schedule_id: int | None = None
    is_finished: bool = False
    """It stays so when its owners erase their data."""

    @property
    def waiting(self) -> dict[str, str]:
        return {key: owner.name for key, owner in self.members.items() if owner.done_at is None}

    @property
    def is_open(self) -> bool:
        return bool(self.waiting) or not (self.members or self.is_finished)


Stored = Record[Task]


def tasks_in(services: Services, message: Message, chat: Chat | None = None) -> list[Stored]:
    """For reading only, where there is no context or it is another chat's."""
    place, sender = chat or message.chat, message.sender
    return Records(services.database, services.clock, Task, "tasks", place, sender, "", False).all()


def items(services: Services, message: Message) -> list[Item]:
    return [Item(task.item.content, task, task.item.is_open) for task in tasks_in(services, message)]
