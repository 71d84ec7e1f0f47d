"""Every built-in feature. Nothing registers itself, and the order means nothing."""

from importlib import import_module

from function_calls.registry import Feature

_NAMES = (
    "admin",
    "agenda",
    "answers",
    "calendar",
    "chat",
    "clock",
    "group",
    "help",
    "insult",
    "ledger",
    "lists",
    "members",
    "news",
    "notes",
    "notices",
    "privacy",
    "pushes",
    "reminders",
    "reports",
    "search",
    "summary",
    "tasks",
    "undo",
    "weather",
)

FEATURES: list[Feature] = [import_module(f"function_calls.features.{name}").feature for name in _NAMES]
