"""Clock-in."""

from function_calls.handlers.clock import excusing, making_up, punching, queries, setup, team
from function_calls.spec import Functions
from services.switches import Default

functions = Functions.joined(
    *(part.functions for part in (punching, queries, making_up, excusing, team, setup)),
    default=Default.PRIVATE,
)
