"""Refusing a sender's reminders, and taking that back."""

from typing import Annotated

from pydantic import Field

from function_calls.arguments import Names
from function_calls.context import Context
from function_calls.features.reminders.handlers.clearing import say_stuck
from function_calls.features.reminders.handlers.creating import MAX_TARGETS
from function_calls.features.reminders.handlers.leaving import announce, take_off, without, you
from function_calls.features.reminders.handlers.senders import creators, means_anyone, received, whom
from function_calls.spec import Args, FunctionResult, Functions, Refusal, Source
from services.reminders.refusals import Refusals

functions = Functions()


class RefuseArgs(Args):
    who: Names = Field([], max_length=MAX_TARGETS, title="名单")
    everyone: bool = False
    but: Annotated[Names, Source.CODE] = Field([], max_length=MAX_TARGETS, title="名单")
    """Those who are spared when everyone is refused."""
    allow: bool = Field(False, description="恢复接收")


@functions.add(
    description="拒收别人的提醒",
    examples=["拒收@李四 的提醒", "恢复接收@李四 的提醒"],
    writes="拒|屏蔽|拉黑|黑名单|接[收受]|允许|禁止|[不别].*(?:提醒|[叫喊催烦吵]|打扰)|可以.*提醒",
    shown_by="reminder_refusals",
)
def reminder_refuse(ctx: Context, args: RefuseArgs) -> FunctionResult:
    before = ctx.services.preferences.get(ctx.sender, Refusals)
    waiting = [] if args.allow else received(ctx, everywhere=True)
    if args.everyone or any(means_anyone(ctx, name) for name in args.who):
        spared = _senders(ctx, args.but, creators(waiting)) if args.but and not args.allow else {}
        after, whose = Refusals(everyone=not args.allow, named=spared), "所有人"
    else:
        senders = _senders(ctx, args.who, before.named if args.allow else creators(waiting))
        rest = {key: name for key, name in before.named.items() if key not in senders}
        after = Refusals(
            everyone=before.everyone, named=rest | senders if args.allow == before.everyone else rest
        )
        whose = "、".join(senders.values())
    refused = [reminder for reminder in waiting if after.covers(reminder.creator.id)]
    left = without(ctx, refused, ctx.sender.id)
    if after == before and not left:
        raise Refusal(f"你本来就{'没有' if args.allow else '在'}拒收{whose}的提醒。")
    ctx.services.preferences.update(ctx.sender, Refusals, **dict(after))
    if args.allow:
        return FunctionResult.reply(
            f"好的，{whose}又可以给你设提醒了。之前停掉的不会恢复，需要的话请对方重新设。"
        )
    take_off(ctx, left)
    stopped = f"，已有的 {len(left)} 条不再提醒{you(ctx, left)}" if left else ""
    but = f"（{'、'.join(after.named.values())}除外）" if args.but and after.named else ""
    text = f"好的，已拒收{whose}的提醒{but}{stopped}。自己设的不受影响。{say_stuck(len(refused) - len(left))}"
    return announce(ctx, f"{text}\n想恢复可以说：恢复接收{whose}的提醒", left)


def _senders(ctx: Context, names: list[str], known: dict[str, str]) -> dict[str, str]:
    senders = dict(whom(ctx, name, known) for name in names)
    if not senders:
        raise Refusal("请说是谁的提醒，比如：拒收@李四 的提醒、恢复接收所有人的提醒")
    if ctx.sender.id in senders:
        raise Refusal("自己设的提醒不用拒收。不要了可以说：取消所有提醒")
    return senders


@functions.add(description="查看拒收名单", examples=["拒收名单"], verbatim=True)
def reminder_refusals(ctx: Context, args: Args) -> FunctionResult:
    refusals = ctx.services.preferences.get(ctx.sender, Refusals)
    names = "、".join(refusals.named.values())
    if refusals.everyone:
        text, example = f"你在拒收所有人的提醒{f'，{names}除外' if names else ''}。", "所有人"
    elif names:
        text, example = f"你在拒收{names}的提醒。", next(iter(refusals.named.values()))
    else:
        return FunctionResult.reply(
            "你没有拒收任何人的提醒。想拒收可以说：拒收@某人 的提醒、拒收所有人的提醒"
        )
    return FunctionResult(f"{text}想恢复可以说：恢复接收{example}的提醒", foreign=bool(names))
