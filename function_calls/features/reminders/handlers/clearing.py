"""Cancelling many reminders at once, after a confirmation."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from function_calls.arguments import Confirmed
from function_calls.context import Context
from function_calls.features.reminders.handlers.leaving import announce, take_off, without, you
from function_calls.features.reminders.handlers.selection import (
    Which,
    matching,
    may_change,
    means_some_days,
    visible,
)
from function_calls.features.reminders.handlers.senders import Whose, creators, received, whom
from function_calls.features.reminders.handlers.skipping import skip_on
from function_calls.spec import FunctionResult, Question, Refusal, Source
from function_calls.timed.wording import list_line
from services.access import Role
from services.reminders import Reminder

_SHOWN = 5


class ClearArgs(Which):
    set_by: Whose = Field([], description="谁给我设的，可填 别人")
    member: Whose = Field([], description="管理员清空谁的")
    set_for: Annotated[Whose, Source.CODE] = []
    """The members whom they are to stop reminding."""
    own: Annotated[bool, Source.CODE] = False
    """Only those that the member set."""
    confirmed: Confirmed = False
    whole_group: Annotated[bool, Source.CODE] = False
    """An admin means other members' too."""


def clear(ctx: Context, args: ClearArgs) -> FunctionResult:
    """The member's own end, and they leave those that others set for them."""
    if args.set_by:
        return _end(ctx, args, [], received(ctx, args.set_by), "别人给你设的")
    live = [r for r in visible(ctx) if r.is_live and may_change(ctx, r)]
    if args.member:
        return _clear_a_members(ctx, args, live)
    if args.set_for:
        own = live if args.whole_group else [r for r in live if r.creator == ctx.sender]
        return _stop_reminding(ctx, args, own, args.set_for)
    own = [r for r in live if args.whole_group or r.creator == ctx.sender]
    own_ids = {r.id for r in own}
    others = [] if args.own else [r for r in received(ctx) if r.id not in own_ids]
    if not (own or others) and live:
        raise Refusal("你在这里没有可以取消的提醒。要取消大家设的，请说：取消本群所有提醒")
    return _end(ctx, args, own, others, "你的" if all(r.creator == ctx.sender for r in own) else "本群的")


def _clear_a_members(ctx: Context, args: ClearArgs, live: list[Reminder]) -> FunctionResult:
    """Those that they set, or if there are none, those that were set for them."""
    members = dict(whom(ctx, who, creators(live)) for who in args.member)
    name = "、".join(members.values())
    if set(members) != {ctx.sender.id} and not (ctx.chat.is_group and ctx.role >= Role.CHAT_ADMIN):
        raise Refusal(
            f"只有管理员能在群里清空别人的提醒，什么都没有取消。你可以说「取消{name}给我设的提醒」"
            f"或「取消我给{name}设的提醒」。"
        )
    if theirs := [r for r in live if r.creator.id in members]:
        return _end(ctx, args, theirs, [], f"{'、'.join(creators(theirs).values())}设的")
    return _stop_reminding(ctx, args, live, args.member)


def _stop_reminding(ctx: Context, args: ClearArgs, live: list[Reminder], who: list[str]) -> FunctionResult:
    targets = {key: shown for r in live for key, shown in r.targets.items()}
    members = dict(whom(ctx, each, targets) for each in who)
    name = "、".join(members.values())
    if not (aimed := [r for r in live if members.keys() & r.targets.keys()]):
        raise Refusal(f"这里没有你能取消的{name}的提醒。")
    return _end(ctx, args, [], aimed, f"给{name}设的", members)


def _end(
    ctx: Context,
    args: ClearArgs,
    whole: Sequence[Reminder],
    shared: Sequence[Reminder],
    whose: str,
    leavers: Mapping[str, str] | None = None,
) -> FunctionResult:
    """The `whole` ones are cancelled. The `shared` ones lose the `leavers`, or by default the sender."""
    whole, shared = matching(ctx, args, whole), matching(ctx, args, shared)
    for_good = [r for r in shared if not means_some_days(ctx, args, r)]
    left = without(ctx, for_good, *(leavers or [ctx.sender.id]))
    stays = say_stuck(len(for_good) - len(left))
    if len(for_good) < len(shared):
        stays += f"\n有 {len(shared) - len(for_good)} 条重复提醒没法只为一个人跳过，照旧。"
    if not (whole or left):
        raise Refusal(f"你在这里没有可以取消的提醒。{stays}")
    repeats = [r for r in whole if means_some_days(ctx, args, r)]
    if not args.confirmed:
        left_ids = {r.id for r in left}
        listed = [*whole, *(r for r in shared if r.id in left_ids)]
        note = "，重复的只跳过那几天" if repeats else ""
        lines = [
            f"要取消{whose}这 {len(listed)} 条提醒吗{note}？",
            *(list_line(ctx, reminder) for reminder in listed[:_SHOWN]),
            *["……"] * (len(listed) > _SHOWN),
        ]
        raise Question("\n".join([*lines, "回复「确认」或「算了」"]), "confirm")
    if args.when:
        for reminder in repeats:
            skip_on(ctx, reminder, args.when)
    ctx.services.reminders.cancel([r for r in whole if r not in repeats])
    take_off(ctx, left)
    ended = [*whole, *left]
    text = f"已取消{whose if args.member else ''} {len(ended) - len(repeats)} 条提醒"
    text += f"，跳过 {len(repeats)} 条重复提醒。" if repeats else "。"
    if left:
        which = f"其中别人设的 {len(left)} 条" if whole else f"{'、'.join(creators(left).values())}设的这些"
        others = "，其他人照旧" if any(r.targets for r in left) else ""
        text += f"{which}不再提醒{'、'.join(leavers.values()) if leavers else you(ctx, ended)}{others}。"
    if left and not leavers:
        stays += f"\n以后也不想收到，可以说：拒收{left[0].creator_name}的提醒"
    return announce(ctx, text + stays, ended)


def say_stuck(count: int) -> str:
    return f"\n有 {count} 条是大群里 @所有人 的，没法单独退出，只有管理员能取消。" if count else ""
