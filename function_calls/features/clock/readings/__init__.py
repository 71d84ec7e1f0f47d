"""From what members say to calls."""

from function_calls.features.clock.readings import (
    amending,
    approving,
    asking,
    excusing,
    exporting,
    overtime,
    punching,
    setup,
)
from function_calls.understanding.rules import Rules

rules = Rules.joined(
    punching.rules,
    setup.rules,
    asking.rules,
    amending.rules,
    excusing.rules,
    exporting.rules,
    approving.rules,
    overtime.rules,
)
