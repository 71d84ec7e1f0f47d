"""Correcting and deleting entries. Straight after a confirmation, no mention of the bot is needed."""

import re
from dataclasses import replace
from typing import Any

from chinese import NUMBER, Day, fold, parse_amount, parse_number, parse_time
from function_calls.features.ledger.handlers.wording import LIST_TOPIC, TOPIC
from function_calls.features.ledger.readings.kinds import kind_in, party_in
from function_calls.features.ledger.readings.words import (
    AMOUNT,
    FORGIVEN,
    LONGEST,
    amount,
    call_with,
    first,
    frame,
    writing,
)
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_for_a_person
from services.ledger.classifying.keywords import BUILT_IN, keyword_category
from services.ledger.model import EntryType, yuan
from services.ledger.parsing import read_bills
from services.ledger.parsing.words import GOODS
from services.topics import Topic

rules = Rules()

Arguments = dict[str, Any]

_TAKING_BACK = "[哦啊哎呀 ,]*(?:不对|唔系|[说打记写看算搞弄]错了?|错了)[啊呀 ,。!]+"
_IT_WAS = f"(?=(?:[^,]{{1,10}}[, ])?(?:应该|其实)?[是系]{AMOUNT}[啦啊呀]?\\Z)"
_MORE = "[那这][笔个条]|还有|另外|漏|[又再第#]|收入|支出|多[记算了]|少[记算了]|[加减]"
"""With any of these, the figure is not simply the entry's new amount."""
_NO_NAME = (
    "[上前后]面|上一|最后|之前|不[对是好要小]|对不|抱歉|好像|可能|手[滑误抖]|金额|价[格钱]"
    "|[掉撤将了刚那这我你把记错改删就又是哎唉诶嗯啊哦呀钱数账]"
)
_AFTER_A_NAME = "[那这]一?[个笔条]|[记说写打算看搞弄]错|不对"
_A_SERVING = "[顿杯碗件趟次双瓶份张]"
"""The tagger may take it for the start of the name, as in 那顿饭."""
_CATEGORIES = {name for names in BUILT_IN.values() for name in names}


def talk(u: Utterance) -> Topic | None:
    """The member's last write, if nothing but a look at the ledger has come up since."""
    return u.topic(TOPIC) if u.latest_topic(TOPIC) or u.latest_topic(LIST_TOPIC) else None


@rules.overheard(after_the_bot_spoke)
def short(u: Utterance) -> FunctionCall | None:
    """Words that could be about anything, and are about the entry that was confirmed last."""
    topic = talk(u)
    did = topic and topic.data["did"]
    if is_for_a_person(u) or not (topic or u.message.to_bot):
        return None
    if u.match("(?:撤销|撤回|取消)(?:刚才的?)?记账") or (did == "delete" and u.match("恢复(?:一下)?")):
        return call("ledger_undo")
    if did in ("add", "change") and u.match("删[除掉了]|取消" + "|不要了" * u.message.to_bot):
        return call("ledger_undo" if did == "add" else "ledger_delete")
    if did in ("add", "change") and (match := u.match("改[成为] ?(?P<new>.{1,10})")):
        change = _change(u, u.said(match, "new"))
        if change and change.get("category", "") in ("", *_CATEGORIES):
            return call("ledger_update", **change, **(_quoted(u) or {}))
    return None


@rules.add
def restated(u: Utterance) -> FunctionCall | None:
    """Straight after an entry, a price that takes something back, or says what it was, is that entry's, and no new bill."""
    topic = talk(u)
    if not (topic and topic.data["did"] in ("add", "change") and len(topic.data["numbers"]) == 1):
        return None
    if u.asks or u.times or not (match := u.match(f"(?:{_TAKING_BACK}|{_IT_WAS})(?P<rest>.{{1,20}})")):
        return None
    found, known = read_bills(u.said(match, "rest"), u.now, u.workdays), fold(topic.data["summaries"][0])
    bill, *others = found.bills
    is_another = any(word not in known for word in re.findall(f"{GOODS}|{_MORE}", match["rest"]))
    if (
        others
        or is_another
        or fold(_pointed_at(u)) not in known
        or bill.kind
        or not (bill.fen and found.is_sure)
    ):
        return None
    return call("ledger_update", amount=str(yuan(bill.fen)))


@rules.hears("books.correct", "followup.change", listens=after_the_bot_spoke)
def update(u: Utterance, heard: Heard) -> Reading | None:
    if heard.intent != "books.correct" and not talk(u):
        return None
    heard = Heard(u, "books.correct")
    if len(found := _targets(heard)) != 1:
        return None
    change: Arguments = {"summary": first(heard, "n"), "project": first(heard, "j")}
    for words in (amount(heard, "m"), *heard.words("k")):
        change |= {} if f"不是{words}" in u.text else _change(u, words)
    change |= _party(heard, change)
    is_vague = all(value == "" for value in change.values())
    if is_vague and (u.times or not u.message.to_bot or not _names_the_book(heard)):
        return None
    new = "、".join(words for tag in "nmkj" for words in heard.words(tag))
    gist = f"把{_say(found[0])}改成{new}" if new else f"修改{_say(found[0])}"
    reading = writing(heard, [call_with("ledger_update", **found[0], **change)], gist)
    # In 打车86 可以报销, the second clause only describes the bill in the first.
    describes = change.keys() & {"claim", "party", "type"} and not (found[0] or re.search("[笔条]", u.folded))
    is_whole = not (is_vague or describes)
    return replace(reading, is_grounded=bool(talk(u)), lacks_a_slot=is_vague, stands_alone=is_whole)


