"""What the bot would do with a message. The runtime works it out, and the page 试一试 shows it."""

from dataclasses import dataclass, field

from platforms.messages import Outgoing
from storage.tables.queues import RequestRow

MODEL = "模型"


@dataclass
class Rehearsal:
    request: RequestRow | None = None
    """As it would be stored. None if the message would be ignored."""
    messages: list[Outgoing] = field(default_factory=list)
    would_ask: list[str] = field(default_factory=list)
    """The outside services, by name. None was asked, so `messages` are those that follow their silence."""
    would_run: list[str] = field(default_factory=list)
    """The plugins' functions, by title. None was run."""
