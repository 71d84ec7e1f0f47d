"""What each function does, and how it words its reply."""

from function_calls.features.reports.handlers import exporting, managing, personal, recording, team
from function_calls.spec import Functions

_MODULES = (recording, personal, managing, team, exporting)
functions = Functions.joined(*(module.functions for module in _MODULES))
