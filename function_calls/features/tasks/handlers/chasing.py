"""Reminding and chasing. A task has one unlisted schedule, which each firing moves on to the next moment."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from function_calls.context import Context
from function_calls.features.tasks.model import Stored, Task
from function_calls.features.tasks.timing import next_moment
from function_calls.features.tasks.wording import say_standing, say_task
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from function_calls.timed.civil import civil
from function_calls.timed.wording import say_next
from services.reminders import Draft, Schedule, State
from services.reminders.refusals import Refusals
from storage.identity import Member

functions = Functions()


def rearmed(ctx: Context, stored: Stored, task: Task, at: datetime | None = None) -> Stored:
    """Store the task with a fresh schedule, or none if nobody is left to chase. An unsent push is withdrawn.

    The schedule starts `at` that time, if one is given.
    """
    reminders, schedule_id = ctx.services.reminders, None
    if task.schedule_id is not None:
        reminders.cancel_ids([task.schedule_id])
    # The firings will count in the zone of whoever set it.
    theirs = replace(ctx, now=ctx.now.astimezone(ctx.services.directory.zone(stored.member)))
    if task.waiting and (at := at or next_moment(theirs, task, ctx.now)):
        draft = Draft(
            chat=ctx.chat,
            creator=stored.member,
            creator_name=stored.member_name,
            content=f"催任务 {stored.number}",
            schedule=Schedule(at=at),
            zone=theirs.zone,
            call={"name": task_chase.__name__},
        )
        schedule_id = reminders.add(draft, ctx.now, listed=False).id
    state = {"schedule_id": schedule_id, "is_finished": bool(task.members) and not task.waiting}
    return ctx.records(Task).replace(stored.number, task.model_copy(update=state))


def willing(ctx: Context, people: Mapping[str, str], *senders: Member) -> dict[str, str]:
    """Those who refuse none of these senders' reminders."""
    wishes = {key: ctx.services.preferences.get(ctx.chat.member(key), Refusals) for key in people}
    return {
        key: name
        for key, name in people.items()
        if not any(wishes[key].covers(sender.id) for sender in senders if sender.id != key)
    }


@functions.add(
    description="到点催任务", examples=[], writes="催", no_undo="催过的收不回来。", for_model=False
)
def task_chase(ctx: Context, args: Args) -> FunctionResult:
    """It goes by the clock and not by its due time, so an outage ends in one true message."""
    if ctx.schedule_id is None:
        raise Refusal("任务到点我会自己催。")
    services = ctx.services
    task = next((t for t in ctx.records(Task).mine() if t.item.schedule_id == ctx.schedule_id), None)
    schedule = services.reminders.get(ctx.schedule_id)
    if task is None or schedule is None or schedule.state is not State.DONE or not task.item.is_open:
        return FunctionResult("")
    ctx = replace(ctx, now=max(ctx.now, services.clock().astimezone(ctx.zone)))
    is_civil = (allowed := civil(ctx, ctx.now)) == ctx.now
    following = next_moment(ctx, task.item, ctx.now) if is_civil else allowed
    if following and task.item.members:
        services.reminders.reschedule(schedule, Schedule(at=following), ctx.zone, ctx.now)
    if is_civil or not task.item.members:
        text, people = _word(ctx, task, is_last=following is None)
        if people:
            letter = ctx.letter(text, ",".join(people), None)
            addressee = "、".join(people.values()) if ctx.chat.is_group else ""
            services.outbox.put(replace(letter, merge="push", addressee=addressee))
    return FunctionResult("")


def _word(ctx: Context, task: Stored, *, is_last: bool) -> tuple[str, dict[str, str]]:
    """What to say, and to whom."""
    item, number, setter = task.item, task.number, {task.member.id: task.member_name}
    if not item.members:
        return f"{say_task(task)}没人负责了。可以说「任务{number}转给@某人」或「取消任务{number}」", setter
    owners, due = willing(ctx, item.waiting, task.member), say_next(ctx, item.due)
    name = (
        say_task(task)
        if item.members.keys() == setter.keys()
        else f"{task.member_name}布置的{say_task(task)}"
    )
    if ctx.now < item.due:
        return f"⏰ {name}{due}截止\n做完了回「任务{number}完成」", owners
    how = f"做完了回「任务{number}完成」，来不及可以说「任务{number}延期到明天」"
    if not is_last:
        return f"⏰ {name}{due}就到期了，做完了吗？\n{how}", owners
    return f"⏰ {say_task(task)}{due}就到期了，{say_standing(task)}。我不再催了\n{how}", owners | setter
