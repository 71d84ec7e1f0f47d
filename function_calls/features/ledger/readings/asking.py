"""Questions to the ledger, and its budgets."""

import re

from chinese import NUMBER, fold, parse_number
from function_calls.features.ledger.handlers.subjects import SHOP, is_whole_book
from function_calls.features.ledger.readings.words import LONGEST, amount, call_with, first, frame, writing
from function_calls.people import SELF_WORDS
from function_calls.spec import FunctionCall
from function_calls.understanding.exports import only_talks_of_a_file
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, Cue, Utterance
from function_calls.understanding.words import is_member

_OUT = "支出|开销|开支|花销|花费|消费|费用"
_IN = "收入|进账|入账"
_VIEWS = {"books.query": "total", "books.list": "list", "books.report": "report", "books.profit": "profit"}
_TRADE = "营业额|营收|销售额|成本|利润率?|[毛纯净]利润?率?|盈[利亏]"
_UNTAGGED_SUBJECT = (
    "退款|转[账帐]|报销(?=了|到)|借出|借入|还(?:信用卡|花呗)|(?<!现)在([^ 账帐]{1,6}?)(?:上|方面)"
)
"""Subjects that the reader takes for asking words."""
_LEAVING_OUT = "不[算含包]|除[了去掉]|[扣去刨减][掉去除]"

rules = Rules(
    cues=[
        Cue(
            "ledger",
            rf"^(?!.*(?:提醒|叫我|闹钟)).*(?:花了[多几]|[账帐][单本目]|记账|流水|收支|{_OUT}|{_IN}|{_TRADE}|[赚挣]了[多几])",
            "past",
        )
    ]
)


@rules.add
def total(u: Utterance) -> FunctionCall | None:
    if not (match := u.match(rf"(?P<period>{TIME})(?:(?P<out>花了)|收入)多少钱?\??")):
        return None
    kind = "expense" if match["out"] else "income"
    return call_with("ledger_query", period=u.said(match, "period"), type=kind, view="total")


@rules.hears(*_VIEWS)
def query(u: Utterance, heard: Heard) -> Reading | None:
    if len(u.text) > LONGEST or only_talks_of_a_file(u):
        return None
    # The views share one reading, so that doubt between them is no doubt that the ledger is asked.
    heard = Heard(u, next(intent for intent in u.intents if intent in _VIEWS))
    view, words = _VIEWS[heard.intent], frame(heard)
    who, subjects = _who_and_what(heard)
    words += "".join(name for name in heard.words("c") if name not in subjects)
    if view == "total" and not subjects and re.search(f"{_TRADE}|(?:^|[^\\w]){SHOP}.*[赚挣亏]", words):
        view = "profit"
    periods = [time.text for time in u.times if not any(time.text in name for name in (who, *subjects))]
    # These only say up to when, or that the latest entries are wanted.
    periods = [p for p in periods if f"到{p}为止" not in u.text and fold(p) not in ("现在", "目前", "刚才")]
    if view == "list" and periods == ["最近"]:
        periods = []
    if re.search("[比和跟与]一?下?上个?月", u.folded):
        view, periods = "report", []
    is_ever = re.search("为止|至今|有史以来|历史|从开始", u.folded)
    if len(periods) > 1:
        return None
    period = next(
        iter(periods), "本周" if "周报" in words else "今年" if re.search("年[报度]", words) else None
    )
    count = re.search(rf"(?<![哪那这上每])({NUMBER}) ?[笔条]", words)
    limit = parse_number(count[1]) or None if count else None
    if view not in ("report", "profit") and re.search("最[大贵高多]|[得的]最", words):
        view, limit = "largest", limit or 3
    elif re.search("上一?[次回]|最[近后]一次", words):
        view, limit = "list", 1
    out, in_ = re.search(f"{_OUT}|[花用付交买吃喝点充]", words), re.search(f"{_IN}|[赚挣]|收[了到]", words)
    calls = [
        call_with(
            "ledger_query",
            period=period,
            category=subject,
            type=None if view == "profit" or bool(out) == bool(in_) else "expense" if out else "income",
            view=view,
            limit=limit,
            who=who or ("我" if re.search("(?<![帮给诉发为])我(?![们俩家想要]|这?[店摊铺])", words) else ""),
            ever=True if is_ever and not period else None,
        )
        for subject in subjects or [""]
    ]
    return Reading(
        calls, lambda: f"查{period or ''}{'、'.join(subjects)}的账" if period or subjects else "查账"
    )


def _who_and_what(heard: Heard) -> tuple[str, list[str]]:
    """A private book has no members, so there a name is a word to look for."""
    u = heard.utterance
    people, things = (
        [name for name in heard.words(tag) if not (is_whole_book(name) or re.fullmatch(_TRADE, name))]
        for tag in "pc"
    )
    members = [name for name in people + things if is_member(u, name)] or people
    who = members[0] if members and u.message.chat.is_group else ""
    subjects = [name for name in people + things if name != who and name not in SELF_WORDS]
    if not subjects and heard.intent != "books.profit" and not re.search(_LEAVING_OUT, u.folded):
        subjects = [found[1] or found[0] for found in re.finditer(_UNTAGGED_SUBJECT, frame(heard))]
    return who, subjects


@rules.hears("books.budget_query", "books.budget_set", "books.budget_delete")
def budget(u: Utterance, heard: Heard) -> Reading | FunctionCall | None:
    if len(u.text) > LONGEST or re.search("[上下]个?月(?!起)", u.folded) or len(heard.words("c")) > 1:
        return None  # A budget is for every month, and for one category.
    category, words = first(heard, "c"), frame(heard)
    if heard.intent == "books.budget_query":
        return call_with("ledger_budget_query", category=category)
    if heard.intent == "books.budget_delete":
        every = bool(re.search("所有|全部|清空|都|统统", words)) or None
        removal = call_with("ledger_budget_delete", category=category, every=every)
        return writing(heard, [removal], f"取消{'全部' if every else category}预算")
    if not (limit := amount(heard, "m")) or re.search(
        "每[天日周年]|一[天周年]|[本这][周年]|今[天年]", u.folded
    ):
        return None
    step = re.search(
        r"(?:(?P<more>[加涨多]|[提调]高|上调)|[减少降砍]低?|下调|调低)[掉了个]? ?$",
        u.folded[: u.text.rfind(limit)],
    )
    change, verb = (("raise", "增加") if step["more"] else ("lower", "减少")) if step else (None, "设为")
    setting = call_with("ledger_budget_set", category=category, amount=limit, change=change)
    return writing(heard, [setting], f"把每月{category}预算{verb} {limit}")
