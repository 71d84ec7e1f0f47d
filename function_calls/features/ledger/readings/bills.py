"""From the bills in a line to calls, with the names that the tagger finds.

In the `ledger` sentences, `p` is the other side of a loan, `o` whoever paid an expense, and `j` a project.
"""

import re

from chinese import Day, DayRange, Instant
from chinese.patterns import lazy_pattern
from function_calls.features.ledger.readings.words import call_with
from function_calls.spec import FunctionCall
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.utterance import Utterance
from services.ledger.model import Bill, EntryType, Kind, yuan
from services.ledger.parsing import read_bills

_LOANS = (Kind.LEND, Kind.BORROW, Kind.LOAN)
_WITH_A_PARTY = (*_LOANS, Kind.REPAY, Kind.COLLECT)
_NAMES_SOMEONE = "付|[出掏刷买交给]的|[买结][了的]?[单账]|[出掏]了|[记算放归][到在进入]|项目"
"""Most bills hold none of these words, and are spared the tagging."""
_AFTER_A_NAME = lazy_pattern("(?<=..)(?:刚[才刚]|[今昨前]天|已经|终于|总算|[又先把]).*")
_MAY_BE_TALK, _SURELY_NO_TALK = 0.5, 0.03
_GISTS = {
    EntryType.EXPENSE: "支出",
    EntryType.INCOME: "收入",
    Kind.CLAIM: "待报销的支出",
    Kind.TRANSFER: "转账（不算收支）",
    Kind.REFUND: "退款",
    Kind.REIMBURSED: "报销到账",
    Kind.LEND: "借出",
    Kind.BORROW: "借入",
    Kind.LOAN: "借款",
    Kind.REPAY: "还款",
    Kind.COLLECT: "收回欠款",
}


def bills_in(u: Utterance, text: str, *, is_ordered: bool = False, unread: tuple[str, ...] = ()) -> Reading:
    """`text` is the part of the message that tells of them."""
    found = read_bills(text, u.now, u.workdays)
    name = "ledger_read" if found.rivals or found.too_long else "ledger_add"
    heard, calls = Heard(u, "ledger.add"), []
    for bill, span in zip(found.bills, found.spans or [(0, 0)], strict=False):
        each = _call(name, bill, u).given(**_names(bill, text[slice(*span)], heard), text=text)
        calls.append(each.model_copy(update={"unread": unread}))
    may_be_talk = found.odds_of_talk > _MAY_BE_TALK and (len(calls) > 1 or not is_ordered)
    # The two readers look at different clues, so where they agree they are surer than either.
    is_agreed = (
        all(bill.fen for bill in found.bills)
        and found.odds_of_talk < _SURELY_NO_TALK
        and u.intents["ledger.add"] > 0.6
    )
    count = "记一笔" if len(calls) == 1 else f"记 {len(calls)} 笔"
    return Reading(
        calls,
        lambda: "：".join(
            filter(
                None,
                (
                    count,
                    "、".join(_say(bill) for bill in found.bills if bill.fen or bill.kind or bill.summary),
                ),
            )
        ),
        is_guess=found.is_settled and (not found.is_sure or may_be_talk),
        lacks_a_slot=not found.is_settled,
        # A foreign sum only asks for the sum in yuan, which an offer would put off for one more turn.
        is_grounded=is_agreed or (bool(found.currency) and found.odds_of_talk <= _MAY_BE_TALK),
    )


def _call(name: str, bill: Bill, u: Utterance) -> FunctionCall:
    return call_with(
        name,
        amount=str(yuan(bill.fen)) if bill.fen else None,
        type=(bill.type if bill.kind in (None, Kind.CLAIM) else bill.kind).value,
        claim=bill.kind is Kind.CLAIM or None,
        date=bill.day.isoformat() if bill.day != u.now.date() else None,
        due=_due(u) if bill.kind in _LOANS else None,
    ).given(summary=bill.summary)


def _names(bill: Bill, words: str, heard: Heard) -> dict[str, str]:
    """A loan's other side may be named once for several entries, but a payer is named beside the expense."""
    if bill.kind not in _WITH_A_PARTY and not re.search(_NAMES_SOMEONE, heard.utterance.folded):
        return {}
    tag = "p" if bill.kind in _WITH_A_PARTY else "o" if bill.type is EntryType.EXPENSE else ""
    named = [_AFTER_A_NAME.sub("", name) for name in heard.words(tag)]
    parties = [name for name in named if name in words] or (named if tag == "p" and len(named) == 1 else [])
    found = {"party": parties[:1], "project": heard.words("j")[:1]}
    return {key: names[0] for key, names in found.items() if names}


def _due(u: Utterance) -> str | None:
    """The first day still to come that is said to be the one for paying back."""
    for time in u.times:
        if not re.match(r"[^,。;\d]{0,8}?(?:还(?![了有是])|到期|归还|给我)", u.folded[time.span[1] :]):
            continue
        value = u.parse(time.text)
        days = (
            (value.day,) if isinstance(value, Day) else (value.last,) if isinstance(value, DayRange) else ()
        )
        for day in (value.at.date(),) if isinstance(value, Instant) else days:
            if day > u.now.date():
                return day.isoformat()
    return None


def _say(bill: Bill) -> str:
    amount = f"{yuan(bill.fen)} 元" if bill.fen else ""
    return " ".join(filter(None, (bill.summary, _GISTS[bill.kind or bill.type], amount)))
