"""Bookkeeping by chat."""

from function_calls.features.ledger import handlers, readings
from function_calls.features.ledger.handlers.correcting import restored
from function_calls.features.ledger.readings.projects import items
from function_calls.registry import declare
from services.switches import Default

feature = declare(
    "ledger",
    "记账",
    handlers.functions,
    readings.rules,
    default=Default.PRIVATE,
    aliases=("账本", "记帐", "记账本"),
    items=items,
    restored=restored,
)
