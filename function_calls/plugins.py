"""Loads the features that the `plugins` setting names."""

import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module, invalidate_caches
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

from loguru import logger

from function_calls.catalog import FEATURES
from function_calls.registry import Feature, Registry
from function_calls.spec import Args, Functions
from function_calls.understanding.proposing import as_reading
from function_calls.understanding.readings import Reading
from function_calls.understanding.rules import Rule, Rules

_IRREPLACEABLE = ("answers", "help", "privacy", "group", "admin", "reminders", "pushes")
"""The bot cannot be run without these. Their names are as old as plugins, so no working plugin has one."""


class PluginError(Exception):
    """The text names the plugin and what is wrong with it."""


def load_registry(names: Sequence[str], folder: Path) -> Registry:
    """The built-in features and these modules, which are installed or lie in `folder`."""
    if names and str(folder) not in sys.path:
        sys.path.append(str(folder))  # Last, so that a file there cannot replace a library.
        invalidate_caches()
    plugins: list[Feature] = []
    for name in dict.fromkeys(name.removesuffix(".py") for name in names):
        plugin = _feature(name, _import(name, folder))
        _refuse_clashes(name, plugin.functions, [other.functions for other in plugins])
        plugins.append(plugin)
    return Registry([*_giving_way(plugins), *plugins])


def _giving_way(plugins: Sequence[Feature]) -> list[Feature]:
    """The built-in features, without whatever has a plugin's name. An upgrade must not stop a plugin."""
    taken = {function.name for plugin in plugins for function in plugin.functions.items}
    kept, gone = [], set()
    for feature in FEATURES:
        own = feature.functions
        names = {function.name for function in own.items}
        rival = next((p.functions for p in plugins if _is_namesake(p.functions, own)), None)
        if rival and own.name in _IRREPLACEABLE:
            raise PluginError(f"plugin `{rival.name}`: there is already a feature {own.name} ({own.title})")
        if lost := names if rival else names & taken:
            logger.warning(
                "A plugin replaces {} of the built-in feature {}", ", ".join(sorted(lost)), own.name
            )
            gone |= lost
        if lost != names:
            kept.append(feature)
    return [_without(feature, gone) for feature in kept] if gone else kept


def _without(feature: Feature, gone: set[str]) -> Feature:
    """Its rules no longer reach those names, since a plugin's function has other arguments."""

    def read(rule: Rule, *heard: object) -> Reading | None:
        reading = as_reading(rule.read(*heard))
        return None if reading and any(call.name in gone for call in reading.calls) else reading

    functions = [function for function in feature.functions.items if function.name not in gone]
    rules = [replace(rule, read=partial(read, rule)) for rule in feature.rules.items]
    return replace(
        feature,
        functions=replace(feature.functions, items=functions),
        rules=replace(feature.rules, items=rules),
    )


def _is_namesake(one: Functions, other: Functions) -> bool:
    return one.name == other.name or one.title == other.title


def _import(name: str, folder: Path) -> ModuleType:
    if not all(part.isidentifier() for part in name.split(".")):
        raise PluginError(f"plugin `{name}` is not a module name; write dice for dice.py in {folder}")
    try:
        return import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise PluginError(f"plugin `{name}` is neither installed nor in {folder}") from None
        frames = [frame for frame in extract_tb(error.__traceback__) if frame.name == "<module>"]
        place = f" ({frames[0].filename}, line {frames[0].lineno})" if frames else ""
        raise PluginError(f"plugin `{name}` failed to load{place}: {type(error).__name__}: {error}") from None


def _feature(name: str, module: ModuleType) -> Feature:
    functions, rules = getattr(module, "functions", None), getattr(module, "rules", Rules())
    if not isinstance(functions, Functions):
        found = getattr(module, "__file__", None) or "built in, or a folder"
        raise PluginError(f"plugin `{name}` ({found}) must have `functions = Functions(name, title)`")
    if not isinstance(rules, Rules):
        raise PluginError(f"plugin `{name}`: `rules` must be a `Rules()`")
    for function in functions.items:
        if not (isinstance(function.args, type) and issubclass(function.args, Args)):
            raise PluginError(
                f"plugin `{name}`: `args` of {function.name} must be typed with an `Args` class"
            )
        # Providers refuse any other tool name, and the whole request with it.
        if not re.fullmatch(r"\w{1,64}", function.name, re.ASCII):
            raise PluginError(
                f"plugin `{name}`: name {function.name} with up to 64 ASCII letters, digits or _"
            )
    return Feature(functions, rules)


def _refuse_clashes(name: str, new: Functions, others: Sequence[Functions]) -> None:
    for other in others:
        if _is_namesake(new, other):
            raise PluginError(f"plugin `{name}`: there is already a feature {other.name} ({other.title})")
    owners = {function.name: other.name for other in others for function in other.items}
    for function in new.items:
        if owner := owners.get(function.name):
            raise PluginError(f"plugin `{name}`: the feature {owner} already has a function {function.name}")
        owners[function.name] = new.name
