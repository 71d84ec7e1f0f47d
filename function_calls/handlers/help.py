"""What the bot can do. It is all taken from the functions' own descriptions and examples."""

from itertools import groupby
from typing import Annotated, Literal

from pydantic import Field

from chinese import fold
from function_calls.context import Context
from function_calls.spec import Args, Function, FunctionResult, Functions, Refusal, Source

functions = Functions("help", "帮助")

_UNREADABLE = {
    "voice": "我听不了语音，只能读文字。可以用语音转文字发给我，比如：明天下午3点提醒我开会",
    "picture": "我看不了图片，只能读文字。请打字告诉我，比如：午饭25",
    "file": "在这个平台上我收不到文件。要导入账单，请让管理员用 ledger import 命令。",
}


class HelpArgs(Args):
    topic: str = Field("", max_length=20, description="功能名，如 提醒")
    unreadable: Annotated[Literal["voice", "picture", "file"] | None, Source.CODE] = None


@functions.add(description="介绍功能和用法", examples=["帮助", "帮助 提醒"], verbatim=True)
def help(ctx: Context, args: HelpArgs) -> FunctionResult:
    if args.unreadable:
        raise Refusal(_UNREADABLE[args.unreadable])
    topic = fold(args.topic)
    shown = [f for f in _shown(ctx) if topic and (topic in f.feature.title or f.feature.title in topic)]
    shown = shown or [f for f in _shown(ctx) if topic and topic in f.description + "".join(f.examples)]
    if not shown:
        return FunctionResult.reply(_overview(ctx))
    sections = ("\n".join([_heading(f), *(f"· {example}" for example in f.examples)]) for f in shown)
    return FunctionResult.reply("\n".join(sections))


def not_understood(ctx: Context) -> str:
    return f"这句话我没听懂，什么都没有做。\n{_overview(ctx)}"


def without_model(ctx: Context, reason: str) -> str:
    return f"{reason}，这句话没能处理。常用的说法不受影响，发「帮助」可以看到。"


def _heading(function: Function) -> str:
    """A description's first clause is for members; the rest is for the model."""
    return function.description.partition("。")[0] + "："


def _shown(ctx: Context) -> list[Function]:
    return [f for f in ctx.registry.usable(ctx) if f.examples and f.feature is not functions]


def _overview(ctx: Context) -> str:
    lines = [
        f"{feature.title}：{'／'.join(f.examples[0] for f in list(group)[:2])}"
        for feature, group in groupby(_shown(ctx), key=lambda function: function.feature)
    ]
    opening = "@我并这样说：" if ctx.chat.is_group else "可以这样对我说："
    return "\n".join([opening, *lines, "发「帮助 提醒」等可看详细用法"])
