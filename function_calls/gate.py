"""The one way from a call to its handler, whoever made the call."""

from collections.abc import Callable
from dataclasses import replace

from pydantic import ValidationError

from function_calls.context import Context
from function_calls.registry import why_not
from function_calls.spec import Args, Function, FunctionCall, FunctionResult, Refusal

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
    function, args = validate(ctx, call)
    if check:
        check(function, args)
    return function.handler(ctx, args)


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
