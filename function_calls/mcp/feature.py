"""Makes a feature of a server. Nothing here connects, so a dead server cannot delay the start."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from chinese import fold
from function_calls.context import Context
from function_calls.gate import why_not
from function_calls.llm.wishes import ANY_ERRAND
from function_calls.mcp.budget import description, within_budget
from function_calls.mcp.handlers import ToolArgs, call_tool, list_tools
from function_calls.mcp.names import feature_name, function_name, prefix, title
from function_calls.mcp.readings import rules_for
from function_calls.plugins import PluginError
from function_calls.registry import Feature, Registry
from function_calls.spec import Args, Function, Functions
from services.access import Role
from services.mcp.settings import McpSettings

_ROLES = {"admin": Role.ADMIN, "group_admin": Role.CHAT_ADMIN, "member": Role.MEMBER}


class _Tools:
    """The `ToolSource` of all the servers."""

    def __init__(self, servers: Sequence[McpSettings]) -> None:
        self.listings = [(server, _listing(server)) for server in servers]

    def named(self, name: str) -> Function | None:
        found = (_tool(s, listing, name) for s, listing in self.listings if name.startswith(prefix(s)))
        return next(found, None)

    def for_model(self, ctx: Context) -> list[Function]:
        allowed = [
            (s, listing) for s, listing in self.listings if s.prompt_tokens and not why_not(ctx, listing)
        ]
        if not allowed:
            return []
        with ctx.steps.step("tools") as step:
            known = ctx.services.mcp.known_tools([server.name for server, _ in allowed])
            step.output = {
                name: "no answer" if tools is None else len(tools) for name, tools in known.items()
            }
        functions = []
        for server, listing in allowed:
            if (tools := known[server.name]) is None:
                # Only a member who wants this server hears that it is down, and in the bot's own words.
                about = f"{title(server.name)}。用户要用它时调用"
                functions.append(replace(listing, description=about))
            for tool in within_budget(server, tools or []):
                function = _tool(server, listing, function_name(server, tool.name))
                functions.append(
                    replace(function, description=description(server, tool), parameters=tool.parameters)
                )
        return functions


def with_servers(registry: Registry, servers: Sequence[McpSettings]) -> Registry:
    tools, features = _Tools(servers), []
    titles = [fold(title(server.name)) for server in servers]
    for (server, listing), own in zip(tools.listings, titles, strict=True):
        clashes = any(name == listing.name or name.startswith(prefix(server)) for name in registry.functions)
        if clashes or own in registry.titles or titles.count(own) > 1:
            raise PluginError(f"MCP server `{server.name}`: that name is taken; choose another `name`")
        # A server called 天气 leaves that word to the built-in feature.
        aliases = () if fold(server.name) in registry.titles else (server.name,)
        features.append(Feature(listing.feature, rules_for(server), aliases))
    return Registry([*registry.features, *features], tools)


def _listing(server: McpSettings) -> Function:
    name, role = feature_name(server), _ROLES[server.role]
    feature = Functions(name, title(server.name), help_by=name)
    listing = Function(
        name,
        feature,
        partial(list_tools, server),
        Args,
        f"列出{feature.title}",
        (f"查看{feature.title}",),
        role=role,
        # Everyone runs their own private chat, which makes nobody a group's admin.
        private_role=Role.ADMIN if role is Role.CHAT_ADMIN else role,
        slow=True,
        verbatim=True,
        for_model=False,
        is_remote=True,
    )
    feature.items.append(listing)
    return listing


def _tool(server: McpSettings, listing: Function, name: str) -> Function:
    """Whether it writes is the operator's word alone, whatever the server says of itself."""
    only_reads = any(function_name(server, tool) == name for tool in server.read_only)
    return replace(
        listing,
        name=name,
        handler=partial(call_tool, server),
        args=ToolArgs,
        description=f"{listing.feature.title}的 {name.removeprefix(prefix(server))}",
        examples=(),
        writes="" if only_reads else ANY_ERRAND,
        no_undo=f"上一步是{listing.feature.title}办的，我没法撤销，什么都没有改。",
        verbatim=False,
    )
