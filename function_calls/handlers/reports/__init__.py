"""Work fragments, and the reports built from them."""

from function_calls.handlers.reports import managing, personal, recording, team
from function_calls.spec import Functions

functions = Functions.joined(recording.functions, personal.functions, managing.functions, team.functions)
