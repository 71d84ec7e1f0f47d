"""From what members say to calls."""

from function_calls.features.ledger.readings import (
    adding,
    asking,
    classifying,
    correcting,
    exporting,
    importing,
    owing,
    projects,
    settling,
    sharers,
    sharing,
)
from function_calls.understanding.rules import Rules

rules = Rules.joined(
    *(
        part.rules
        for part in (
            importing,
            exporting,
            classifying,
            sharers,
            settling,
            projects,
            sharing,
            correcting,
            owing,
            asking,
            adding,
        )
    )
)
