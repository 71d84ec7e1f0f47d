"""The features of a running bot."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from chinese import fold
from function_calls.dated import Dated, Stretch, Whose
from function_calls.senses.sighting import Sees
from function_calls.setting_up import Step
from function_calls.spec import Function, FunctionCall, Functions
from function_calls.understanding.judge import Judge
from function_calls.understanding.references import Item
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from platforms.messages import Message
from services.hub import Services
from services.switches import Default
from storage.changes import Change

Items = Callable[[Services, Message], Sequence[Item]]
Restored = Callable[[Any, Sequence[Change]], Sequence[str]]
Agenda = Callable[[Any, Stretch, Whose], Iterable[Dated]]


@dataclass(frozen=True, slots=True)
class Feature:
    functions: Functions
    rules: Rules
    aliases: tuple[str, ...] = ()
    """What members call it besides its title."""
    items: Items | None = None
    """The sender's things that a loose reference may mean."""
    restored: Restored | None = None
    """Given the context and the rows that 撤销 has put back, it says what now holds in its own tables."""
    is_configured: Callable[[Services], bool] | None = None
    """While the settings lack something that it needs, members are not told of it."""
    agenda: Agenda | None = None
    """Given a context, it yields its dated things in `ctx.chat` alone, where `ctx.records` reads its own items.

    For a question in private it is also called for each of the member's groups. What lies outside the stretch is dropped.
    """
    sees: Sees | None = None
    """What it would offer to do about the text of a picture."""
    steps: tuple[Step, ...] = ()
    """The questions that it offers for setting a group up. A kind of group picks them by name."""
    holds_data: Callable[[Any], bool] | None = None
    """Given a context, whether it has stored anything in `ctx.chat`. Only if not may a kind of group switch it off."""
    is_habit: Callable[[Any], bool] | None = None
    """Given a context, whether the group in `ctx.chat` works with it, so that its readings are likelier there."""


def declare(
    name: str,
    title: str,
    functions: Functions,
    rules: Rules,
    *,
    default: Default = Default.ON,
    aliases: tuple[str, ...] = (),
    items: Items | None = None,
    restored: Restored | None = None,
    is_configured: Callable[[Services], bool] | None = None,
    agenda: Agenda | None = None,
    sees: Sees | None = None,
    steps: tuple[Step, ...] = (),
    holds_data: Callable[[Any], bool] | None = None,
    is_habit: Callable[[Any], bool] | None = None,
) -> Feature:
    """A function that already names a feature keeps it, and with it that feature's switch."""
    whole = Functions(name, title, default)
    whole.items = [f if f.feature.name else replace(f, feature=whole) for f in functions.items]
    return Feature(
        whole, rules, aliases, items, restored, is_configured, agenda, sees, steps, holds_data, is_habit
    )


class ToolSource(Protocol):
    """Functions that cannot be listed at the start, since only their server knows of them."""

    def named(self, name: str) -> Function | None:
        """From the name alone, without the network."""

    def for_model(self, ctx: Any) -> list[Function]:
        """Given a context, those that this member may call here. It may wait on the network."""


class WithTools(Mapping[str, Function]):
    """It lists the declared functions, and also finds a tool by its name."""

    def __init__(self, declared: Mapping[str, Function], tools: ToolSource) -> None:
        self._declared = declared
        self._tools = tools

    def __getitem__(self, name: str) -> Function:
        return self._tools.named(name) or self._declared[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._declared)

    def __len__(self) -> int:
        return len(self._declared)


class Registry:
    def __init__(self, features: Sequence[Feature], tools: ToolSource | None = None) -> None:
        self.features = features
        self.tools = tools
        declared = {function.name: function for feature in features for function in feature.functions.items}
        self.functions: Mapping[str, Function] = WithTools(declared, tools) if tools else declared
        self.judge = Judge([feature.rules.items for feature in features], self.functions)
        self.conditions = {rule.listens for f in features for rule in f.rules.items if rule.listens}
        self.cues = [cue for feature in features for cue in feature.rules.cues]
        self.steps = {step.name: step for feature in features for step in feature.steps}
        self.titles = {
            fold(word): feature.functions
            for feature in features
            for word in (*feature.aliases, feature.functions.title)
        }

    def answer(self, step: str, utterance: Utterance) -> FunctionCall | None:
        if (asked := self.steps.get(step)) is None:
            return None
        if short := asked.read(utterance):
            return short
        # The setting's own sentence is an answer too.
        verdict = self.judge.decide(utterance.alone(utterance.text))
        is_an_answer = verdict.is_settled and [call.name for call in verdict.calls] == [asked.function]
        return verdict.calls[0] if is_an_answer else None

    def query(self, utterance: Utterance) -> FunctionCall | None:
        verdict = self.judge.decide(utterance)
        calls = verdict.calls if verdict.is_settled else []
        return (
            calls[0]
            if len(calls) == 1 and (f := self.functions.get(calls[0].name)) and not f.writes
            else None
        )
