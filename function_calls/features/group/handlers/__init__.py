"""What each function does, and how it words its reply."""

from function_calls.features.group.handlers import admins, manners, switching
from function_calls.spec import Functions

_MODULES = (switching, admins, manners)
functions = Functions.joined(*(module.functions for module in _MODULES))
