"""我的记录, 把记录 2 改成…, 删除刚才那条记录."""

import re
from typing import Any

from chinese import NUMBER, fold, parse_number
from chinese.patterns import lazy_pattern
from function_calls.features.reports.handlers.recording import FRAGMENT_TOPIC
from function_calls.features.reports.handlers.wording import KINDS
from function_calls.features.reports.readings.statements import days_named, is_about_work
from function_calls.features.reports.readings.words import DAY, GROUP
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import LOOK, SHOW_ME
from services.ledger.classifying import keyword_category
from services.ledger.model import EntryType
from services.reports import Kind

rules = Rules()

_NOUN = "(?:工作记录|工作碎片|工作日志|日报记录|记录|碎片)"
_KIND_OF = {word: kind for kind, word in KINDS.items()}
_SHOW = f"(?:我[想要])?(?:{LOOK}|列出|列一?下|把)?(?:一下)? ?"
_WHOSE = rf"(?:我的?)?(?:在{GROUP}的?)?(?:(?P<date>{TIME})的?)? ?(?:我的?)?"
_DELETE = "(?:删除|删掉|删去|删了|撤销|撤回|去掉|清空|清除|取消|删)"
_OOPS = "(?:(?:不对|错了|[记写说]错了|算了)[, ]*)?"
_NUMBERS = rf"(?P<numbers>(?:第|#|编号)? ?{NUMBER} ?[条个号]?(?:[ ,、和]+第?{NUMBER}[条个]?){{0,19}})"
_LATEST = "(?:刚[才刚]?(?:[记写]的|的)?(?:[那这]一?[条个])?|上一?条|最[后新近]的?一条|[那这]一?条)"
_OTHER_RECORDS = lazy_pattern(
    "打卡|考勤|签到|补卡|请假|聊天|群聊|群消息|对话|消费|账|支出|收入|交易|提醒|闹钟|历史|通话|浏览|搜索|播放|[元块]|^ *和"
)


@rules.add
def listing(u: Utterance) -> FunctionCall | None:
    match = (
        u.match(
            rf"{_SHOW}{_WHOSE}(?:所有|全部)?的?(?:有哪些|有什么)?{_NOUN}(?:列表|有哪些|是什么|呢|{SHOW_ME})?\??"
        )
        or u.match(
            rf"{_SHOW}{_WHOSE}都?(?:记录?|完成)[了过的]些?(?:什么|啥|哪些|几条)(?:工作|事情?|内容)?呢?\??"
        )
        or u.match(rf"{_SHOW}(?=.*我|{TIME}){_WHOSE}都?[做干]了些?(?:什么|啥|哪些)(?:工作|事情?)?呢?\??")
        or u.match(
            rf"{_SHOW}{_WHOSE}(?:(?<=的)|[记有]的?(?:哪些)?(?<!有)|(?=工作))(?:工作)?(?P<kind>计划|问题)(?:是什么|是啥|有哪些)?\??"
        )
    )
    if match is None or match[0] == "记录":
        return None
    kind = _KIND_OF.get(match.groupdict().get("kind") or "")
    if kind is Kind.PROBLEM and not (match["date"] or "记" in match[0]):
        return None  # 我的问题 owns up to a fault.
    found = {"date": u.said(match, "date"), "group": u.said(match, "group"), "kind": kind and kind.value}
    return call("fragment_query", **{name: value for name, value in found.items() if value})


@rules.overheard(after_the_bot_spoke)
def delete(u: Utterance) -> FunctionCall | None:
    match = u.match(rf"{_OOPS}(?P<verb>{_DELETE})掉?(?:一下)?[ :]*(?P<which>.{{0,60}})") or u.match(
        rf"{_OOPS}把?(?P<which>.{{1,60}}?)(?<![别不没要])[, ]*(?:[记写]错了[, ]*)?(?:给我?|帮我)?(?P<verb>[全都]*{_DELETE}|不要了)[掉了]*"
    )
    if match is None or u.asks or (which := _which(u, u.said(match, "which"))) is None:
        return None
    if match["verb"] in ("撤销", "撤回") and not match["which"]:  # It takes back a step, and not a record.
        return None
    everything = re.search("清|[全都]|所有", match["verb"] + match["which"]) or set(which) == {"date"}
    if everything and not {"numbers", "latest"} & set(which):
        which = {name: value for name, value in which.items() if name != "ids"} | {"all": True}
    return call("fragment_delete", **which)


@rules.overheard(after_the_bot_spoke)
def update(u: Utterance) -> FunctionCall | None:
    match = u.match(
        rf"{_OOPS}(?:把|将|修改|更正)?(?P<which>[^:]{{0,40}}?)[, ]*(?:[记写]错了[, ]*)?(?:的?内容)?"
        r"(?P<verb>(?:修?改|换|更正)[成为]|[改挪移算]到|应该是)[ :]*(?P<new>.+)"
    ) or u.match(
        rf"(?:修改|更正|更改|编辑|改)一?下? ?(?P<which>[^:]{{1,20}}?(?:\d|条|{_NOUN}))(?P<verb> ?[: 为] ?)(?P<new>\D.*)"
    )
    if match is None or u.asks or (which := _which(u, u.said(match, "which"))) is None:
        return None
    new = u.said(match, "new")
    if not match["which"] and not u.message.to_bot:
        return None
    if kind := _KIND_OF.get(match["new"]):
        return call("fragment_update", **which, kind=kind.value)
    if days_named(u, new.removesuffix("的"), "past"):
        return call("fragment_update", **which, move_to=new.removesuffix("的"))
    return None if match["verb"].endswith("到") else call("fragment_update", **which, content=new)


def _which(u: Utterance, said: str) -> dict[str, Any] | None:
    """None unless the words name fragments, or fragments were the last thing talked of."""
    topic = u.latest_topic(FRAGMENT_TOPIC)
    if not u.message.to_bot and (topic is None or u.mentions or u.message.quote):
        return None
    named = re.search(_NOUN, fold(said))
    words = re.sub(rf"的?{_NOUN}|^我的?|所有的?|全部的?", " ", fold(said)).strip()
    if not said and topic and u.now > topic.open_until:  # A bare 删除 is about what has just happened.
        return None
    if not (named or topic) or _OTHER_RECORDS.search(words):
        return None
    shown = {"ids": topic.data["ids"]} if topic else {}
    dated = re.match(rf"({DAY})的? *", words)
    day = {"date": dated[1]} if dated and not re.fullmatch(_NUMBERS, words) else {}
    words = words[dated.end() :] if dated and day else words
    if numbered := re.fullmatch(_NUMBERS, words):
        if re.fullmatch(rf"{NUMBER}[条个]", words):
            return {}  # 删除两条记录 says how many, and not which.
        numbers = [parse_number(number) or 0 for number in re.findall(NUMBER, numbered["numbers"])]
        return {"numbers": numbers, "ordinal": "第" in words} | shown | day
    is_fresh = topic and (topic.data.get("recorded") or len(topic.data["ids"]) == 1)
    if re.fullmatch(_LATEST, words) and not day:
        return shown if is_fresh and not re.search("上|最", words) else {"latest": True}
    if not words:
        return day or (shown if is_fresh and not named else {} if named else None)
    pointed = re.fullmatch(r"(?:关于)?(.+?)(的?[那这]一?条)?", words)
    if pointed and not topic and keyword_category(pointed[1], EntryType.EXPENSE) and not is_about_work(words):
        return None  # 打车记录 is in the ledger.
    if pointed and u.message.to_bot and (named or pointed[2]):
        return {"keyword": pointed[1].strip(' :「」“”"')} | day
    return None
