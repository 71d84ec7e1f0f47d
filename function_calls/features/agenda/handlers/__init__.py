"""From calls to replies."""

from function_calls.features.agenda.handlers import asking, briefing, subscribing
from function_calls.spec import Functions

functions = Functions.joined(asking.functions, briefing.functions, subscribing.functions)
