"""How the model talks in this chat."""

from pydantic import Field

from chinese import fold
from function_calls.context import Context
from function_calls.spec import Args, FunctionResult, Functions, Refusal
from services.access import Role

functions = Functions.sharing(for_model=False)


@functions.add(description="忘掉和你聊过的话", examples=["清空上下文"], writes="清空|忘")
def chat_clear(ctx: Context, args: Args) -> FunctionResult:
    ctx.services.history.clear(ctx.chat, ctx.sender, ctx.request_id)
    return FunctionResult.reply("好的，之前聊的我都忘了。提醒和记录不受影响。")


@functions.add(description="查看模型和今天的用量", examples=["模型用量"])
def chat_usage(ctx: Context, args: Args) -> FunctionResult:
    assistant, budget = ctx.services.assistant, ctx.services.settings.chat.daily_tokens
    if not assistant.models:
        return FunctionResult.reply("没有配置模型，常用的功能不需要它。")
    used = f"{assistant.tokens_today(ctx.chat)}{f'/{budget}' if budget else ''}"
    others = f"\n可选：{'、'.join(assistant.models)}" if len(assistant.models) > 1 else ""
    return FunctionResult.reply(
        f"这里用的模型是 {assistant.model(ctx.chat)}，今天用了 {used} token。{others}"
    )


class PersonaArgs(Args):
    persona: str = Field("", max_length=500, title="人设")


@functions.add(
    description="设定我在这里的说话风格",
    examples=["设置人设 说话简短的管家", "恢复默认人设"],
    writes="人设",
    role=Role.CHAT_ADMIN,
)
def chat_persona(ctx: Context, args: PersonaArgs) -> FunctionResult:
    ctx.services.assistant.set_persona(ctx.chat, args.persona or None)
    return FunctionResult.reply(
        f"好的，我在这里的人设是：{args.persona}" if args.persona else "已恢复默认人设。"
    )


class ModelArgs(Args):
    name: str = Field(max_length=100, title="模型名")


@functions.add(
    description="选择这里用的模型",
    examples=["切换模型 deepseek"],
    writes="模型",
    role=Role.ADMIN,
    shown_by="chat_usage",
)
def chat_model(ctx: Context, args: ModelArgs) -> FunctionResult:
    models, wanted = ctx.services.assistant.models, fold(args.name)
    found = [name for name in models if fold(name) == wanted] or [
        name for name in models if wanted in fold(name)
    ]
    if len(found) != 1:
        raise Refusal(f"请从这些模型里选一个：{'、'.join(models)}" if models else "还没有配置模型。")
    ctx.services.assistant.set_model(ctx.chat, found[0])
    return FunctionResult.reply(f"好的，这里改用 {found[0]}。")
