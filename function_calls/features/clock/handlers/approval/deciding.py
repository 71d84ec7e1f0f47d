"""Switching approval on, and listing, deciding and withdrawing what waits."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from chinese import fold, parse_time
from function_calls import people
from function_calls.arguments import FutureTime, Names, When, days_of
from function_calls.context import Context
from function_calls.features.clock.handlers.approval import claims
from function_calls.features.clock.handlers.approval.asking import settle, withdraw
from function_calls.features.clock.handlers.approval.requests import (
    NO_ADMIN,
    Stored,
    approvers,
    invite,
    is_approval_on,
    requests_of,
    waiting,
)
from function_calls.features.clock.handlers.approval.wording import (
    mentioning,
    say_how_to_decide,
    say_request,
    say_requests,
)
from function_calls.features.clock.handlers.common import end_topic, reader
from function_calls.features.clock.handlers.wording import clauses
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.access import Role
from services.attendance.approvals import Approval, Matter
from storage.identity import EVERYONE

functions = Functions.sharing(for_model=False, scope="group")

MOST_AT_ONCE = 50
_OUTCOMES = {"waiting": "还在等批准", "approved": "已批准", "rejected": "已驳回", "withdrawn": "已撤回"}
_RESULTS_SHOWN = 3


class SwitchArgs(Args):
    on: bool = True


@functions.add(
    description="请假、补卡和加班要不要审批",
    examples=["开启请假审批", "关闭请假审批"],
    writes="审批|批准",
    role=Role.CHAT_ADMIN,
)
def clock_approval_switch(ctx: Context, args: SwitchArgs) -> FunctionResult:
    ctx.services.preferences.update(ctx.chat, Approval, on=args.on)
    if args.on:
        return FunctionResult.reply(
            "已开启审批：请假、外勤、出差、补卡和加班，管理员批准后才生效。管理员自己的不用批。"
        )
    hint = ctx.hint("，说「待审批」可以看")
    left = f"\n之前的 {count} 条申请还在等{hint}。" if (count := len(waiting(ctx))) else ""
    return FunctionResult.reply(f"已关闭审批。设了上下班时间或班次的，事后补的假仍然要批。{left}")


class PickArgs(Args):
    """A request must fit all that is given."""

    numbers: list[int] = Field([], max_length=MOST_AT_ONCE, title="编号")
    who: Names = Field([], max_length=MOST_AT_ONCE, title="人数")
    matter: Matter | None = Field(None, title="类型")
    date: FutureTime | None = None
    or_day: bool = False
    """13号那个假 is the leave on the 13th, if no request has that number."""
    all: bool = False
    """Without it, words that fit several of a member's requests pick none."""
    among: list[int] = Field([], max_length=MOST_AT_ONCE, title="编号")
    """The requests in a quoted message."""
    but_numbers: list[int] = Field([], max_length=MOST_AT_ONCE, title="编号")
    but_who: Names = Field([], max_length=MOST_AT_ONCE, title="人数")


class DecideArgs(PickArgs):
    reason: str = Field("", max_length=100, title="理由")


@functions.add(
    description="批准申请",
    examples=["批准3", "批准@李四", "全部批准"],
    writes="批|准|同意|过",
    role=Role.CHAT_ADMIN,
)
def clock_approve(ctx: Context, args: DecideArgs) -> FunctionResult:
    """One that no longer passes its checks goes on waiting, and does not hold up the others."""
    lines, told = [], []
    for request in _picked(ctx, args, "批准"):
        member, claim = (request.member.id, request.member_name), request.item.claim
        try:
            claims.check(ctx, request.member.id, claim)
        except Refusal as refusal:
            lines.append(
                f"没有批准{say_request(request, ctx.today)}。{refusal}"
                + ctx.hint(f"可以说「驳回{request.number}」")
            )
            continue
        replaced = claims.store(ctx, member, claim, by=member)
        settle(ctx, request, "approved", args.reason)
        lines.append(clauses([f"已批准{say_request(request, ctx.today)}", replaced]))
        told.append(request.member.id)
    if not told:
        raise Refusal("\n".join(lines))
    return _result(ctx, [*lines, args.reason and f"{ctx.sender_name}说：{args.reason}"], told)


@functions.add(
    description="驳回申请", examples=["驳回3 那天人手不够"], writes="[驳拒不否退]|打回", role=Role.CHAT_ADMIN
)
def clock_reject(ctx: Context, args: DecideArgs) -> FunctionResult:
    requests = _picked(ctx, args, "驳回")
    for request in requests:
        settle(ctx, request, "rejected", args.reason)
    lines = [f"已驳回{say_request(request, ctx.today)}" for request in requests]
    return _result(ctx, [*lines, args.reason and f"理由：{args.reason}"], [one.member.id for one in requests])


@functions.add(description="撤回自己还没批的申请", examples=["撤回申请"], writes="撤|取消|删|不|收回|作废")
def clock_request_withdraw(ctx: Context, args: PickArgs) -> FunctionResult:
    lines = withdraw(ctx, _picked(ctx, args, "撤回申请", ctx.sender.id))
    end_topic(ctx)
    return FunctionResult.reply("\n".join(lines))


class ListArgs(Args):
    who: Names = Field([], max_length=MOST_AT_ONCE, title="人数")


