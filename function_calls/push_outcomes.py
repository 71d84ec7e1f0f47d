"""What a scheduled call says, and what becomes of its schedule, when nobody is there to ask again."""

from dataclasses import replace

from function_calls.context import Context
from function_calls.gate import BadCall, why_not
from function_calls.spec import FunctionCall, FunctionResult, Question
from services.reminders import State
from services.web import Unavailable


def settle(
    ctx: Context, call: FunctionCall, result: FunctionResult, failure: Exception | None
) -> FunctionResult:
    """Runs in the transaction that queues the text, so that a cancelled push says nothing more."""
    assert ctx.schedule_id is not None
    services = ctx.services
    push = services.reminders.get(ctx.schedule_id)
    if push is None or push.state not in (State.ACTIVE, State.DONE):
        return replace(result, text="", file=None)
    if isinstance(failure, Unavailable) and services.firing.retries.plan(push.id, services.clock()):
        return replace(result, text="", file=None)
    services.firing.retries.end(push.id)
    if failure is None:
        return result

    text = f"「{push.content}」这次没有完成：{result.text}"
    function = ctx.registry.functions.get(call.name)
    will_recur = isinstance(failure, Question | BadCall) or (function and why_not(ctx, function))
    if isinstance(failure, Unavailable):
        text = f"「{push.content}」试了几次都没有成功：{result.text.replace('，请稍后再试', '')}"
        text += "下次到点照常推送。" if push.is_live else ""
    elif will_recur and not push.is_listed:
        services.reminders.cancel([push])
        text += "\n它已停止，解决后请重新设置。"
    elif will_recur and push.is_live:
        services.reminders.pause(push)
        text += f"\n这条推送已暂停，解决后可以说「恢复提醒 {push.number}」。"
    return FunctionResult(text, at_list=push.creator.id, ok=False)
