"""Correcting and deleting entries. Straight after a confirmation, no mention of the bot is needed."""

import re
from typing import Any

from chinese import NUMBER, Day, fold, parse_number, parse_time
from chinese.amounts import parse_amount
from function_calls.features.ledger.handlers.wording import LIST_TOPIC, TOPIC
from function_calls.features.ledger.readings.words import AMOUNT, LONGEST, call_with, is_name
from function_calls.spec import FunctionCall, call
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_for_a_person
from services.ledger.classifying.keywords import BUILT_IN, keyword_category
from services.ledger.model import EntryType
from services.topics import Topic

rules = Rules()

Arguments = dict[str, Any]

_OOPS = (
    r"(?:(?:(?:刚才|刚刚|金额|分类|日期|我)?(?:[记写说打输弄搞]?错|记重复?"
    r"|重复)了|不对|不好意思|抱歉|算了|等等|哎?呀|[啊哦])[, !。]*)*+"
)
_DELETE = "(?:删除|删掉|删去|删了|撤销|撤回|撤掉|撤了|取消|去掉|划掉|作废|删)(?:掉|了|一下)?"
_UNWANTED = "(?:不要|不算|别记|不用记|不记|记重复?)了?"
_INTO = (
    "(?:修改|更改|更正|纠正|调整|改|换)(?:一下)?[成为到作]|改(?!签)一?下?[,:]?|应该[是为算]|其实是|实际上?是"
    "|(?:其实|实际上?)只?(?:收了我?|[花付]了|扣了我?)"
    "|算[到作成]|记[成到为]|归[到为入类]到?"
)
_FIELD = "金额|价格|钱数|分类|类别|日期|时间|备注|摘要|名字|名称|内容|类型"
_ENTRY = "(?:(?:记账|消费|支出|收入)?记录|账单|账目|记账|账|支出|收入|消费|开销)"
_JUST = "(?:刚才|刚刚|方才|刚|上面|前面)(?:记的?|的)?"
_TYPES = {"收入": "income", "支出": "expense", "不计收支": "neutral"}
_CATEGORIES = {name for names in BUILT_IN.values() for name in names}


def talk(u: Utterance) -> Topic | None:
    """The member's last write, if nothing but a look at the ledger has come up since."""
    return u.topic(TOPIC) if u.latest_topic(TOPIC) or u.latest_topic(LIST_TOPIC) else None


def target(u: Utterance, words: str) -> Arguments | None:
    """The entry that `words` point at. None unless they plainly mean one."""
    words, topic = words.strip(" ,").removesuffix("的"), talk(u)
    if number := _number(u, words):
        return {"number": number}
    if re.fullmatch(rf"(?:我?{_JUST})?(?:[这那]一?[个条]?)?|[上前]一?[条个]|最后一[条个]|它", words):
        quote = u.message.quote
        quoted = re.findall(r"#(\d+) .+ 元", quote.text) if quote and quote.from_bot else []
        return {"number": int(quoted[0])} if len(quoted) == 1 else {} if topic else None
    last = rf"(?:{_JUST})?的?(?:(?:上|前|最后|最近|最新)的?[那]?一?|[这那]一?|一)?"
    if re.fullmatch(rf"我?{last}(?:笔(?:{_ENTRY}|记录|钱)?|[条个]{_ENTRY})|我?{_JUST}{_ENTRY}", words):
        return {"number": topic.data["numbers"][-1]} if topic and "最后" in words else target(u, "") or {}
    found: Arguments = {}
    described = re.sub(rf"^我?(?:{_JUST})?", "", words)
    for time in u.times:
        if fold(time.text) in described:
            described, found["period"] = described.replace(fold(time.text), "", 1), time.text
    name, marked = re.subn(rf"[这那]一?笔(?:{_ENTRY})?|的?{_ENTRY}$", "", described)
    name = re.sub("^(?:记?的|[这那][个条顿杯趟件])|的?(?:[这那][个条]|的钱)?$", "", name.strip())
    priced = re.fullmatch(rf"(.*?) ?({AMOUNT})(?:的(.+))?", name)
    if priced and parse_amount(priced[2]) and (priced[2][0].isdigit() or re.search("[块元]", priced[2])):
        name, found["old_amount"] = priced[1] or priced[3] or "", priced[2]
    just_said = topic and name and any(name in fold(summary) for summary in topic.data["summaries"])
    if (
        not (marked or just_said)
        or (name and not is_name(name))
        or re.search("所有|全部|导入|^[你他她]", name)
    ):
        return None
    return (found | {"keyword": name} if name else found) or None


