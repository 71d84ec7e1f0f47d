"""每天早上7点半推送杭州天气: a time, a verb, and words that another feature reads as a query."""

import re

from chinese import Day, Instant, Repeat, TimeValue, Unclear, parse_time
from chinese.patterns import lazy_pattern
from function_calls.features.pushes.queries import read_query
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, TIME_MARK, Utterance

rules = Rules()

_OPENING = (
    r"(?:(?:我[想要]|想要|以后|今后|从现在起|设置|设定|设|添加|加|创建|一?个|定时|自动|请|在|于)[,: ]?){0,5}"
)
_HERE = r"(?:[给向跟和帮为](?:我们?|大家)|[在往给](?:群里|本群|这个群|这里))"
_GAP = rf"(?:的时候|左右|[, ]|[都就请你]|麻烦|准时|定时|自动|按时|{_HERE}){{0,6}}"
_TO = r"(?:给?(?:我们?|大家)(?![的们这上本今昨])|给我|[到在]?群里(?!的|聊)|到本群|过来|出来)"
_ONCE = r"(?:一?[下次份遍]|(?<=来)点|一?[个条](?!人))"
_VERB = (
    rf"(?P<verb>推送|播报|订阅|发送|汇报|发|推|报|说(?=一?下)|告诉(?:我们?|大家)|来(?=一?[份个点]))"
    rf"{_ONCE}?{_TO}?{_ONCE}?"
)
_WHEN = rf"(?P<when>{TIME})"
_WHAT = r"(?P<what>[^,: 的].{0,59}?)"
_SAYS_PUSH = ("推送", "订阅")
_MAY_ASK = ("告诉", "说", "来")
"""Unless the time leads, these ask for an answer now."""

_TIME_LEADS = (
    rf"{_WHEN}{_GAP}{_VERB}[,: ]*{_WHAT}{_TO}?(?:, ?(?P<clock>{TIME}))?",
    rf"{_WHEN}{_GAP}[把将]{_WHAT}{_GAP}{_VERB}",
    rf"[把将]?{_WHAT}[, ]*{_WHEN}{_GAP}{_VERB}",
    rf"{_WHEN}{_GAP}(?P<what>(?P<verb>总结|搜).{{0,59}}?)(?:,?发{_TO})?",
    rf"{_WHEN}{_GAP}(?P<what>把.{{1,30}}?(?P<verb>总结)(?:一?下)?)(?:,?发{_TO})?",
)
_OTHER_ORDERS = (
    rf"{_WHEN}{_GAP}的?{_WHAT}的?{_GAP}{_VERB}",
    rf"{_GAP}{_VERB}{_WHEN}[, ]*的?{_WHAT}",
    rf"{_GAP}{_VERB}{_WHAT}{_TO}?[, ]*(?:时间是?)?{_WHEN}",
)
"""Here a single time belongs to the query, as in 告诉我明早7点的天气, so only a repeat makes a push."""
_UNTIMED = rf"{_GAP}(?:定时{_GAP}{_VERB}|订阅){_WHAT}"
_A_REMINDER = lazy_pattern("提醒(?:我|大家|@|一?下)|[叫喊]我|记得|别忘|取消|不[要用]|别再?[发推]")


@rules.add
def listing(u: Utterance) -> FunctionCall | None:
    pushes = "(?:定时)?推送"
    asked = u.match(
        rf"(?:查看|看看|[查看]一?下|列出)(?:我|本群|群里|所有|全部)?的?{pushes}|(?:我|本群|群里|所有|全部)的?{pushes}"
        rf"|{pushes}列表|(?:我|本群|群里|现在)?都?(?:有|设了)(?:什么|啥|哪些){pushes}\??"
    )
    return call("reminder_list", pushes=True) if asked else None


@rules.add
def schedule(u: Utterance) -> list[FunctionCall] | None:
    if not re.search("[推发报订说来搜]|告诉|总结", u.folded) or _A_REMINDER.search(u.folded):
        return None
    if u.asks and not re.search("会不会|[雨雪冷热]|有没有", u.folded):
        return None
    for form in (*_TIME_LEADS, *_OTHER_ORDERS) if TIME_MARK in u.shape else ():
        if (match := u.match(_OPENING + form)) is None:
            continue
        if form not in _TIME_LEADS and match["verb"].startswith(_MAY_ASK):
            continue
        when, what = u.said(match, "when"), u.said(match, "what")
        when += u.said(match, "clock") if match.groupdict().get("clock") else ""
        value = parse_time(when, u.now, workdays=u.workdays)
        if not _is_schedule(value, leads=form in _TIME_LEADS, says_push=match["verb"] in _SAYS_PUSH):
            continue
        if u.match(rf"{_OPENING}{TIME}{_GAP}发送?[^给我]*[日周月]报"):  # The member's own chore.
            return None
        if queries := _queries(u, what):
            return [call("push_schedule", time_spec=when, query=query) for query in queries]
    match = u.match(rf"(?:我[想要]|设置)?{_UNTIMED}")
    if match and read_query(u, u.said(match, "what")):
        return [call("push_schedule", query=u.said(match, "what"))]
    return None


@rules.add
def stop(u: Utterance) -> FunctionCall | None:
    """别再推送天气了. A push is a reminder, found by the words of its label."""
    match = u.match(
        rf"(?:以后)?(?:(?:别|不要|不用)再?{_HERE}?(?:推送|播报)|(?:别|不要|不用)再{_HERE}?[发推]|取消订阅|退订){_WHAT}了?"
    )
    what = u.said(match, "what") if match else ""
    return call("reminder_delete", keyword=what) if what and _queries(u, what) else None


def _queries(u: Utterance, what: str) -> list[str]:
    """天气和新闻 makes two pushes."""
    for parts in (re.split("和|跟|还有|以及|、", what), [what]):
        if all(part and read_query(u, part) for part in parts):
            return parts
    return []


def _is_schedule(value: TimeValue | None, *, leads: bool, says_push: bool) -> bool:
    match value:
        case Repeat():
            return leads or says_push or value.time_said
        case Instant():
            return leads and (says_push or value.hour_said or value.is_offset)
        case Day() | Unclear(reason="impossible" | "too_often"):
            return leads and says_push
    return False
