"""Listing a server's tools, and calling one."""

from typing import Any

from pydantic import Field

from function_calls.context import Context
from function_calls.journal import Entry
from function_calls.mcp.arguments import MAX_SHOWN, fitted, read_typed, shown, signature, visible
from function_calls.mcp.budget import within_budget
from function_calls.mcp.names import function_name, title
from function_calls.spec import OUTCOME_UNKNOWN, Args, FunctionResult, Question, Refusal
from services.mcp.model import Answer, ServerDown, Tool, Unanswered
from services.mcp.settings import McpSettings
from services.web import Unavailable
from services.web_text import shortened
from storage.splitting import split_text

_MOST_LISTED = 30
_LONGEST_SUMMARY = 40
_LONGEST_LINE = 400
"""Under half a message, so that a long result is split between lines and each message opens with the mark."""
_YES_OR_NO = "回复「确认」或「算了」"


class ToolArgs(Args):
    given: dict[str, Any] = {}
    """All that the model passed. It stands apart, so that no argument of a tool can be taken for `confirmed`."""
    typed: str = Field("", max_length=MAX_SHOWN, title="参数")
    confirmed: bool = False


def list_tools(server: McpSettings, ctx: Context, args: Args) -> FunctionResult:
    tools, has_model = _tools(server, ctx), bool(ctx.services.assistant.models)
    if not tools:
        return FunctionResult(f"{title(server.name)}连上了，但没有可用的工具。")
    offered = within_budget(server, tools) if has_model else tools
    lines = [f"{title(server.name)}："]
    for tool in tools[:_MOST_LISTED]:
        notes = ["要确认"] * (tool.name not in server.read_only) + ["只能用命令"] * (tool not in offered)
        summary = tool.description and f"：{shortened(tool.description, _LONGEST_SUMMARY)}"
        usage = f"{_typable(tool)} {signature(tool)}".strip()
        lines.append(f"· {usage}{summary}" + (f"（{'，'.join(notes)}）" if notes else ""))
    if len(tools) > _MOST_LISTED:
        lines.append(f"……共 {len(tools)} 个")
    opening = "直接说要办的事就行，也可以用命令" if has_model else "没有配置模型，所以只能用命令"
    lines.append(f"{opening}：调用 {server.name} {_typable(tools[0])} {signature(tools[0])}".strip())
    return FunctionResult("\n".join(lines), foreign=True)


def call_tool(server: McpSettings, ctx: Context, args: ToolArgs) -> FunctionResult:
    assert ctx.function is not None
    given, writes = args.given | read_typed(args.typed), bool(ctx.function.writes)
    tool = next((t for t in _tools(server, ctx) if function_name(server, t.name) == ctx.function.name), None)
    if tool is None:
        raise Refusal(f"{title(server.name)}里没有这一项，什么都没有做。发「帮助 {server.name}」可看有哪些。")
    arguments, label = fitted(tool, given), f"{title(server.name)}的 {visible(tool.name)}"
    if writes and not args.confirmed:
        raise _question(ctx, label, arguments)

    def act() -> FunctionResult:
        try:
            return _result(label, ctx.services.mcp.call(server.name, tool.name, arguments), writes=writes)
        except Unanswered:
            if writes:
                return FunctionResult(f"{label} 没有回音，{OUTCOME_UNKNOWN}", ok=False, in_doubt=True)
            raise Unavailable(f"{label} 没有回音，请稍后再试。") from None

    return FunctionResult(label, act=act) if writes else act()


def _tools(server: McpSettings, ctx: Context) -> list[Tool]:
    try:
        return ctx.services.mcp.tools(server.name)
    except ServerDown:
        raise Unavailable(f"{title(server.name)}现在连不上，这件事没有办，请稍后再试。") from None


def _question(ctx: Context, label: str, arguments: dict[str, Any]) -> Refusal:
    """A member has one open question, so a second would take the yes that was meant for the first."""
    lines, row = shown(arguments), ctx.services.inbox.get(ctx.request_id)
    if row and any(Entry.model_validate(entry).said.endswith(_YES_OR_NO) for entry in row.calls):
        return Refusal(f"{label} 这一项没有办：一次只能确认一件，上面那件办完后请再说一次。")
    opening = f"要调用{label} 吗？它可能会改动外部的数据，之后不能撤销。"
    return Question("\n".join([opening, *lines, _YES_OR_NO]), "confirm")


def _result(label: str, answer: Answer, *, writes: bool) -> FunctionResult:
    """Each of the server's lines is marked, so that none can pass for the bot's own."""
    lines = [f"｜{part}" for line in answer.text.splitlines() for part in _cut(line)]
    if answer.is_error:
        opening = f"{label} 报错了" + ("，有没有改动请到那边核实" if writes else "")
    else:
        opening = f"已调用{label}，它返回" if writes else f"{label} 返回"
    text = (
        "\n".join([f"{opening}：", *lines])
        if lines
        else f"{opening}{'' if answer.is_error else '了空的结果'}。"
    )
    return FunctionResult(text, ok=not answer.is_error, foreign=True)


def _cut(line: str) -> list[str]:
    """A short line keeps its indentation."""
    return [line] if line.strip() and len(line) <= _LONGEST_LINE else split_text(line, _LONGEST_LINE)


def _typable(tool: Tool) -> str:
    return f"「{visible(tool.name)}」" if " " in tool.name else visible(tool.name)
