"""Recording that a thing was done, or that its push was seen."""

from dataclasses import replace
from datetime import timedelta
from typing import Annotated

from function_calls.arguments import PastTime
from function_calls.context import Context
from function_calls.features.reminders.doing.choosing import round_meant, round_of_its_own
from function_calls.features.reminders.doing.cycles import restart
from function_calls.features.reminders.doing.wording import say_answer, say_deed, say_when
from function_calls.features.reminders.handlers.leaving import announce, take_off, without
from function_calls.features.reminders.handlers.selection import Which, matching, may_change, pick
from function_calls.features.reminders.tracked import Tracked
from function_calls.spec import FunctionResult, Functions, Refusal, Source
from function_calls.timed.wording import say_content, say_next, say_turn
from services.reminders import Reminder
from services.reminders.rounds import Answer, Round
from storage.identity import EVERYONE

functions = Functions()

_FRESH = timedelta(hours=2)


class DoneArgs(Which):
    who: Annotated[str, Source.CODE] = ""
    """Whose deed it was, as said."""
    on: Annotated[PastTime | None, Source.CODE] = None
    early: Annotated[bool, Source.CODE] = False
    """It is the next firing, however far off."""
    seen: Annotated[bool, Source.CODE] = False
    """收到 answers a push, and does not say that the thing is done."""


@functions.add(
    description="记下事情做完了，这次不再提醒",
    examples=["完成提醒 3"],
    writes="收到|了|完成",
    for_model=False,
)
def reminder_done(ctx: Context, args: DoneArgs) -> FunctionResult:
    """It ends a one-off, and of a repeat only one firing and its insisting."""
    tracked = Tracked(ctx.services, ctx.message)
    if not (reminders := _meant(ctx, args, tracked)):
        return FunctionResult("好的。", ok=False)
    results = [_answer(ctx, args, tracked, reminder) for reminder in reminders]
    text = "\n".join(dict.fromkeys(result.text for result in results))
    return replace(results[0], text=text, ok=any(result.ok for result in results))


def _meant(ctx: Context, args: DoneArgs, tracked: Tracked) -> list[Reminder]:
    if not (args.ids or args.quoted or args.number is not None):
        return ctx.services.insisting.awaiting(ctx.sender, tracked.at_hand)
    found = matching(ctx, args, tracked.current + tracked.ended if args.ids else tracked.at_hand)
    if args.seen or (waiting := ctx.services.insisting.awaiting(ctx.sender, found)) == found != []:
        return found
    rounds = {r.id: one for r in found if (one := round_meant(ctx, r, args.on, early=args.early))}
    found = [r for r in found if r.id in rounds] or found
    if len(found) > 1 and rounds:
        distance = {key: abs(ctx.now - one.due_at) for key, one in rounds.items()}
        # A morning and an evening reminder with the same words are one habit.
        if len({(r.content, *r.targets) for r in found}) == 1:
            return [min(found, key=lambda r: distance[r.id])]
        fresh = waiting or [r for r in found if rounds[r.id].rang and distance[r.id] < _FRESH]
        found = fresh or found
    return [pick(ctx, Which(ids=args.ids, number=args.number, quoted=args.quoted), found, "算作完成")]


def _answer(ctx: Context, args: DoneArgs, tracked: Tracked, reminder: Reminder) -> FunctionResult:
    echo = reminder
    if reminder.schedule.echo_of and (original := ctx.services.reminders.get(reminder.schedule.echo_of)):
        reminder = original
    if reminder.schedule.from_done and reminder.is_live and not args.seen:
        _end_echoes(ctx, tracked, reminder)
        return restart(ctx, reminder, args.on)
    last_rung = next((one for one in reversed(ctx.services.rounds.of(reminder)) if one.rang), None)
    was_waiting = bool(ctx.services.insisting.awaiting(ctx.sender, [echo]))
    if args.seen or echo is not reminder or (was_waiting and not (args.on or args.early)):
        one = last_rung
    else:
        one = round_meant(ctx, reminder, args.on, early=args.early)
    if one is None and not args.early:
        one = round_of_its_own(ctx, args.on)
    if one is None:
        raise Refusal(f"{say_deed(ctx, reminder)}没有能对上的那一次，没有记。")
    whose = _whose(ctx, args, tracked, reminder, one)
    if earlier := one.answered(whose) if args.seen else one.done(whose):
        if not was_waiting:
            return FunctionResult(
                "好的。" if args.seen else _warning(ctx, reminder, one, earlier[0]), ok=False
            )
    else:
        answer = Answer(whose, ctx.sender.id, ctx.sender_name, ctx.now, is_done=not args.seen)
        ctx.services.rounds.record(reminder, one.due_at, answer)
    # An answer about yesterday, or about the next time, leaves the last push waiting for its own.
    if last_rung is None or one.due_at == last_rung.due_at:
        ctx.services.insisting.answer(ctx.chat.member(whose), echo)
        if not args.seen:
            _end_echoes(ctx, tracked, reminder, whose)
    if args.seen:
        return FunctionResult(
            "好的，这次不再叫你了。" if was_waiting else "好的，记下你收到了。", merge="seen"
        )
    if reminder.schedule.repeat is None:
        return _one_off_done(ctx, reminder, whose, was_waiting=was_waiting)
    return _repeat_done(ctx, reminder, one, whose, was_waiting=was_waiting)


