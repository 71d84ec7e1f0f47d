"""What each function does, and how it words its reply."""

from function_calls.features.ledger.handlers import (
    adding,
    asking,
    budgets,
    classifying,
    correcting,
    exporting,
    importing,
    loans,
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
    loans,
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
