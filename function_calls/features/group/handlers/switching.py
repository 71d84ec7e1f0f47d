"""Seeing and choosing what is on in a chat."""

from pydantic import Field

from chinese import fold
from function_calls.context import Context
from function_calls.features.group.handlers.manners import say_quiet
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.access import Role
from services.switches import Default

functions = Functions.sharing(for_model=False)


@functions.add(description="查看这里开了哪些功能", examples=["群设置"], verbatim=True)
def group_settings(ctx: Context, args: Args) -> FunctionResult:
    services, chat = ctx.services, ctx.chat
    features = _switchable(ctx)
    lines = [
        f"已开启：{titles([f for f in features if is_on(ctx, f)]) or '无'}",
        f"未开启：{titles([f for f in features if not is_on(ctx, f)]) or '无'}",
        f"免打扰：{say_quiet(services.timetable.quiet_hours(chat))}",
    ]
    if chat.is_group:
        lines.append(f"欢迎语：{services.welcome.text(chat) or '未设置'}")
        lines.append(f"本群管理员：{'、'.join(services.access.group_admins(chat).values()) or '未任命'}")
    if ctx.role >= Role.CHAT_ADMIN:
        lines.append(ctx.hint("发「帮助 群设置」可看怎么改"))
    return FunctionResult("\n".join(lines), foreign=chat.is_group)


class SwitchArgs(Args):
    features: list[str] = Field(min_length=1, max_length=20, title="功能")
    on: bool


@functions.add(
    description="开启或关闭功能",
    examples=["开启打卡", "关闭记账和新闻"],
    writes="开|关|启|停|禁",
    role=Role.CHAT_ADMIN,
    shown_by="group_settings",
)
def feature_switch(ctx: Context, args: SwitchArgs) -> FunctionResult:
    chosen = list(dict.fromkeys(_named(ctx, word) for word in args.features))
    if args.on and not ctx.chat.is_group:
        for feature in chosen:
            if feature.items and all(function.scope == "group" for function in feature.items):
                raise Refusal(f"{feature.title}只能在群里用，请到群里开启。")
    changed = any(is_on(ctx, feature) != args.on for feature in chosen)
    ctx.services.switches.set(ctx.chat, {feature.name: args.on for feature in chosen})
    names = titles(chosen)
    if not args.on:
        done = f"已关闭{names}。已有的记录都还在" if changed else f"{names}本来就没开启"
        return FunctionResult.reply(f"{done}。" + ctx.hint(f"要用时说：开启{names}"))
    done = f"已开启{names}。" if changed else f"{names}已经是开启的。"
    return FunctionResult.reply(done + ctx.hint(f"发「帮助 {chosen[0].title}」可看用法。"))


def _switchable(ctx: Context) -> list[Functions]:
    return [f.functions for f in ctx.registry.features if f.functions.default is not Default.ALWAYS]


def _named(ctx: Context, word: str) -> Functions:
    if (feature := ctx.registry.titles.get(fold(word))) and feature.default is not Default.ALWAYS:
        return feature
    raise Refusal(f"「{word[:20]}」没有开关，什么都没有改。可以开关的有：{titles(_switchable(ctx))}")


def is_on(ctx: Context, feature: Functions) -> bool:
    return ctx.services.switches.is_on(ctx.chat, feature.name, feature.default)


def titles(features: list[Functions]) -> str:
    return "、".join(feature.title for feature in features)
