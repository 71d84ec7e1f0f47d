"""Closing, moving, handing over, declining and cancelling. Whoever else it concerns is told."""

from datetime import timedelta
from typing import Annotated

from pydantic import Field

from function_calls import people
from function_calls.arguments import FutureTime, Names
from function_calls.context import Context
from function_calls.features.tasks.handlers.chasing import rearmed, willing
from function_calls.features.tasks.handlers.setting import (
    MAX_OWNERS,
    owners_named,
    require_room,
    say_chasing,
    told,
)
from function_calls.features.tasks.model import Owner, Stored, Task
from function_calls.features.tasks.timing import FURTHEST, deadline, require_ahead
from function_calls.features.tasks.wording import list_line, say_people, say_standing, say_task
from function_calls.spec import Args, Choice, FunctionResult, Functions, Question, Refusal, Source
from function_calls.timed.civil import civil
from function_calls.timed.scheduling import to_schedule
from function_calls.timed.wording import say_next
from services.access import Role
from services.reports import Kind, Note, TooManyFragments
from services.switches import Default

functions = Functions.sharing(for_model=False, shown_by="task_list")

_MOST_CHOICES = 10
_REPORTS_LATELY = timedelta(days=14)
_SNOOZE, _LONGEST_SNOOZE = timedelta(hours=1), timedelta(days=7)
_LONGEST_SHIFT = FURTHEST // timedelta(minutes=1)


class Which(Args):
    numbers: list[int] = Field([], title="任务编号")
    """With several, or none, the member is asked which."""


class OfWhom(Which):
    whose: Names = Field([], max_length=MAX_OWNERS, title="负责人")
    """The owners that it is about, if not the sender."""


class DoneArgs(OfWhom):
    report: bool = False


class MoveArgs(Which):
    due: FutureTime | None = None
    shift_minutes: Annotated[int, Source.CODE] = Field(
        0, ge=-_LONGEST_SHIFT, le=_LONGEST_SHIFT, title="挪动的分钟数"
    )


class SnoozeArgs(Which):
    time_spec: FutureTime | None = None


class HandArgs(OfWhom):
    who: Names = Field([], max_length=MAX_OWNERS, title="负责人")


@functions.add(description="完成任务", examples=["任务1完成"], writes="完|交|好|搞定|妥|发|结|勾|关|收到")
def task_done(ctx: Context, args: DoneArgs) -> FunctionResult:
    stored = _pick(ctx, args)
    task, keys = stored.item, _owners_meant(ctx, stored, args)
    if not keys:
        raise Refusal(
            f"{say_task(stored)}没人负责。" + ctx.hint(f"不用做了可以说「取消任务{stored.number}」。")
        )
    done = {key: Owner(name=task.members[key].name, done_at=ctx.now) for key in keys}
    stored = rearmed(ctx, stored, task.model_copy(update={"members": task.members | done}))
    who = "" if list(task.members) == [stored.member.id] else "、".join(owner.name for owner in done.values())
    rest = "、".join(stored.item.waiting.values())
    lines = [f"{who}完成了{say_task(stored)}，" + (f"还差{rest}" if rest else "不再催了")]
    if ctx.sender.id in keys and _reported(ctx, task, is_asked=args.report):
        lines.append(f"也记进了{ctx.sender_name if who else '你'}今天的日报")
    return told(ctx, stored, lines, stored.member.id)


@functions.add(description="重新打开已完成的任务", examples=["重新打开任务1"], writes="重新|重开|恢复")
def task_reopen(ctx: Context, args: OfWhom) -> FunctionResult:
    stored = ctx.records(Task).get(args.numbers[0]) if args.numbers else None
    if stored is None:
        raise Refusal("这里没有这个任务，什么都没有改。" + ctx.hint("可以发「已完成的任务」看编号。"))
    task, named = stored.item, people.resolve(ctx, args.whose)
    done = {key: owner.name for key, owner in task.members.items() if owner.done_at}
    if ctx.sender.id in done and set(named) <= {ctx.sender.id}:
        named = {ctx.sender.id: ctx.sender_name}
    else:
        _require_setter(ctx, stored, "替别人重新打开")
    if not (again := {key: Owner(name=name) for key, name in done.items() if key in named or not named}):
        raise Refusal(f"{say_task(stored)}没有要重新打开的：{say_standing(stored)}。什么都没有改。")
    if not task.is_open:
        require_room(ctx, stored.member, "没有重新打开")
    stored = rearmed(ctx, stored, task.model_copy(update={"members": task.members | again}))
    lines = [f"重新打开了{say_task(stored)}，{say_standing(stored)}，{say_next(ctx, task.due)}截止"]
    return told(ctx, stored, [*lines, *say_chasing(ctx, stored)], stored.member.id, *again)


