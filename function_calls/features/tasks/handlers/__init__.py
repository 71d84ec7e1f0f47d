"""The functions of tasks."""

from function_calls.features.tasks.handlers import asking, changing, chasing, setting
from function_calls.spec import Functions

functions = Functions.joined(setting.functions, asking.functions, changing.functions, chasing.functions)
