"""What the bot can do. It is all taken from the functions' own descriptions and examples."""

from itertools import groupby
from typing import Annotated, Literal

from pydantic import Field

from chinese import fold
from function_calls.context import Context
from function_calls.gate import why_not
from function_calls.misses import teachable
from function_calls.spec import Args, Function, FunctionResult, Functions, Refusal, Source
from services.switches import Default

functions = Functions()

_MOST_USED = ("reminders", "ledger", "weather", "clock", "reports", "news", "pushes")
_ONLY_NAMED = ("undo", "group", "members", "chat", "admin", "privacy")
_EXAMPLES_WIDTH = 24
_OTHER_TOPICS = dict.fromkeys(("管理", "管理员", "群管理", "设置"), ("群设置", "管理"))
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
    topic = fold(args.topic).removesuffix("功能")
    if not topic:
        return FunctionResult.reply(_overview(ctx))
    feature = ctx.registry.titles.get(topic)
    titles = _OTHER_TOPICS.get(topic) or (fold(feature.title) if feature else topic,)
    taught = [f for f in ctx.registry.functions.values() if f.examples]
    named = [f for f in taught if _is_about(f, titles)] or [
        f for f in taught if topic in fold(f.description + "".join(f.examples))
    ]
    if not named:
        return FunctionResult.reply(f"没有找到「{args.topic}」的用法。\n{_overview(ctx)}")
    allowed = _shown(ctx)
    if not (shown := [f for f in named if f in allowed]):
        reason = why_not(ctx, named[0]).replace("，什么都没有做", "")
        return FunctionResult.reply(reason or f"{named[0].feature.title}还没有配置，要请管理员先配好。")
    sections = ("\n".join([f"{f.title}：", *(f"· {example}" for example in f.examples)]) for f in shown)
    return FunctionResult.reply("\n".join(sections))


def _is_about(function: Function, titles: tuple[str, ...]) -> bool:
    own = fold(function.feature.title)
    return any(title in own or own in title for title in titles)


def _shown(ctx: Context) -> list[Function]:
    """What is used most comes first."""
    rank = {name: at for at, name in enumerate(_MOST_USED)}
    shown = (function for function in teachable(ctx) if function.name != "help")
    return sorted(shown, key=lambda function: rank.get(function.feature.name, len(rank)))


def _overview(ctx: Context) -> str:
    """A line for each everyday feature; the others are only named."""
    lines: list[str] = []
    others: list[str] = []
    for feature, group in groupby(_shown(ctx), key=lambda function: function.feature):
        if feature.name in _ONLY_NAMED and feature.default is Default.ALWAYS:
            others.append(feature.title)
            continue
        first, *rest = (function.examples[0].replace("\n", " ") for function in group)
        second = [example for example in rest[:1] if len(first + example) <= _EXAMPLES_WIDTH]
        lines.append(f"{feature.title}：{'／'.join([first, *second])}")
    opening = "@我并这样说：" if ctx.chat.is_group else "可以这样对我说："
    return "\n".join([opening, *lines, f"还有：{'、'.join(others)}", "发「帮助 提醒」等可看详细用法"])
