"""Putting a function call on a schedule. It is then listed, changed and cancelled like any reminder."""

from function_calls.arguments import When
from function_calls.context import Context
from function_calls.gate import validate
from function_calls.spec import FunctionCall, FunctionResult, Refusal
from function_calls.timed.scheduling import add, to_schedule
from function_calls.timed.wording import confirm
from services.reminders import Draft, Reminder


def schedule_call(ctx: Context, call: FunctionCall, when: When | None, label: str) -> FunctionResult:
    """`label` says what will happen, as in 推送团队日报. A question about the time fills `time_spec`.

    The arguments are stored as said, so 今天 means the day of each firing. The call runs with the
    permissions that its creator has by then.
    """
    function, _ = validate(ctx, call)
    if function.writes:
        raise Refusal("只有查询能定时推送。")
    draft = Draft(
        chat=ctx.chat,
        creator=ctx.sender,
        creator_name=ctx.sender_name,
        content=label,
        schedule=to_schedule(ctx, when, "time_spec"),
        zone=ctx.zone,
        call={"name": call.name, "arguments": call.arguments},
    )
    return FunctionResult.reply(confirm(ctx, add(ctx, draft)))


def scheduled_calls(ctx: Context, name: str) -> list[Reminder]:
    """The live schedules of one function in this chat."""
    reminders = ctx.services.reminders.in_chat(ctx.chat)
    return [r for r in reminders if r.is_live and r.call and r.call["name"] == name]
