"""Cancelling a reminder, leaving someone else's, and answering one that insists."""

from dataclasses import replace

from pydantic import Field

from chinese import Repeat
from function_calls.arguments import Confirmed, days_of
from function_calls.context import Context
from function_calls.handlers.reminders.changing import skip_days
from function_calls.handlers.reminders.selection import Which, matching, may_change, pick, visible
from function_calls.handlers.reminders.wording import list_line, say_content
from function_calls.spec import Args, FunctionResult, Functions, Question, Refusal
from services.reminders import REMINDER_TOPIC, Reminder
from storage.identity import EVERYONE

functions = Functions("reminders", "提醒")


class DeleteArgs(Which):
    all: bool = Field(False, description="全部取消")
    confirmed: Confirmed = False


@functions.add(
    description="取消提醒",
    examples=["取消提醒 3", "取消开会的提醒", "取消所有提醒"],
    writes="取消|删|撤[销回]|[不别][用要再必]?(?:提醒|叫)|去掉|关[掉了闭]|不要了|算了",
)
def reminder_delete(ctx: Context, args: DeleteArgs) -> FunctionResult:
    if args.all:
        return _cancel_all(ctx, args)
    reminder = pick(ctx, args, visible(ctx), "取消")
    if not may_change(ctx, reminder):
        return _leave(ctx, reminder)
    if not ctx.services.reminders.is_pending(reminder):
        raise Refusal(f"「{say_content(reminder)}」已经提醒过了，不会再响。")
    if _means_only_that_day(args, reminder) and args.when and (days := days_of(args.when.value)):
        return skip_days(ctx, reminder, days)
    line = list_line(ctx, replace(reminder, next_at=None) if reminder.schedule.repeat else reminder)
    ctx.services.reminders.cancel([reminder])
    ctx.services.topics.close(ctx.chat, ctx.sender.id, REMINDER_TOPIC)
    return FunctionResult.reply(f"已取消提醒 {line}")


def _means_only_that_day(args: DeleteArgs, reminder: Reminder) -> bool:
    """明天不用叫我 must not end a daily alarm for good."""
    value = args.when.value if args.when else None
    names_a_day = value is not None and not isinstance(value, Repeat) and getattr(value, "day_said", True)
    return names_a_day and reminder.schedule.repeat is not None


def _cancel_all(ctx: Context, args: DeleteArgs) -> FunctionResult:
    own = [r for r in matching(ctx, args, visible(ctx)) if r.is_live and r.creator == ctx.sender]
    if not own:
        raise Refusal("你在这里没有可以取消的提醒。")
    repeats = [r for r in own if _means_only_that_day(args, r)]
    if not args.confirmed:
        lines = [list_line(ctx, reminder) for reminder in own[:5]] + ["……"] * (len(own) > 5)
        note = "，重复的只跳过那几天" if repeats else ""
        raise Question(
            "\n".join([f"要取消你的这 {len(own)} 条提醒吗{note}？", *lines, "回复「确认」或「算了」"]),
            "confirm",
        )
    if args.when and (days := days_of(args.when.value)):
        for reminder in repeats:
            skip_days(ctx, reminder, days)
    ctx.services.reminders.cancel([r for r in own if r not in repeats])
    skipped = f"，跳过 {len(repeats)} 条重复提醒" if repeats else ""
    return FunctionResult.reply(f"已取消 {len(own) - len(repeats)} 条提醒{skipped}。")


def _leave(ctx: Context, reminder: Reminder) -> FunctionResult:
    everyone = EVERYONE in reminder.targets
    targets = ctx.services.directory.small_group_members(reminder.chat) if everyone else reminder.targets
    if targets is None:
        raise Refusal(f"这是{reminder.creator_name}给所有人设的，只有本人或管理员能取消。")
    if rest := {key: name for key, name in targets.items() if key != ctx.sender.id}:
        ctx.services.reminders.revise(replace(reminder, targets=rest))
        return FunctionResult.reply(f"好的，「{say_content(reminder)}」不再提醒你，其他人照旧。")
    ctx.services.reminders.cancel([reminder])
    return FunctionResult.reply(f"好的，{reminder.creator_name}设的「{say_content(reminder)}」不再提醒你。")


@functions.add(description="回应一条会反复叫的提醒", examples=[], writes="收到|了", for_model=False)
def reminder_done(ctx: Context, args: Args) -> FunctionResult:
    waiting = ctx.services.insisting.awaiting(ctx.sender, ctx.services.reminders.in_chat(ctx.chat))
    for reminder in waiting:
        ctx.services.insisting.answer(ctx.sender, reminder)
    return FunctionResult("好的，这次不再叫你了。" if waiting else "好的。", ok=bool(waiting))
