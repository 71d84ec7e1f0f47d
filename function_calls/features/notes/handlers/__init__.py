"""What each function does. A chat's notes are shared by its members, and show nowhere else."""

from function_calls.features.notes.handlers import asking, changing, taking
from function_calls.spec import Functions

functions = Functions.joined(taking.functions, asking.functions, changing.functions)
