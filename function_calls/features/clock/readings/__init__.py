"""From what members say to calls."""

from function_calls.features.clock.readings import (
    amending,
    approving,
    asking,
    excusing,
    exporting,
    overtime,
    punching,
    ruling,
    setup,
)
from function_calls.understanding.rules import Rules

rules = Rules.joined(
    punching.rules,
    setup.rules,
    ruling.rules,
    exporting.rules,
    asking.rules,
    amending.rules,
    excusing.rules,
    approving.rules,
    overtime.rules,
)
