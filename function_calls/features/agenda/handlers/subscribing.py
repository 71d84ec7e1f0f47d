"""A member's link for calendar apps."""

from functools import partial
from typing import Literal
from urllib.parse import urlsplit

from function_calls.arguments import Confirmed
from function_calls.context import Context
from function_calls.spec import Args, FunctionResult, Functions, Question, Refusal

functions = Functions()

_LOCAL = ("localhost", "127.0.0.1", "::1")


class FeedArgs(Args):
    action: Literal["status", "open", "renew", "close"] = "status"
    confirmed: Confirmed = False


@functions.add(
    description="把提醒订阅到日历应用",
    examples=["日历订阅", "重置日历订阅", "取消日历订阅"],
    writes="日历|ics|ical",
    scope="private",
    for_model=False,
    shown_by="agenda_feed",
)
def agenda_feed(ctx: Context, args: FeedArgs) -> FunctionResult:
    feeds = ctx.services.feeds
    is_open = feeds.is_open(ctx.sender)
    if args.action == "status":
        return FunctionResult("你的日历订阅开着。" if is_open else "你没有开着的日历订阅。")
    if args.action == "close":
        if not is_open:
            raise Refusal("你没有开着的日历订阅。")
        feeds.close(ctx.sender)
        return FunctionResult("好的，日历订阅链接已失效。日历应用里已有的内容，请在那边删掉这个订阅。")
    if feeds.address is None:
        raise Refusal("日历订阅要用到管理后台，这里没有开。请管理员在设置里加上 dashboard。")
    if not feeds.address:
        raise Refusal("我还不知道管理后台对外的地址，给不了链接。请管理员在设置里填上 dashboard.url。")
    if is_open and args.action == "open" and not args.confirmed:
        raise Question(
            "你已经有订阅链接了，它只显示一次。要换一个新的吗？旧的会失效。\n回复「好」就换", "confirm"
        )
    key = feeds.open(ctx.sender)
    # The request's trace is shown to the operator, and its reply to the model as history.
    ctx.services.database.after_commit(partial(ctx.services.inbox.mask, ctx.chat, key))
    lines = [
        f"在日历应用里选「添加订阅日历」，填这个链接{'（旧的已失效）' * is_open}：",
        feeds.link(key),
        "拿到链接的人都能看到你的提醒，请不要转发。不用了可以说：取消日历订阅",
    ]
    if urlsplit(feeds.address).hostname in _LOCAL:
        lines.append("这个地址只在运行我的那台电脑上能打开。要在手机上用，请管理员设置 dashboard.url。")
    return FunctionResult("\n".join(lines))
