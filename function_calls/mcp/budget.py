"""Which of a server's tools the model is told of."""

import json

from function_calls.mcp.names import function_name, title
from services.mcp.model import Tool
from services.mcp.settings import McpSettings
from services.models import estimate_tokens


def description(server: McpSettings, tool: Tool) -> str:
    asks = "" if tool.name in server.read_only else "（直接调用，程序会请用户确认）"
    # A name in Chinese is lost from the function's own, and members ask for a tool by it.
    is_named = tool.description and function_name(server, tool.name).endswith(tool.name)
    about = tool.description if is_named else "，".join(filter(None, [tool.name, tool.description]))
    return f"{title(server.name)}：{about}{asks}"


def within_budget(server: McpSettings, tools: list[Tool]) -> list[Tool]:
    """Those that the settings name go first. One that is too large leaves its room to the next."""
    named = [*server.tools, *server.read_only]
    kept, room = [], server.prompt_tokens
    for tool in sorted(tools, key=lambda tool: named.index(tool.name) if tool.name in named else len(named)):
        described = {"name": function_name(server, tool.name), "description": description(server, tool)}
        sent = {"type": "function", "function": described | {"parameters": tool.parameters}}
        if (cost := estimate_tokens(json.dumps(sent, ensure_ascii=False, separators=(",", ":")))) <= room:
            kept.append(tool)
            room -= cost
    return kept