def _whose(ctx: Context, args: DoneArgs, tracked: Tracked, reminder: Reminder, one: Round) -> str:
    if rota := reminder.schedule.rota:
        return one.turn or rota.next
    if args.who and (named := tracked.whose(reminder, args.who)):
        return named
    if reminder.is_aimed_at(ctx.sender):
        return ctx.sender.id
    is_named = args.who or args.number is not None or args.quoted
    if len(reminder.targets) == 1 and (is_named or reminder.creator == ctx.sender):
        return next(iter(reminder.targets))
    name = next(iter(reminder.targets.values()))
    raise Refusal(f"这条不是提醒你的，没有记。替别人记请带上名字，比如：{name}{say_content(reminder)}了")


def _end_echoes(ctx: Context, tracked: Tracked, reminder: Reminder, whose: str = "") -> None:
    """A snooze has nothing left to say once the thing is done."""
    echoes = (r for r in tracked.current if r.schedule.echo_of == reminder.id and r.is_live)
    if theirs := [r for r in echoes if {whose, ctx.sender.id} & set(r.targets)]:
        ctx.services.reminders.cancel(theirs)


def _warning(ctx: Context, reminder: Reminder, one: Round, earlier: Answer) -> str:
    which = f"{say_when(ctx, one.due_at)} 这次" if reminder.schedule.repeat else ""
    text = f"注意：{say_deed(ctx, reminder, earlier.whose)}{which}已经记过了，{say_answer(ctx, earlier)}。"
    if reminder.next_at is None or reminder.next_at <= one.due_at:
        return text
    where = "" if reminder.chat == ctx.chat or reminder.creator == ctx.sender else "到群里"
    return f"{text}\n{_say_next_firing(ctx, reminder, '照常')}\n如果说的是下一次，请{where}说：提前完成提醒 {reminder.number}"


def _one_off_done(ctx: Context, reminder: Reminder, whose: str, *, was_waiting: bool) -> FunctionResult:
    done = f"好的，{say_deed(ctx, reminder, whose)}办完了，"
    if not reminder.is_live:
        return FunctionResult(done + ("这次不再叫你了。" if was_waiting else "记下了。"))
    if may_change(ctx, reminder) and (len(reminder.targets) == 1 or whose not in reminder.targets):
        ctx.services.reminders.cancel([reminder])
        return FunctionResult(done + "不再提醒。")
    if not _may_silence(ctx, reminder, whose) or EVERYONE in reminder.targets:
        return FunctionResult(done + "记下了。到点仍会提醒。")
    take_off(ctx, left := without(ctx, [reminder], whose))
    return announce(ctx, done + ("不再提醒，其他人照旧。" if left[0].targets else "不再提醒。"), left)


def _repeat_done(
    ctx: Context, reminder: Reminder, one: Round, whose: str, *, was_waiting: bool
) -> FunctionResult:
    deed, when = say_deed(ctx, reminder, whose), say_when(ctx, one.due_at)
    lines = [f"好的，记下了：{deed}{when} 这次已完成。" + "这次不再叫你了。" * was_waiting]
    if others := [answer for answer in one.done() if answer.whose != whose]:
        lines.append(f"在这之前，{say_answer(ctx, others[-1])}。")
    if one.due_at != reminder.next_at:
        return FunctionResult("\n".join(filter(None, [*lines, _say_next_firing(ctx, reminder, "照常")])))
    owing = set(reminder.targets) - {whose} - {a.whose for a in others if a.member_id == a.whose}
    if not _may_silence(ctx, reminder, whose) or EVERYONE in owing:
        lines.append("到点仍会提醒。")
    elif owing and not reminder.schedule.rota:
        lines.append(
            "到点只提醒其他人。" if ctx.sender.id in (whose, reminder.creator.id) else "到点仍会提醒。"
        )
    else:
        rest = ctx.services.reminders.do_early(reminder)
        lines.append(f"已跳过这次提醒，{_say_next_firing(ctx, rest) or '之后没有下一次了。'}")
    return FunctionResult("\n".join(lines))


def _may_silence(ctx: Context, reminder: Reminder, whose: str) -> bool:
    return may_change(ctx, reminder) or whose == ctx.sender.id


def _say_next_firing(ctx: Context, reminder: Reminder, how: str = "") -> str:
    at = reminder.next_at
    return f"下一次{how}：{say_next(ctx, at)}{say_turn(ctx, reminder)}" if at else ""
