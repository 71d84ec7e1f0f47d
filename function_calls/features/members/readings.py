"""Teaching a name, and setting one's time zone."""

from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import MENTION, Utterance
from function_calls.understanding.words import wants_reminding

rules = Rules()

_ALIAS = r"(?P<alias>(?!这|那|谁|他|她|不|我[就是]|你)\w{1,8}?)"
_REMEMBER = r"(?:记住|记一下|以后)?[ ,:]*"
_SET_ZONE = (
    "(?:设置|设定|修改|切换)(?:我的)?时区[为到成]?|把?(?:我的)?时区(?:是|(?:设置?|改|换|调|切换)[为成到]|:| )"
)


@rules.add
def alias(u: Utterance) -> FunctionCall | None:
    match = u.match(rf"{_REMEMBER}{_ALIAS} ?(?<![不还])(?:就是|是|=) ?(?P<who>{MENTION})") or u.match(
        rf"{_REMEMBER}(?P<who>{MENTION}) ?(?:就是|是)(?=我.|[老小].$){_ALIAS}"
    )
    if match and not u.asks and not u.times:
        return call("alias_set", alias=u.said(match, "alias"), who=u.said(match, "who"))
    match = u.match(
        rf"{_REMEMBER}(?P<alias>(?:我|[老小])\w{{1,3}}?)(?<![不还])(?:就是|是)(?P<who>\w{{2,20}})"
    )
    if match and not u.asks and u.said(match, "who") in u.known_names():
        return call("alias_set", alias=u.said(match, "alias"), who=u.said(match, "who"))
    match = u.match(r"(?:忘掉|忘记|删除|取消)(?:称呼|别名)[ :]*(?P<alias>\w{1,8})")
    return call("alias_set", alias=u.said(match, "alias")) if match else None


@rules.add
def zone(u: Utterance) -> FunctionCall | None:
    if "时区" not in u.folded or wants_reminding(u):
        return None
    if u.match(r"我的时区(?:是(?:什么|哪个|哪里|啥|多少))?\??"):
        return call("zone_set")
    if u.match("恢复默认时区"):
        return call("zone_set", zone="默认")
    match = u.match(rf"(?:{_SET_ZONE})[ :]*(?P<zone>.{{2,40}})") or u.match(r"我在(?P<zone>.{2,20})时区")
    return call("zone_set", zone=u.said(match, "zone")) if match and not u.asks else None
