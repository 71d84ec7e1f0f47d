"""Whether a message is a split bill, and the calls that it comes to."""

import re
from decimal import Decimal

from chinese import NUMBER, find_amounts
from function_calls.features.ledger.readings.sharers import (
    AA,
    with_members_masked,
)
from function_calls.features.ledger.readings.split_doubts import is_doubtful, total_is_disputed, unread_of
from function_calls.features.ledger.readings.split_words import (
    ENTRY,
    Arguments,
    bills_of,
    entry_at,
    sharing_of,
    without_payer,
)
from function_calls.features.ledger.readings.words import LONGEST, call_with
from function_calls.spec import FunctionCall
from function_calls.understanding.readings import Heard, Reading
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_member, wants_reminding

rules = Rules()


_INTENT = "split.add"
_MARK = rf"{AA}(?!电池|级)|对半|(?:{NUMBER}|[俩仨几])个?[人家户]分|(?:剩下|其余|其他)的?[算归]|除了.{{2,12}}都[要得]?[给出摊]"
_DECLINED = rf"(?:不|别|不用|不要|没有?){AA}"
_OWN_SHARE = "[我自己]的?[那这出]?一?[份股]|记[我咱]家?的|我的记|aa我出|[分均平]摊了\\d|[欠借]"
"""The speaker books what they bore, and asks nothing of the group."""


@rules.add
def unshared(u: Utterance) -> FunctionCall | None:
    match = u.match(rf"{ENTRY}[, ]?不(?:用|要|参与|算)?{AA}了?")
    return match and call_with("ledger_split", **entry_at(u, match), heads=1)


@rules.add
def ordered(u: Utterance) -> Reading | None:
    """After 记账 a line is always a bill, and this says whether it is a shared one."""
    if u.asks or not u.match("(?s)(?:.{0,4}记[一下个笔]*[账帐笔]).+"):
        return None
    return split(u, Heard(u, next(iter(u.intents)))) if len(u.text) <= LONGEST else None


@rules.hears(_INTENT, "ledger.add", "books.correct")
def split(u: Utterance, heard: Heard) -> Reading | None:
    """A shared bill reads much like a plain one, so a word such as AA settles which it is."""
    if len(u.text) > 2 * LONGEST or wants_reminding(u) or re.search(_DECLINED, u.folded):
        return None
    is_heard, is_marked = heard.intent == _INTENT, bool(re.search(_MARK, u.folded))
    is_itemised = u.message.chat.is_group and len(find_amounts(u.folded)) + ("每人" in u.folded) > 2
    if not (is_heard or is_marked or is_itemised):
        return None
    heard = Heard(with_members_masked(u), _INTENT)
    (bills, is_worked_out), sharing = bills_of(heard), sharing_of(heard)
    total, count = bills[0].get("amount"), sharing["households"] or sharing["heads"]
    has_a_bill = bool(total or sharing["each"] or sharing["sums"] or heard.tagged("r"))
    is_disputed = len(bills) == 1 and not sharing["sums"] and total_is_disputed(u, total, count)
    if u.message.chat.is_group and re.search(_OWN_SHARE, u.folded) and not sharing["weights"].keys() - {"我"}:
        is_shared = False
    elif is_heard:
        is_shared = has_a_bill or is_marked
    elif not is_marked:
        is_shared = bool(total) and _is_divided_up(u, Decimal(total or 0), sharing)
    else:
        is_shared = (
            bool(total or heard.tagged("r"))
            if u.message.chat.is_group
            else bool(total and count and not is_disputed)
        )
    if not is_shared:
        return None
    unread = tuple(unread_of(heard, figures=not is_worked_out))
    given = {key: value for key, value in sharing.items() if value} | without_payer(heard, sharing)
    calls = [call_with("ledger_split", **bill, **given, text=u.text) for bill in bills]
    return Reading(
        [each.model_copy(update={"unread": unread}) for each in calls],
        lambda: _gist(bills, sharing),
        heard.parts,
        is_grounded=has_a_bill and (is_marked or len(sharing["weights"] | sharing["sums"]) > 1),
        is_one_piece=True,
        is_guess=bool(unread) or not has_a_bill or is_disputed or is_doubtful(heard),
    )


def _is_divided_up(u: Utterance, total: Decimal, sharing: Arguments) -> bool:
    """Whether the other figures are parts of the total, and no bills of their own."""
    if sharing["each"]:
        each, is_counted = Decimal(sharing["each"]), sharing["heads"] or sharing["weights"]
        return not is_counted and 0 < each < total and total % each == 0
    sums = sharing["sums"]
    are_members = "我" in sums and all(name == "我" or is_member(u, name) for name in sums)
    return are_members and len(sums) > 1 and sum(map(Decimal, sums.values())) == total


def _gist(bills: list[Arguments], sharing: Arguments) -> str:
    """All that would be booked, since the member's yes rests on it."""
    things = "、".join(
        " ".join(filter(None, (bill.get("summary") or bill.get("keyword"), bill.get("amount"))))
        for bill in bills
    )
    parts = {name: f" {count} 份" for name, count in sharing["weights"].items()}
    parts |= {name: f" {amount} 元" for name, amount in sharing["sums"].items()}
    details = (
        bills[0].get("payer") and f"{bills[0]['payer']}付的",
        sharing["each"] and f"每人 {sharing['each']} 元",
        sharing["heads"] and f"{sharing['heads']} 人",
        sharing["households"] and f"{sharing['households']} 家",
        "、".join(name + parts.get(name, "") for name in sharing["who"]),
        sharing["without"] and f"不含{'、'.join(sharing['without'])}",
    )
    said = "，".join(filter(None, details))
    return f"分摊{things or '上一笔'}" + (f"（{said}）" if said else "")
