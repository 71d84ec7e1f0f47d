"""A tool's JSON Schema, however large or odd, made flat and small. The server still checks what is left out."""

from typing import Any

from services.mcp.model import Schema
from services.web_text import one_line

_TYPES = ("string", "number", "integer", "boolean", "array", "object")
"""Of several that a value may have, the earliest is taken."""
_MOST_FIELDS = 60
_MOST_LEVELS = 4
_MOST_HOPS = 8
_MOST_CHOICES = 30
_LONGEST_NOTE = 120


def flatten(root: Schema) -> Schema:
    """Without `anyOf` and `$ref`, for which several providers refuse the whole request."""
    room = _MOST_FIELDS

    def flat(node: Schema, level: int) -> Schema:
        kind, choices = _type_of(node), [node["const"]] if "const" in node else _listed(node, "enum")
        result: Schema = {"type": kind}
        if isinstance(note := node.get("description"), str) and note:
            result["description"] = one_line(note, _LONGEST_NOTE)
        choices = [choice for choice in choices if choice is not None]
        if 0 < len(choices) <= _MOST_CHOICES and all(isinstance(c, str | int | float) for c in choices):
            result["enum"] = choices
        if kind == "array":
            inner = _resolved(node.get("items"), root)
            result["items"] = flat(inner if level < _MOST_LEVELS else {}, level + 1)
        return result | (fields(node, level) if kind == "object" and level < _MOST_LEVELS else {})

    def fields(node: Schema, level: int) -> Schema:
        nonlocal room
        known, needed = _properties(node), {n for n in _listed(node, "required") if isinstance(n, str)}
        names = sorted(known, key=lambda name: name not in needed)[:room]
        room -= len(names)
        properties = {name: flat(_resolved(known[name], root), level + 1) for name in names}
        required = [name for name in names if name in needed]
        return {"properties": properties} | ({"required": required} if required else {})

    return {"type": "object"} | fields(_resolved(root, root), 0)


def accepted_names(root: Schema) -> frozenset[str] | None:
    """None if the tool takes arguments that it does not name."""
    node = _resolved(root, root)
    is_open = node.get("additionalProperties", not _properties(node) and "properties" not in node)
    return None if is_open else frozenset(_properties(node))


def _resolved(node: object, root: Schema) -> Schema:
    """Only references within the schema are followed, so that it cannot make the bot fetch anything."""
    for _ in range(_MOST_HOPS):
        if not isinstance(node, dict):
            break
        rest = {key: value for key, value in node.items() if key not in ("$ref", "anyOf", "oneOf", "allOf")}
        options = [
            o for key in ("anyOf", "oneOf", "allOf") for o in _listed(node, key) if isinstance(o, dict)
        ]
        options = [option for option in options if option.get("type") != "null"]
        if isinstance(reference := node.get("$ref"), str):
            node = _target(reference, root) | rest
        elif options and "properties" not in node:
            chosen = min(options, key=lambda option: _TYPES.index(_type_of(option)))
            # The choices of one option would rule out those of the others.
            node = {k: v for k, v in chosen.items() if len(options) == 1 or k not in ("enum", "const")} | rest
        else:
            return rest
    return {}


def _target(reference: str, root: Schema) -> Schema:
    start, *path = reference.split("/")
    node: object = root if start == "#" else None
    for part in path:
        node = node.get(part) if isinstance(node, dict) else None
    return node if isinstance(node, dict) else {}


def _type_of(node: Schema) -> str:
    named = _listed(node, "type") or [node.get("type")]
    sample = next(iter(_listed(node, "enum")), node.get("const"))
    by_sample = {bool: "boolean", int: "number", float: "number"}.get(type(sample), "string")
    implied = "object" if "properties" in node else "array" if "items" in node else by_sample
    return next((kind for kind in _TYPES if kind in named), implied)


def _properties(node: Schema) -> Schema:
    return found if isinstance(found := node.get("properties"), dict) else {}


def _listed(node: Schema, key: str) -> list[Any]:
    return found if isinstance(found := node.get(key), list) else []
