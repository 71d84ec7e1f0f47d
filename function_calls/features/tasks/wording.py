"""Tasks in words."""

from collections.abc import Mapping

from function_calls.context import Context
from function_calls.features.tasks.model import Stored
from function_calls.timed.wording import say_next

EXAMPLE = "@李四 周四前交报价单"
OWN_EXAMPLE = "记个任务：周五前交方案"


def how_to_set(ctx: Context) -> str:
    return f"可以这样说：{EXAMPLE if ctx.chat.is_group else OWN_EXAMPLE}"


def say_task(task: Stored) -> str:
    return f"任务 {task.number}「{task.item.content}」"


def say_people(ctx: Context, people: Mapping[str, str]) -> str:
    return "、".join("你" if key == ctx.sender.id else name for key, name in people.items())


def say_standing(task: Stored) -> str:
    """Who has done it and who has not."""
    done = "、".join(owner.name for owner in task.item.members.values() if owner.done_at)
    waiting = "、".join(task.item.waiting.values())
    said = "，".join(filter(None, (waiting and f"{waiting}还没完成", done and f"{done}已完成")))
    return said or ("没人负责" if task.item.is_open else "已完成")


def list_line(ctx: Context, task: Stored, place: str = "") -> str:
    item = task.item
    notes = [f"{task.number}. {item.content}", f"{say_next(ctx, item.due)}截止"]
    if item.is_open and item.due <= ctx.now:
        notes[-1] += "（已逾期）"
    if list(item.members) != [ctx.sender.id] or not item.is_open:
        notes.append(say_standing(task))
    if task.member != ctx.sender:
        notes.append(f"{task.member_name}布置的")
    return "，".join(filter(None, [*notes, place]))
