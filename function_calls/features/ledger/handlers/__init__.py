"""What each function does, and how it words its reply."""

from function_calls.features.ledger.handlers import (
    adding,
    asking,
    budgets,
    classifying,
    correcting,
    debts,
    exporting,
    importing,
    projects,
    refunds,
    settling,
    sharing,
)
from function_calls.spec import Functions

_MODULES = (
    adding,
    asking,
    correcting,
    debts,
    refunds,
    budgets,
    sharing,
    settling,
    projects,
    classifying,
    importing,
    exporting,
)
functions = Functions.joined(*(module.functions for module in _MODULES))
