"""What each function does, and how it words its reply."""

from function_calls.features.clock.handlers import (
    excusing,
    exporting,
    making_up,
    nudging,
    punching,
    queries,
    setup,
    team,
)
from function_calls.spec import Functions

_MODULES = (punching, queries, making_up, excusing, team, exporting, setup, nudging)
functions = Functions.joined(*(module.functions for module in _MODULES))
