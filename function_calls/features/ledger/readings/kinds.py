"""The kind that a correction gives an entry, from the words tagged `k`."""

import re
from typing import Any

from chinese import fold

_TO_CLAIM = "报(?:销|[得不]|了|的|$)"
_MEANINGS: tuple[tuple[str, dict[str, Any]], ...] = (
    ("不[计算]入?(?:收支|支出|收入|花销|开销|消费)|别算", {"type": "neutral"}),
    (f"(?:不|没法|取消|别).{{0,2}}{_TO_CLAIM}|报不|自费|自己[出掏]|普通支出", {"claim": False}),
    ("报销的?[款钱]|报销?(?:到[账帐]|回|下来)", {"type": "reimbursed"}),
    ("^报销$", {"type": "reimbursed", "claim": True}),
    (f"{_TO_CLAIM}|待报|垫[付的]|公账", {"claim": True}),
    ("退[款货回给的钱]", {"type": "refund"}),
    ("转[账帐]|[提取]现|还(?:信用卡|花呗|借呗|白条)|自己的?(?:卡|账户)", {"type": "transfer"}),
    ("还给?我(?![弟妹哥姐爸妈])|收回", {"type": "collect"}),
    ("还[给款钱人]", {"type": "repay"}),
    ("借[入来]|借给?我(?![弟妹哥姐爸妈])|[跟向找问].+借", {"type": "borrow"}),
    ("借[给出]", {"type": "lend"}),
    ("借[款钱的]", {"type": "loan"}),
    ("^(?:收入|进账)$", {"type": "income"}),
    ("^(?:支出|消费|花出去的?)$", {"type": "expense"}),
)
"""The first that fits holds. Each is looked for in the tagged words."""


def kind_in(words: str) -> dict[str, Any]:
    """Arguments for `ledger_update`; none if the words name no kind."""
    folded = fold(words)
    return next((dict(arguments) for pattern, arguments in _MEANINGS if re.search(pattern, folded)), {})


def party_in(words: str) -> str:
    """The other side of a loan, where the words for the kind hold it, as in 借给小王的."""
    found = re.search(r"[借还]给 ?(?!我?的?$)(\S{1,12}?) ?的?钱?$|[跟向找问](\S{1,12}?) ?借", words)
    return (found[1] or found[2]) if found else ""
