"""What each function does, and how it words its reply."""

from function_calls.features.ledger.handlers import (
    adding,
    asking,
    budgets,
    classifying,
    correcting,
    importing,
    sharing,
)
from function_calls.spec import Functions

functions = Functions.joined(
    *(
        part.functions
        for part in (
            adding,
            asking,
            correcting,
            budgets,
            sharing,
            classifying,
            importing,
        )
    )
)
