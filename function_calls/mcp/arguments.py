"""A tool's arguments: as a member types them, as the tool takes them, and as they are shown for a yes."""

import json
import re
from typing import Any

from function_calls.gate import BadCall
from services.mcp.model import Schema, Tool
from services.web_text import one_line

MAX_SHOWN = 1000
"""Characters. A member cannot be asked to agree to more than they will read."""
_MOST_LISTED = 8
_PAIR = r"""([^\s=＝]+)\s*[=＝]\s*(?:"([^"]*)"|“([^”]*)”|「([^」]*)」|([^\s，；。]+))[\s，；。]*"""
_KINDS: dict[str, tuple[str, tuple[type, ...]]] = {
    "string": ("文字", (str,)),
    "number": ("数字", (int, float)),
    "integer": ("整数", (int,)),
    "boolean": (" true 或 false", (bool,)),
    "array": ("列表，如 [1,2]", (list,)),
    "object": (" JSON 对象", (dict,)),
}


def read_typed(text: str) -> dict[str, str]:
    """From `item=螺丝 note="两 箱"`."""
    pairs, rest = {}, text.strip()
    while rest:
        if not (pair := re.match(_PAIR, rest)):
            raise BadCall(f"没看懂「{rest[:20]}」。参数写成 名字=值，值里有空格或标点就加引号")
        if pair[1] in pairs:
            raise BadCall(f"{pair[1]} 写了两次")
        pairs[pair[1]], rest = "".join(filter(None, pair.groups()[1:])), rest[pair.end() :]
    return pairs


def fitted(tool: Tool, given: dict[str, Any]) -> dict[str, Any]:
    """Members type every value as text, and some providers send it so, with null for what they leave out."""
    fields, required = tool.parameters["properties"], tool.parameters.get("required", [])
    given = {name: value for name, value in given.items() if value is not None or name in required}
    if unknown := [name for name in given if tool.accepts is not None and name not in tool.accepts]:
        raise BadCall(f"没有 {one_line(unknown[0], 30)} 这个参数。它的参数：{signature(tool) or '无'}")
    if missing := [name for name in required if name not in given]:
        raise BadCall(f"缺少 {one_line('、'.join(missing), 100)}。它的参数：{signature(tool)}")
    return {
        name: _fitted(one_line(name, 30), value, fields[name]) if name in fields else value
        for name, value in given.items()
    }


def _fitted(name: str, value: Any, field: Schema) -> Any:
    kind, (label, types) = field["type"], _KINDS[field["type"]]
    if kind == "string" and type(value) in (int, float):
        value = str(value)
    elif kind != "string" and isinstance(value, str):
        try:
            value = json.loads(value)
            json.dumps(value, allow_nan=False)
        except (ValueError, RecursionError):
            raise BadCall(f"{name} 应是{label}") from None
        if type(value) not in types:
            raise BadCall(f"{name} 应是{label}")
    if "enum" in field and value is not None and value not in field["enum"]:
        raise BadCall(f"{name} 只能是 {one_line('、'.join(map(str, field['enum'])), 200)}")
    return value


def signature(tool: Tool) -> str:
    names, required = list(tool.parameters["properties"]), tool.parameters.get("required", [])
    words = [f"{one_line(name, 30)}=…" if name in required else f"[{one_line(name, 30)}=…]" for name in names]
    return " ".join(words[:_MOST_LISTED]) + " 等" * (len(words) > _MOST_LISTED)


def shown(arguments: dict[str, Any]) -> list[str]:
    """A line for each, in full. What could hide or fake a line is spelled out."""
    lines = [
        visible(
            f"· {name}：{value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)}"
        )
        for name, value in arguments.items()
    ]
    if sum(map(len, lines)) > MAX_SHOWN:
        raise BadCall(f"参数太长，没法请你确认，最多 {MAX_SHOWN} 个字")
    return lines


def visible(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
