"""Setting, listing, changing and stopping recurring entries, and booking them when their schedule calls."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from typing import Annotated, Literal

from pydantic import Field

from chinese import fold, say_date
from function_calls.arguments import FutureTime
from function_calls.context import Context
from function_calls.features.ledger.handlers.kinds import TypeWord, meaning
from function_calls.features.ledger.handlers.parties import LONGEST_NAME, name_in
from function_calls.features.ledger.handlers.values import Fen
from function_calls.features.ledger.handlers.wording import money
from function_calls.features.ledger.recurring.plans import (
    TOPIC,
    Plan,
    book_due,
    list_line,
    plans_in,
    running,
    say_next,
    say_terms,
)
from function_calls.features.ledger.recurring.schedules import covered_through, repeat_of, started
from function_calls.gate import invoke
from function_calls.spec import Args, Choice, FunctionResult, Functions, Question, Refusal, Source, call
from services.access import Role
from services.ledger.book import Selection
from services.ledger.model import EntryType, Kind, yuan
from services.ledger.recurring import Recurring
from services.reminders import Draft, Schedule, State
from storage.outbox import Letter
from storage.tables.queues import Priority

functions = Functions.sharing(for_model=False)

MOST_PLANS = 30
"""For each member in each chat."""
AMOUNT_ASKED, PURPOSE_ASKED = "recurring amount", "recurring purpose"
"""What its own questions expect."""
_EXAMPLE = "每月5号自动记房租2800"
_SMALL_STEP = timedelta(minutes=5)


class RecurArgs(Args):
    amount: Fen | None = None
    summary: str = Field("", title="用途", max_length=60)
    type: TypeWord = "expense"
    claim: bool = False
    party: str | None = Field(None, title="名字", max_length=LONGEST_NAME)
    time_spec: FutureTime | None = None


class Which(Args):
    number: int | None = Field(None, title="编号", ge=1, le=10**9)
    name: str = Field("", title="名称", max_length=60)


class ChangeArgs(Which):
    amount: Fen | None = None
    time_spec: FutureTime | None = None
    meant: Annotated[Literal["plan", "entry", "either"], Source.CODE] = "plan"
    """房租改成3000 may be about the entry that is booked already."""


@functions.add(
    description="按期自动记一笔账",
    examples=[_EXAMPLE],
    writes="记|入账|固定|定期",
    shown_by="ledger_recur_list",
)
def ledger_recur(ctx: Context, args: RecurArgs) -> FunctionResult:
    type, kind = meaning(args.type, args.claim)
    if kind not in (None, Kind.CLAIM, Kind.TRANSFER):
        raise Refusal("自动记账只记支出、收入和转账，这条没有设。借还款和退款请发生时再记。")
    if not args.amount:
        raise Question(
            f"{f'「{args.summary}」' if args.summary else ''}每次记多少元？", AMOUNT_ASKED, "amount"
        )
    if not args.summary:
        raise Question("这笔记成什么？比如：房租", PURPOSE_ASKED, "summary")
    schedule = Schedule(repeat=repeat_of(ctx, args.time_spec))
    draft, through = started(
        ctx,
        Draft(
            chat=ctx.chat,
            creator=ctx.sender,
            creator_name=ctx.sender_name,
            content=f"自动记账 {args.summary}",
            schedule=schedule,
            zone=ctx.zone,
            call={"name": ledger_recur_book.__name__},
        ),
    )
    stored = ctx.services.reminders.add(draft, ctx.now, listed=False)
    others = running(ctx.services, ctx.message)
    if sum(other.record.member == ctx.sender for other in others) >= MOST_PLANS:
        raise Refusal(f"每人在一个账本里最多 {MOST_PLANS} 条自动记账，这条没有设。请先停掉一些。")
    payer = name_in(args.party) if type is EntryType.EXPENSE else None
    terms = Recurring(
        summary=args.summary,
        fen=args.amount,
        type=type,
        kind=kind,
        party=payer,
        schedule_id=stored.id,
        through=through,
    )
    plan = Plan(ctx.records(Recurring).add(terms), stored)
    namesakes = [other for other in others if fold(other.terms.summary) == fold(terms.summary)]
    for other in namesakes:
        if other.record.member == ctx.sender and say_terms(other) == say_terms(plan):
            raise Refusal(f"已经有这条自动记账了，没有重复设：\n{list_line(ctx, other)}")
    ctx.open_topic(TOPIC, {"numbers": [plan.number]})
    lines = [f"已设自动记账 {plan.number}：{say_terms(plan)}", say_next(ctx, plan, "第一次")]
    lines += [f"注意，这条也还在记：{list_line(ctx, other)}" for other in namesakes]
    return FunctionResult.reply("\n".join([*lines, ctx.hint(f"回复「停止自动记账 {plan.number}」可停掉")]))


@functions.add(description="看有哪些自动记账", examples=["我有哪些自动记账"], verbatim=True)
def ledger_recur_list(ctx: Context, args: Args) -> FunctionResult:
    if not (plans := running(ctx.services, ctx.message)):
        return FunctionResult.reply(f"这里没有自动记账。可以说「{_EXAMPLE}」。")
    ctx.open_topic(TOPIC, {"numbers": [plan.number for plan in plans]})
    lines = [f"自动记账（{len(plans)} 条）：", *(list_line(ctx, plan) for plan in plans)]
    return FunctionResult("\n".join(lines), foreign=ctx.chat.is_group)


@functions.add(
    description="改自动记账的金额或日子",
    examples=["房租的自动记账改成3000"],
    writes="改|换|调|涨|降|挪|按",
    shown_by="ledger_recur_list",
)
def ledger_recur_change(ctx: Context, args: ChangeArgs) -> FunctionResult:
    if args.amount and args.meant != "plan" and (result := _of_the_entry(ctx, args, args.amount)):
        return result
    plan = _pick(ctx, args)
    if not (args.amount or args.time_spec):
        name = f"自动记账{plan.number}"
        raise Refusal(f"要改成什么？可以说「{name}改成3000」或「{name}改到每月8号」。")
    # What fell due before the change is booked on the old terms.
    before, lines = book_due(ctx, plan)
    terms, schedule = before.terms.model_copy(update={"fen": args.amount or plan.terms.fen}), plan.schedule
    if args.time_spec:
        repeat = repeat_of(ctx, args.time_spec, plan.repeat)
        draft = replace(schedule, schedule=Schedule(repeat=repeat))
        moved, through = started(ctx, draft, covered_through(ctx, before, repeat))
        since = datetime.combine(through, time.max, schedule.zone)
        schedule = ctx.services.reminders.reschedule(schedule, moved.schedule, schedule.zone, since)
        terms = terms.model_copy(update={"through": through})
    plan = Plan(ctx.records(Recurring).replace(plan.number, terms), schedule)
    if say_terms(plan) == say_terms(before):
        raise Refusal(f"自动记账 {plan.number} 本来就是 {say_terms(plan)}，没有改动。")
    ctx.open_topic(TOPIC, {"numbers": [plan.number]})
    lines += [
        f"已把自动记账 {plan.number} 改为：{say_terms(plan)}",
        f"{say_next(ctx, plan)}，已经记下的账不变",
    ]
    return FunctionResult.reply("\n".join(lines))


def _of_the_entry(ctx: Context, args: ChangeArgs, fen: int) -> FunctionResult | None:
    """The correction of the latest entry of that name, once the member has chosen it. None for the plan."""
    selection = Selection(ctx.chat, keyword=args.name, member_id=ctx.sender.id)
    if not (entries := ctx.services.ledger.books.latest(selection, 1)):
        return None
    [entry] = entries
    if args.meant == "entry":
        return invoke(ctx, call("ledger_update", number=entry.number, amount=str(yuan(fen))))
    lines = (
        f"要把哪个改成 {money(fen)}？请回复编号：",
        f"1 以后自动记的「{args.name}」",
        f"2 已经记下的那笔（{say_date(entry.day, ctx.today)} {entry.summary} {money(abs(entry.fen))}）",
    )
    choices = (
        Choice(words=("1", "前者", "以后", "以后的", "自动记账", "自动的"), arguments={"meant": "plan"}),
        Choice(words=("2", "后者", "那笔", "这笔", "已经记的", "记下的"), arguments={"meant": "entry"}),
    )
    raise Question("\n".join(lines), "choice", choices=choices)


@functions.add(
    description="停止自动记账",
    examples=["停止房租的自动记账"],
    writes="停|取消|删|关|不|别|撤|去掉|结束|终止|移除",
    shown_by="ledger_recur_list",
)
def ledger_recur_stop(ctx: Context, args: Which) -> FunctionResult:
    plan, lines = book_due(ctx, _pick(ctx, args))
    ctx.services.reminders.cancel([plan.schedule])
    ctx.records(Recurring).remove(plan.number)
    ctx.open_topic(TOPIC, {"numbers": []})
    lines += [
        f"已停止自动记账 {plan.number}：{say_terms(plan)}",
        "已经记下的账不变。" + ctx.hint("回复「撤销」可恢复"),
    ]
    return FunctionResult.reply("\n".join(lines))


def _pick(ctx: Context, which: Which) -> Plan:
    plans = found = running(ctx.services, ctx.message)
    if which.number:
        found = [plan for plan in plans if plan.number == which.number]
    elif name := fold(which.name):
        exact = [plan for plan in plans if fold(plan.terms.summary) == name]
        found = exact or [plan for plan in plans if name in fold(plan.terms.summary)]
    if not found:
        said = (
            f"自动记账 {which.number}"
            if which.number
            else f"「{which.name}」的自动记账"
            if which.name
            else "自动记账"
        )
        others = ["现在有：", *(list_line(ctx, plan) for plan in plans)] if plans else []
        raise Refusal("\n".join([f"这里没有{said}，什么都没有改。", *others]))
    found = [plan for plan in found if plan.record.member == ctx.sender] or found
    if len(found) > 1:
        choices = (
            Choice(words=(str(p.number), p.terms.summary), arguments={"number": p.number}) for p in found
        )
        lines = ["是哪一条？请回复编号：", *(list_line(ctx, plan) for plan in found)]
        raise Question("\n".join(lines), "choice", choices=tuple(choices))
    [plan] = found
    if plan.record.member != ctx.sender and ctx.role < Role.CHAT_ADMIN:
        raise Refusal(f"自动记账 {plan.number} 是{plan.record.member_name}设的，只有本人或管理员能改动。")
    return plan


@functions.add(description="记下到期的自动记账", examples=[], writes="记", no_undo="请删除那笔账。")
def ledger_recur_book(ctx: Context, args: Args) -> FunctionResult:
    """Only its schedule calls it. However often that happens, each date is booked once."""
    if ctx.schedule_id is None:
        raise Refusal("自动记账到日子会自己记。")
    services = ctx.services
    with services.database.transaction():
        # The job may have waited through an outage, or been queued by a clock that has been put back since.
        if not timedelta() < ctx.now - (now := services.clock()) < _SMALL_STEP:
            ctx = replace(ctx, now=now.astimezone(ctx.zone))
        for plan in plans_in(services, ctx.message):
            if plan.schedule.id == ctx.schedule_id and plan.schedule.state in (State.ACTIVE, State.DONE):
                _announce(ctx, *book_due(ctx, plan))
    return FunctionResult.reply("")


def _announce(ctx: Context, plan: Plan, lines: list[str]) -> None:
    """Apart from the schedule, whose next firing would withdraw a push that is still unsent."""
    if lines:
        lines = [*lines, say_next(ctx, plan)]
    elif plan.terms.through > ctx.today:
        through = say_date(plan.terms.through, ctx.today)
        lines = [
            f"自动记账「{plan.terms.summary}」这次没有记：服务器的时间变动过，{through}及以前的已经处理过了。请核对账目。"
        ]
    if lines:
        at_list, addressee = (ctx.sender.id, ctx.sender_name) if ctx.chat.is_group else ("", "")
        letter = Letter(ctx.chat, "\n".join(lines), at_list, addressee, merge=TOPIC, priority=Priority.PUSH)
        ctx.services.outbox.put(letter)
