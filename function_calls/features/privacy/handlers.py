"""A member has their own data deleted."""

from function_calls.arguments import Confirmed
from function_calls.context import Context
from function_calls.spec import Args, FunctionResult, Functions, Question, Refusal
from services.topics import FOLLOW_UP_WINDOW

functions = Functions()

_BACKUPS = "已有备份里的副本要等备份轮换掉才会消失。"
_WARNING = f"""要删除你在所有群和私聊里的数据吗？删除后不能恢复：
· 你设的提醒和推送；别人设的提醒也不再叫你
· 打卡、请假、日报和你存的其他记录
· 你记的清单、备忘、生日和布置的任务，记在群里的别人也会看不到
· 私聊账本和导入的账单
· 你和我的对话、群聊记录里你的发言
· 称呼、时区、城市、拒收名单等个人设置
群账本里的账目会保留，只去掉你的名字，别人的合计和 AA 余额不变；有没结清的请先结清。
管理员身份和「别吐槽我」会保留。{_BACKUPS}
5 分钟内回复「确认」就删除，或回复「算了」。"""


class EraseArgs(Args):
    confirmed: Confirmed = False


@functions.add(
    description="删除你自己的全部数据",
    examples=["删除我的数据"],
    writes="删|清|忘|抹|销",
    slow=True,
    for_model=False,
    no_undo="删除的数据不能恢复，没法撤销。",
)
def privacy_erase(ctx: Context, args: EraseArgs) -> FunctionResult:
    if not args.confirmed:
        raise Question(_WARNING, "confirm")
    if ctx.message.at - ctx.now > FOLLOW_UP_WINDOW:  # A 好的 hours later may be about anything.
        raise Refusal("已经过了 5 分钟，我没有删除。还要删的话，请再说一次「删除我的数据」。")
    erased = ctx.services.erasure.erase(ctx.sender, ctx.request_id)
    lines = ["你的数据已删除。"]
    if erased.shared_books:
        lines.append("群账本里你的账目改记在「匿名成员」名下，别人的合计和 AA 余额不变。")
    return FunctionResult.reply("\n".join([*lines, _BACKUPS]))
