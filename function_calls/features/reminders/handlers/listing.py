"""Listing reminders."""

from typing import Annotated

from pydantic import Field

from function_calls.arguments import FutureTime
from function_calls.context import Context
from function_calls.features.reminders.handlers.selection import Which, matching, visible
from function_calls.features.reminders.handlers.senders import Whose, received
from function_calls.spec import Args, FunctionResult, Functions, Source
from function_calls.timed.wording import list_line
from services.reminders import REMINDER_TOPIC

functions = Functions()

MAX_LISTED = 50


class ListArgs(Args):
    date: FutureTime | None = Field(None, description="只看某天")
    set_by: Whose = Field([], description="谁给我设的，可填 别人")
    keyword: Annotated[str, Source.CODE] = ""
    own: Annotated[bool, Source.CODE] = False
    """An admin sees the whole group's unless they ask for their own."""
    pushes: Annotated[bool, Source.CODE] = False
    """Only the scheduled function calls."""


@functions.add(description="查看提醒", examples=["我的提醒", "明天有什么提醒", "别人给我设的提醒"])
def reminder_list(ctx: Context, args: ListArgs) -> FunctionResult:
    reminders = received(ctx, args.set_by) if args.set_by else visible(ctx)
    live = [r for r in reminders if r.is_live and (r.call or not args.pushes)]
    live = [r for r in live if not args.own or r.creator == ctx.sender or r.is_aimed_at(ctx.sender)]
    found = matching(ctx, Which.model_construct(when=args.date, keyword=args.keyword), live)
    scope = args.date.words if args.date else ""
    noun, example = ("定时推送", "每天7点推送杭州天气") if args.pushes else ("提醒", "明天下午3点提醒我开会")
    if args.set_by and not found:
        who = "、".join(name.removeprefix("@") for name in args.set_by)
        return FunctionResult.reply(f"{scope or '目前'}没有{who}给你设的提醒。")
    if not found:
        about = f"「{args.keyword}」的" if args.keyword else ""
        return FunctionResult.reply(f"{scope or '目前'}没有{about}{noun}。想设一个可以说：{example}")
    lines = [f"{scope}共有 {len(found)} 条{noun}：", *(list_line(ctx, r) for r in found[:MAX_LISTED])]
    if len(found) > MAX_LISTED:
        lines.append(f"只列出最近的 {MAX_LISTED} 条，其余可以按天或按内容查，比如：下周的提醒")
    if args.set_by:
        lines.append(f"不想要哪条可以说：取消{found[0].creator_name}给我设的提醒 {found[0].number}")
    ctx.open_topic(REMINDER_TOPIC, {"ids": [], "listed": [(r.id, r.number) for r in found[:MAX_LISTED]]})
    return FunctionResult("\n".join(lines), foreign=any(r.creator != ctx.sender for r in found))
