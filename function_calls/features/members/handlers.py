"""What a member is called, what they call other people, and the time zone that they live in."""

import re

from pydantic import Field

from chinese import fold, say_moment
from function_calls import people
from function_calls.context import Context
from function_calls.spec import Args, FunctionResult, Functions, Question, Refusal
from services.zones import find_zone

functions = Functions.sharing(for_model=False)


class AliasArgs(Args):
    alias: str = Field(min_length=1, max_length=20, title="称呼")
    who: str | None = None


@functions.add(
    description="记住你对某人的称呼",
    examples=["我爸是@王建国", "忘掉称呼 我爸"],
    writes="是|称呼",
    scope="group",
)
def alias_set(ctx: Context, args: AliasArgs) -> FunctionResult:
    directory, key = ctx.services.directory, people.alias_key(args.alias)
    if args.who is None:
        if key not in directory.aliases(ctx.sender, ctx.chat):
            raise Refusal(f"你没有教过我「{args.alias}」是谁。")
        directory.teach_alias(ctx.sender, ctx.chat, key, None)
        return FunctionResult.reply(f"好的，已忘掉「{args.alias}」。")
    which = Question(f"「{args.alias}」是哪一位？请只@一个人。", "member", about=args.alias)
    member_id, name = people.one(ctx, args.who, which)
    directory.teach_alias(ctx.sender, ctx.chat, key, (member_id, name))
    return FunctionResult.reply(f"记住了：你说的「{args.alias}」是{name}。")


class NameArgs(Args):
    name: str = Field(min_length=1, max_length=20, title="名字")


@functions.add(description="记住你的名字", examples=[], writes="名字|叫", for_model=False)
def name_set(ctx: Context, args: NameArgs) -> FunctionResult:
    directory, name = ctx.services.directory, fold(args.name)
    reserved = (
        *people.SELF_WORDS,
        *people.EVERYONE_WORDS,
        *people.OTHERS_WORDS,
        *people.PRONOUNS,
        "all",
        "everyone",
    )
    if name in reserved or not re.fullmatch(r"(?!成员)[\w·-]+", args.name):
        raise Refusal("这个不能当名字，名字里也不能有空格和符号。可以这样说：我的名字是张三")
    chosen = directory.chosen_names(ctx.sender.account)
    if any(fold(taken) == name and key != ctx.sender.id for key, taken in chosen.items()):
        raise Refusal(f"已经有人叫「{args.name}」了。加几个字区分一下，比如：我的名字是销售部{args.name}")
    directory.choose_name(ctx.sender, args.name)
    return FunctionResult.reply(f"好的，以后叫你{args.name}。要改可以说「我的名字是…」。")


class ZoneArgs(Args):
    zone: str = Field("", max_length=50, title="时区")


@functions.add(
    description="设置你自己的时区",
    examples=["我的时区是纽约", "设置时区 Europe/London"],
    writes="时区",
    shown_by="zone_set",
)
def zone_set(ctx: Context, args: ZoneArgs) -> FunctionResult:
    directory = ctx.services.directory
    if not args.zone:
        return FunctionResult.reply(f"你的时区是 {ctx.zone.key}。要改可以说：我的时区是纽约")
    zone = directory.default_zone if args.zone == "默认" else find_zone(args.zone)
    if zone is None:
        raise Refusal(
            f"我不认识「{args.zone}」这个时区。可以这样说：我的时区是纽约，或：设置时区 America/New_York"
        )
    directory.set_zone(ctx.sender, zone)
    ctx.services.reminders.recompute(lambda _: zone, only=ctx.sender)
    there = ctx.now.astimezone(zone)
    return FunctionResult.reply(
        f"好的，你的时区是 {zone.key}，那里现在是{say_moment(there, there)}。\n"
        "你的重复提醒改按当地钟点响，单次提醒的时刻不变。"
    )