def _number(u: Utterance, words: str) -> int | None:
    match = re.fullmatch(rf"({_ENTRY})? ?(第|#|编号)? ?({NUMBER}) ?(笔|条|个|号)?({_ENTRY})?", words)
    if not match or not (number := parse_number(match[3])):
        return None
    listed, topic = u.latest_topic(LIST_TOPIC), talk(u)
    plain = match[2] == "#" or (match[2] and match[4] == "笔") or match[5] or "账" in (match[1] or "")
    if not (plain or listed or (topic and match[2])):
        return None
    # 第2笔 is the second line just shown, unless one of those lines has the number 2.
    shown = latest.data["numbers"] if (latest := listed or topic) else []
    by_line = match[2] == "第" and number not in shown and number <= len(shown) > 1
    return int(shown[number - 1]) if by_line else number


def _may_follow(u: Utterance) -> bool:
    in_talk = talk(u) or u.latest_topic(LIST_TOPIC) or (u.message.quote and u.message.quote.from_bot)
    return (
        len(u.text) <= LONGEST and not u.asks and not is_for_a_person(u) and bool(u.message.to_bot or in_talk)
    )


@rules.overheard(after_the_bot_spoke)
def delete(u: Utterance) -> FunctionCall | list[FunctionCall] | None:
    if not _may_follow(u):
        return None
    topic = talk(u)
    if u.match(rf"{_OOPS}(?:撤销|撤回|取消)(?:刚才的?)?记账") or (
        topic and topic.data["did"] == "delete" and u.match("恢复(?:一下)?")
    ):
        return call("ledger_undo")
    match = u.match(rf"{_OOPS}(?:帮我)?{_DELETE} ?(?P<what>.*)") or u.match(
        rf"{_OOPS}[把将]?(?P<what>.*?)[, ]?{_OOPS}(?:帮我|给我|都|全部)?(?:{_UNWANTED}[, ]?)?(?:{_DELETE}|{_UNWANTED})"
    )
    if match is None:
        return None
    what = match["what"]
    if not what and re.search("撤[销回]", match[0]):
        return None  # It takes back the last step, in whichever feature.
    if not (u.message.to_bot or what or re.search("[撤删记]|^取消$", match[0])):
        return None  # 不要了 may be said to anyone.
    several = [target(u, part) for part in re.split("[和、,]|(?<=[0-9笔]) (?=[#第0-9])", what)]
    if len(several) > 1 and all(part and "number" in part for part in several):
        return [call("ledger_delete", **part) for part in several if part]
    found = target(u, what)
    if (
        found is None
        and u.message.to_bot
        and topic
        and "删" in match[0]
        and keyword_category(what, EntryType.EXPENSE)
    ):
        found = target(u, what + "那笔")
    if found is None:
        return None
    if not found and topic:
        if not what and (topic.data["did"] == "add" or "撤" in match[0]):
            return call("ledger_undo")
        if topic.data["did"] in ("delete", "undo") and "笔" not in what:
            return None
    return call("ledger_delete", **found)


