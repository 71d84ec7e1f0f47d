"""Questions about open debts and claims."""

from function_calls.features.ledger.readings.words import LONGEST, call_with, first
from function_calls.spec import FunctionCall, call
from function_calls.understanding.readings import Heard
from function_calls.understanding.rules import Rules
from function_calls.understanding.utterance import Utterance

rules = Rules()


@rules.hears("books.debts")
def debts(u: Utterance, heard: Heard) -> FunctionCall | None:
    return call_with("ledger_debts", party=first(heard, "p")) if len(u.text) <= LONGEST else None


@rules.hears("books.claims")
def claims(u: Utterance, heard: Heard) -> FunctionCall | None:
    return call("ledger_claims") if len(u.text) <= LONGEST else None
