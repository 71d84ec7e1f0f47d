"""What each function does, and how it words its reply."""

from function_calls.features.clock.handlers import (
    excusing,
    exporting,
    making_up,
    nudging,
    overtime,
    punching,
    queries,
    setup,
    team,
)
from function_calls.features.clock.handlers.approval import chasing, deciding
from function_calls.spec import Functions

_MODULES = (
    punching,
    queries,
    making_up,
    excusing,
    overtime,
    deciding,
    chasing,
    team,
    exporting,
    setup,
    nudging,
)
functions = Functions.joined(*(module.functions for module in _MODULES))
