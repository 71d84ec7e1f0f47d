"""Seeing and choosing what is on in a chat."""

from typing import Literal

from pydantic import Field

from chinese import fold
from function_calls.context import Context
from function_calls.features.group.handlers.manners import say_quiet
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.access import Role
from services.switches import Default

functions = Functions.sharing(for_model=False)

_KINDS = {
    "work": ("工作群", {"clock": True, "reports": True, "ledger": False}),
    "family": ("家庭群", {"clock": False, "reports": False, "ledger": True}),
}


@functions.add(description="查看这里开了哪些功能", examples=["群设置"], verbatim=True)
def group_settings(ctx: Context, args: Args) -> FunctionResult:
    services, chat = ctx.services, ctx.chat
    features = _switchable(ctx)
    lines = [
        f"已开启：{_titles([f for f in features if _is_on(ctx, f)]) or '无'}",
        f"未开启：{_titles([f for f in features if not _is_on(ctx, f)]) or '无'}",
        f"免打扰：{say_quiet(services.timetable.quiet_hours(chat))}",
    ]
    if chat.is_group:
        lines.append(f"欢迎语：{services.welcome.text(chat) or '未设置'}")
        lines.append(f"本群管理员：{'、'.join(services.access.group_admins(chat).values()) or '未任命'}")
    if ctx.role >= Role.CHAT_ADMIN:
        lines.append("发「帮助 群设置」可看怎么改")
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
    changed = any(_is_on(ctx, feature) != args.on for feature in chosen)
    ctx.services.switches.set(ctx.chat, {feature.name: args.on for feature in chosen})
    titles = _titles(chosen)
    if not args.on:
        done = f"已关闭{titles}。已有的记录都还在" if changed else f"{titles}本来就没开启"
        return FunctionResult.reply(f"{done}。要用时说：开启{titles}")
    done = f"已开启{titles}。" if changed else f"{titles}已经是开启的。"
    return FunctionResult.reply(f"{done}发「帮助 {chosen[0].title}」可看用法。")


class KindArgs(Args):
    kind: Literal["work", "family"]


@functions.add(
    description="按群的用途一次设好功能",
    examples=["设为工作群", "设为家庭群"],
    writes="群",
    scope="group",
    role=Role.CHAT_ADMIN,
    shown_by="group_settings",
)
def group_kind(ctx: Context, args: KindArgs) -> FunctionResult:
    label, choices = _KINDS[args.kind]
    features = [feature for feature in _switchable(ctx) if feature.name in choices]
    on = _titles([f for f in features if choices[f.name]])
    off = _titles([f for f in features if not choices[f.name] and _is_on(ctx, f)])
    ctx.services.switches.set(ctx.chat, choices)
    closed = f"关闭了{off}，已有的记录都还在。" if off else ""
    return FunctionResult.reply(f"已设为{label}，{on}已开启。{closed}发「帮助」可看用法。")


def _switchable(ctx: Context) -> list[Functions]:
    return [f.functions for f in ctx.registry.features if f.functions.default is not Default.ALWAYS]


def _named(ctx: Context, word: str) -> Functions:
    if (feature := ctx.registry.titles.get(fold(word))) and feature.default is not Default.ALWAYS:
        return feature
    raise Refusal(f"「{word[:20]}」没有开关，什么都没有改。可以开关的有：{_titles(_switchable(ctx))}")


def _is_on(ctx: Context, feature: Functions) -> bool:
    return ctx.services.switches.is_on(ctx.chat, feature.name, feature.default)


def _titles(features: list[Functions]) -> str:
    return "、".join(feature.title for feature in features)
