"""From what members say to calls."""

from function_calls.features.reports.readings import managing, recording, reporting
from function_calls.understanding.rules import Rules

rules = Rules.joined(
    *(
        part.rules
        for part in (
            reporting,
            recording,
            managing,
        )
    )
)
