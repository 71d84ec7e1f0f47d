"""Removes what a model should have kept out of its text: its thinking, and calls written as text."""

import json
import re
from collections.abc import Collection
from typing import Any

from chinese.patterns import lazy_pattern

_THINK_TAG = lazy_pattern(
    r"[<◁](?P<close>/)?(?:\w+:)?(?:think(?:ing|_never_used\w*)?|thought|reasoning)[>▷]", re.IGNORECASE
)
_CALL_TAG = lazy_pattern(
    r"""
      <(?P<close>/)?
      (?: \s?[|｜]+\s?DSML\s?[|｜]+
        | (?:\w+:)?(?:tool_(?:calls?|use|code)|function_?calls?|invoke)\b
        | function(?=[=>]|\ name=)
      ) [^<>]{0,2000}>?
    | <[|｜](?:tool[▁_]calls?[▁_](?:section_)?|FunctionCall)(?:begin|(?P<end>end))[|｜]>
    | \[(?P<shut>/)?TOOL_CALLS?\]
    """,
    re.IGNORECASE | re.VERBOSE,
)
_JSON_START = lazy_pattern(r'(?:\[\s*)?\{\s*"')
_NAME_KEYS = ("name", "tool", "tool_name", "function", "action")
_ARGUMENT_KEYS = ("arguments", "parameters", "args", "params", "input", "action_input")
_WRAPPER_KEYS = ("tool_calls", "tool_call", "function_call", "function")
_BROKEN_CALL = lazy_pattern(
    rf'[^}}]{{0,200}}?"(?:{"|".join(_NAME_KEYS)})"\s*:\s*"[\w.-]+"\s*,\s*"(?:{"|".join(_ARGUMENT_KEYS)})"',
    re.ASCII,
)
_LONGEST_JSON = 8000
# Marks where a call stood, so that the code fence around it can go too.
_GAP = "\0"
_FENCED_GAP = lazy_pattern(r"```\w*\s*\0[\s\0,]*(?:```|\Z)|`\0`")


def without_thinking(text: str) -> str:
    return _without_blocks(text, _THINK_TAG, nested=False, gap="")


def without_calls(text: str, functions: Collection[str]) -> tuple[str, bool]:
    """The text without calls, and whether it had any. `functions` are the names that were offered."""
    text = _without_blocks(text.replace(_GAP, ""), _CALL_TAG, nested=True, gap=_GAP)
    if functions:
        names = "|".join(map(re.escape, functions))
        # name(key=value), or the name and then JSON. Either runs to the end of its paragraph or fence.
        start = rf'(?<![\w.])(?:functions\.)?(?:{names})(?:\(\s*(?:[){{"]|\w+\s*[=:])|\s*\{{)'
        text = re.sub(rf"{start}.*?(?=\n\n|`|\Z)", _GAP, text, flags=re.DOTALL | re.ASCII)
    text = _without_json_calls(text, functions)
    return _FENCED_GAP.sub("", text).replace(_GAP, "").strip(), _GAP in text


def _without_blocks(text: str, tags: re.Pattern[str], *, nested: bool, gap: str) -> str:
    """An unclosed block runs to the end, and an unopened one from the start or the block before it."""
    kept: list[str] = []
    depth = position = 0
    for tag in tags.finditer(text):
        if tag.lastgroup:  # Only closing tags match a named group.
            depth = max(depth - 1, 0)
        elif not tag[0].endswith("/>"):
            if depth == 0:
                kept.append(text[position : tag.start()])
            depth = depth + 1 if nested else 1
        elif depth == 0:
            kept.append(text[position : tag.start()])
        kept.append(gap)
        position = tag.end()
    if depth == 0:
        kept.append(text[position:])
    return "".join(kept)


def _without_json_calls(text: str, functions: Collection[str]) -> str:
    decoder = json.JSONDecoder(strict=False)
    kept: list[str] = []
    position = 0
    while start := _JSON_START.search(text, position):
        kept.append(text[position : start.start()])
        candidate = text[start.start() : start.start() + _LONGEST_JSON]
        try:
            value, length = decoder.raw_decode(candidate)
            kept.append(_GAP if _is_call(value, functions) else candidate[:length])
            position = start.start() + length
        except (ValueError, RecursionError):
            if _BROKEN_CALL.match(candidate):
                return "".join(kept) + _GAP
            kept.append(start[0])
            position = start.end()
    return "".join(kept) + text[position:]


def _is_call(value: Any, functions: Collection[str]) -> bool:
    if isinstance(value, list):
        return any(_is_call(item, functions) for item in value)
    if not isinstance(value, dict):
        return False
    names = [value[key] for key in _NAME_KEYS if isinstance(value.get(key), str)]
    has_arguments = any(key in value for key in _ARGUMENT_KEYS)
    if any(name in functions or (has_arguments and name.isascii()) for name in names):
        return True
    return any(_is_call(value.get(key), functions) for key in _WRAPPER_KEYS)
