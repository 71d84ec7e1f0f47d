"""Listing, correcting and deleting one's records."""

import re
from typing import Any

from chinese import NUMBER, Repeat, fold, parse_number
from function_calls.features.reports.handlers.recording import FRAGMENT_TOPIC
from function_calls.features.reports.readings.words import (
    REMINDING,
    call_with,
    days_named,
    group_named,
    may_be_a_reminder,
)
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import speaks_of, times_beside
from services.reports import KINDS

rules = Rules()

_KIND_OF = {word: kind.value for kind, word in KINDS.items()}
_OURS = "记录|碎片|日志|[日周月]报|记的"
_DELETE = "(?:删[除掉去了]?|去掉|取消|不要了)(?:掉|了|一下)?"
_CLEARS = "清(?:[空除掉零了]|一?下|理?干净|理?$)"
_REMOVES = f"[删撤]|[移去剔]除|{_CLEARS}|[去拿划抹]掉|不要|别写|作废|取消"
_OOPS = "(?:(?:不对|错了|[记写说]错了|算了)[, ]*)?"
_NUMBERS = rf"(?:第|#|编号)? ?{NUMBER} ?[条个号]?(?:[ ,、和]+第?{NUMBER}[条个]?){{0,19}}"
_LATEST = "刚[才刚]?(?:[记写]?的)?(?:[那这]一?[条个])?|上一?条|最[后新近]的?一条|[那这]一?条"
_WHICH = rf"(?P<named>(?:工作)?记录 ?(?=[#\d]))?(?P<which>{_NUMBERS}|{_LATEST}|[^ ,]{{1,20}}?[那这]条)?(?P<noun>的?(?:工作)?记录)?"


@rules.hears("work.list")
def listing(u: Utterance, heard: Heard) -> FunctionCall | None:
    is_ours = speaks_of(u, "记|工作|[做干]了|完成", heard, "reports") and not re.search(REMINDING, u.folded)
    times = times_beside(
        u, [time for time in u.times if not time.text.startswith("刚")], "[记看列啥]|工作|什么"
    )
    if not is_ours or len(times) > 1 or any(isinstance(time.value, Repeat) for time in times):
        return None
    kind = next((_KIND_OF[word] for word in ("计划", "问题") if word in u.folded), None)
    return call_with("fragment_query", date=times and times[0].text, group=group_named(u), kind=kind)


@rules.overheard(after_the_bot_spoke)
def plain_change(u: Utterance) -> FunctionCall | None:
    """By a record's number, or while records are the last thing talked of."""
    topic = u.latest_topic(FRAGMENT_TOPIC)
    if not topic and not (u.message.to_bot and "记录" in u.folded):
        return None
    match = (
        u.match(rf"{_OOPS}(?:{_DELETE}|撤[销回](?=.)) ?{_WHICH}")
        or u.match(rf"{_OOPS}把?{_WHICH}[, ]*{_DELETE}")
        or u.match(
            rf"{_OOPS}[把将]?{_WHICH}[, ]*(?:(?:修?改|换|更正)[成为]|(?P<moves>[改挪移算]到)|应该是)[ :]*(?P<new>.+)"
        )
    )
    if match is None or u.asks or not (topic or match["named"] or match["noun"]):
        return None
    said, is_change = u.said(match, "which"), "new" in match.groupdict()
    if not said and (
        match["noun"] or (topic and u.now > topic.open_until)
    ):  # With no object, it is about what has just happened.
        return None
    if not u.message.to_bot and (u.mentions or u.message.quote or (is_change and not said)):
        return None
    which = _which(u, said)
    if not which or ("keyword" in which and (not (topic and u.message.to_bot) or may_be_a_reminder(u, said))):
        return None
    if not is_change:
        return call("fragment_delete", **which)
    change = _change(u, u.said(match, "new"))
    return None if match["moves"] and "content" in change else call("fragment_update", **which, **change)


@rules.hears("work.delete", "work.edit")
def loose_change(u: Utterance, heard: Heard) -> Reading | None:
    if not re.search(_OURS, u.folded) or re.search("提醒|闹钟|账|打卡", re.sub(".账", "", u.folded)):
        return None
    if heard.intent == "work.delete" and not re.search(_REMOVES, u.folded):
        return None
    said, days, new = "、".join(heard.words("r")), heard.words("w"), heard.words("c")
    if heard.intent == "work.edit":
        new = new or days[-1:]
        days = [day for day in days if day not in new]
    which = (_which(u, said) if said else {}) | ({"date": days[0]} if days else {})
    if heard.intent == "work.edit":
        calls = [call("fragment_update", **which, **_change(u, "".join(new)))] if new else []
        gist = f"把工作记录改成「{''.join(new)}」"
    else:
        calls = [
            call_with(
                "fragment_delete",
                **which,
                all=not said and bool(days or re.search(f"{_CLEARS}|[全都]|所有", u.folded)),
            )
        ]
        gist = f"删除{''.join(days)}工作记录{f'「{said}」' if said else ''}"
    return Reading(calls, lambda: gist, heard.parts, is_grounded=bool(u.latest_topic(FRAGMENT_TOPIC)))


def _change(u: Utterance, new: str) -> dict[str, str]:
    if kind := _KIND_OF.get(fold(new)):
        return {"kind": kind}
    day = new.removesuffix("的")
    return {"move_to": day} if days_named(u, day, "past") else {"content": new}


def _which(u: Utterance, said: str) -> dict[str, Any]:
    """Empty if the words do not say which."""
    topic, words = u.latest_topic(FRAGMENT_TOPIC), fold(said)
    shown = {"ids": topic.data["ids"]} if topic else {}
    is_fresh = topic and (topic.data.get("recorded") or len(topic.data["ids"]) == 1)
    if re.fullmatch(rf"{NUMBER}[条个]", words):  # 两条 says how many.
        return {}
    if re.fullmatch(_NUMBERS, words):
        numbers = [parse_number(number) or 0 for number in re.findall(NUMBER, words)]
        return {"numbers": numbers, "ordinal": "第" in words} | shown
    if re.fullmatch(_LATEST, words):
        return shown if is_fresh and not re.search("上|最", words) else {"latest": True}
    if keyword := re.sub("^[日周月]报[里中]?的?|的?[那这]条$", "", said).strip(' :：「」“”"'):
        return {"keyword": keyword}
    return shown if is_fresh else {}
