"""Switching features, and asking what is on."""

import re
from functools import cache

from chinese.patterns import lazy_pattern
from function_calls.features.group.readings.words import HERE, OFF, ON
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import LOOK
from services.switches import Default

rules = Rules()

_TO_READ = lazy_pattern("天气|新闻|资讯|日报|周报|账本|总结|搜索|记录")
_LONGEST = 120


def _any_title(u: Utterance) -> str:
    return _any_of(
        *(word for word, feature in u.catalog.titles.items() if feature.default is not Default.ALWAYS)
    )


@cache
def _any_of(*titles: str) -> str:
    return "|".join(map(re.escape, sorted(titles, key=len, reverse=True)))


@rules.add
def switch(u: Utterance) -> FunctionCall | None:
    """Reads 开启 or 关闭 with the features' names and no others, so that 关闭闹钟 and 打开空调 pass by."""
    if u.end - u.start > _LONGEST or not re.search("[开关启停]|禁用|功能|不需要", u.folded):
        return None
    name = _any_title(u)
    one = f"(?:{name})(?:功能|模式)?"
    names = rf"(?P<names>{one}(?:[ ,、和与跟及]*{one}){{0,19}})"
    match = (
        u.match(rf"(?:[帮给]我们)?{HERE}(?:重新)?(?:(?P<on>{ON})|{OFF})(?:一?下)?[ :]*{HERE}{names}")
        or u.match(
            rf"先?[把将]?{HERE}{names} ?[都也先]?(?:给我?|帮我)?"
            rf"(?:(?P<on>开开|开(?=一下)|(?<=都)开|{ON}(?<!(?<!打)开))|{OFF})(?:一下|了)?"
        )
        or u.match(rf"{HERE}(?:(?P<on>恢复)|取消|停止|不要|不用){names}(?<=功能)了?")
        or u.match(rf"(?:本群|这个群|[咱我]们群)不需要{names}了?")
    )
    if match is None:
        return None
    said = u.folded[u.start : u.end]
    may_mean_show = re.search("打开|^开(?![启通])", said) and not re.search("功能|模式", said)
    if may_mean_show and _TO_READ.search(said) and (not u.message.chat.is_group or "账本" in said):
        return None
    return call(
        "feature_switch", features=re.findall(name, match["names"]), on=bool(match.groupdict().get("on"))
    )


@rules.add
def show(u: Utterance) -> FunctionCall | None:
    if not re.search("[设配]置|功能|扰|欢迎", u.folded):
        return None
    if not re.search("设置|配置|功能|打扰|勿扰|欢迎", u.folded):
        return None
    asked = u.match(
        rf"(?:{LOOK})?(?:(?:本群|这个群|群聊?|当前)的?(?:设置|配置)|功能(?:开关|状态|设置))(?:是什么)?\??"
        rf"|(?:现在)?{HERE}(?:现在)?都?(?:{ON}[了着](?:哪些|什么|啥)功能|有?哪些功能是?{ON}[了着]的?)\??"
        rf"|(?:{LOOK})?{HERE}(?:(?:免打扰|勿扰)(?:时间段?|时段)|欢迎[语词])(?:是(?:什么|啥|几点|多少))?\??"
    )
    asked = asked or u.match(rf"{HERE}(?:{_any_title(u)})功能(?:{ON})[了着](?:吗|没有?)\??")
    return call("group_settings") if asked else None
