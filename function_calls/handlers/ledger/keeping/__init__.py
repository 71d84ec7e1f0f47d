"""Looking at a ledger, correcting it, budgets and split bills."""

from function_calls.handlers.ledger.keeping import asking, budgets, correcting, sharing
from function_calls.spec import Functions

functions = Functions.joined(asking.functions, correcting.functions, budgets.functions, sharing.functions)
