"""Teasing one member. Opting out is among the group's settings, which cannot be switched off."""

from math import ceil
from typing import Annotated

from pydantic import Field

from function_calls import people
from function_calls.context import Context
from function_calls.spec import Args, FunctionResult, Functions, Refusal, Source
from services.roasts import generate_random_insult

functions = Functions()

_ONE_AT_A_TIME = "一次只能吐槽一个人，比如：骂一下@李四"


class InsultArgs(Args):
    target_user: Annotated[str, Source.TEXT] = Field("", max_length=100, title="名字", description="群成员")
    several: Annotated[bool, Source.CODE] = False


@functions.add(
    description="善意地吐槽一位群成员",
    examples=["骂一下@李四", "吐槽一下我"],
    writes="骂|吐槽|怼|损|调侃|喷|嘲|挖苦|数落|开涮|毒舌|roast|diss",
    scope="group",
    verbatim=True,
    no_undo="说出去的话收不回来，没法撤销。",
)
def insult(ctx: Context, args: InsultArgs) -> FunctionResult:
    if not args.target_user:
        raise Refusal("要吐槽谁？可以这样说：骂一下@李四")
    if args.several:
        raise Refusal(_ONE_AT_A_TIME)
    target_id, name = people.one(ctx, args.target_user, Refusal(_ONE_AT_A_TIME))
    roasts, now = ctx.services.roasts, ctx.services.clock()
    if roasts.is_spared(ctx.chat.member(target_id)):
        if target_id == ctx.sender.id:
            raise Refusal("你说过不想被吐槽。改主意了就说：可以吐槽我")
        raise Refusal(f"{name}说过不想被吐槽，这次就算了。")
    if seconds := ceil(roasts.wait(ctx.chat, target_id, now).total_seconds()):
        length = f"{seconds} 秒" if seconds < 60 else f"{ceil(seconds / 60)} 分钟"
        raise Refusal(f"刚吐槽过，歇一会儿，{length}后再来。")
    roasts.note(ctx.chat, target_id, now)
    text = f"{generate_random_insult(name)}\n（玩笑话。不想被吐槽，@我说「别吐槽我」）"
    return FunctionResult(text, at_list=target_id)
