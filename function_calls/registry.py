"""The features of a running bot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from chinese import fold
from function_calls.spec import FunctionCall, Functions
from function_calls.understanding.rules import Rules, first_calls
from function_calls.understanding.utterance import Utterance
from services.switches import Default


@dataclass(frozen=True, slots=True)
class Feature:
    functions: Functions
    rules: Rules
    aliases: tuple[str, ...] = ()
    """What members call it besides its title."""


def declare(
    name: str,
    title: str,
    functions: Functions,
    rules: Rules,
    *,
    default: Default = Default.ON,
    aliases: tuple[str, ...] = (),
) -> Feature:
    """A function that already names a feature keeps it, and with it that feature's switch."""
    whole = Functions(name, title, default)
    whole.items = [f if f.feature.name else replace(f, feature=whole) for f in functions.items]
    return Feature(whole, rules, aliases)


class Registry:
    def __init__(self, features: Sequence[Feature]) -> None:
        self.features = features
        self.functions = {
            function.name: function for feature in features for function in feature.functions.items
        }
        self.rules = [rule for feature in features for rule in feature.rules.items]
        self.listeners = [(f.functions, rule) for f in features for rule in f.rules.items if rule.listens]
        self.conditions = {rule.listens for rule in self.rules if rule.listens}
        self.cues = [cue for feature in features for cue in feature.rules.cues]
        self.titles = {
            fold(word): feature.functions
            for feature in features
            for word in (*feature.aliases, feature.functions.title)
        }

    def query(self, utterance: Utterance) -> FunctionCall | None:
        calls = first_calls(self.rules, utterance)
        return (
            calls[0]
            if len(calls) == 1 and (f := self.functions.get(calls[0].name)) and not f.writes
            else None
        )
