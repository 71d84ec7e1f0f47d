"""Reads a provider's reply, which the SDK does not validate, into a `Completion`."""

import json
import uuid
from dataclasses import dataclass
from typing import Any, NoReturn

from services.models.errors import ModelError, Trouble, refusal
from services.models.leaks import without_calls, without_thinking
from services.models.text import estimate_tokens, well_formed

_FAILED_FINISHES = {
    "sensitive": Trouble.FILTER,
    "content_filter": Trouble.FILTER,
    "network_error": Trouble.UNAVAILABLE,
    "insufficient_system_resource": Trouble.UNAVAILABLE,
    "error": Trouble.UNAVAILABLE,
}
_CUT_OFF = "The arguments were cut off by the length limit. Call the function again with shorter arguments."


@dataclass(frozen=True)
class ToolCall:
    """When the arguments cannot be read they are None, and `error` tells the model why."""

    id: str
    name: str
    arguments: dict[str, Any] | None
    error: str = ""


@dataclass(frozen=True)
class Completion:
    """`text` is free of thinking and of calls written as text. `message` is what to send back."""

    text: str
    calls: tuple[ToolCall, ...]
    message: dict[str, Any]
    wrote_call_as_text: bool
    cut_off: bool
    provider: str
    prompt_tokens: int
    completion_tokens: int


def read_completion(body: Any, request: dict[str, Any], provider: str) -> Completion:
    choices = _mapping(body).get("choices")
    choice = _mapping(choices[0]) if isinstance(choices, list) and choices else {}
    finish = str(choice.get("finish_reason")).partition(":")[0].lower()
    if finish in _FAILED_FINISHES:
        raise ModelError(_FAILED_FINISHES[finish], f"finish reason {finish}")
    if not isinstance(choice.get("message"), dict):
        raise refusal(200, body)

    cut_off = finish == "length"
    message = {**choice["message"], "role": "assistant"}
    calls, echoes = _read_calls(message.pop("tool_calls", None), cut_off)
    # Providers refuse a message with no content key, an empty list of calls, or neither content nor calls.
    if calls:
        message = {"content": None, **message, "tool_calls": echoes}
    elif not message.get("content"):
        message["content"] = ""

    offered = [tool["function"]["name"] for tool in request.get("tools", ())]
    text, wrote_call = without_calls(without_thinking(_content_text(message["content"])), offered)
    usage = _mapping(body.get("usage"))
    return Completion(
        text=text,
        calls=calls,
        message=message,
        wrote_call_as_text=wrote_call,
        cut_off=cut_off,
        provider=provider,
        prompt_tokens=_tokens(usage.get("prompt_tokens"), request),
        completion_tokens=_tokens(usage.get("completion_tokens"), message),
    )


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _tokens(reported: Any, counted: dict[str, Any]) -> int:
    if isinstance(reported, int) and reported > 0:
        return reported
    return estimate_tokens(json.dumps(counted, ensure_ascii=False))


def _content_text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(map(_content_text, content))
    if isinstance(content, dict) and content.get("type", "text") in ("text", "output_text"):
        return _content_text(content.get("text"))
    return content if isinstance(content, str) else ""


def _read_calls(received: Any, cut_off: bool) -> tuple[tuple[ToolCall, ...], list[dict[str, Any]]]:
    """The calls, and the same calls as they go back to the provider."""
    items = [item for item in (received if isinstance(received, list) else [received]) if _mapping(item)]
    calls: dict[str, ToolCall] = {}
    echoes = []
    for item in items:
        call_id = item.get("id")
        if not isinstance(call_id, str) or not call_id.strip() or call_id in calls:
            call_id = f"call_{uuid.uuid4().hex[:24]}"
        function = _mapping(item.get("function"))
        name = str(function.get("name") or "").strip() or "unnamed"
        arguments, error = _read_arguments(function.get("arguments"), cut_off and item is items[-1])
        calls[call_id] = ToolCall(call_id, name, arguments, error)
        # Broken arguments go back as {}, because servers that parse the history would refuse them.
        echo = {**function, "name": name, "arguments": json.dumps(arguments or {}, ensure_ascii=False)}
        echoes.append({**item, "id": call_id, "type": "function", "function": echo})
    return tuple(calls.values()), echoes


def _read_arguments(value: Any, cut_off: bool) -> tuple[dict[str, Any] | None, str]:
    try:
        if isinstance(value, dict):
            value = json.dumps(value)
        while isinstance(value, str) and value.strip():
            value = json.loads(value, strict=False, parse_constant=_refuse_constant)
        if isinstance(value, dict):
            return well_formed(value), ""
    except (ValueError, RecursionError) as error:
        problem = f"The arguments are not valid JSON ({error})."
    else:
        if not cut_off and (value is None or isinstance(value, str)):
            return {}, ""
        problem = "The arguments are not a JSON object."
    return None, _CUT_OFF if cut_off else f"{problem} Call the function again with one JSON object."


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")
