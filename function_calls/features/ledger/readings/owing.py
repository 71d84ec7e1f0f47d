"""Questions about open debts and claims, and the answer to who lent to whom."""

from function_calls.features.ledger.handlers.loans import DIRECTION
from function_calls.features.ledger.readings.words import LONGEST, call_with, first
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard
from function_calls.understanding.rules import Rules, after_the_bot_spoke
from function_calls.understanding.utterance import Utterance
from function_calls.understanding.words import is_for_a_person

rules = Rules()

_OTHER = "[^我]{1,12}?|我[^借欠跟向找问的]{1,3}"
_LENT = "{lender}借(?:给(?:{borrower})|出去?)|(?:{borrower})(?:[跟向找问]{lender}借|欠{lender})"


@rules.overheard(after_the_bot_spoke)
def direction(u: Utterance) -> FunctionCall | None:
    if u.question is None or u.question.about != DIRECTION or is_for_a_person(u):
        return None
    for choice, (lender, borrower) in zip(u.question.choices, (("我", _OTHER), (_OTHER, "我")), strict=True):
        if u.match(f"是?(?:{_LENT.format(lender=f'(?:{lender})', borrower=borrower)})了?的?钱?"):
            return u.question.call.given(**choice.arguments)
    return None


@rules.hears("books.debts")
def debts(u: Utterance, heard: Heard) -> FunctionCall | None:
    return call_with("ledger_debts", party=first(heard, "p")) if len(u.text) <= LONGEST else None


@rules.hears("books.claims")
def claims(u: Utterance, heard: Heard) -> FunctionCall | None:
    return call("ledger_claims") if len(u.text) <= LONGEST else None
