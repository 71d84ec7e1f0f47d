"""What each function does, and how it words its reply."""

from function_calls.features.group.handlers import admins, manners, setting_up, switching
from function_calls.spec import Functions

_MODULES = (switching, setting_up, admins, manners)
functions = Functions.joined(*(module.functions for module in _MODULES))
