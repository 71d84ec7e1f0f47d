"""Asking for headlines."""

from chinese import NUMBER, Repeat, fold, parse_number
from chinese.patterns import lazy_pattern
from function_calls.features.news.handlers import LOCAL
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Cue, Utterance
from function_calls.understanding.words import LONGEST_QUERY, is_member, times_outside

rules = Rules([Cue("news", "新闻|头条", "past")])

_COUNT = lazy_pattern(f"(?!一[条则篇])({NUMBER}) ?[条则篇]")
_OF_NEWS = lazy_pattern(
    "新[闻文鲜]|要闻|头[条版]|[资快]讯|消息|[早简日时]报|报[道纸]|刊登|文章|时事|[大啥么的]事|事件|热[点搜议门]|八卦|"
    "发生|进展|动[态静向]|局势|情况|结果|最新|方面|政策|news"
)
_HERE = lazy_pattern("[本当该](?:地区?|市)|附近|所在|这[里儿边]")
_A_DAY = lazy_pattern(r"昨|前天|明天|后天|[上本这]个?(?:周|星期|礼拜|月)|周|星期|礼拜|.*\d[号日]")
"""The newest come first, so today and the last few hours or days need no filter."""


@rules.add
def latest(u: Utterance) -> FunctionCall | None:
    return call("news_query") if u.match("(?:今天的?|今日|最新的?)?(?:新闻|头条)") else None


@rules.hears("news.ask")
def headlines(u: Utterance, heard: Heard) -> FunctionCall | None:
    is_scheduled = any(isinstance(time.value, Repeat) and time.value.time_said for time in u.times)
    if len(u.text) > LONGEST_QUERY or is_scheduled or not _OF_NEWS.search(u.folded):
        return None
    keyword = " ".join(heard.words("c")).replace("我国", "中国")
    if keyword and is_member(u, keyword):  # What a member is up to is in no feed.
        return None
    days = (time.text for time in times_outside(u, heard.tagged("c")) if _A_DAY.match(fold(time.text)))
    count = _COUNT.search(u.shape)
    arguments = {
        "day": next(days, None),
        "count": count and parse_number(count[1]),
        "keyword": LOCAL if _HERE.search(fold(keyword)) else keyword.replace("的", " ").strip(),
    }
    return call("news_query", **{name: value for name, value in arguments.items() if value})
