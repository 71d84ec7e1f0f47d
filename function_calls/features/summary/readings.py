"""Asking what a group talked about, and keeping its history."""

import re

from chinese import NUMBER, parse_number
from chinese.patterns import lazy_pattern
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import LOOK
from services.chatlog.periods import JUST_NOW

rules = Rules()

_HERE = "(?:这个|本|咱们|我们)?群[里内中]?面?"
_LOG = f"(?:{_HERE}的?)?(?:群聊天?|聊天|群消息|群)(?:的?历史)?(?:记录|纪录|历史)(?:功能)?"
_KEEP = f"(?:只|最多)?(?:保留|保存|留|存)(?:时间|天数)?(?:改|设置?)?[为成到]?(?:最近)? ?(?P<count>{NUMBER}|半) ?个?(?P<unit>天|周|星期|月)"
_DAYS_IN = {"天": 1, "周": 7, "星期": 7, "月": 30}
_ON, _OFF, _CLEAR = (
    "开启|打开|启用|开通",
    "关闭|关掉|停用|停止|禁用|关了",
    "清空|清除|清理|清掉|删除|删掉|删了",
)

_WHO = f"(?:{_HERE}|大家伙?|你们|他们|我们|咱们|群友们?)"
_PERIOD = f"(?P<period>从?{TIME}(?:以来|以后|之后|开始|到现在|至今)?|{JUST_NOW})"
_SETTING = f"(?:{_WHO}[的在]?){{0,2}}(?:{_PERIOD}[的内里]{{0,2}}|上面的?|前面的?|以上的?)?[, ]?(?:{_WHO}[的在]?){{0,2}}"
_SUM_UP = "(?:简单|简要|大概)?(?:总结总结|总结|概括|归纳|汇总|回顾|梳理)(?:一?下)?"
_TALK = "(?:群聊|聊天|群?消息|讨论|对话|发言|聊的|说的)的?(?:记录|内容|信息|重点|要点)?"
_WHAT = "[了过的]?(?:是|一?些|点儿?)?(?:什么|啥|哪些)(?:内容|话题|事情?|东西)?[了呢]?"
_ADVERBS = "(?:都|主要|在|又|正在){0,3}"
_LOOK = f"(?:{LOOK}|说说|告诉我|我想知道)?"
_WHY = "(?:(?:我?(?:刚才?)?(?:在|去)?(?:开会|忙|没看群|不在)(?:去|的时候)?|群?里?消息太多|太长不看)了?[ ,]*(?:[帮给]我)?)?"
_MENTIONED = "(?:提到|提起|提及|说到|说起|聊到|聊起|谈到)[过了]?|(?:提|说|聊|讨论)(?:[过了]|(?=.*来着))"
_KEYWORD = r"[ :]*[「“\"']?(?P<keyword>[^,。?!「」“”\"']{1,20}?)[」”\"']?(?:这件事|这事儿?|的事情?|的问题)?"
_NO_KEYWORD = lazy_pattern("什么|啥|哪|这句|那句|名言|^[我你他她这那]个?$|^[过了话]$")


@rules.add
def keeping(u: Utterance) -> FunctionCall | None:
    if u.match(
        rf"{_LOG}(?:状态|设置|(?:开|开启|打开)[了着](?:吗|没有?)|(?:保留|保存)(?:几天|多久|多少天))\??"
    ):
        return call("chatlog_status")
    if match := u.match(rf"(?:(?:{_ON}|设置|把)?{_LOG}[, ]*并?)?{_KEEP}(?:的?{_LOG})?"):
        unit = _DAYS_IN[match["unit"]]
        days = unit // 2 if match["count"] == "半" else unit * (parse_number(match["count"]) or 0)
        # Without naming the history, 存3天 could be about anything, and must not start recording a group.
        if re.search(_LOG, match[0]) or match[0].startswith("保留"):
            return call("chatlog_set", days=days)
    if _commands(u, _ON) or u.match("开始(?:记录|保存)(?:群聊|聊天|群消息)(?:记录)?"):
        return call("chatlog_set")
    if _commands(u, _OFF) or u.match("(?:停止|不要|别)再?(?:记录|保存)(?:群聊|聊天|群消息)(?:记录)?了?"):
        return call("chatlog_set", on=False)
    return call("chatlog_clear") if _commands(u, _CLEAR) else None


def _commands(u: Utterance, verbs: str) -> bool:
    return bool(
        u.match(f"(?:{verbs})(?:一下)? ?(?:所有|全部)?的?{_LOG}|把?{_LOG}(?:都|全部)?(?:{verbs})(?:一下)?")
    )


@rules.add
def summary(u: Utterance) -> FunctionCall | None:
    for pattern in (
        f"{_SUM_UP} ?{_SETTING}(?:{_TALK}|内容)?",
        f"把?{_SETTING}{_TALK}(?:帮我|给我)?(?:做个)?{_SUM_UP}",
        f"(?:来|发|做|生成|给我|看看?)?(?:一下|一?[个份])?{_SETTING}(?:群聊|聊天|群消息|群)的?(?:总结|摘要|小结)",
        f"(?:{_SUM_UP}|{_LOOK}){_SETTING}{_ADVERBS}(?:聊|讨论|谈论?){_WHAT}\\??",
        f"(?:{_SUM_UP}|{_LOOK})(?=.*(?:群|大家|他们)){_SETTING}{_ADVERBS}(?:说|讲|发生){_WHAT}\\??",
        f"我{_SETTING}错过{_WHAT}\\??",
        f"(?=.*群){_SETTING}有(?:什么|啥)(?:重要|要紧)的?(?:事情?|消息|通知)[吗没]?\\??",
        f"{_SETTING}爬一?[个下]?楼",
    ):
        # A quoted message is what 总结一下 means then.
        if (match := u.match(f"{_WHY}{pattern}")) and not u.message.quote:
            return (
                None
                if re.fullmatch(r"(?:我们|咱们)?(?:聊|谈|讨论)点?儿?(?:什么|啥)呢?\??", match[0])
                else _call(u, match)
            )
    return None


@rules.add
def mentions(u: Utterance) -> FunctionCall | None:
    for pattern in (
        f"{_LOOK}{_SETTING}(?:[都是]?有?谁|有没有人|有人|哪些人)(?:在{_HERE})?(?:{_MENTIONED}){_KEYWORD}(?:吗|没有?|呢|来着)?\\??",
        f"(?:{_SUM_UP}|{_LOOK}){_SETTING}(?:关于|有关){_KEYWORD}的{_TALK}",
        f"(?:搜索?|查找?|找)(?:一?下)?{_SETTING}(?:群聊|聊天)记录(?:[里中]的?|[ :]){_KEYWORD}",
        f"在?{_SETTING}(?:群聊|聊天)记录[里中](?:搜索?|查找?|找)(?:一?下)?{_KEYWORD}",
    ):
        match = u.match(pattern)
        keyword = u.said(match, "keyword") if match else ""
        keyword = u.message.sender_name if keyword == "我" else keyword
        if match and keyword and not _NO_KEYWORD.search(keyword):
            return _call(u, match).given(keyword=keyword)
    return None


def _call(u: Utterance, match: re.Match[str]) -> FunctionCall:
    period = u.said(match, "period")
    return call("chat_summary", period=period) if period else call("chat_summary")