@rules.hears("books.delete", "followup.cancel", listens=after_the_bot_spoke)
def delete(u: Utterance, heard: Heard) -> Reading | None:
    if heard.intent != "books.delete" and not (talk(u) or u.latest_topic(LIST_TOPIC)):
        return None
    if re.search(FORGIVEN, u.folded):
        return None
    heard = Heard(u, "books.delete")
    # A loose 不用了 may call off anything, so an entry must be named or pointed at.
    found = [each for each in _targets(heard) if each or _names_the_book(heard)]
    calls = [call("ledger_delete", **each) for each in found]
    return replace(writing(heard, calls, "删除" + "、".join(map(_say, found))), is_grounded=bool(talk(u)))


def _party(heard: Heard, change: Arguments) -> Arguments:
    """The person named is the other side of a loan, or else whoever paid."""
    name, text = first(heard, "p"), heard.utterance.folded
    if name and change.get("type") in ("lend", "borrow", "repay", "collect", "loan"):
        is_lender = change["type"] == "loan" and re.search(f"[跟向找问]{re.escape(fold(name))}", text)
        return {"party": name} | ({"type": "borrow"} if is_lender else {})
    if name and re.search(f"{re.escape(fold(name))} ?[付出掏刷]的", text):
        return {"party": name, "category": ""}
    return {}


def _targets(heard: Heard) -> list[Arguments]:
    """The entries pointed at, if it is plain that entries are meant. One without arguments is the last."""
    u = heard.utterance
    if (
        len(u.text) > LONGEST
        or is_for_a_person(u)
        or re.search("提醒|闹钟|打卡|所有|全部|导入|aa|摊|不用分", u.folded)
    ):
        return []
    topic, listed, is_plain = talk(u), u.latest_topic(LIST_TOPIC), _names_the_book(heard)
    if not (u.message.to_bot or topic or listed or _quoted(u)):
        return []
    if said := re.findall(f"第?{NUMBER}", fold(" ".join(heard.words("r")))):
        return [{"number": entry_number(u, each)} for each in said] if is_plain or listed else []
    name, price = first(heard, "c") or _pointed_at(u), amount(heard, "o")
    if re.search(f"[那这]一?(?={_A_SERVING}.){re.escape(fold(name))}", u.folded):
        name = name[1:]
    period = next((t.text for part in heard.tagged("w") for t in u.times_in(part.start, part.end)), "")
    if found := call_with("", keyword=name, period=period, old_amount=price).arguments:
        was_just_said = topic and name and any(name in summary for summary in topic.data["summaries"])
        is_a_bill = (topic and _pointed_at(u)) or any(keyword_category(name, kind) for kind in EntryType)
        return [found] if is_plain or was_just_said or (is_a_bill and amount(heard, "m")) else []
    if topic and "最后" in u.folded:
        return [{"number": topic.data["numbers"][-1]}]
    is_at_hand = _quoted(u) or (topic and topic.data["did"] in ("add", "change"))
    return [_quoted(u) or {}] if is_plain or is_at_hand else []


def _pointed_at(u: Utterance) -> str:
    """A name that the tagger does not know must not leave the last entry to be changed in its place."""
    match = u.match(rf"把?(?P<name>(?:(?!{_NO_NAME})[^\W\d]){{1,8}}?)的?(?:{_AFTER_A_NAME}).{{2,}}")
    return u.said(match, "name") if match and not u.times_in(*match.span("name")) else ""


def entry_number(u: Utterance, said: str) -> int:
    """第2笔 is the second line just shown, unless one of those lines has the number 2."""
    number = parse_number(said.lstrip("第#")) or 0
    shown = latest.data["numbers"] if (latest := u.latest_topic(LIST_TOPIC) or talk(u)) else []
    is_a_line = said.startswith("第") and number not in shown and 0 < number <= len(shown) > 1
    return int(shown[number - 1]) if is_a_line else number


def _names_the_book(heard: Heard) -> bool:
    words = frame(heard) + fold("".join(heard.words("r")))
    if any("claim" in kind_in(new) for new in heard.words("k")):
        return True
    return bool(re.search("[笔账帐#钱]|记[录错反重]|[多少]记|金额|支出|收入|消费", words))


def _quoted(u: Utterance) -> Arguments | None:
    quote = u.message.quote
    numbers = re.findall(r"#(\d+) .+ 元", quote.text) if quote and quote.from_bot else []
    return {"number": int(numbers[0])} if len(numbers) == 1 else None


def _change(u: Utterance, new: str) -> Arguments:
    """What kind of value the words are. An hour or a day still to come belongs to a reminder."""
    if kind := kind_in(new):
        return kind | ({"party": party} if (party := party_in(new)) else {})
    if parse_amount(new) is not None and not re.search(r"[点點](?:\d\d|.?十|$)", new):
        return {"amount": new}
    if time := parse_time(new, u.now, "past"):
        return {"date": new} if isinstance(time, Day) and time.day <= u.now.date() else {}
    return {"category": new} if new and not re.search(r"\d", new) else {}


def _say(found: Arguments) -> str:
    if "number" in found:
        return f"账目 #{found['number']} "
    return "".join(found.values()) + "那笔账" if found else "上一笔账"
