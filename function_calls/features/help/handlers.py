"""What the bot can do. It is all taken from the functions' own descriptions and examples."""

import re
from itertools import groupby
from typing import Annotated, Literal

from pydantic import Field

from chinese import fold
from function_calls.context import Context
from function_calls.gate import usable, why_not
from function_calls.spec import Args, Function, FunctionResult, Functions, Refusal, Source

functions = Functions()

_ONLY_NAMED = ("group", "members", "chat", "admin")
_EXAMPLES_WIDTH = 24
_OTHER_TOPICS = {
    "闹钟": ("提醒",),
    **dict.fromkeys(("管理", "管理员", "群管理", "设置"), ("群设置", "管理")),
}
_UNREADABLE = {
    "voice": "我听不了语音，只能读文字。可以用语音转文字发给我，比如：明天下午3点提醒我开会",
    "picture": "我看不了图片，只能读文字。请打字告诉我，比如：午饭25",
    "file": "在这个平台上我收不到文件。要导入账单，请让管理员用 ledger import 命令。",
}
_COURTESIES = {
    "[你您]好|哈[喽啰罗]|嗨|hi|hello|早安?|[早晚]上好|[上中下]午好": "你好！发「帮助」可以看我能做什么。",
    "你?在[吗么不嘛]|在不在": "在的，请说。",
    "(?:好的?|太)?(?:谢谢|多谢|感谢|谢|辛苦)[你您]?|thanks|thank you|thx": "不客气。",
    "再见|拜拜|明天见|晚安": "回头见。",
}
_CUES = {
    "[忘漏].*卡|补.?卡": "补卡",
    "请.{0,3}假|[休病事年]假|调休|出差|外勤": "请假",
    "打.?卡|签到": "打卡",
    "[日周月]报": "日报",
    "推送": "推送",
}
"""What a sentence seems to be about, and the word to look for in the examples."""
_MAX_HINTS = 4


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
        return FunctionResult.reply(why_not(ctx, named[0]).replace("，什么都没有做", "") or _overview(ctx))
    sections = ("\n".join([_heading(f), *(f"· {example}" for example in f.examples)]) for f in shown)
    return FunctionResult.reply("\n".join(sections))


def not_understood(ctx: Context) -> str:
    """The last resort, so that a model, if there is one, answers a greeting first."""
    said = fold(ctx.message.text)
    for words, answer in _COURTESIES.items():
        if re.fullmatch(rf"(?:@\S+\s|\w{{1,8}}, ?)?(?:(?:{words})[了啦啊呀哈哦]?\W{{0,9}}){{1,3}}", said):
            return answer
    return f"这句话我没听懂，什么都没有做。\n{_hints(ctx, said) or _overview(ctx)}"


def _hints(ctx: Context, said: str) -> str:
    """A near miss gets the examples that are near it, not the whole menu."""
    word = next((word for cue, word in _CUES.items() if re.search(cue, said[:200])), None)
    if word is None or re.search("提醒|[叫喊]我", said):
        return ""
    near = [example for f in _shown(ctx) for example in f.examples if word in example][:_MAX_HINTS]
    return f"可以这样说：{'／'.join(near)}\n发「帮助」可看全部用法" if near else ""


def without_model(ctx: Context, reason: str) -> str:
    return f"{reason}，这句话没能处理。常用的说法不受影响，发「帮助」可以看到。"


def _is_about(function: Function, titles: tuple[str, ...]) -> bool:
    own = fold(function.feature.title)
    return any(title in own or own in title for title in titles)


def _heading(function: Function) -> str:
    """A description's first clause is for members; the rest is for the model."""
    return re.split("[。（]", function.description)[0] + "："


def _shown(ctx: Context) -> list[Function]:
    return [f for f in usable(ctx) if f.examples and f.name != "help"]


def _overview(ctx: Context) -> str:
    """A line for each everyday feature; the others are only named."""
    lines: list[str] = []
    others: list[str] = []
    for feature, group in groupby(_shown(ctx), key=lambda function: function.feature):
        if feature.name in _ONLY_NAMED:
            others.append(feature.title)
            continue
        first, *rest = (function.examples[0].replace("\n", " ") for function in group)
        second = [example for example in rest[:1] if len(first + example) <= _EXAMPLES_WIDTH]
        line = f"{feature.title}：{'／'.join([first, *second])}"
        lines.insert(0 if feature.name == "reminders" else len(lines), line)
    opening = "@我并这样说：" if ctx.chat.is_group else "可以这样对我说："
    return "\n".join([opening, *lines, f"还有：{'、'.join(others)}", "发「帮助 提醒」等可看详细用法"])
