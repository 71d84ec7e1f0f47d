"""Whose turn it is, and changing a turn. Each change holds once, and then the usual order returns."""

from datetime import date, datetime, timedelta
from itertools import chain, islice, takewhile
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from function_calls.arguments import Days, FutureTime, Names, days_of
from function_calls.context import Context
from function_calls.features.reminders.doing.wording import say_answer, say_when
from function_calls.features.reminders.handlers.selection import Which, may_change, pick
from function_calls.features.reminders.rotas.seating import EXAMPLE, MAX_SEATS
from function_calls.features.reminders.tracked import Deed, Tracked
from function_calls.spec import Args, FunctionResult, Functions, Refusal, Source
from function_calls.timed.wording import say_content, say_person
from services.reminders import REMINDER_TOPIC, Reminder, State
from services.reminders.turns import coming

functions = Functions.sharing(for_model=False)

MOST_AHEAD = 3 * MAX_SEATS
"""Turns. One further off cannot be changed yet."""
_MOST_LINES = 8
_STILL_OPEN = timedelta(hours=2)


class Turn(NamedTuple):
    at: datetime
    key: str
    note: str = ""


class TurnsArgs(Args):
    keyword: str = ""
    who: str = ""
    date: FutureTime | None = None
    ids: Annotated[list[int], Source.CODE] = []


class SwapArgs(Args):
    action: Literal["swap", "cover", "skip"] = "swap"
    who: Names = Field([], max_length=2, title="名字")
    """Two who swap; the one who covers, and for whom; or the one who is skipped."""
    date: FutureTime | None = None
    ids: Annotated[list[int], Source.CODE] = []


def rotas(tracked: Tracked) -> list[Reminder]:
    return [reminder for reminder in tracked.current if reminder.schedule.rota]


@functions.add(description="查看轮到谁", examples=["今天轮到谁"])
def reminder_turns(ctx: Context, args: TurnsArgs) -> FunctionResult:
    tracked = Tracked(ctx.services, ctx.message)
    found = [r for r in rotas(tracked) if r.id in args.ids] or tracked.fitting(
        Deed(args.keyword), rotas(tracked)
    )
    if not found:
        raise Refusal(f"这里还没有这样的轮流提醒。可以设一个，{EXAMPLE}")
    days = days_of(args.date.value) if args.date else None
    if days:
        found = [r for r in found if _within(ctx, r, days)] or found
    lines = [
        line
        for reminder in found[:_MOST_LINES]
        for line in _answer(ctx, reminder, days, tracked.whose(reminder, args.who) if args.who else None)
    ]
    if len(found) == 1:
        ctx.open_topic(REMINDER_TOPIC, {"ids": [found[0].id]})
    return FunctionResult("\n".join(lines), foreign=any(reminder.chat.is_group for reminder in found))


def _answer(ctx: Context, reminder: Reminder, days: Days | None, whose: str | None) -> list[str]:
    past, name = _past(ctx, reminder), f"「{say_content(reminder)}」"
    ahead = (Turn(*turn) for turn in coming(ctx.services.timetable, reminder))
    if days is None:
        turns = [turn for turn in past if _day(ctx, turn) >= ctx.today][-1:]
        turns += islice(ahead, MOST_AHEAD)
        turns = (
            [turn for turn in turns if turn.key == whose][:2] if whose else turns[: len(reminder.people) + 1]
        )
    else:
        turns = _within(ctx, reminder, days)
    lines = [_line(ctx, reminder, turn) for turn in turns[: MAX_SEATS + 1]]
    if days and not turns:
        around = [turn for turn in past if _day(ctx, turn) < days.first][-1:]
        around += (Turn(*turn) for turn in islice(coming(ctx.services.timetable, reminder), 1))
        lines = [f"{days.describe(ctx.today)}没有排，最近的是：", *(_line(ctx, reminder, t) for t in around)]
    if reminder.state in (State.PAUSED, State.SUSPENDED) and reminder.schedule.rota:
        lines.append(f"已暂停，恢复后先轮到{say_person(ctx, reminder, reminder.schedule.rota.next)}")
    lines = (lines or ["之后没有排了"]) + _say_leavers(ctx, reminder)
    return [name + lines[0]] if len(lines) == 1 else [name, *lines]


def _say_leavers(ctx: Context, reminder: Reminder) -> list[str]:
    """A platform's list of members may be incomplete, so nobody loses their turns by it alone."""
    roster = ctx.services.directory.roster(reminder.chat)
    gone = [name for key, name in reminder.targets.items() if roster and key not in roster.names]
    how = f"{reminder.creator_name}可以说「{reminder.content}不用提醒{''.join(gone[:1])}了」"
    return [f"{'、'.join(gone)}好像不在群里了，还排着班。{how}"] if gone else []


def _within(ctx: Context, reminder: Reminder, days: Days) -> list[Turn]:
    turns = chain(_past(ctx, reminder), (Turn(*turn) for turn in coming(ctx.services.timetable, reminder)))
    until = takewhile(lambda turn: _day(ctx, turn) <= days.last, turns)
    return list(islice((turn for turn in until if _day(ctx, turn) >= days.first), MAX_SEATS + 1))


def _past(ctx: Context, reminder: Reminder) -> list[Turn]:
    return [
        Turn(one.due_at, one.turn, "".join(f"（{say_answer(ctx, answer)}）" for answer in one.done()[:1]))
        for one in ctx.services.rounds.of(reminder)
        if one.turn
    ]


