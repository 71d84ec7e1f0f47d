"""The functions and rules of a running bot, and who may call what."""

from collections.abc import Sequence
from dataclasses import dataclass

from function_calls.context import Context
from function_calls.rules import Rules
from function_calls.spec import Function, Functions
from services.access import Role


@dataclass(frozen=True, slots=True)
class Feature:
    functions: Functions
    rules: Rules


class Registry:
    def __init__(self, features: Sequence[Feature]) -> None:
        self.features = features
        self.functions = {
            function.name: function for feature in features for function in feature.functions.items
        }
        self.rules = [rule for feature in features for rule in feature.rules.items]
        self.listeners = [(f.functions, rule) for f in features for rule in f.rules.items if rule.listens]
        self.conditions = {rule.listens for rule in self.rules if rule.listens}
        self.intents = [intent for feature in features for intent in feature.rules.intents]

    def usable(self, ctx: Context) -> list[Function]:
        return [function for function in self.functions.values() if not why_not(ctx, function)]


def why_not(ctx: Context, function: Function) -> str:
    """Why this member may not call this function in this chat; empty if they may."""
    if function.scope == "group" and not ctx.chat.is_group:
        return "这个只能在群里用。"
    if function.scope == "private" and ctx.chat.is_group:
        return "这个请私聊我。"
    feature = function.feature
    if not ctx.services.switches.is_on(ctx.chat, feature.name, feature.default):
        who = "你可以说" if ctx.role >= Role.CHAT_ADMIN else "管理员可以说"
        return f"这里没有开启{feature.title}，什么都没有做。{who}：开启{feature.title}"
    if ctx.role < function.role:
        return "这个只有机器人的管理员能操作。" if function.role is Role.ADMIN else "这个只有管理员能操作。"
    return ""
