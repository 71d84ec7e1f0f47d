"""What each provider is known to refuse, from its documents and its users' reports.

ModelServer(DEEPSEEK) checks each request by these rules before it plays its script.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass

from services.models import estimate_tokens

_STANDARD_TURN = {"role", "content", "tool_calls"}
_STANDARD_CALL = {"id", "type", "function"}


@dataclass(frozen=True)
class Provider:
    complaint: Callable = lambda body, thinking: None
    thinks: Callable = lambda body: False
    reasoning_field: str = "reasoning_content"
    context: int | None = None
    """In tokens. The oldest turns beyond it are dropped without a word, as Ollama does."""

    def seen_by_the_model(self, body):
        messages = list(body["messages"])
        while self.context and len(messages) > 2:
            if estimate_tokens(json.dumps([messages, body.get("tools")], ensure_ascii=False)) <= self.context:
                break
            del messages[1]
        return body | {"messages": messages}


def _turns(body):
    return [message for message in body["messages"] if message["role"] == "assistant"]


def _unless_disabled(body):
    return body.get("thinking") != {"type": "disabled"}


def _deepseek(body, thinking):
    if thinking and body.get("tools") and not all(turn.get("reasoning_content") for turn in _turns(body)):
        return "The `reasoning_content` in the thinking mode must be passed back to the API."
    return _forced_call(body, thinking)


def _kimi(body, thinking):
    if body.get("temperature", fixed := 1 if thinking else 0.6) != fixed:
        return f"invalid temperature: only {fixed} is allowed for this model"
    if any(word in json.dumps(body.get("tools")) for word in ('"anyOf"', '"$ref"')):
        return "tools.function.parameters is not a valid schema"
    for turn in _turns(body):
        if not (turn.get("content") or turn.get("tool_calls")):
            return "a message with role 'assistant' must not be empty"
        if thinking and turn.get("tool_calls") and not turn.get("reasoning_content"):
            return "thinking is enabled but reasoning_content is missing in assistant tool call message"
    return _forced_call(body, thinking)


def _forced_call(body, refused):
    return (
        "this tool_choice is not supported" if refused and body.get("tool_choice", "auto") != "auto" else None
    )


def _unknown_field(body, _):
    for turn in _turns(body):
        in_calls = {name for call in turn.get("tool_calls", ()) for name in call.keys() - _STANDARD_CALL}
        if unknown := turn.keys() - _STANDARD_TURN | in_calls:
            return f"for 'role:assistant', property '{min(unknown)}' is unsupported"
    return None


LENIENT = Provider()
STRICT = Provider(_unknown_field)
DEEPSEEK = Provider(_deepseek, _unless_disabled)
KIMI = Provider(_kimi, _unless_disabled)
GLM = Provider(lambda body, _: _forced_call(body, True), _unless_disabled)
QWEN = Provider(_forced_call, lambda body: body.get("enable_thinking") is not False)


def ollama(context=4096):
    return Provider(
        thinks=lambda body: body.get("reasoning_effort") != "none",
        reasoning_field="reasoning",
        context=context,
    )