@functions.add(description="改任务的截止时间", examples=["任务1延期到下周五"], writes="改|延|推|提前|挪|宽限")
def task_move(ctx: Context, args: MoveArgs) -> FunctionResult:
    stored = _pick(ctx, args)
    task, before = stored.item, stored.item.due.astimezone(ctx.zone)
    if list(task.waiting) != [ctx.sender.id]:
        _require_setter(ctx, stored, "改截止时间")
    if args.shift_minutes and not args.due:
        shift = timedelta(minutes=args.shift_minutes)
        # 宽限一天 on a task that is long overdue counts from now.
        due = require_ahead(ctx, before + shift if before + shift > ctx.now else ctx.now + shift)
    else:
        due = deadline(ctx, args.due, before.time())
    if due == before:
        raise Refusal(f"{say_task(stored)}本来就是{say_next(ctx, due)}截止，没有改动。")
    stored = rearmed(ctx, stored, task.model_copy(update={"due": due, "set_at": ctx.now}))
    lines = [f"{say_task(stored)}改为{say_next(ctx, due)}截止，原来是{say_next(ctx, before)}"]
    lines += say_chasing(ctx, stored) if task.members else []
    return told(ctx, stored, lines, stored.member.id, *task.waiting)


@functions.add(description="任务过会儿再催", examples=["任务1过两小时再催"], writes="再|稍后|晚点")
def task_snooze(ctx: Context, args: SnoozeArgs) -> FunctionResult:
    """The deadline stays. A task has one schedule, so only its last owner can put that off."""
    stored = _pick(ctx, args)
    if list(stored.item.waiting) != [ctx.sender.id]:
        raise Refusal(
            f"{say_task(stored)}不是只在等你，催的时间没有改。可以另设提醒，比如：1小时后提醒我交表"
        )
    at = to_schedule(ctx, args.time_spec, "time_spec").at if args.time_spec else ctx.now + _SNOOZE
    if at is None or at - ctx.now > _LONGEST_SNOOZE:
        raise Refusal(
            f"只能往后放一次，最多 {_LONGEST_SNOOZE.days} 天。来不及可以说「任务{stored.number}延期到下周五」。"
        )
    stored = rearmed(ctx, stored, stored.item, at := civil(ctx, at))
    due = say_next(ctx, stored.item.due)
    return told(
        ctx, stored, [f"好的，{say_next(ctx, at)} 再提醒你{say_task(stored)}", f"截止时间没变，还是{due}"]
    )


@functions.add(description="转交任务", examples=["任务1转给@李四"], writes="转|交给|换|接|负责|移交")
def task_hand_over(ctx: Context, args: HandArgs) -> FunctionResult:
    stored = _pick(ctx, args)
    if not args.who:
        raise Refusal(f"转给谁？可以说：任务{stored.number}转给@某人")
    task = stored.item
    takers, left_out = owners_named(ctx, args.who, stored.member)
    # Anyone may take up a task that has nobody.
    leaving = [] if not task.members and list(takers) == [ctx.sender.id] else _owners_meant(ctx, stored, args)
    members = {key: owner for key, owner in task.members.items() if key not in leaving}
    members |= {key: Owner(name=name) for key, name in takers.items()}
    if members == task.members:
        raise Refusal(f"{say_task(stored)}本来就是{say_people(ctx, takers)}负责，没有改动。")
    if len(members) > MAX_OWNERS:
        raise Refusal(f"一个任务最多 {MAX_OWNERS} 位负责人，没有改动。")
    stored = rearmed(ctx, stored, task.model_copy(update={"members": members}))
    names = "、".join(stored.item.waiting.values())
    lines = [f"{say_task(stored)}改由{names}负责，{say_next(ctx, task.due)}截止", *say_chasing(ctx, stored)]
    return told(ctx, stored, lines + left_out, *takers, *leaving, stored.member.id)


@functions.add(description="不接任务", examples=["拒绝任务1"], writes="拒|不|退")
def task_decline(ctx: Context, args: Which) -> FunctionResult:
    stored = _pick(ctx, args)
    task, number = stored.item, stored.number
    if ctx.sender.id not in task.waiting:
        raise Refusal(f"{say_task(stored)}没在等你，什么都没有改。")
    if list(task.members) == [stored.member.id]:
        return task_cancel(ctx, OfWhom(numbers=[number]))
    members = {key: owner for key, owner in task.members.items() if key != ctx.sender.id}
    stored = rearmed(ctx, stored, task.model_copy(update={"members": members}))
    lines = [f"{ctx.sender_name}不接{say_task(stored)}，现在{say_standing(stored)}"]
    lines += [] if members else [ctx.hint(f"可以说「任务{number}转给@某人」或「取消任务{number}」")]
    return told(ctx, stored, lines, stored.member.id)


