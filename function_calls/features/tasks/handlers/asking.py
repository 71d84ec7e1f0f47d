"""Listing tasks, and putting their deadlines on the agenda."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from function_calls import people
from function_calls.arguments import Days, FutureDays, Names, PastDays
from function_calls.context import Context
from function_calls.dated import Dated, Stretch, Whose
from function_calls.features.tasks.model import TASK_TOPIC, Stored, Task, tasks_in
from function_calls.features.tasks.wording import how_to_set, list_line, say_people
from function_calls.spec import Args, FunctionResult, Functions, Source
from services.switches import Default
from storage.identity import EVERYONE, Chat

functions = Functions()

MOST_LINES = 30


class ListArgs(Args):
    who: Names = []
    show: Annotated[Literal["open", "given", "late", "done"], Source.CODE] = "open"
    numbers: Annotated[list[int], Source.CODE] = Field([], title="任务编号")
    due_in: Annotated[FutureDays | None, Source.CODE] = None
    done_in: Annotated[PastDays | None, Source.CODE] = None


@functions.add(description="查任务", examples=["我有哪些任务", "我布置的任务"], verbatim=True)
def task_list(ctx: Context, args: ListArgs) -> FunctionResult:
    """In private it also lists the member's own tasks in their groups."""
    whose = people.resolve(ctx, args.who) if ctx.chat.is_group else {}
    whose.pop(EVERYONE, None)
    here = [task for task in ctx.records(Task).all() if _fits(ctx, task, args, whose)]
    found = [(task, "") for task in here]
    if not (ctx.chat.is_group or args.numbers):
        own = {} if args.show == "given" else {ctx.sender.id: ""}
        for chat, place in _groups(ctx):
            found += [
                (t, place) for t in tasks_in(ctx.services, ctx.message, chat) if _fits(ctx, t, args, own)
            ]
    title = _title(ctx, args, whose)
    if not found:
        said = f"任务 {args.numbers[0]}" if args.numbers else title
        hint = "" if ctx.records(Task).all() else ctx.hint(how_to_set(ctx))
        return FunctionResult(f"这里没有{said}。{hint}" if ctx.schedule_id is None else "")
    found.sort(key=lambda pair: pair[0].item.due, reverse=args.show == "done")
    ctx.open_topic(TASK_TOPIC, {"numbers": [task.number for task in here], "listed": True})
    lines = [f"{title}（{len(found)} 个）：", *(list_line(ctx, *pair) for pair in found[:MOST_LINES])]
    lines += [f"只列了前 {MOST_LINES} 个，可以按人或按日子查"] * (len(found) > MOST_LINES)
    lines += ["群里的任务，做完了请在那个群里说"] * (len(found) > len(here) and args.show == "open")
    return FunctionResult("\n".join(lines), foreign=any(task.member != ctx.sender for task, _ in found))


def deadlines(ctx: Context, stretch: Stretch, whose: Whose) -> Iterator[Dated]:
    for task in ctx.records(Task).all():
        item = task.item
        if item.waiting and (whose is None or whose.id in item.waiting):
            yield Dated(
                item.due, f"{item.content}（任务 {task.number} 截止）", "、".join(item.waiting.values())
            )


def _groups(ctx: Context) -> Iterator[tuple[Chat, str]]:
    services = ctx.services
    for chat, roster in services.directory.groups_of(ctx.sender).items():
        if services.access.allows(chat) and services.switches.is_on(chat, "tasks", Default.ON):
            yield chat, f"在「{roster.title}」" if roster.title else "在群里"


def _fits(ctx: Context, task: Stored, args: ListArgs, whose: dict[str, str]) -> bool:
    item = task.item
    if args.numbers:
        return task.number in args.numbers
    if args.show == "done":
        times = (owner.done_at for key, owner in item.members.items() if key in whose or not whose)
        days = [at.astimezone(ctx.zone).date() for at in times if at]
        return any(not args.done_in or args.done_in.first <= day <= args.done_in.last for day in days)
    day = item.due.astimezone(ctx.zone).date()
    # What is overdue is still to be done today.
    if args.due_in and not args.due_in.first <= max(day, ctx.today) <= args.due_in.last:
        return False
    if (args.show == "given" and task.member != ctx.sender) or (args.show == "late" and item.due > ctx.now):
        return False
    return bool(whose.keys() & item.waiting.keys()) if whose else item.is_open


def _title(ctx: Context, args: ListArgs, whose: dict[str, str]) -> str:
    if args.numbers:
        return "任务"
    days: Days | None = args.done_in or args.due_in
    who, when = say_people(ctx, whose), days.describe(ctx.today) if days else ""
    return {
        "open": f"{who}{when}{'要完成' if when else '待完成'}的任务",
        "given": f"你布置{who and '给'}{who}的{when}待完成任务",
        "late": f"{who}逾期的任务",
        "done": f"{who}{when}已完成的任务",
    }[args.show]
