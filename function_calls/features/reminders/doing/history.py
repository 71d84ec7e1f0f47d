"""Whether a thing was done, and how often. The bot knows only what it was told, so a gap is never 没做."""

from collections import Counter
from datetime import date, timedelta
from itertools import groupby
from typing import Annotated, Literal

from pydantic import Field

from chinese import Instant, say_day
from function_calls.arguments import Days, PastTime, days_of
from function_calls.context import Context
from function_calls.features.reminders.doing.wording import say_answer, say_deed, say_when
from function_calls.features.reminders.tracked import Deed, Tracked
from function_calls.spec import Args, FunctionResult, Functions, Refusal, Source
from function_calls.timed.wording import say_next, say_person, say_turn
from services.reminders import Reminder
from services.reminders.rounds import Round, is_counted
from storage.identity import EVERYONE
from storage.pruning import MARKS_KEPT

functions = Functions()

_MOST_REMINDERS, _MOST_ROUNDS = 5, 8
_NO_RECORD = "没有记录"


class HistoryArgs(Args):
    keyword: str = ""
    who: str = ""
    date: PastTime | None = None
    ids: Annotated[list[int], Source.CODE] = Field([], max_length=500)
    number: Annotated[int | None, Source.CODE] = None
    view: Annotated[Literal["day", "tally", "streak"], Source.CODE] = "day"


@functions.add(description="查提醒的事做了没", examples=["提醒 3 的记录", "这周漏了几次"], verbatim=True)
def reminder_history(ctx: Context, args: HistoryArgs) -> FunctionResult:
    tracked, deed = Tracked(ctx.services, ctx.message), Deed(args.keyword, args.who)
    if args.ids or args.number is not None:
        among = (tracked.current if args.ids else tracked.at_hand) + tracked.ended
        found = [r for r in among if r.id in args.ids or r.number == args.number]
    else:
        current = [r for r in tracked.current if r.schedule.repeat or args.keyword]
        found = tracked.fitting(deed, current) or tracked.fitting(deed, tracked.ended if args.keyword else [])
    if not found:
        raise Refusal("这里没找到这条提醒，所以没有记录。可以先设一个，比如：每天8点提醒奶奶吃药")
    days = _days(ctx, args)
    lines = []
    for reminder in found[:_MOST_REMINDERS]:
        whose = (tracked.whose(reminder, args.who) or "") if args.who else ""
        rounds = [one for one in ctx.services.rounds.of(reminder) if one.turn in ("", whose) or not whose]
        if reminder.schedule.from_done or reminder.schedule.at:
            lines += _last_time(ctx, reminder, rounds, whose)
        elif args.view == "streak":
            lines.append(_streak(ctx, reminder, rounds, whose))
        else:
            is_a_tally = args.view == "tally" or days.first != days.last
            lines += (_tally if is_a_tally else _one_day)(ctx, reminder, rounds, whose, days)
    if len(found) > _MOST_REMINDERS:
        lines.append(f"还有 {len(found) - _MOST_REMINDERS} 条没有列出，可以说是哪件事。")
    if days.first < ctx.today - MARKS_KEPT:
        lines.append(f"记录只保证留 {MARKS_KEPT.days} 天，更早的可能已经删了。")
    if any(_NO_RECORD in line for line in lines):
        lines.append("没有记录，只说明没人告诉我。")
    return FunctionResult("\n".join(lines), foreign=any(reminder.chat.is_group for reminder in found))


def _days(ctx: Context, args: HistoryArgs) -> Days:
    value = args.date.value if args.date else None
    if isinstance(value, Instant) and not value.day_said:
        value = None
    first = ctx.today - timedelta(days=6 * (args.view == "tally"))
    return (value and days_of(value)) or Days(first, ctx.today)


def _day(ctx: Context, one: Round) -> date:
    return one.due_at.astimezone(ctx.zone).date()


def _outcome(ctx: Context, reminder: Reminder, one: Round, whose: str) -> str:
    """Each person's last word, and which of several have none."""
    answers = {a.whose: a for a in sorted(one.answered(whose), key=lambda answer: answer.is_done)}
    said = [
        (f"{say_person(ctx, reminder, key)}的，" if key != a.member_id and len(reminder.people) > 1 else "")
        + say_answer(ctx, a)
        for key, a in list(answers.items())[:_MOST_ROUNDS]
    ]
    if one.turn and not said:
        return f"轮到{say_person(ctx, reminder, one.turn)}，{_NO_RECORD}"
    silent = [say_person(ctx, reminder, key) for key in reminder.targets if key not in (*answers, EVERYONE)]
    if said and silent and not (whose or one.turn):
        said.append(f"{'、'.join(silent)}{_NO_RECORD}")
    return "；".join(said) or _NO_RECORD


