"""Every built-in feature, in the order in which their rules are tried. Nothing registers itself."""

from importlib import import_module

from function_calls.registry import Feature

_NAMES = ("answers", "help", "reports", "clock", "reminders", "members", "chat", "admin")
"""Each is a module in `handlers`, which has `functions`, and one in `direct`, which has `rules`."""

FEATURES = [
    Feature(
        import_module(f"function_calls.handlers.{name}").functions,
        import_module(f"function_calls.direct.{name}").rules,
    )
    for name in _NAMES
]
