"""When the bot keeps quiet, how it greets, and whom it does not tease."""

from datetime import time

from pydantic import Field

from function_calls.context import Context
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.access import Role
from services.reminders.timetable import QuietHours

functions = Functions.sharing(for_model=False)

_QUIET_EXAMPLE = "免打扰 22点到8点"
_WELCOME_EXAMPLE = "设置欢迎语 欢迎{名字}，请先看群公告"


def say_quiet(hours: tuple[time, time] | None) -> str:
    if hours is None:
        return "未开启"
    start, end = hours
    return f"{start:%H:%M} 到{'次日' if end < start else ''} {end:%H:%M}"


class QuietArgs(Args):
    start: time | None = Field(None, title="开始时间")
    end: time | None = Field(None, title="结束时间")
    off: bool = False


@functions.add(
    description="设置免打扰时段",
    examples=[_QUIET_EXAMPLE, "关闭免打扰"],
    writes="扰|静|休息",
    role=Role.CHAT_ADMIN,
    shown_by="group_settings",
)
def quiet_hours_set(ctx: Context, args: QuietArgs) -> FunctionResult:
    services, hours = ctx.services, None
    if not args.off:
        if args.start is None or args.end is None:
            hours = services.timetable.quiet_hours(ctx.chat) or QuietHours().hours
        elif args.start == args.end:
            raise Refusal("开始和结束不能是同一个时间。" + ctx.hint(f"可以这样说：{_QUIET_EXAMPLE}"))
        else:
            hours = (args.start, args.end)
    services.preferences.update(ctx.chat, QuietHours, hours=hours)
    services.reminders.recompute(services.directory.zone, only=ctx.chat)
    if hours is None:
        return FunctionResult.reply("已关闭免打扰，「每小时」这类提醒夜里也会响。")
    return FunctionResult.reply(
        f"好的，免打扰时段是 {say_quiet(hours)}。「每小时」这类提醒在这段时间不响；说定了钟点或时段的照常响。"
    )


class WelcomeArgs(Args):
    text: str = Field("", max_length=500, title="欢迎语")
    off: bool = False


@functions.add(
    description="设置新成员的欢迎语",
    examples=[_WELCOME_EXAMPLE, "关闭欢迎语"],
    writes="欢迎",
    scope="group",
    role=Role.CHAT_ADMIN,
    shown_by="group_settings",
)
def welcome_set(ctx: Context, args: WelcomeArgs) -> FunctionResult:
    welcome = ctx.services.welcome
    if args.off:
        welcome.set_text(ctx.chat, "")
        return FunctionResult.reply("已关闭欢迎语。")
    text = args.text or welcome.text(ctx.chat) or "欢迎加入！@我说「帮助」可以看我能做什么。"
    welcome.set_text(ctx.chat, text)
    return FunctionResult.reply(f"好的，有人进群时我会说：\n{text}")


class SpareArgs(Args):
    spared: bool = True


@functions.add(
    description="不让别人叫我吐槽你", examples=["别吐槽我", "可以吐槽我"], writes="骂|吐槽|怼|损|调侃"
)
def insult_opt_out(ctx: Context, args: SpareArgs) -> FunctionResult:
    ctx.services.roasts.spare(ctx.sender, spared=args.spared)
    return FunctionResult.reply(
        "好的，在哪个群我都不会吐槽你。改主意了就说：可以吐槽我"
        if args.spared
        else "好的，在开启了吐槽的群里，大家可以叫我吐槽你了。"
    )
