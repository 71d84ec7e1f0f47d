"""Asking for a book as a file."""

import re
from functools import partial

from function_calls.spec import FunctionCall
from function_calls.understanding.exports import Export, read_export
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_member

rules = Rules()

_OUT, _IN = "支出|开销|开支|花销|花费|消费|花的钱", "收入|进账"
_SUBJECTS = f"(?:记[账帐]本?|流水[账帐]?|收支|财务(?=[月年]?报)|{_OUT}|{_IN}|私?[账帐][单本目]?)(?:[账帐]单|记录|明细|流水|汇总|[月年]?报)*"
_OTHER_APPS = "微信|支付宝|银行|信用卡|花呗"
"""To export their bills is what a member does before an import."""


@rules.add
def export(u: Utterance) -> FunctionCall | None:
    return read_export(u, _SUBJECTS, partial(_call, u), as_a_copy="月报" not in u.folded)


def _call(u: Utterance, asked: Export) -> FunctionCall | None:
    subject, name = asked.said["subject"], asked.name
    if re.search(_OTHER_APPS, name):
        return None
    who = name if name and u.message.chat.is_group and is_member(u, name) else ""
    implied = "本月" if "月报" in subject else "今年" if "年报" in subject else ""
    return asked.call(
        "ledger_export",
        date=asked.days(implied),
        type="expense" if re.match(_OUT, subject) else "income" if re.match(_IN, subject) else None,
        category="" if who else name,
        who=who or ("我" if asked.is_mine else ""),
        own_book="own_book" in asked.said or subject.startswith("私"),
    )
