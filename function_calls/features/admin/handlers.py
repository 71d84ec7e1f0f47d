"""Becoming the admin, letting groups in, and asking how the bot is."""

from typing import Annotated

from function_calls.context import Context
from function_calls.setting_up import KIND_QUESTION, ask
from function_calls.spec import Args, FunctionResult, Functions, Refusal, Source
from platforms.messages import Message
from services.access import Role
from services.hub import Services
from services.monitor import AccountStatus

functions = Functions.sharing(for_model=False)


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
    opens_door=_awaits_code,
    no_undo="绑定管理员没法撤销。",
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
    opens_door=_from_admin,
    no_undo="要停用，请说「停用本群」。",
)
def group_enable(ctx: Context, args: Args) -> FunctionResult:
    ctx.services.access.switch_group(ctx.chat, on=True)
    ctx.services.directory.note_group(ctx.chat)
    resumed = ctx.services.reminders.resume_chat(ctx.chat)
    note = f"之前的 {resumed} 条提醒已恢复。" if resumed else ""
    if ctx.screen:
        return FunctionResult.reply(f"已启用。{note}群里@我就能用了。")
    text = f"本群已启用。{note}@我说「帮助」可以看我能做什么。\n{KIND_QUESTION}"
    return FunctionResult(text, asks=ask(KIND_QUESTION, []))


@functions.add(
    description="让我在这个群停止工作",
    examples=["停用本群"],
    writes="停用",
    scope="group",
    role=Role.ADMIN,
    no_undo="要恢复，请管理员说「启用本群」。",
)
def group_disable(ctx: Context, args: Args) -> FunctionResult:
    ctx.services.access.switch_group(ctx.chat, on=False)
    suspended = ctx.services.reminders.suspend_chat(ctx.chat)
    note = f"{suspended} 条提醒已暂停。" if suspended else ""
    return FunctionResult.reply(f"本群已停用。{note}" + ctx.hint("管理员说「启用本群」即可恢复。"))


@functions.add(description="查看我的运行状态", examples=["状态"], role=Role.ADMIN)
def admin_status(ctx: Context, args: Args) -> FunctionResult:
    status, figures = ctx.services.monitor.status(), ctx.services.monitor.figures()
    since = status.started_at.astimezone(ctx.services.directory.zone(ctx.sender))
    lines = [
        f"{'运行正常' if status.healthy else '运行有异常'}，{since.month}月{since.day}日 {since:%H:%M} 启动。",
        *(ailment.summary if ctx.chat.is_group else str(ailment) for ailment in status.ailments),
        *(_account_line(account, in_private=not ctx.chat.is_group) for account in status.accounts),
        f"提醒调度：{'正常' if status.scheduler_alive else '已停止'}，{figures.active_reminders} 条提醒生效中",
        f"消息：{figures.waiting_messages} 条待发，{figures.troubled_messages} 条未确认送达",
        f"模型：{'、'.join(ctx.services.assistant.models) or '未配置'}",
    ]
    if (lateness := figures.lateness(1)) is not None:
        lines.append(f"近 24 小时提醒最多晚了 {max(lateness, 0):.1f} 秒")
    if (share := figures.share_without_model) is not None:
        lines.append(f"近 24 小时 {share:.0%} 的请求没用模型")
    return FunctionResult.reply("\n".join(lines))


def _account_line(account: AccountStatus, *, in_private: bool) -> str:
    state = "备用" if account.standby else "在线" if account.up else "掉线"
    # The reason may name the operator's machines, which a group has no need to know.
    why = f"（{account.detail}）" if in_private and state == "掉线" and account.detail else ""
    return f"账号 {account.id}：{state}{why}"
