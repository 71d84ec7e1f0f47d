"""Asking for a web search. The query goes to the service as it was typed."""

import re

from chinese import fold
from chinese.patterns import lazy_pattern
from function_calls.spec import call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import wants_reminding

rules = Rules()

_ONCE = "(?:一下|一?[搜查]|下(?![周个月午载雨雪]))"
_COMMAND = f"(?:[上联]网(?:搜索|查询|[搜查]){_ONCE}|(?:搜索?|百度)一下|搜索(?=[ :]|$))"
_ONLINE = lazy_pattern("网|百度|度娘|谷歌|估狗|google|bing|在线")
_SEARCHING = lazy_pattern(
    "[搜索]|search|百度|度娘|谷歌|估狗|google|bing|(?:网|在线).*[查找看瞅揾说]|[查看].*网"
)
_OURS = lazy_pattern(
    "提醒|闹钟|日程|待办|笔记|清单|推送|打卡|考勤|工时|请假记录|[日周月]报(?![网社])|工作记录|聊天|群里|本群|谁(?:说|提)|"
    "账[单本目]|记账|[花赚]了|支出|开销|消费记录|我们?的|@|天气|气温|下[雨雪]|多少度|冷不冷|热不热|新闻|头条"
)
"""What the bot keeps itself, or has a service for. The first kind must not leak to a search engine."""
_GENERAL = lazy_pattern("模板|范文|教程|怎么(?:写|设置|用|算)")
"""With these, 周报 or 打卡 is a subject like any other."""
_AND_THEN = lazy_pattern("(?:然后|再|并且?|顺便|,)(?:帮我)?(?:提醒|记|发给|告诉@)")


@rules.add
def search(u: Utterance) -> Reading | None:
    match = u.match(rf"(?s)(?P<verb>{_COMMAND})[ ,:]*+(?P<query>.*)")
    return _search(u, u.said(match, "query"), match["verb"]) if match else None


@rules.hears("search.ask")
def loosely(u: Utterance, heard: Heard) -> Reading | None:
    """Nothing leaves for a search engine unless searching or the web is named."""
    if not (parts := heard.tagged("c")):
        return None
    start, end = parts[0].start, parts[-1].end
    asking = u.folded[:start] + u.folded[end:]
    is_asked = _SEARCHING.search(asking)
    return _search(u, u.text[start:end].strip(), asking) if is_asked else None


def _search(u: Utterance, query: str, asking: str) -> Reading | None:
    is_ours = _OURS.search(fold(query)) and not (_GENERAL.search(fold(query)) or _ONLINE.search(asking))
    if is_ours or wants_reminding(u) or _AND_THEN.search(u.folded):
        return None
    points_back = re.fullmatch("[这那它他她](?:个词?|句话?|条|件事)?", query)
    if (points_back or not query) and u.message.quote:
        query, points_back = u.message.quote.text, None
    reading = Reading([call("web_search", query=query)], lacks_a_slot=not query, stands_alone=bool(query))
    return None if points_back else reading
