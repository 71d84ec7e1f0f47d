"""The one way from a call to its handler, whoever made the call."""

from collections.abc import Callable
from dataclasses import replace

from pydantic import ValidationError

from function_calls.context import Context
from function_calls.spec import Args, Function, FunctionCall, FunctionResult, Refusal
from services.access import Role
from services.records import RecordError

Check = Callable[[Function, Args], None]


class BadCall(Exception):
    """No handler ran. The text, in Chinese, suits the model and the member alike."""


class Repeated(BadCall):
    """This very write has already run for this request."""


def invoke(ctx: Context, call: FunctionCall, check: Check | None = None) -> FunctionResult:
    """`check` sees the validated arguments, and may raise `BadCall`."""
    if call.said_at or call.mentions:
        ctx = replace(
            ctx, now=(call.said_at or ctx.now).astimezone(ctx.zone), mentions=call.mentions + ctx.mentions
        )
    if (known := ctx.registry.functions.get(call.name)) and known.zone_for:
        ctx = replace(ctx, now=ctx.now.astimezone(known.zone_for(ctx.services, ctx.message)))
    function, args = validate(ctx, call)
    if check:
        check(function, args)
    try:
        return function.handler(replace(ctx, function=function), args)
    except RecordError as error:
        raise Refusal(str(error)) from None


def validate(ctx: Context, call: FunctionCall) -> tuple[Function, Args]:
    function = ctx.registry.functions.get(call.name)
    if function is None:
        raise BadCall(f"没有 {call.name} 这个功能")
    if reason := why_not(ctx, function):
        raise Refusal(reason)
    try:
        return function, function.args.model_validate(call.arguments, context=ctx)
    except ValidationError as error:
        raise BadCall(_explain(error, function)) from None


def why_not(ctx: Context, function: Function) -> str:
    """Why this member may not call this function in this chat; empty if they may."""
    if function.scope == "group" and not ctx.chat.is_group:
        return "这个只能在群里用。"
    if function.scope == "private" and ctx.chat.is_group:
        return "这个请私聊我。"
    feature = function.feature
    if not ctx.services.switches.is_on(ctx.chat, feature.name, feature.default):
        if ctx.screen:
            return f"这里没有开启{feature.title}，什么都没有做。可以在「群和成员」里开启。"
        who = "你可以说" if ctx.role >= Role.CHAT_ADMIN else "管理员可以说"
        return f"这里没有开启{feature.title}，什么都没有做。{who}：开启{feature.title}"
    least = function.role if ctx.chat.is_group else max(function.role, function.private_role)
    if ctx.role < least:
        return "这个只有机器人的管理员能操作。" if least is Role.ADMIN else "这个只有管理员能操作。"
    return ""


def usable(ctx: Context) -> list[Function]:
    return [function for function in ctx.registry.functions.values() if not why_not(ctx, function)]


def _explain(error: ValidationError, function: Function) -> str:
    problems = []
    for problem in error.errors():
        name = str(problem["loc"][0]) if problem["loc"] else ""
        info = function.args.model_fields.get(name)
        label, limits = (info and info.title) or name, problem.get("ctx", {})
        if "error" in limits:
            problems.append(str(limits["error"]))
        elif problem["type"] == "missing":
            problems.append(f"缺少 {name}")
        elif "max_length" in limits:
            problems.append(f"{label}太长了，最多 {limits['max_length']} 个")
        elif "le" in limits or "ge" in limits:
            problems.append(
                f"{label}不能大于 {limits['le']}" if "le" in limits else f"{label}不能小于 {limits['ge']}"
            )
        else:
            problems.append(
                f"{label}的值不对" + (f"，应是 {limits['expected']}" if "expected" in limits else "")
            )
    return "；".join(problems)
