"""Bookkeeping by chat."""

from function_calls.features.ledger import handlers, readings, setting_up
from function_calls.features.ledger.handlers.correcting import restored
from function_calls.features.ledger.readings import projects
from function_calls.features.ledger.readings.receipts import see_receipt
from function_calls.features.ledger.recurring import handlers as recurring_handlers
from function_calls.features.ledger.recurring import plans
from function_calls.features.ledger.recurring import readings as recurring_readings
from function_calls.registry import declare
from function_calls.spec import Functions
from function_calls.understanding.rules import Rules
from services.switches import Default

feature = declare(
    "ledger",
    "记账",
    Functions.joined(handlers.functions, recurring_handlers.functions),
    Rules.joined(recurring_readings.rules, readings.rules),
    default=Default.PRIVATE,
    aliases=("账本", "记帐", "记账本"),
    items=lambda services, message: [*projects.items(services, message), *plans.items(services, message)],
    restored=restored,
    steps=setting_up.STEPS,
    holds_data=setting_up.holds_data,
    is_habit=setting_up.holds_data,
    sees=see_receipt,
)
