"""Asking what a group talked about, and keeping its history."""

import re
from collections.abc import Sequence

from chinese import NUMBER, parse_number
from chinese.patterns import lazy_pattern
from function_calls.spec import FunctionCall, call
from function_calls.understanding.reader import Part
from function_calls.understanding.readings import Heard
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, TIME_MARK, Utterance
from function_calls.understanding.words import LONGEST_QUERY
from services.chatlog.periods import JUST_NOW, read_period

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

_PERIOD = f"从?{TIME}(?:以来|以后|之后|开始|到现在|至今)?"
_OF_THE_TALK = lazy_pattern(
    "[群聊唠谈吵说讲楼]|讨论|消息|未读|对话|发言|意见|大[家伙]|[你他]们|[上前]面|错过|不看|省流"
)
_NO_KEYWORD = lazy_pattern("什么|啥|哪|[这那]句|^[你他她这那]个?$|^[过了话]$")
_LONGEST_BARE_REQUEST = 4


@rules.add
def keeping(u: Utterance) -> FunctionCall | None:
    if not re.search("[记纪]录|历史|保[留存]", u.folded):
        return None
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
def so_far(u: Utterance) -> FunctionCall | None:
    return _summary(u) if u.match("总结(?:一?下)?(?:群聊)?|群聊总结") and not u.message.quote else None


@rules.hears("summary.ask")
def summary(u: Utterance, _: Heard) -> FunctionCall | None:
    """A quoted message, or a book that is named, is for the model to sum up."""
    is_bare = len(u.shape[u.start : u.end].replace(TIME_MARK, "")) <= _LONGEST_BARE_REQUEST
    is_ours = (
        len(u.text) <= LONGEST_QUERY and not u.message.quote and (is_bare or _OF_THE_TALK.search(u.folded))
    )
    return _summary(u) if is_ours else None


@rules.hears("summary.mention")
def mentions(u: Utterance, heard: Heard) -> FunctionCall | None:
    keyword = next(iter(heard.words("c")), "").strip("「」“”\"'")
    if not keyword or len(u.text) > LONGEST_QUERY or _NO_KEYWORD.search(keyword):
        return None
    return _summary(u, heard.tagged("c")).given(keyword=u.message.sender_name if keyword == "我" else keyword)


def _summary(u: Utterance, keywords: Sequence[Part] = ()) -> FunctionCall:
    """The last time counts, since an earlier one tells why the member was away."""
    periods = [
        u.said(period)
        for period in re.finditer(f"{_PERIOD}|{JUST_NOW}", u.shape)
        if not any(part.start <= period.start() < part.end for part in keywords)
    ]
    readable = [period for period in periods if read_period(period, u.now, u.workdays)]
    return call("chat_summary", period=readable[-1]) if readable else call("chat_summary")
