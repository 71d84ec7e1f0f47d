"""Giving one's name, teaching another's, and setting one's time zone."""

from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import MENTION, Utterance
from function_calls.understanding.words import wants_reminding
from storage.identity import fallback_name

rules = Rules()

_ALIAS = r"(?P<alias>(?!这|那|谁|他|她|不|我[就是]|你)\w{1,8}?)"
_REMEMBER = r"(?:记住|记一下|以后)?[ ,:]*"
_SET_NAME = "把?我的(?:名字|姓名)(?:是|叫做?|改[成为]|:)|(?:设置|修改)(?:我的)?(?:名字|姓名)[为成]?"
_NOT_A_NAME = "(?!什么|啥|谁|不是|怎么|[你他她])"
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈"
    "钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤"
)
_LIKE_A_NAME = f"[{_SURNAMES}](?:(?![了的过你他她车])[一-鿿]){{1,2}}|[老小阿][{_SURNAMES}]"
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
def own_name(u: Utterance) -> FunctionCall | None:
    if not u.nameless or u.asks or wants_reminding(u):
        return None
    match = u.match(rf"(?:{_SET_NAME})[ :]*{_NOT_A_NAME}(?P<name>[^,。]{{1,20}})")
    # 我叫外卖 has the same form as 我叫张三, so that form needs a surname, and a member who lacks a name.
    if not match and u.message.sender_name in ("", u.message.sender_id, fallback_name(u.message.sender_id)):
        match = u.match(rf"我叫 ?(?P<name>{_LIKE_A_NAME})")
    return call("name_set", name=u.said(match, "name")) if match else None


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
