"""What a new group is asked about its ledger."""

from chinese import parse_amount
from function_calls.context import Context
from function_calls.features.ledger.recurring.plans import running
from function_calls.setting_up import LEAD_IN, TAIL, Step
from function_calls.spec import FunctionCall, call
from function_calls.understanding.utterance import Utterance
from services.ledger.book import Selection


def _budget(u: Utterance) -> FunctionCall | None:
    match = u.match(
        rf"{LEAD_IN}(?:[每一]个?月)?(?:大概|差不多|就)?(?P<sum>.{{1,12}}?)(?:[一每]个?月|以内)?{TAIL}"
    )
    return call("ledger_budget_set", amount=match["sum"]) if match and parse_amount(match["sum"]) else None


STEPS = (Step("budget", "ledger_budget_set", "每月预算多少？快用完时我会提示。比如：5000", _budget),)


def holds_data(ctx: Context) -> bool:
    books = ctx.services.ledger.books
    return bool(
        books.limits(ctx.chat) or books.latest(Selection(ctx.chat), 1) or running(ctx.services, ctx.message)
    )
