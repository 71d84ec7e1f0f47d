"""Questions to the ledger, and its budgets."""

import re

from chinese import NUMBER, fold, parse_number
from function_calls.features.ledger.readings.words import LONGEST, amount, call_with, first, frame, writing
from function_calls.spec import FunctionCall
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import TIME, Cue, Utterance
from function_calls.understanding.words import is_member

_OUT = "支出|开销|开支|花销|花费|消费|费用"
_IN = "收入|进账|入账"
_VIEWS = {"books.query": "total", "books.list": "list", "books.report": "report"}

rules = Rules(
    cues=[
        Cue(
            "ledger",
            rf"^(?!.*(?:提醒|叫我|闹钟)).*(?:花了[多几]|[账帐][单本目]|记账|流水|收支|{_OUT}|{_IN})",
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
    if len(u.text) > LONGEST:
        return None
    # The views share one reading, so that doubt between them is no doubt that the ledger is asked.
    heard = Heard(u, next(intent for intent in u.intents if intent in _VIEWS))
    view, words = _VIEWS[heard.intent], frame(heard)
    named = heard.words("p") + heard.words("c")
    who = next((name for name in named if u.message.chat.is_group and is_member(u, name)), first(heard, "p"))
    subjects = [name for name in named if name != who]
    periods = [time.text for time in u.times if not any(time.text in name for name in named)]
    # These only say up to when, or that the latest entries are wanted.
    periods = [p for p in periods if f"到{p}为止" not in u.text and fold(p) not in ("现在", "目前", "刚才")]
    if view == "list" and periods == ["最近"]:
        periods = []
    if re.search("[比和跟与]一?下?上个?月", u.folded):
        view, periods = "report", []
    is_ever = re.search("为止|至今|有史以来|历史|从开始", u.folded)
    if len(periods) > 1 or (who and not u.message.chat.is_group):
        return None
    period = next(
        iter(periods), "本周" if "周报" in words else "今年" if re.search("年[报度]", words) else None
    )
    count = re.search(rf"(?<![哪那这上每])({NUMBER}) ?[笔条]", words)
    limit = parse_number(count[1]) or None if count else None
    if view != "report" and re.search("最[大贵高多]|[得的]最", words):
        view, limit = "largest", limit or 3
    elif re.search("上一?[次回]|最[近后]一次", words):
        view, limit = "list", 1
    out, in_ = re.search(f"{_OUT}|[花用付交买吃喝点充]", words), re.search(f"{_IN}|[赚挣]|收[了到]", words)
    calls = [
        call_with(
            "ledger_query",
            period=period,
            category=subject,
            type=None if bool(out) == bool(in_) else "expense" if out else "income",
            view=view,
            limit=limit,
            who=who or ("我" if re.search("(?<![帮给诉发为])我(?![们家想要])", words) else ""),
            ever=True if is_ever and not period else None,
        )
        for subject in subjects or [""]
    ]
    return Reading(
        calls, lambda: f"查{period or ''}{'、'.join(subjects)}的账" if period or subjects else "查账"
    )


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
