"""Becoming the admin, and letting groups in."""

from typing import Annotated

from function_calls.context import Context
from function_calls.spec import Args, FunctionResult, Functions, Refusal, Source
from platforms.messages import Message
from services.access import Role
from services.hub import Services
from services.switches import Default

functions = Functions("admin", "管理", Default.ALWAYS)


def _awaits_code(services: Services, message: Message) -> bool:
    return not message.chat.is_group and services.access.awaits_binding(message.chat.account)


def _from_admin(services: Services, message: Message) -> bool:
    return services.access.role(message.sender, message.chat) is Role.ADMIN


class BindArgs(Args):
    code: Annotated[str, Source.CODE]


@functions.add(
    description="绑定管理员",
    examples=[],
    writes="绑定",
    scope="private",
    for_model=False,
    opens_door=_awaits_code,
)
def admin_bind(ctx: Context, args: BindArgs) -> FunctionResult:
    if ctx.role is Role.ADMIN:
        raise Refusal("你已经是管理员了。")
    if not ctx.services.access.bind(ctx.sender, args.code):
        raise Refusal("绑定码不对或已经失效。还没有管理员时，运行窗口每 10 分钟会打印一个新的。")
    return FunctionResult.reply("绑定成功，你现在是管理员。把我拉进群，在群里@我说「启用本群」就能用了。")


@functions.add(
    description="让我在这个群工作",
    examples=["启用本群"],
    writes="启用",
    scope="group",
    role=Role.ADMIN,
    for_model=False,
    opens_door=_from_admin,
)
def group_enable(ctx: Context, args: Args) -> FunctionResult:
    ctx.services.access.switch_group(ctx.chat, on=True)
    ctx.services.directory.note_group(ctx.chat)
    resumed = ctx.services.reminders.resume_chat(ctx.chat)
    note = f"之前的 {resumed} 条提醒已恢复。" if resumed else ""
    return FunctionResult.reply(f"本群已启用。{note}@我说「帮助」可以看我能做什么。")


@functions.add(
    description="让我在这个群停止工作",
    examples=["停用本群"],
    writes="停用",
    scope="group",
    role=Role.ADMIN,
    for_model=False,
)
def group_disable(ctx: Context, args: Args) -> FunctionResult:
    ctx.services.access.switch_group(ctx.chat, on=False)
    suspended = ctx.services.reminders.suspend_chat(ctx.chat)
    note = f"{suspended} 条提醒已暂停。" if suspended else ""
    return FunctionResult.reply(f"本群已停用。{note}管理员说「启用本群」即可恢复。")
