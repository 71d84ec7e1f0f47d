"""Every built-in feature, in the order in which their rules are tried. Nothing registers itself."""

from collections.abc import Sequence
from importlib import import_module

from function_calls.direct import group, pushes
from function_calls.registry import Feature, Registry

_NAMES = (
    "answers",
    "help",
    "privacy",
    "group",
    "reports",
    "clock",
    "pushes",
    "reminders",
    "members",
    "chat",
    "admin",
    "summary",
    "insult",
    "search",
    "weather",
    "news",
    "ledger",
)
"""Each is a module in `handlers`, which has `functions`, and one in `direct`, which has `rules`."""

_BUILT_IN = [
    Feature(
        import_module(f"function_calls.handlers.{name}").functions,
        import_module(f"function_calls.direct.{name}").rules,
    )
    for name in _NAMES
]


def with_plugins(plugins: Sequence[Feature]) -> list[Feature]:
    """Plugins come last, so that none takes a sentence from a built-in feature."""
    switching = group.rules_with(plugin.functions.title for plugin in plugins)
    features = [
        Feature(f.functions, switching) if f.rules is group.rules else f for f in (*_BUILT_IN, *plugins)
    ]
    pushing = pushes.rules_over(Registry(features))
    return [Feature(f.functions, pushing) if f.rules is pushes.rules else f for f in features]


FEATURES = with_plugins(())
