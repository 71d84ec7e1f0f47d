"""Flat tool schemas, made from the argument models."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from types import NoneType
from typing import Any, get_args

from function_calls.spec import Args, Function, Source

_KEPT = ("type", "enum", "description")


def tool_schema(function: Function) -> dict[str, Any]:
    parameters = function.parameters or _parameters(
        function.args, tuple(function.arguments_from(Source.CODE))
    )
    described = {"name": function.name, "description": function.description, "parameters": parameters}
    return {"type": "function", "function": described}


def from_model(function: Function, arguments: Mapping[str, Any], sender_name: str) -> dict[str, Any]:
    """Only what the model may set. It sends null or "" for what it means to leave out."""
    if function.parameters:
        return {"given": dict(arguments)}
    hidden = function.arguments_from(Source.CODE)
    given: dict[str, Any] = {}
    for name, info in function.args.model_fields.items():
        if name in hidden or name not in arguments:
            continue
        value = arguments[name]
        if value in (None, "", "null", "None"):
            if info.is_required():
                given[name] = None if NoneType in get_args(info.annotation) else ""
        elif _parameters(function.args, tuple(hidden))["properties"][name].get("type") == "array":
            items = _as_list(value)
            is_names = Source.TEXT in info.metadata
            given[name] = ["我" if is_names and item == sender_name else item for item in items]
        else:
            given[name] = value
    return given


def _as_list(value: Any) -> list[Any]:
    """Some providers send a list as JSON inside a string."""
    if isinstance(value, str) and value.startswith("["):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    return value if isinstance(value, list) else [value]


@cache
def _parameters(args: type[Args], hidden: tuple[str, ...]) -> dict[str, Any]:
    schema = args.model_json_schema()
    properties = {
        name: _flat(field, schema.get("$defs", {}))
        for name, field in schema.get("properties", {}).items()
        if name not in hidden
    }
    required = {"required": schema["required"]} if "required" in schema else {}
    return {"type": "object", "properties": properties, **required}


def _flat(field: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Several providers refuse `anyOf` and `$ref`, and titles and defaults only cost tokens."""
    inner = next((option for option in field.get("anyOf", []) if option.get("type") != "null"), field)
    if "$ref" in inner:
        inner = definitions[inner["$ref"].rpartition("/")[2]] | {"description": None}
    merged = inner | field
    if "const" in merged:
        merged["enum"] = [merged["const"]]
    flat = {key: merged[key] for key in _KEPT if merged.get(key)}
    return flat | ({"items": _flat(merged["items"], definitions)} if "items" in merged else {})
