"""From what members say about recurring entries to calls."""

import re
from dataclasses import replace
from typing import Any

from chinese import NUMBER, Repeat, fold, parse_amount, parse_number
from function_calls.features.ledger.readings.words import AMOUNT, LONGEST, amount, call_with, first, writing
from function_calls.features.ledger.recurring.handlers import AMOUNT_ASKED, PURPOSE_ASKED
from function_calls.features.ledger.recurring.plans import TOPIC, Plan
from function_calls.features.ledger.recurring.words import bills_without, schedule_in
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import TIME, Utterance
from function_calls.understanding.words import is_for_a_person, wants_reminding
from services.ledger.model import Bill, Kind, yuan

rules = Rules()

_NOUN = "自动记[账帐]"
_NUMBERED = rf"{_NOUN} ?#?(?P<number>\d{{1,6}})"
_NEW = rf"(?:改[成为到]|调[成到]|涨到|降到|换成) ?(?:(?P<time>{TIME})记?|(?P<sum>{AMOUNT}))了?"
_SAYS_RECURRING = "自动|定期|定时|周期|循环|固定|以后|往后|今后|每[个天周月年]|天天"
_ASKS = "[记计入账帐设录]|自动|固定|定期|定时|循环|周期|重复"
_SAYS_BOOKED = "[那这上一]笔|#|刚才|记错|[这本上]个?月|[今昨前]天"


@rules.overheard(after_the_bot_spoke)
def answer(u: Utterance) -> FunctionCall | None:
    if (question := u.question) is None or is_for_a_person(u):
        return None
    if question.expects == AMOUNT_ASKED and (match := u.match(f"(?:是|每次|每月|按|记){{0,2}}({AMOUNT})")):
        return question.answered(u.said(match, 1)) if parse_amount(match[1]) else None
    if question.expects == PURPOSE_ASKED and (match := u.match(r"(?:记成|记|是)?([^\W\d]{1,8})")):
        is_a_request = u.asks or re.search("算了|不[用要记]|取消|撤销|帮助|提醒|打卡|多少", match[1])
        return None if is_a_request else question.answered(u.said(match, 1))
    return None


@rules.overheard(after_the_bot_spoke)
def about_the_last(u: Utterance) -> FunctionCall | None:
    topic = u.latest_topic(TOPIC)
    if topic is None or len(topic.data["numbers"]) != 1 or is_for_a_person(u):
        return None
    [number] = topic.data["numbers"]
    if match := u.match(_NEW):
        return call_with("ledger_recur_change", number=number, **_new(u, match))
    return call("ledger_recur_stop", number=number) if u.match("停[掉止了]|[别不]用?记了") else None


@rules.add
def fixed(u: Utterance) -> Reading | FunctionCall | None:
    if u.match(f"(?:查看|看看|我的|我?有哪些)?{_NOUN}(?:列表)?"):
        return call("ledger_recur_list")
    if match := u.match(f"(?:停止|停掉|取消|删除) ?{_NUMBERED}"):
        return call("ledger_recur_stop", number=int(match["number"]))
    if match := u.match(f"把?{_NUMBERED} ?{_NEW}"):
        return call_with("ledger_recur_change", number=int(match["number"]), **_new(u, match))
    if match := u.match(rf"把?(?P<name>[^\W\d]{{1,12}}?){_NEW}"):
        name = u.said(match, "name")
        if any(fold(plan.terms.summary) == fold(name) for plan in _plans(u)):
            if match["sum"]:
                return call("ledger_recur_change", name=name, amount=u.said(match, "sum"), meant="either")
            is_shared = any(name in item.words and not isinstance(item.thing, Plan) for item in u.items())
            if isinstance(u.parse(u.said(match, "time")), Repeat) and not is_shared:
                return call("ledger_recur_change", name=name, time_spec=u.said(match, "time"))
    is_taught = u.match(rf"(?:{TIME})?(?:帮我)?自动记[账帐]?+[ :]?[^\W\d]{{1,8}} ?\d[\d.]*[块元]?")
    if is_taught and not re.search("[的了改调换停删]|取消|[账帐][^ :]*第", is_taught[0]):
        return _recurring(u)
    # After 记账 a line would otherwise be booked once, and now.
    is_ordered = u.match("记[账帐].*自动[记入加].*") and any(isinstance(t.value, Repeat) for t in u.times)
    return _recurring(u) if is_ordered else None


def _new(u: Utterance, match: re.Match[str]) -> dict[str, Any]:
    return {"time_spec": u.said(match, "time"), "amount": u.said(match, "sum")}


@rules.hears("ledger.recur")
def recur(u: Utterance, heard: Heard) -> Reading | None:
    """A cost that is only said to come round is no request, so the recurring entry is offered."""
    reading = _recurring(u)
    return replace(reading, is_guess=True) if reading and not re.search(_ASKS, u.folded) else reading


@rules.hears("ledger.add")
def comes_round(u: Utterance, heard: Heard) -> Reading | None:
    """每月7号车位租金300 tells of no payment that was made, and must not be booked as one."""
    has_a_day = any(
        isinstance(t.value, Repeat) and re.search("[号底初]|(?:周|星期|礼拜).", t.text) for t in u.times
    )
    if not has_a_day or re.search(f"[了刚]|{_SAYS_BOOKED}", u.folded):
        return None
    reading = _recurring(u)
    return replace(reading, is_guess=True) if reading and reading.stands_alone else None


