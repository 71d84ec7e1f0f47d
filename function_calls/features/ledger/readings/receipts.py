"""A picture of a receipt or of a payment, which becomes the offer of one entry."""

import re

from chinese import say_date
from function_calls.senses.sighting import Evidence, Sighting
from function_calls.spec import call
from function_calls.understanding.utterance import Utterance
from services.ledger.parsing.receipts import read_receipt
from services.senses.page import Page

_DIRECTIONS = {"expense": "支出", "income": "收入", "refund": "退款"}


def see_receipt(u: Utterance, page: Page) -> Sighting | None:
    today, is_asked = u.now.date(), bool(re.search("[账帐]|记一笔|报销", u.folded))
    if (receipt := read_receipt(page, today, any_price=is_asked)) is None:
        return None
    amount, day = f"{receipt.amount:.2f}", receipt.day or today
    is_claim = receipt.direction == "expense" and "报销" in u.folded
    what = ("待报销的" * is_claim) + _DIRECTIONS[receipt.direction]
    when = "今天" if day == today else say_date(day, today)
    # The ledger checks the amount against `text`, and nothing else in the picture may steer it.
    booking = call(
        "ledger_add", amount=amount, type=receipt.direction, summary=receipt.name, text=f"{amount}元"
    )
    return Sighting(
        booking.given(date=day.isoformat(), claim=is_claim),
        Evidence.ASKED if is_asked else Evidence.STRONG if receipt.is_proven else Evidence.SOME,
        f"记一笔{what}：" + " ".join(filter(None, (when, receipt.name, f"{amount} 元"))),
    )