@rules.overheard(after_the_bot_spoke)
def update(u: Utterance) -> FunctionCall | None:
    if not _may_follow(u):
        return None
    head = rf"{_OOPS}(?:[把将]|修改|更正)?(?P<what>.*?)[, ]?{_OOPS}的?(?P<field>{_FIELD})?"
    match = (
        u.match(rf"(?:修改|更正|改)(?P<what>.+?)[, ]?的?(?P<field>{_FIELD}) ?(?:改?[为成]|:)? ?(?P<new>.+)")
        or u.match(rf"{head}不是 ?[^,]{{1,12}}?[, ]*而?是 ?(?P<new>.+)")
        or u.match(rf"{head}(?:应该)?是 ?(?P<new>.+?)[, ]*不是.{{1,12}}")
        or u.match(rf"{head}(?:帮我)?(?:{_INTO}) ?(?P<new>.+?)(?:才对|就行)?")
        or u.match(rf"{head}(?P<weak>是|算) ?(?P<new>.+?)(?:才对|的)?")
        or u.match(rf"(?=.*(?:错了|不对)){head}(?<=[了对, ])(?P<new>{AMOUNT})")
    )
    if match is None:
        vague = u.message.to_bot and u.match(
            r"(?P<what>.*?)(?:记[错反]了|[多少]记了.{0,8})|(?:修改|改一?下)(?P<which>.+)"
        )
        return (
            call("ledger_update")
            if vague and target(u, vague["what"] or vague["which"] or "") is not None
            else None
        )
    what, change = match["what"], _change(u, match)
    found = target(u, what)
    if found is None and u.message.to_bot and "amount" in change and _is_about_an_entry(match):
        found = target(u, re.sub("[这那]个$", "", what) + "那笔")
    if found is None or not change:
        return None
    topic = talk(u)
    if not found and "笔" not in what and topic and topic.data["did"] in ("delete", "undo"):
        return None
    if "weak" in match.groupdict() and not (
        what
        or match["field"]
        or re.search("错|不对|收入|支出", match[0])
        or (u.message.to_bot and "amount" in change)
    ):
        return None
    return call_with("ledger_update", **found, **change)


def _is_about_an_entry(match: re.Match[str]) -> bool:
    """Whether 买菜记错了是68 corrects the ledger. 午饭20不对是25 is a new bill with a slip in it."""
    what = match["what"]
    if not re.search("改|记错", match[0]):
        is_contrary = re.search("错了|不对|不是|应该是|其实是", match[0])
        if not is_contrary or re.search(rf"^记|{AMOUNT}$", what):
            return False
    kinds = (EntryType.EXPENSE, EntryType.INCOME)
    return bool(re.search("[块元]", match["new"]) or any(keyword_category(what, kind) for kind in kinds))


def _change(u: Utterance, match: re.Match[str]) -> Arguments:
    new, said, field = match["new"].strip(), u.said(match, "new"), match["field"] or ""
    if field in ("备注", "摘要", "名字", "名称", "内容"):
        return {"summary": said}
    if new in _TYPES:
        return {"type": _TYPES[new]}
    is_clock = re.search(r"点(?:\d\d|.?十|$)", new)
    if re.fullmatch(AMOUNT, new) and (parse_amount(new) or new[0].isdigit()) and not is_clock:
        return {"amount": new}
    if time := parse_time(day := re.sub("[买花交付]?的?$", "", new), u.now, "past"):
        return {"date": day} if isinstance(time, Day) and time.day <= u.now.date() else {}
    plain = field in ("分类", "类别") or new.removesuffix("类") in _CATEGORIES
    if (both := re.fullmatch(r"(\D+?) ?(\d[\d.]*[块元]?)", new)) and is_name(both[1]) and "改" in match[0]:
        return {"summary": said[: len(both[1])], "amount": both[2]} if u.message.to_bot else {}
    if is_name(new) and (plain or (u.message.to_bot and re.search("[改换归]|[算记]到", match[0]))):
        return {"category": said.removesuffix("里")}
    return {}