def _one_day(ctx: Context, reminder: Reminder, rounds: list[Round], whose: str, days: Days) -> list[str]:
    shown = [one for one in rounds if _day(ctx, one) == days.first]
    if not shown and days.first == ctx.today:
        shown = rounds[-1:]
    lines = [f"{say_when(ctx, one.due_at)} 这次：{_outcome(ctx, reminder, one, whose)}" for one in shown]
    if len(lines) > _MOST_ROUNDS:
        done = sum(bool(one.done(whose)) for one in shown)
        lines = [f"这天完成 {done} 次，最近的几次是：", *lines[-_MOST_ROUNDS:]]
    if not shown or _day(ctx, shown[-1]) < days.first:
        lines.insert(0, f"{say_day(days.first, ctx.today)}{_NO_RECORD}")
    if days.first == ctx.today:
        earlier = [answer for one in rounds for answer in one.done(whose)]
        if earlier and not any(one.done(whose) for one in shown):
            lines.append(f"上一次：{say_answer(ctx, earlier[-1])}")
        lines += _say_next_firing(ctx, reminder)
    return [say_deed(ctx, reminder, whose), *lines]


def _last_time(ctx: Context, reminder: Reminder, rounds: list[Round], whose: str) -> list[str]:
    deed = say_deed(ctx, reminder, whose)
    if reminder.schedule.at:
        return [
            f"{deed}：{_outcome(ctx, reminder, rounds[-1], whose) if rounds else _NO_RECORD}",
            *_say_next_firing(ctx, reminder),
        ]
    if not (done := [one for one in rounds if one.done()]):
        return [f"{deed}：{_NO_RECORD}", *_say_next_firing(ctx, reminder)]
    day = _day(ctx, done[-1])
    ago = f"，{(ctx.today - day).days} 天前" if day < ctx.today else ""
    said = say_answer(ctx, done[-1].done()[0])
    return [f"{deed}上一次是{say_day(day, ctx.today)}{ago}。{said}", *_say_next_firing(ctx, reminder)]


def _say_next_firing(ctx: Context, reminder: Reminder) -> list[str]:
    at = reminder.next_at
    return [f"下一次提醒：{say_next(ctx, at)}{say_turn(ctx, reminder)}"] if at else []


def _tally(ctx: Context, reminder: Reminder, rounds: list[Round], whose: str, days: Days) -> list[str]:
    rounds = [one for one in rounds if days.first <= _day(ctx, one) <= days.last]
    head = f"{say_deed(ctx, reminder, whose)}{Days(days.first, max(days.first, min(days.last, ctx.today))).describe(ctx.today)}"
    done = sum(bool(one.done(whose)) for one in rounds)
    if not is_counted(reminder):
        return [f"{head}：完成 {done} 次。它响得太密，不统计漏了几次。"]
    if not rounds:
        return [f"{head}：{_NO_RECORD}", *_say_next_firing(ctx, reminder)]
    gaps = [one for one in rounds if not one.answered(whose)]
    seen = len(rounds) - done - len(gaps)
    counts = [f"共 {len(rounds)} 次", f"完成 {done} 次", *[f"只回了收到 {seen} 次"] * bool(seen)]
    lines = [f"{head}：{'，'.join(counts)}，{f'{len(gaps)} 次{_NO_RECORD}' if gaps else '一次没漏'}"]
    if gaps:
        moments = "、".join(say_when(ctx, one.due_at) for one in gaps[-_MOST_ROUNDS:])
        lines.append(f"{_NO_RECORD}的：{'……' * (len(gaps) > _MOST_ROUNDS)}{moments}")
    if not whose and (len(reminder.people) > 1 or EVERYONE in reminder.targets):
        names = {a.whose: reminder.people.get(a.whose, a.member_name) for one in rounds for a in one.done()}
        each = Counter(answer.whose for one in rounds for answer in one.done()).most_common()
        lines += ["各人完成：" + "、".join(f"{names[key]} {count} 次" for key, count in each)] * bool(each)
    return lines


def _streak(ctx: Context, reminder: Reminder, rounds: list[Round], whose: str) -> str:
    """A daily repeat counts the days on which every firing was answered. The latest may yet be."""
    repeat, deed = reminder.schedule.repeat, say_deed(ctx, reminder, whose)
    assert repeat is not None
    if not is_counted(reminder):
        return f"{deed}响得太密，不统计连续天数。"
    if rounds and not rounds[-1].answered(whose) and _day(ctx, rounds[-1]) == ctx.today:
        rounds = rounds[:-1]
    is_daily = (repeat.unit, repeat.every) == ("day", 1) and not (whose and reminder.schedule.rota)
    steps = groupby(rounds, key=lambda one: _day(ctx, one) if is_daily else one.due_at)
    kept = [all(one.answered(whose) for one in step) for _, step in steps]
    runs = [len(list(run)) for is_kept, run in groupby(kept) if is_kept]
    if not runs:
        return f"{deed}还{_NO_RECORD}。"
    current, unit = runs[-1] * kept[-1], "天" if is_daily else "次"
    at_least = "至少" * (all(kept) and _day(ctx, rounds[0]) <= ctx.today - MARKS_KEPT)
    return f"{deed}已{at_least}连续 {current} {unit}有记录，最长连续 {max(runs)} {unit}。"
