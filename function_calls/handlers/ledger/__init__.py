"""Bookkeeping by chat."""

from function_calls.handlers.ledger import adding, classifying, importing, keeping
from function_calls.spec import Functions
from services.switches import Default

functions = Functions.joined(
    adding.functions, keeping.functions, classifying.functions, importing.functions, default=Default.PRIVATE
)
