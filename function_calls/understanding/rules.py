"""Direct rules: from an utterance to calls, without a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from function_calls.spec import FunctionCall
from function_calls.understanding.utterance import Cue, Utterance
from platforms.messages import Message
from services.hub import Services

Reader = Callable[[Utterance], FunctionCall | Sequence[FunctionCall] | None]
"""It gives calls only when it accounts for the whole request."""
Listening = Callable[[Services, Message], bool]
"""Asked of every message in every group, so it must answer from memory."""


@dataclass(frozen=True, slots=True)
class Rule:
    read: Reader
    listens: Listening | None = None


@dataclass
class Rules:
    """The rules of one feature, tried in the order of their definition."""

    cues: Sequence[Cue] = ()
    items: list[Rule] = field(default_factory=list)

    @classmethod
    def joined(cls, *parts: "Rules") -> "Rules":
        """One feature whose rules are spread over several modules."""
        return cls(
            [cue for part in parts for cue in part.cues],
            [rule for part in parts for rule in part.items],
        )

    def add(self, read: Reader) -> Reader:
        self.items.append(Rule(read))
        return read

    def overheard(self, listens: Listening) -> Callable[[Reader], Reader]:
        """Add a rule that also reads short messages without a mention of the bot, while `listens` holds."""

        def register(read: Reader) -> Reader:
            self.items.append(Rule(read, listens))
            return read

        return register


def after_the_bot_spoke(services: Services, message: Message) -> bool:
    return services.topics.any_open(message.chat, message.sender_id, message.at) or bool(
        message.quote and message.quote.from_bot
    )


def first_calls(rules: Sequence[Rule], utterance: Utterance) -> list[FunctionCall]:
    for rule in rules:
        if found := rule.read(utterance):
            return [found] if isinstance(found, FunctionCall) else list(found)
    return []
