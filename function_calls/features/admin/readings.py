"""The admin's commands."""

from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance

rules = Rules()


@rules.add
def bind(u: Utterance) -> FunctionCall | None:
    match = u.match(r"绑定码?[ :]*(?P<code>[0-9a-z][0-9a-z ]{2,20})")
    return call("admin_bind", code=match["code"].replace(" ", "")) if match else None


@rules.add
def switch_group(u: Utterance) -> FunctionCall | None:
    match = u.match(r"(?P<verb>启用|停用)(?:本|这个|此|该)群")
    return call("group_enable" if match["verb"] == "启用" else "group_disable") if match else None


@rules.add
def status(u: Utterance) -> FunctionCall | None:
    match = u.match(r"(?:查看|查询|看看|看一?下|查一?下)?(?:你的|机器人的?)?(?:运行|系统)?状态\??")
    return call("admin_status") if match else None
