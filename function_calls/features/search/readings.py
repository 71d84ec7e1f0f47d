"""Asking for a web search. The query goes to the service as it was typed."""

import re

from chinese.patterns import lazy_pattern
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance

rules = Rules()

_ONCE = "(?:一下|一?[搜查]|下(?![周个月午载雨雪])|看看)?"
_ONLINE = "(?:[在去到从用]?(?:网上|网络上?|互联网上?)|上网|联网|[在去用](?:百度|谷歌|google)上?)(?:帮我)?"
_ON_THE_WEB = (
    rf"{_ONLINE}(?:搜索|查询|查找|[搜查找]){_ONCE}|(?:百度|谷歌|google) ?(?:一?下(?![载周个])|搜索{_ONCE})"
)
_SEARCH = rf"(?:我[想要])?(?:搜索(?!引擎|功能|结果|框|算法|不|到|了|得){_ONCE}|搜(?:一下|一?搜|下(?![周个月午])|(?=[ :])))"
_QUERY = r"[ ,:]*+(?P<query>[\s\S]*)"
# What the bot keeps itself, or has a service for. The first kind must not leak to a search engine.
_OURS = lazy_pattern(
    "提醒|闹钟|日程|待办|推送|打卡|考勤|工时|请假记录|[日周月]报(?![网社])|工作记录|聊天|群里|本群|谁(?:说|提)|"
    "账[单本目]|记账|[花赚]了|支出|开销|消费记录|我们?的|\ue001|"
    "天气|气温|下[雨雪]|多少度|冷不冷|热不热|新闻|头条"
)
_LEAD = "(?:你|那个|[帮给]我)*+"
_GENERAL = lazy_pattern("模板|范文|教程|怎么(?:写|设置|用|算)")
"""With these, 周报 or 打卡 is a subject like any other."""
_AND_THEN = lazy_pattern("(?:然后|再|并且?|顺便|,)(?:帮我)?(?:提醒|记|发给|告诉@)")


@rules.add
def search(u: Utterance) -> FunctionCall | None:
    match = u.match(f"{_LEAD}(?:{_ON_THE_WEB}){_QUERY}")
    if not match:
        match = u.match(_LEAD + _SEARCH + _QUERY) or u.match(
            "(?P<query>[^ ,我你]{4,40})[ ,]+(?:[帮给]我)?(?:搜索?一下|搜一?搜|百度一下)"
        )
        if not match or (_OURS.search(match["query"]) and not _GENERAL.search(match["query"])):
            return None
    if _AND_THEN.search(match["query"]):
        return None
    query = u.said(match, "query")
    if query in ("", "这个", "这句", "这条", "它") and u.message.quote:
        query = u.message.quote.text
    elif re.match("[这那它他她](?:个词?|句话?|条|件事)?$", query):
        return None
    return call("web_search", query=query)
