"""How a feature proposes readings: by commands, and from the intents that the reader hears."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from function_calls.spec import FunctionCall
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.utterance import Cue, Utterance
from platforms.messages import Message
from services.hub import Services

Proposal = Reading | FunctionCall | Sequence[FunctionCall] | None
Command = Callable[[Utterance], Proposal]
"""It gives calls only when it accounts for the whole request."""
Interpreter = TypeVar("Interpreter", bound=Callable[[Utterance, Heard], Proposal])
Listening = Callable[[Services, Message], bool]
"""Asked of every message in every group, so it must answer from memory."""


@dataclass(frozen=True, slots=True)
class Rule:
    read: Callable[..., Proposal]
    listens: Listening | None = None
    intents: tuple[str, ...] = ()
    """Empty for a command."""


@dataclass
class Rules:
    """The rules of one feature. Of its commands, the first that matches counts."""

    cues: Sequence[Cue] = ()
    items: list[Rule] = field(default_factory=list)

    @classmethod
    def joined(cls, *parts: "Rules") -> "Rules":
        """One feature whose rules are spread over several modules."""
        return cls(
            [cue for part in parts for cue in part.cues], [rule for part in parts for rule in part.items]
        )

    def add(self, read: Command) -> Command:
        self.items.append(Rule(read))
        return read

    def overheard(self, listens: Listening) -> Callable[[Command], Command]:
        """Add a command that also reads short messages without a mention of the bot, while `listens` holds."""

        def register(read: Command) -> Command:
            self.items.append(Rule(read, listens))
            return read

        return register

    def hears(self, *intents: str, listens: Listening | None = None) -> Callable[[Interpreter], Interpreter]:
        """Add a function that turns any of these intents, named in the labelled sentences, into calls."""

        def register(read: Interpreter) -> Interpreter:
            self.items.append(Rule(read, listens, intents))
            return read

        return register


def after_the_bot_spoke(services: Services, message: Message) -> bool:
    return services.topics.any_open(message.chat, message.sender_id, message.at) or bool(
        message.quote and message.quote.from_bot
    )