@functions.add(description="取消任务", examples=["取消任务1"], writes="取消|删|撤|作废|不用|不要|去掉")
def task_cancel(ctx: Context, args: OfWhom) -> FunctionResult:
    stored = _pick(ctx, args)
    task = stored.item
    _require_setter(ctx, stored, "取消", f"不想接可以说「拒绝任务{stored.number}」。")
    excused = _owners_meant(ctx, stored, args) if args.whose else list(task.members)
    members = {key: owner for key, owner in task.members.items() if key not in excused}
    stored = rearmed(ctx, stored, task.model_copy(update={"members": members}))
    if members:
        names = "、".join(task.members[key].name for key in excused)
        text = f"{names}不用做{say_task(stored)}了，现在{say_standing(stored)}"
    else:
        text = f"已取消{say_task(ctx.records(Task).remove(stored.number))}，不再催了"
    return told(ctx, stored, [text], stored.member.id, *(key for key in excused if key in task.waiting))


@functions.add(description="催一下没完成任务的人", examples=["催一下任务1"])
def task_nudge(ctx: Context, args: OfWhom) -> FunctionResult:
    stored = _pick(ctx, args)
    named = people.resolve(ctx, args.whose)
    waiting = {key: name for key, name in stored.item.waiting.items() if key in named or not named}
    if not (owners := willing(ctx, waiting, ctx.sender)):
        raise Refusal(
            f"{say_task(stored)}没有能催的人：{'对方拒收了你的提醒' if waiting else say_standing(stored)}。"
        )
    lines = [
        f"{ctx.sender_name}在催{say_task(stored)}，{say_next(ctx, stored.item.due)}截止",
        ctx.hint(f"做完了回「任务{stored.number}完成」"),
    ]
    return told(ctx, stored, lines, *owners)


def _pick(ctx: Context, which: Which) -> Stored:
    tasks, me = ctx.records(Task).all(), ctx.sender
    if which.numbers:
        found = [task for task in tasks if task.number in which.numbers]
    else:
        found = [t for t in tasks if t.item.is_open and (t.member == me or me.id in t.item.waiting)]
    if not found:
        said = f"任务 {which.numbers[0]}" if which.numbers else "你没完成的任务"
        raise Refusal(f"这里没有{said}，什么都没有改。" + ctx.hint("可以发「我的任务」看看。"))
    if len(found) > 1:
        shown = found[:_MOST_CHOICES]
        choices = tuple(
            Choice(
                words=(str(t.number), f"任务{t.number}", t.item.content), arguments={"numbers": [t.number]}
            )
            for t in found
        )
        lines = ["是哪个任务？请回复编号：", *(list_line(ctx, task) for task in shown)]
        raise Question("\n".join(lines), "choice", choices=choices)
    if not found[0].item.is_open:
        raise Refusal(f"{say_task(found[0])}已经完成了，什么都没有改。")
    return found[0]


def _owners_meant(ctx: Context, stored: Stored, args: OfWhom) -> list[str]:
    """An owner speaks for themselves. Whoever set it speaks for those whom they name, or for all."""
    task, me = stored.item, ctx.sender.id
    named = people.resolve(ctx, args.whose)
    if me in task.members and set(named) <= {me}:
        named = {me: ctx.sender_name}
    else:
        _require_setter(ctx, stored, "替别人改")
    if idle := {key: name for key, name in named.items() if key not in task.waiting}:
        raise Refusal(
            f"{say_task(stored)}没在等{say_people(ctx, idle)}：{say_standing(stored)}。什么都没有改。"
        )
    return list(named or task.waiting)


def _require_setter(ctx: Context, stored: Stored, deed: str, advice: str = "") -> None:
    if stored.member != ctx.sender and ctx.role < Role.CHAT_ADMIN:
        advice = advice if ctx.sender.id in stored.item.waiting else ""
        raise Refusal(f"{say_task(stored)}只有{stored.member_name}或管理员能{deed}，什么都没有改。{advice}")


def _reported(ctx: Context, task: Task, *, is_asked: bool) -> bool:
    """Reports are on in most chats, so only a member who has lately written one here gets a line unasked."""
    fragments, me = ctx.services.fragments, ctx.sender.id
    if not ctx.services.switches.is_on(ctx.chat, "reports", Default.ON):
        return False
    if not (is_asked or fragments.of_member(ctx.chat, me, ctx.today - _REPORTS_LATELY, ctx.today)):
        return False
    try:
        return bool(fragments.add(ctx.chat, me, ctx.sender_name, [Note(Kind.DONE, task.content, ctx.today)]))
    except TooManyFragments:
        return False