def _day(ctx: Context, turn: Turn) -> date:
    return turn.at.astimezone(ctx.zone).date()


def _line(ctx: Context, reminder: Reminder, turn: Turn) -> str:
    return f"{say_when(ctx, turn.at)} 轮到{_name(ctx, reminder, turn.key)}{turn.note}"


def _name(ctx: Context, reminder: Reminder, key: str) -> str:
    """A whole group reads a rota, so there it says nobody is 你."""
    return reminder.people.get(key, "已退出的人") if ctx.chat.is_group else say_person(ctx, reminder, key)


@functions.add(
    description="换班、替班或跳过一个人",
    examples=["我和@李四 换班", "这轮跳过@李四"],
    writes="换|调|替|代|顶|跳过|轮空|下一[个位]|顺延",
)
def reminder_swap(ctx: Context, args: SwapArgs) -> FunctionResult:
    tracked = Tracked(ctx.services, ctx.message)
    meant = [r for r in rotas(tracked) if r.id in args.ids or not args.ids]
    if not meant:
        raise Refusal(f"这里还没有轮流的提醒。可以设一个，{EXAMPLE}")
    if not (found := [r for r in meant if r in tracked.at_hand]):
        raise Refusal("群里的班请到群里换，好让大家都知道。这次没有改。")
    theirs = [r for r in found if all(tracked.whose(r, name) for name in args.who)] or found
    reminder = pick(ctx, Which(ids=[r.id for r in theirs]), theirs, "改")
    rota, name = reminder.schedule.rota, f"「{say_content(reminder)}」"
    assert rota is not None
    if not (may_change(ctx, reminder) or ctx.sender.id in rota.order):
        raise Refusal(f"只有参加轮流的人、设的人或管理员能改{name}的顺序。")
    if reminder.next_at is None:
        raise Refusal(f"{name}现在不会响，没有改。")
    keys = [tracked.whose(reminder, who) or "" for who in args.who]
    if strangers := [who for who, key in zip(args.who, keys, strict=True) if key not in rota.order]:
        raise Refusal(f"{strangers[0].removeprefix('@')}不在{name}的轮流名单里，没有改。")
    days = days_of(args.date.value) if args.date else None
    rung = _open_turn(ctx, reminder, days)
    turns = [*rung, *(Turn(*turn) for turn in islice(coming(ctx.services.timetable, reminder), MOST_AHEAD))]
    before = [*(turn.key for turn in rung), *rota.first(MOST_AHEAD + 1)]
    after, changed = _rearranged(ctx, args, keys, turns, before, days)
    rota = rota.replacing(MOST_AHEAD + 1, after[len(rung) :])
    if rung and after[0] != before[0]:
        ctx.services.rounds.hand_over(reminder, rung[0].at, after[0])
        ctx.services.insisting.answer(ctx.chat.member(before[0]), reminder)
    ctx.services.reminders.revise(reminder.with_rota(rota))
    ctx.open_topic(REMINDER_TOPIC, {"ids": [reminder.id]})
    shown = [Turn(turns[at].at, after[at]) for at in changed if at < len(turns)]
    lines = [f"好的，{name}改为：", *(_line(ctx, reminder, turn) for turn in shown)]
    lines.append("只改这一次，之后往下轮。" if args.action == "skip" else "只改这一次，其余照旧。")
    told = [ctx.sender.id, *(after[at] for at in changed if after[at] in reminder.targets)]
    return FunctionResult("\n".join(lines), at_list=",".join(dict.fromkeys(told)))


def _open_turn(ctx: Context, reminder: Reminder, days: Days | None) -> list[Turn]:
    """One that has rung and is not done can still change hands, for a while or if its day is named."""
    return [
        turn
        for turn in _past(ctx, reminder)[-1:]
        if not turn.note and turn.key in reminder.people
        if (days.first <= _day(ctx, turn) <= days.last if days else ctx.now - turn.at < _STILL_OPEN)
    ]


def _rearranged(
    ctx: Context, args: SwapArgs, keys: list[str], turns: list[Turn], order: list[str], days: Days | None
) -> tuple[list[str], list[int]]:
    """The turns as they will be, and the places of those that change."""
    order = list(order)
    places = [at for at, turn in enumerate(turns) if not days or days.first <= _day(ctx, turn) <= days.last]
    if args.action == "swap" and len(keys) == 1:
        keys = [ctx.sender.id, *keys]
    if args.action != "skip" and (not keys or len(set(keys)) < len(keys)):
        raise Refusal("请说是谁和谁换，比如：我和@李四 换一下")
    givers = keys[1:] if args.action == "cover" else keys
    first = next((at for at in places if not givers or order[at] in givers), None)
    if first is None or (args.action == "cover" and order[first] == keys[0]):
        raise Refusal(
            f"{days.describe(ctx.today) if days else '接下来'}没有能这样改的班，没有改。可以先问：轮到谁了"
        )
    if args.action == "skip":
        del order[first]
        return order, [first]
    if args.action == "cover":
        order[first] = keys[0]
        return order, [first]
    [other] = set(keys) - {order[first]}
    theirs = [at for at in range(len(turns)) if order[at] == other]
    if not theirs:
        raise Refusal("对方之后没有班可以换，没有改。")
    second = next((at for at in theirs if at > first), theirs[-1])
    order[first], order[second] = order[second], order[first]
    return order, sorted([first, second])
