"""Every built-in feature. Nothing registers itself."""

from importlib import import_module

from function_calls.registry import Feature

_NAMES = (
    "answers",
    "undo",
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

FEATURES: list[Feature] = [import_module(f"function_calls.features.{name}").feature for name in _NAMES]
