"""Earlier assistant turns, in the shapes that providers demand.

DeepSeek and Kimi, while they think, refuse a turn without `reasoning_content`. Stored history has none, nor has
a turn by another provider. Strict providers refuse that same field, and any other that OpenAI does not define.
"""

import re
from typing import Any

Messages = list[dict[str, Any]]

_NO_REASONING = " "  # An empty string counts as missing.
_DEMAND = r"reasoning.content.{0,60}(passed back|missing|required)|missing.{0,20}reasoning.content"


def demands_reasoning(complaint: str) -> bool:
    return bool(re.search(_DEMAND, complaint, re.IGNORECASE))


def with_reasoning(messages: Messages) -> Messages:
    return [
        message | {"reasoning_content": message.get("reasoning_content") or _NO_REASONING}
        if message["role"] == "assistant"
        else message
        for message in messages
    ]


def standard_only(messages: Messages) -> Messages:
    return [_standard_turn(message) if message["role"] == "assistant" else message for message in messages]


def _standard_turn(message: dict[str, Any]) -> dict[str, Any]:
    turn = _only(message, "role", "content")
    if calls := message.get("tool_calls"):
        turn["tool_calls"] = [
            _only(call, "id", "type") | {"function": _only(call["function"], "name", "arguments")}
            for call in calls
        ]
    return turn


def _only(fields: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: fields[name] for name in names if name in fields}
