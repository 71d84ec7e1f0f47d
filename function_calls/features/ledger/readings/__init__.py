"""From what members say to calls."""

from function_calls.features.ledger.readings import (
    adding,
    asking,
    budgets,
    classifying,
    correcting,
    importing,
    sharing,
)
from function_calls.understanding.rules import Rules

rules = Rules.joined(
    *(
        part.rules
        for part in (
            importing,
            classifying,
            budgets,
            sharing,
            correcting,
            asking,
            adding,
        )
    )
)