@functions.add(description="等着批的申请", examples=["待审批", "我的申请"])
def clock_requests(ctx: Context, args: ListArgs) -> FunctionResult:
    """For a member who is named, the latest results too. On a schedule it is silent if nothing waits."""
    whose, admins = _members(ctx, args.who), approvers(ctx)
    requests = [_as_shown(ctx, one) for one in requests_of(ctx).all() if not whose or one.member.id in whose]
    pending = [one for one in requests if one.item.state == "waiting"]
    if not pending and ctx.schedule_id is not None:
        return FunctionResult("")
    lines = ["没有在等批准的申请。" + ("" if is_approval_on(ctx) else "这里没有开启请假审批。")]
    if pending:
        how = say_how_to_decide(pending) if admins else NO_ADMIN
        lines = [f"{len(pending)} 条在等批准，还没有生效：", *say_requests(pending, ctx.today), how]
        if ctx.sender.id in admins:
            invite(ctx, [ctx.sender.id])
    settled = [one for one in requests if whose and one.item.state != "waiting"]
    lines += [_say_outcome(ctx, one) for one in settled[-_RESULTS_SHOWN:]]
    return FunctionResult("\n".join(lines), foreign=True)


def _as_shown(ctx: Context, request: Stored) -> Stored:
    """Why another member is away is for admins."""
    claim = request.item.claim
    if reader(ctx) in (None, request.member.id) or claim.matter != "leave" or ctx.schedule_id is not None:
        return request
    bare = claim.model_copy(update={"kind": "", "note": ""})
    return replace(request, item=request.item.model_copy(update={"claim": bare, "reason": ""}))


def _result(ctx: Context, lines: Sequence[str], told: Sequence[str]) -> FunctionResult:
    end_topic(ctx)
    return FunctionResult("\n".join(filter(None, lines)), at_list=mentioning(told), foreign=True)


def _say_outcome(ctx: Context, request: Stored) -> str:
    item = request.item
    outcome = f"{''.join(item.members.values())}{_OUTCOMES[item.state]}"
    return f"{say_request(request, ctx.today)}。{clauses([outcome, item.reason])}"


def _members(ctx: Context, names: Sequence[str]) -> set[str]:
    """Someone who has left the group is still known by the name on their request."""
    askers: dict[str, set[str]] = {}
    for request in requests_of(ctx).all():
        askers.setdefault(fold(request.member_name), set()).add(request.member.id)
    found: set[str] = set()
    for name in names:
        known = askers.get(fold(name), set())
        found |= known if len(known) == 1 else people.resolve(ctx, [name]).keys()
    return found - {EVERYONE}


def _picked(ctx: Context, args: PickArgs, verb: str, owner: str | None = None) -> list[Stored]:
    ctx.services.directory.roster(ctx.chat)  # Names are looked up below, when the platform cannot be asked.
    whose, pending = _members(ctx, args.who), waiting(ctx, owner)
    numbers = args.numbers or (args.among if len(args.among) == 1 else [])
    if args.or_day and numbers and requests_of(ctx).get(numbers[0]) is None:
        on_that_day = [one for one in pending if any(day.day == numbers[0] for day in one.item.claim.days)]
        pending, numbers = (on_that_day, []) if on_that_day else (pending, numbers)
    for number in numbers:
        if (request := requests_of(ctx).get(number)) is None:
            raise Refusal(f"没有申请 {number}，什么都没有改。" + ctx.hint("说「待审批」可以看编号。"))
        if request.item.state != "waiting":
            raise Refusal(f"{_say_outcome(ctx, request)}。这次什么都没有改。")
        if owner not in (None, request.member.id):
            raise Refusal(f"申请 {number} 是{request.member_name}的，只有本人能撤回。")
    if not pending:
        raise Refusal(f"{'你' if owner else ''}没有在等批准的申请。")
    wanted, left_out = numbers or args.among, _members(ctx, args.but_who)
    fitting = [
        one
        for one in pending
        if (not wanted or one.number in wanted)
        and (not whose or one.member.id in whose)
        and not (one.number in args.but_numbers or one.member.id in left_out)
        and args.matter in (None, one.item.claim.matter)
        and (args.date is None or _is_on(ctx, one, args.date))
    ]
    askers = {one.member.id for one in fitting}
    if not fitting or whose - askers or len(fitting) < len(set(numbers)):
        raise Refusal(
            "\n".join(["和在等的申请对不上，什么都没有改。在等的是：", *say_requests(pending, ctx.today)])
        )
    if not (args.all or numbers) and len(fitting) > max(len(whose), 1):
        example = f"请带上编号，比如「{verb}{fitting[0].number}」"
        raise Refusal("\n".join(["是哪一条？", *say_requests(fitting, ctx.today), example]))
    if len(fitting) > MOST_AT_ONCE:
        raise Refusal(f"一次最多办 {MOST_AT_ONCE} 条，现在有 {len(fitting)} 条。请按人或按编号分开说。")
    return fitting


def _is_on(ctx: Context, request: Stored, when: When) -> bool:
    """周一 may be the one that comes, or the one that has been."""
    earlier = parse_time(when.words, ctx.now, "past", workdays=ctx.services.workdays)
    spans = filter(None, (days_of(value) for value in (when.value, earlier) if value))
    return any(span.first <= day <= span.last for span in spans for day in request.item.claim.days)