def _recurring(u: Utterance) -> Reading | None:
    if len(u.text) > LONGEST or wants_reminding(u) or is_for_a_person(u):
        return None
    if u.match("(?:不要|不用|别).*"):
        return None
    when, spans, unread = schedule_in(u)
    bills, is_sure = bills_without(u, spans)
    if len(bills) > 1 and len(u.times) > 1:
        return _each_clause(u)
    said = "、".join(f"{bill.summary} {yuan(bill.fen)} 元" if bill.fen else bill.summary for bill in bills)
    return Reading(
        [_call(bill, when).model_copy(update={"unread": unread}) for bill in bills],
        lambda: f"{when}自动记{said or '一笔账'}",
        is_guess=not is_sure and all(bill.fen for bill in bills),
        lacks_a_slot=not (when and all(bill.fen and bill.summary for bill in bills)),
        # In 网易云15 每月12号自动记, the second clause is no request of its own.
        stands_alone=bool(when) and all(bill.fen and bill.summary for bill in bills),
    )


def _each_clause(u: Utterance) -> Reading | None:
    """Several bills with days of their own, if each is whole in its clause."""
    clauses = [clause for clause in re.split("[，,；;。\n]", u.text) if clause.strip()]
    found = [_recurring(u.alone(clause)) for clause in clauses] if len(clauses) > 1 else []
    readings = [reading for reading in found if reading and reading.stands_alone]
    if len(readings) < len(clauses):
        return None
    return Reading(
        [each for reading in readings for each in reading.calls],
        lambda: "，".join(reading.gist() for reading in readings),
        is_guess=any(reading.is_guess for reading in readings),
    )


def _call(bill: Bill, when: str) -> FunctionCall:
    return call_with(
        "ledger_recur",
        amount=str(yuan(bill.fen)) if bill.fen else None,
        summary=bill.summary,
        type=(bill.type if bill.kind in (None, Kind.CLAIM) else bill.kind).value,
        claim=bill.kind is Kind.CLAIM or None,
        time_spec=when,
    )


@rules.hears("books.recur_list")
def listing(u: Utterance, heard: Heard) -> FunctionCall:
    return call("ledger_recur_list")


@rules.hears("books.recur_change", "books.correct")
def change(u: Utterance, heard: Heard) -> Reading | None:
    """It comes before the correction of an entry, which must not take words that may mean a recurring one."""
    is_said = bool(re.search(_SAYS_RECURRING, u.folded))
    if len(u.text) > LONGEST or wants_reminding(u) or (not is_said and re.search(_SAYS_BOOKED, u.folded)):
        return None
    tagged = Heard(u, "books.recur_change")
    which, new, when = _pointed_at(tagged), amount(tagged, "m"), "".join(tagged.words("k"))
    when = when if u.parse(when) else ""
    is_theirs = _is_theirs(u, which)
    if heard.intent == "books.correct" and not (is_theirs and new and "name" in which):
        return None
    meant = None if is_said or when or "name" not in which else "either"
    changed = call_with("ledger_recur_change", **which, amount=new, time_spec=when, meant=meant)
    reading = writing(
        tagged, [changed], f"把{_say(which)}改成{when}{new}" if when or new else f"修改{_say(which)}"
    )
    return replace(_for_now(u, reading), is_grounded=is_theirs, is_guess=not (is_said or is_theirs))


@rules.hears("books.recur_stop")
def stop(u: Utterance, heard: Heard) -> Reading | None:
    if len(u.text) > LONGEST or wants_reminding(u):
        return None
    which = _pointed_at(heard)
    reading = writing(heard, [call("ledger_recur_stop", **which)], f"停止{_say(which)}")
    is_vague = not (which or u.latest_topic(TOPIC))
    return replace(_for_now(u, reading), is_grounded=_is_theirs(u, which), is_guess=is_vague)


def _for_now(u: Utterance, reading: Reading) -> Reading:
    """A change holds at once, so a later start such as 下个月起 has had no effect."""
    later = [time.text for time in u.times if re.match("起|开始|[以之]后", u.folded[time.span[1] :])]
    later += [time.text for time in u.times if time.text.endswith(("起", "开始"))]
    [only] = reading.calls
    unread = (*only.unread, *(words for words in later if words not in only.arguments.get("time_spec", "")))
    return replace(reading, calls=[only.model_copy(update={"unread": unread})])


def _pointed_at(heard: Heard) -> dict[str, Any]:
    pointer = fold(first(heard, "r"))
    if not re.search("最后|[上这那]一", pointer) and (number := re.search(NUMBER, pointer)):
        return {"number": parse_number(number[0])}
    said = heard.utterance.folded
    known = [plan.terms.summary for plan in _plans(heard.utterance) if fold(plan.terms.summary) in said]
    name = first(heard, "c") or max(known, key=len, default="")
    return {"name": name} if name and not re.search("^刚|所有|全部", name) else {}


def _plans(u: Utterance) -> list[Plan]:
    return [item.thing for item in u.items() if isinstance(item.thing, Plan)]


def _is_theirs(u: Utterance, which: dict[str, Any]) -> bool:
    name = fold(which.get("name", ""))
    return bool(name) and any(name in fold(plan.terms.summary) for plan in _plans(u))


def _say(which: dict[str, Any]) -> str:
    if "number" in which:
        return f"自动记账 {which['number']} "
    return f"「{which['name']}」的自动记账" if which else "自动记账"
